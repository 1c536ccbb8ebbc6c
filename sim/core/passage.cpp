#include "sim/core/passage.hpp"

#include <algorithm>

namespace evenfield {
namespace {

constexpr Length bend_margin = 0.02F;

/// The direction from a point that grazes the obstacle on its left (side 1) or right (side -1).
Point tangent(Point from, const Passage::Obstacle& obstacle, float side) {
  const Length radius = std::sqrt(obstacle.passing_squared) + bend_margin;
  const float sine = std::min(radius / distance(from, obstacle.at), 1.0F);
  return rotated(heading(from, obstacle.at), {std::sqrt(1 - sine * sine), side * sine});
}

/// Where the tangents from the two ends of a leg meet.
std::optional<Point> bend_round(Segment leg, const Passage::Obstacle& obstacle, float side) {
  const Point out = tangent(leg.from, obstacle, side);
  const Point back = tangent(leg.to, obstacle, -side);
  const float convergence = cross(out, back);
  if (std::abs(convergence) < tolerance) {
    return std::nullopt;
  }
  const Length along = cross(leg.to - leg.from, back) / convergence;
  return along > 0 ? std::optional(leg.from + out * along) : std::nullopt;
}

}  // namespace

Passage::Passage(const Board& board, PieceId mover, Limits limits, Supposition supposed)
    : board_(board),
      mover_(board[mover]),
      limits_(limits),
      supposed_(supposed),
      others_(PieceSet::everything() - PieceSet{mover} - PieceSet{supposed.piece}) {
  if (limits.berth_at_the_end > 0 && !board.garrisons().empty()) {
    add_ramparts();
  }
}

void Passage::add_ramparts() {
  for (const PieceId id : board_.garrisons()) {
    const Piece& other = board_[id];
    if (!other.is_enemy_of(mover_.seat) ||
        std::ranges::count(ramparts_, other.walls, &Rampart::walls) > 0) {
      continue;
    }
    const Length apart = other.walls->signed_distance(mover_.at);
    const Length standing = mover_.radius + limits_.berth_at_the_end;
    if (apart <= standing + limits_.reach) {
      const Length passing = std::min(mover_.base_radius + limits_.berth_on_the_way, apart);
      ramparts_.push_back({other.walls, passing - tolerance, standing});
    }
  }
}

inline Passage::Obstacle Passage::obstacle_of(const Piece& other, Point at) const {
  const bool enemy = other.is_enemy_of(mover_.seat);
  const Length standing = other.radius + mover_.radius + (enemy ? limits_.berth_at_the_end : 0);
  const Length passing = other.radius + mover_.base_radius + (enemy ? limits_.berth_on_the_way : 0);
  // A piece that starts inside the berth may leave it, but come no closer.
  return {at, std::min(square(passing), distance_squared(mover_.at, at)) * (1 - tolerance),
          square(standing - tolerance / 2)};
}

inline Passage::Obstacle Passage::hurdle_of(const Piece& token) const {
  return {token.at, 0, square(token.radius + mover_.radius - tolerance / 2)};
}

Passage::Obstacles Passage::obstacles() const {
  const Length furthest =
      limits_.reach + mover_.radius + std::max(limits_.berth_on_the_way, limits_.berth_at_the_end);
  Obstacles obstacles;
  for (const PieceId id : board_.near(mover_.at, furthest, others_)) {
    obstacles.push_back(obstacle_of(board_[id], board_[id].at));
  }
  if (supposed_.piece != PieceId::None) {
    obstacles.push_back(obstacle_of(board_[supposed_.piece], supposed_.at));
  }
  for (const PieceId id : board_.hurdles()) {
    if (board_[id].on_table() && within(mover_, board_[id], limits_.reach)) {
      obstacles.push_back(hurdle_of(board_[id]));
    }
  }
  return obstacles;
}

bool Passage::can_stand(Point at) const {
  const auto is_too_close = [&](const Obstacle& obstacle) {
    return distance_squared(at, obstacle.at) < obstacle.standing_squared;
  };
  const auto crowds = [&](PieceId id) {
    return is_too_close(obstacle_of(board_[id], board_[id].at));
  };
  const auto trips = [&](PieceId id) {
    return board_[id].on_table() && is_too_close(hurdle_of(board_[id]));
  };
  const auto overlooks = [&](const Rampart& rampart) {
    return rampart.walls->overlaps_disc(at, rampart.standing);
  };
  return !board_.near(at, mover_.radius + limits_.berth_at_the_end, others_).any_of(crowds) &&
         (supposed_.piece == PieceId::None ||
          !is_too_close(obstacle_of(board_[supposed_.piece], supposed_.at))) &&
         std::ranges::none_of(board_.hurdles(), trips) &&
         std::ranges::none_of(ramparts_, overlooks) && board_.ground_holds(mover_, at);
}

std::optional<Passage::Obstacle> Passage::first_in_the_way(Segment leg) const {
  std::optional<Obstacle> first;
  const auto consider = [&](const Obstacle& obstacle) {
    if ((!first ||
         distance_squared(leg.from, obstacle.at) < distance_squared(leg.from, first->at)) &&
        leg.distance_squared_to(obstacle.at) < obstacle.passing_squared) {
      first = obstacle;
    }
  };
  for (const PieceId id :
       board_.along(leg, mover_.base_radius + limits_.berth_on_the_way, others_)) {
    consider(obstacle_of(board_[id], board_[id].at));
  }
  if (supposed_.piece != PieceId::None) {
    consider(obstacle_of(board_[supposed_.piece], supposed_.at));
  }
  return first;
}

bool Passage::ground_is_clear(Segment leg, Goings barred) const {
  const auto overlooks = [&](const Rampart& rampart) {
    return rampart.walls->overlaps_sweep(leg, rampart.passing);
  };
  return board_.table().shrunk(mover_.base_radius - tolerance).contains(leg.to) &&
         !board_.crosses(mover_.avoids_uneven ? barred | any_uneven : barred, leg,
                         mover_.base_radius) &&
         std::ranges::none_of(ramparts_, overlooks);
}

bool Passage::is_clear(const Route& route) const {
  if (route.empty() || !(length_of(mover_.at, route) <= limits_.reach + tolerance) ||
      !can_stand(route.back())) {
    return false;
  }
  Point from = mover_.at;
  for (const Point to : route) {
    if (first_in_the_way({from, to}) || !ground_is_clear({from, to}, impassable)) {
      return false;
    }
    from = to;
  }
  return true;
}

bool Passage::extend(Route& route, Segment leg, int bends_left, Goings barred) const {
  if (route.full()) {
    return false;
  }
  const std::optional<Obstacle> obstacle = first_in_the_way(leg);
  if (!obstacle) {
    route.push_back(leg.to);
    return ground_is_clear(leg, barred);
  }
  if (bends_left == 0) {
    return false;
  }
  const Length spare = limits_.reach + tolerance - length_of(mover_.at, route);
  const float shorter_side = cross(leg.to - leg.from, obstacle->at - leg.from) > 0 ? -1.0F : 1.0F;
  for (const float side : {shorter_side, -shorter_side}) {
    const std::optional<Point> bend = bend_round(leg, *obstacle, side);
    if (!bend || distance(leg.from, *bend) + distance(*bend, leg.to) > spare) {
      continue;
    }
    Route detour = route;
    if (extend(detour, {leg.from, *bend}, bends_left - 1, impassable) &&
        extend(detour, {*bend, leg.to}, bends_left - 1, impassable)) {
      route = detour;
      return true;
    }
  }
  return false;
}

std::optional<Route> Passage::find(Point to, const RouteMap& map) const {
  constexpr int bends_a_leg = 2;
  if (distance_squared(mover_.at, to) > square(limits_.reach + tolerance) || !can_stand(to)) {
    return std::nullopt;
  }
  const std::optional<Route> way =
      map.find(board_, {mover_.at, to}, mover_.base_radius, limits_.reach + 2 * tolerance);
  if (!way || way->back() != to) {
    return std::nullopt;
  }
  Route route;
  Point from = mover_.at;
  for (const Point corner : *way) {
    // The map has already kept it out of impassable ground.
    if (!extend(route, {from, corner}, bends_a_leg, {})) {
      return std::nullopt;
    }
    from = corner;
  }
  return length_of(mover_.at, route) <= limits_.reach + tolerance ? std::optional(route)
                                                                  : std::nullopt;
}

}  // namespace evenfield
