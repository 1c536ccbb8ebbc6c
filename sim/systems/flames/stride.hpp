#pragma once

// The straight move of one team.

#include "sim/core/bases.hpp"
#include "sim/systems/flames/play.hpp"

namespace evenfield::flames {

/// The terms on which a platoon's teams move.
struct Gait {
  std::optional<Length> allowance;  ///< In place of the team's own rate.
  Length standoff = 0;              ///< From enemy teams.
  bool is_doubled = false;
};

/// Ground that calls for a test or is mined, and how far along the way it begins.
struct Crossing {
  const GroundKind* kind;
  Length from;
};

/// As far as a team could go towards a place, if it passed every test.
struct Stride {
  Point from;
  Point way;
  Length length = 0;
  FixedList<Crossing, 8> crossings;

  [[nodiscard]] Point end() const { return from + way * length; }
};

/// It heeds the ground, and nobody on it.
Stride stride_over_ground(const View& view, TeamId id, Point from, Point to, const Gait& gait);

/// Moves the teams of one platoon, one at a time.
class Mover {
 public:
  Mover(Play& play, PieceId id, const Gait& gait);

  [[nodiscard]] Stride plan(MemberId member, Point to) const;
  /// Rolls the tests, and stops short of anybody in the way.
  void go(MemberId member, const Stride& stride, Point facing);
  /// For a vehicle that fights where it stands.
  void test_in_place(MemberId member);

 private:
  struct Verdict {
    std::uint8_t kind;
    bool is_passed;
  };

  bool passes_test(TeamId id, const GroundKind& kind);
  void come_to_grief(TeamId id, const GroundKind& kind);
  /// Of the platoon, and of its neighbours.
  [[nodiscard]] bool is_clear(MemberId member, Point at) const;
  /// The furthest place with room for the team, up to that length.
  [[nodiscard]] std::optional<Point> place_along(MemberId member, const Stride& stride,
                                                 Length length) const;

  Play& play_;
  PieceId id_;
  Gait gait_;
  Box room_;
  PlatoonSet enemies_;
  /// Its own teams, by member, and then the friends that one could come near. It stops short of
  /// enemies.
  Bases bases_;
  FixedList<Verdict, max_features> verdicts_;  ///< Where a platoon tests as one.
};

/// Whether a base there is on the table, and clear of the teams of those platoons.
bool is_vacant(const View& view, PlatoonSet among, Base base);

}  // namespace evenfield::flames
