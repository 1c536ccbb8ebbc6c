#pragma once

// What one place is worth to one warrior.

#include "agents/mordheim/context.hpp"
#include "agents/move_kernel.hpp"

namespace evenfield::mordheim {

/// Something to be near: each length beyond its range costs `pull`.
struct Draw {
  Point at;
  Length range = 0;
  float pull = 0;

  [[nodiscard]] float worth_at(Point place) const {
    return -pull * std::max(distance(place, at) - range, 0.0F);
  }
};

inline float pull_at(const Lure& goal, Point place) {
  const Length beyond = goal.beyond(place);
  return beyond <= 0 ? goal.peak + goal.bonus : goal.peak - goal.slope * beyond;
}

struct Merit {
  float progress = 0;  ///< Towards what draws him.
  float melee = 0;     ///< The charges that he could make, less those that he could suffer.
  float footing = 0;   ///< Swamps, wagons' lanes, and the combat that he leaves.
  float shots = 0;
  float exposure = 0;

  [[nodiscard]] float total() const { return progress + melee + footing + shots + exposure; }
};

class Appraiser {
 public:
  Appraiser(const Context& context, PieceId id, ModelSet marks);

  [[nodiscard]] const FixedList<Draw, 4>& draws() const { return draws_; }
  [[nodiscard]] std::span<const Lure> goals() const { return {goals_.begin(), goals_.size()}; }
  /// What he earns by any move that leaves him where he is.
  [[nodiscard]] float toil() const { return toil_; }
  /// The way to the strongest draw, round swamps and whatever cannot be crossed. It may be empty.
  [[nodiscard]] const Route& way() const { return way_; }
  /// The enemy who could do most by a charge, as a circle to keep out of.
  [[nodiscard]] const std::optional<Draw>& menace() const { return menace_; }
  /// Where the shots at him come from, if any do.
  [[nodiscard]] std::optional<Point> source_of_fire() const;
  [[nodiscard]] float shots_here() const { return shots_here_; }
  /// The most that shots can add to a place.
  [[nodiscard]] float best_shots() const { return best_shots_; }

  /// All that needs no line of sight.
  [[nodiscard]] Merit at_a_glance(Point place) const;
  /// `gait` is nothing for a warrior who stays where he is.
  [[nodiscard]] float shots_at(Point place, std::optional<Gait> gait) const;
  [[nodiscard]] float exposure_at(Point place) const;
  [[nodiscard]] float exposure_here() const { return exposure_here_; }

 private:
  struct Charger {
    Point at;
    float their_reach_squared;
    float own_reach_squared;
    float loss;
    float gain;
  };

  struct Gunner {
    Eye eye;
    const Weapon* weapon;
    int need;
    Length range;
    float loss = 0;  ///< From a hit.
  };

  void note_enemy(PieceId enemy, Length stride, Length own_reach);
  void add_prey();
  void add_company();
  void add_quarry();
  void add_objectives();
  void find_the_way(Length stride);
  [[nodiscard]] float bolts_at(Point place) const;
  [[nodiscard]] float footing_at(Point place) const;
  [[nodiscard]] float lanes_at(Point place) const;

  const Context& context_;
  const View& view_;
  PieceId id_;
  const Piece& piece_;
  const Sheet& sheet_;
  ModelSet marks_;
  FixedList<Draw, 4> draws_;
  FixedList<Lure, max_features> goals_;
  Pitfalls pitfalls_;
  float toil_ = 0;
  FixedList<Charger, max_pieces> chargers_;
  FixedList<Gunner, 3> gunners_;  ///< The two nearest.
  float gunners_share_ = 1;       ///< Makes up for those beyond the nearest.
  int gunners_in_range_ = 0;
  std::optional<Draw> menace_;
  Route way_;
  float best_shots_ = 0;
  float shots_here_ = 0;
  float exposure_here_ = 0;
};

}  // namespace evenfield::mordheim
