#pragma once

#include <optional>

#include "sim/core/board.hpp"
#include "sim/core/route.hpp"
#include "sim/core/route_map.hpp"

namespace evenfield {

/// Another piece, supposed to have moved first.
struct Supposition {
  PieceId piece = PieceId::None;
  Point at;
};

/// Where one piece can go among the others. Its formation narrows to a single base on the way,
/// and needs room for its whole footprint at the end.
class Passage {
 public:
  struct Limits {
    Length reach = 0;
    Length berth_on_the_way = 0;  ///< Kept from enemies while moving.
    Length berth_at_the_end = 0;
  };

  struct Obstacle {
    Point at;
    float passing_squared;   ///< The mover's centre stays this far off on the way,
    float standing_squared;  ///< and this far off at the end.
  };
  using Obstacles = FixedList<Obstacle, max_pieces>;

  /// The walls of an enemy garrison, which the mover's centre stays this far from.
  struct Rampart {
    const Shape* walls;
    Length passing;
    Length standing;
  };
  using Ramparts = FixedList<Rampart, max_features>;

  Passage(const Board& board, PieceId mover, Limits limits, Supposition supposed = {});

  /// All that are within reach.
  [[nodiscard]] Obstacles obstacles() const;
  [[nodiscard]] const Ramparts& ramparts() const { return ramparts_; }
  [[nodiscard]] bool can_stand(Point at) const;
  [[nodiscard]] bool is_clear(const Route& route) const;

  /// A clear route within reach that bends round terrain and pieces, if one is found.
  [[nodiscard]] std::optional<Route> find(Point to, const RouteMap& map) const;

 private:
  [[nodiscard]] Obstacle obstacle_of(const Piece& other, Point at) const;
  [[nodiscard]] Obstacle hurdle_of(const Piece& token) const;
  void add_ramparts();
  [[nodiscard]] std::optional<Obstacle> first_in_the_way(Segment leg) const;
  [[nodiscard]] bool ground_is_clear(Segment leg, Goings barred) const;
  /// Extends the route along the leg, or round what is on it.
  bool extend(Route& route, Segment leg, int bends_left, Goings barred) const;

  const Board& board_;
  const Piece& mover_;
  Limits limits_;
  Supposition supposed_;
  PieceSet others_;  ///< Those that stand where the board has them.
  Ramparts ramparts_;
};

}  // namespace evenfield
