#include "sim/core/route_map.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace evenfield {
namespace {

constexpr Length no_way = std::numeric_limits<Length>::infinity();
constexpr int corners_per_point = 8;
constexpr std::size_t max_visible_corners = max_features * max_shape_points * corners_per_point;

}  // namespace

RouteMap::RouteMap(const Board& board, Length clearance) {
  for (const Feature& feature : board.terrain()) {
    if (feature.going == Going::Impassable) {
      has_obstacles_ = true;
      add_corners(board, feature.shape, clearance);
    }
  }
  join_corners(board, clearance);
  join_features(board, clearance);
}

void RouteMap::add_corners(const Board& board, const Shape& shape, Length clearance) {
  if (shape.is_box()) {
    const Shape outline = Shape::rectangle(shape.bounds().shrunk(-clearance - 10 * tolerance));
    std::ranges::copy_if(outline.points(), std::back_inserter(corners_),
                         [&](Point place) { return board.ground_holds(place, clearance); });
    return;
  }
  // An octagon round each point, wide enough that its sides keep the clearance too.
  const Length radius =
      (shape.thickness() + clearance + 10 * tolerance) / direction(0.5 / corners_per_point).x;
  for (const Point point : shape.points()) {
    for (int corner = 0; corner < corners_per_point; ++corner) {
      const Point place = point + direction((corner + 0.5) / corners_per_point) * radius;
      if (board.ground_holds(place, clearance)) {
        corners_.push_back(place);
      }
    }
  }
}

void RouteMap::join_corners(const Board& board, Length clearance) {
  const std::size_t count = corners_.size();
  for (std::size_t from = 0; from < count; ++from) {
    for (std::size_t to = 0; to < count; ++to) {
      const Segment leg{corners_[from], corners_[to]};
      const bool blocked = board.crosses(impassable, leg, clearance);
      ways_.push_back({blocked ? no_way : distance(leg.from, leg.to), to});
    }
  }
  // Floyd and Warshall's algorithm.
  for (std::size_t via = 0; via < count; ++via) {
    for (std::size_t from = 0; from < count; ++from) {
      const Way first = way(from, via);
      for (std::size_t to = 0; to < count && first.length < no_way; ++to) {
        const Length length = first.length + way(via, to).length;
        if (length < way(from, to).length) {
          ways_[from * count + to] = {length, first.next};
        }
      }
    }
  }
}

void RouteMap::join_features(const Board& board, Length clearance) {
  for (const Feature& feature : board.terrain()) {
    const Length standing_off = feature.going == Going::Impassable ? clearance : 0;
    std::vector<LastLeg> last_legs;
    for (const Point corner : corners_) {
      const Point end =
          feature.shape.contains(corner) ? corner : feature.shape.beside(corner, standing_off);
      last_legs.push_back(
          {board.crosses(impassable, {corner, end}, clearance) ? no_way : distance(corner, end)});
    }
    for (std::size_t corner = 0; corner < corners_.size(); ++corner) {
      ways_to_features_.push_back(best_end(corner, last_legs));
    }
  }
}

Route RouteMap::bends_between(std::size_t first, std::size_t last) const {
  Route route{corners_[first]};
  for (std::size_t corner = first; corner != last && !route.full();) {
    corner = way(corner, last).next;
    route.push_back(corners_[corner]);
  }
  return route;
}

std::optional<Route> RouteMap::bends_towards(const Board& board, Point from, Length base_radius,
                                             FeatureId feature) const {
  const std::span onward =
      std::span(ways_to_features_).subspan(index_of(feature) * corners_.size(), corners_.size());
  FixedList<Length, max_visible_corners> lengths;
  for (std::size_t corner = 0; corner < onward.size(); ++corner) {
    lengths.push_back(distance(from, corners_[corner]) + onward[corner].length);
  }
  while (!lengths.empty()) {
    Length* const shortest = std::ranges::min_element(lengths);
    if (std::exchange(*shortest, no_way) == no_way) {
      break;
    }
    const auto corner = static_cast<std::size_t>(shortest - lengths.begin());
    if (!board.crosses(impassable, {from, corners_[corner]}, base_radius)) {
      return bends_between(corner, onward[corner].next);
    }
  }
  return std::nullopt;
}

bool RouteMap::might_go_round(Segment journey, Length longest) const {
  return std::ranges::any_of(corners_, [&](Point corner) {
    return distance_squared(journey.from, corner) <= square(longest) &&
           distance(journey.from, corner) + distance(corner, journey.to) <= longest;
  });
}

RouteMap::Way RouteMap::best_end(std::size_t from, std::span<const LastLeg> last_legs) const {
  Way best{no_way, 0};
  for (std::size_t corner = 0; corner < last_legs.size(); ++corner) {
    if (const Length length = way(from, corner).length + last_legs[corner].length;
        length < best.length) {
      best = {length, corner};
    }
  }
  return best;
}

std::optional<Route> RouteMap::find(const Board& board, Segment journey, Length base_radius,
                                    Length longest) const {
  const auto is_open = [&](Point from, Point to) {
    return !board.crosses(impassable, {from, to}, base_radius);
  };
  if (!has_obstacles_ || is_open(journey.from, journey.to)) {
    return Route{journey.to};
  }
  if (!might_go_round(journey, longest)) {
    return std::nullopt;
  }
  // Testing a leg is dear, so legs are tried in order of promise, and only while they could win.
  FixedList<Length, max_visible_corners> at_best;
  FixedList<LastLeg, max_visible_corners> last_legs;
  for (const Point corner : corners_) {
    const Length last_leg = distance(corner, journey.to);
    at_best.push_back(distance(journey.from, corner) + last_leg);
    last_legs.push_back({last_leg});
    if (at_best.back() >= longest) {
      last_legs.back().length = no_way;
    }
  }
  Length shortest = longest;
  std::size_t first = 0;
  std::size_t last = 0;
  while (!at_best.empty()) {
    Length* const promise = std::ranges::min_element(at_best);
    if (std::exchange(*promise, no_way) >= shortest) {
      break;
    }
    const auto corner = static_cast<std::size_t>(promise - at_best.begin());
    if (!is_open(journey.from, corners_[corner])) {
      continue;
    }
    const Length first_leg = distance(journey.from, corners_[corner]);
    for (Way end = best_end(corner, last_legs); first_leg + end.length < shortest;
         end = best_end(corner, last_legs)) {
      LastLeg& leg = last_legs[end.next];
      if (std::exchange(leg.tested, true) || is_open(corners_[end.next], journey.to)) {
        shortest = first_leg + end.length;
        first = corner;
        last = end.next;
        break;
      }
      leg.length = no_way;
    }
  }
  if (shortest == longest) {
    return std::nullopt;
  }
  Route route = bends_between(first, last);
  if (!route.full()) {
    route.push_back(journey.to);
  }
  return route;
}

}  // namespace evenfield
