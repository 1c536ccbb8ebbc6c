#pragma once

// What the terrain does to moves and to sight. A model is in the ground that its centre is in.

#include <optional>

#include "sim/core/board.hpp"
#include "sim/core/route.hpp"
#include "sim/core/slide.hpp"

namespace evenfield::mordheim {

enum class Effect : std::uint8_t {
  Difficult,
  VeryDifficult,
  Impassable,
  Wall,
  Sinking,
  Jumpable,
  Water,
  Flowing,
  Fast,
  Deep,
  Opaque,
  Wooded,
  Covering,
  Raised,
  Road,
  Frightening,
};
using Effects = IdSet<Effect>;
inline constexpr std::size_t effect_count = index_of(Effect::Frightening) + 1;

inline constexpr Effects shelters{Effect::Opaque, Effect::Wooded, Effect::Covering};

/// A feature, in the terms of these rules.
struct Patch {
  Box bounds;
  Effects effects;
  FeatureId feature;
  bool is_box;
  Point flow;

  [[nodiscard]] bool has(Effect effect) const { return effects.contains(effect); }
};

struct Traveller {
  Length radius = 0;
  bool jumps = false;
  bool is_armoured = false;
  bool is_wagon = false;  ///< The whole of it meets the ground, and walls stop it.
  Effects shuns;          ///< Ground that it will not or may not enter.
};

/// As much of a route as an allowance pays for.
struct Journey {
  Route route;
  Length cost = 0;
  bool is_whole = true;
  IdSet<FeatureId> swamps;
};

enum class Exposure : std::uint8_t { Unseen, Covered, Open };

struct Eye {
  Point at;
  Length radius = 0;
  bool is_high = false;  ///< It looks over low cover, unless the target is right behind it.
};

using Patches = FixedList<Patch, max_features>;

/// The features that matter, once the table is laid.
struct Lie {
  Patches patches;
  Outlines outlines;
  ById<Effect, IdSet<FeatureId>, effect_count> by_effect;
  IdSet<FeatureId> hindrances;  ///< Those that touch movement,
  IdSet<FeatureId> slow_going;  ///< those that slow it,
  IdSet<FeatureId> screens;     ///< and those that touch sight.

  const Patch& operator[](FeatureId id) const { return patches[index_of(id)]; }
  [[nodiscard]] IdSet<FeatureId> having(Effects effects) const {
    IdSet<FeatureId> features;
    for (const Effect effect : effects) {
      features = features | by_effect[effect];
    }
    return features;
  }
};

Lie lie_of(const Board& board);

class Ground {
 public:
  Ground(const Board& board, const Lie& lie, Length woods_sight, Length cover_range)
      : board_(board), lie_(lie), woods_sight_(woods_sight), cover_range_(cover_range) {}

  [[nodiscard]] const Lie& lie() const { return lie_; }
  [[nodiscard]] const Shape& shape_of(const Patch& patch) const {
    return board_[patch.feature].shape;
  }
  /// The first such patch within a range of the place, or null.
  [[nodiscard]] const Patch* patch_at(Point place, Effects effects, Length range = 0) const;
  /// In shares of the line. `margin` widens the patch.
  [[nodiscard]] std::optional<Stretch> crossing(const Patch& patch, Segment line,
                                                Length margin) const;

  /// The first patch on the line that the traveller cannot or will not cross, or null.
  [[nodiscard]] const Patch* barrier(Segment line, const Traveller& traveller) const;
  [[nodiscard]] bool is_barred(Point from, const Route& route, const Traveller& traveller) const;
  /// A short way round barriers, if one is found.
  [[nodiscard]] std::optional<Route> find_way(Segment line, const Traveller& traveller) const;
  /// Ignores barriers.
  [[nodiscard]] Journey travel(Point from, const Route& route, const Traveller& traveller,
                               Length allowance) const;

  [[nodiscard]] Exposure look(const Eye& eye, Point target, Length radius) const;
  /// Whether a base there is in or beside something to hide behind.
  [[nodiscard]] bool has_shelter(Point place, Length radius) const {
    return patch_at(place, shelters, radius + cover_range_) != nullptr;
  }

 private:
  struct Glimpse {
    bool is_blocked = false;
    bool is_covered = false;
  };

  [[nodiscard]] bool bars(const Patch& patch, Segment line, const Traveller& traveller) const;
  bool extend_way(Route& route, Segment line, const Traveller& traveller, int detours_left) const;
  [[nodiscard]] static Route corners_round(const Patch& patch, Segment line,
                                           const Traveller& traveller, float side);
  /// Adds a leg to the journey, and returns what is left of the allowance.
  Length travel_leg(Journey& journey, Segment leg, const Traveller& traveller,
                    Length allowance) const;
  /// What is left of a line's crossing of the patch's box, in the patch itself.
  [[nodiscard]] std::optional<Stretch> narrowed(const Patch& patch, Segment line, Length margin,
                                                Stretch in_box) const;
  [[nodiscard]] Glimpse glimpse_through(const Patch& patch, const Eye& eye, Point mark,
                                        Length radius, Stretch in_box) const;

  const Board& board_;
  const Lie& lie_;
  Length woods_sight_;
  Length cover_range_;
};

}  // namespace evenfield::mordheim
