#pragma once

#include "agents/move_kernel.hpp"
#include "agents/stakes.hpp"
#include "agents/style.hpp"

namespace evenfield {

/// What harm to a piece matters to the agent: a gain if it is an enemy's, a loss if its own.
struct Worth {
  float member_in_melee = 0;
  float member_at_range = 0;
  float disabling = 0;        ///< Leaving it too weak to score,
  int losses_to_disable = 1;  ///< which takes this many.
  float death = 0;
  float displacing = 0;  ///< Driving it from where it stands.
};

struct Pursuit {
  float slope = 0;  ///< Of the strongest goal, or 0 if none is in range.
  bool arrived = false;
};

/// One seat's reading of the scenario's objectives, the clock and the score, in points of worth.
class Goals {
 public:
  Goals(const Scenario& scenario, const Stakes& stakes, Seat seat, const Style& style);

  [[nodiscard]] const Style& style() const { return *style_; }
  [[nodiscard]] Seat seat() const { return seat_; }
  void adopt(const Style& style) { style_ = &style; }

  /// Reads the clock and the score. Once a turn is enough.
  void review(const Field& field);

  /// Above 0 when the seat is ahead and should take care, below when it must take risks.
  [[nodiscard]] float lean() const { return lean_; }
  /// From 1 down towards 0 as the game runs out: what strength kept for later is still worth.
  [[nodiscard]] float future() const { return future_; }

  /// False in the last turn of all, when nothing is left to fear.
  [[nodiscard]] bool enemy_moves_again() const { return enemy_moves_again_; }

  /// What an enemy piece would gain by moving this far into an area that scores.
  [[nodiscard]] float arrival_worth(const Field& field, PieceId id, Length reach) const;
  [[nodiscard]] Worth worth_of(const Field& field, PieceId id) const;

  /// Adds the areas in which the piece could score, less the room that nearer friends will take,
  /// and records the best from this place for its friends to allow for.
  Pursuit pursue(const Field& field, PieceId id, Point from, Length pace, Outlook& outlook);

 private:
  static constexpr std::size_t max_bound_for = 28;

  struct Holder {
    std::int16_t points = 0;
    std::uint8_t least_strength = 0;
  };
  struct Holding {
    const Hold* hold = nullptr;
    Stake stake;
    IdSet<FeatureId> areas;
    BySeat<int> scorings_left;
    bool scores_soon = false;  ///< Before the seat moves again.
    ById<PieceId, Holder, max_pieces> holders;
  };
  struct Intention {
    FeatureId area{};
    Length detour = 0;  ///< What impassable ground adds to the way there.
  };
  struct Prize {
    float member_in_melee = 0;
    float member_at_range = 0;
    float death = 0;
  };

  void study(const Field& field);
  void study_prize(const Field& field, PieceId id);
  void study_holder(const Field& field, PieceId id);
  [[nodiscard]] float scale() const;
  [[nodiscard]] Intention intention_for(const Field& field, PieceId id, Point from,
                                        FeatureId area) const;
  [[nodiscard]] int points_free(const Field& field, const Holding& holding, PieceId id,
                                Intention intention) const;

  const Scenario* scenario_;
  const Stakes* stakes_;
  const Style* style_;
  Seat seat_;
  bool needs_study_ = true;
  bool enemy_moves_again_ = true;
  int turns_left_ = 1;
  float lean_ = 0;
  float future_ = 1;
  FixedList<Holding, max_tallies> holdings_;
  ById<PieceId, Prize, max_pieces> prizes_;
  /// For each area, the pieces that are making for it.
  ById<FeatureId, FixedList<PieceId, max_bound_for>, max_features> bound_for_;
  ById<PieceId, Intention, max_pieces> intentions_;
};

}  // namespace evenfield
