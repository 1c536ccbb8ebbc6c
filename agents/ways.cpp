#include "agents/ways.hpp"

#include <algorithm>

namespace evenfield {
namespace {

Point end_of_way(const Lure& lure, const Piece& piece, Point from) {
  if (lure.area == nullptr) {
    return lure.at;
  }
  return is_for_standing_beside(lure) ? place_beside(lure, from)
                                      : lure.area->entry_point(from, piece.radius);
}

/// Uneven ground may shift from game to game, so no map holds the ways round it. This one passes
/// the nearest such feature on the line as if it were round.
std::optional<Point> bend_round_uneven(const Board& board, const Piece& piece, Segment line) {
  const Shape* nearest = nullptr;
  for (const Feature& feature : board.terrain()) {
    if (any_uneven.contains(feature.going) && feature.shape.overlaps_sweep(line, piece.radius) &&
        (nearest == nullptr ||
         feature.shape.signed_distance(line.from) < nearest->signed_distance(line.from))) {
      nearest = &feature.shape;
    }
  }
  if (nearest == nullptr) {
    return std::nullopt;
  }
  const Point aside = heading(nearest->centre(), line.nearest_to(nearest->centre()),
                              left_of(heading(line.from, line.to)));
  return nearest->centre() + aside * (nearest->extent() + 2 * piece.radius);
}

}  // namespace

[[gnu::noinline]] std::optional<Way> way_round(const Board& board, const RouteMap& routes,
                                               const Piece& piece, Point from, const Lure& lure) {
  const Point end = end_of_way(lure, piece, from);
  if (!board.crosses(impassable, {from, end}, piece.base_radius)) {
    const std::optional<Point> bend =
        piece.avoids_uneven ? bend_round_uneven(board, piece, {from, end}) : std::nullopt;
    if (!bend) {
      return std::nullopt;
    }
    const Route route{*bend, end_of_way(lure, piece, *bend)};
    return Way{route, length_of(from, route)};
  }
  if (lure.beyond(from) <= 0) {
    return std::nullopt;
  }
  const bool is_terrain = lure.feature != FeatureId::None;
  std::optional<Route> route =
      is_terrain ? routes.bends_towards(board, from, piece.base_radius, lure.feature)
                 : routes.find(board, {from, end}, piece.base_radius);
  if (!route) {
    return std::nullopt;
  }
  if (is_terrain && !route->full()) {
    route->push_back(end_of_way(lure, piece, route->back()));
  }
  return Way{*route, length_of(from, *route) - (lure.area == nullptr ? lure.range : 0)};
}

Lure waypoint_for(const Lure& lure, Point waypoint, Length still_to_go) {
  return {.at = waypoint, .peak = lure.peak - lure.slope * still_to_go, .slope = lure.slope};
}

}  // namespace evenfield
