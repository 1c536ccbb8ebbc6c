#pragma once

#include "agents/flames/odds.hpp"
#include "sim/systems/flames/sight.hpp"

namespace evenfield::flames {

/// What a platoon will have done by the end of its turn.
struct Posture {
  bool has_moved = false;
  bool has_fired = false;
  bool is_dug_in = false;
  bool has_doubled = false;
};

/// The few enemies who matter most to a platoon that is within `roam` of a place.
class Surroundings {
 public:
  struct Neighbour {
    PieceId id;
    float weight;
  };

  Surroundings(const Context& context, PieceId id, Point at, Length roam);

  [[nodiscard]] std::span<const Neighbour> neighbours() const { return neighbours_; }
  [[nodiscard]] bool is_watched() const { return is_watched_; }
  /// What the platoon would lose, on balance, if that neighbour charged it.
  [[nodiscard]] float charge_from(std::size_t position) const;

 private:
  static constexpr std::size_t most_neighbours = 3;

  const Context& context_;
  PieceId id_;
  Point at_;
  FixedList<Neighbour, most_neighbours> neighbours_;
  mutable std::array<std::optional<float>, most_neighbours> charges_;
  bool is_watched_ = false;  ///< By an enemy observer.
};

/// One place for one platoon: whom it could shoot from there, and who could harm it.
class Vantage {
 public:
  Vantage(const Context& context, PieceId id, const Surroundings& surroundings, Point at);

  /// The worth of its best shot this turn.
  [[nodiscard]] float best_shot(bool has_moved) const;
  /// What the enemy's next turn would cost it, weighed by the style's caution.
  [[nodiscard]] float danger(const Posture& posture) const;
  /// The same, if every neighbour turned on it.
  [[nodiscard]] float harm(const Posture& posture) const;

 private:
  struct Contact {
    PieceId enemy;
    Length gap;
    SightLine line;
  };

  [[nodiscard]] float chance_to_see(const Contact& contact, Length range, bool has_flashed) const;
  [[nodiscard]] Fire fire_from(const Contact& contact, const Posture& posture) const;

  const Context& context_;
  PieceId id_;
  const GroundKind& ground_;
  bool is_watched_;
  bool is_heedless_;
  float worst_charge_ = 0;
  FixedList<Contact, 3> contacts_;
};

struct Spot {
  Point at;
  const GroundKind& ground;
};

/// A sight line as it is judged by eye, from a few points along it.
SightLine glimpse(const View& view, Spot from, Spot to, Length range);

/// How an enemy platoon stands now.
Exposure exposure_of(const Context& context, PieceId enemy, bool is_screened);
/// Of fire at an enemy: the kills, and the chance to pin him.
float worth_of(const Context& context, const Fire& fire, PieceId enemy);

}  // namespace evenfield::flames
