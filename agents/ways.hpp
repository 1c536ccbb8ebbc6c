#pragma once

// How a piece gets to a lure.

#include <optional>

#include "agents/move_kernel.hpp"
#include "sim/core/route_map.hpp"

namespace evenfield {

/// Whether the lure is for standing outside its area, touching it or within a range of it.
inline bool is_for_standing_beside(const Lure& lure) {
  return lure.area != nullptr && lure.range > 0;
}

/// The nearest place to `from` that is just within the range of such a lure.
inline Point place_beside(const Lure& lure, Point from) {
  return lure.area->beside(from, lure.range - touching / 4);
}

struct Way {
  Route route;
  Length length;  ///< As far as the lure's range.
};

/// A way round ground that the piece cannot cross, or nothing if that is not in the way or has no
/// way round it.
std::optional<Way> way_round(const Board& board, const RouteMap& routes, const Piece& piece,
                             Point from, const Lure& lure);

/// A lure at a point on the way, which pulls as the real one would from there.
Lure waypoint_for(const Lure& lure, Point waypoint, Length still_to_go);

}  // namespace evenfield
