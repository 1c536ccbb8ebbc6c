#include "sim/core/passage.hpp"

#include <algorithm>

namespace evenfield {
namespace {

constexpr int max_bends_per_leg = 2;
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
    : board_(board), mover_(board[mover]), reach_(limits.reach) {
  const Length furthest =
      limits.reach + mover_.radius + std::max(limits.berth_on_the_way, limits.berth_at_the_end);
  for (const PieceId id : board.near(mover_.at, furthest)) {
    if (id != mover && id != supposed.piece) {
      add_obstacle(board[id], board[id].at, limits);
    }
  }
  if (supposed.piece != PieceId::None) {
    add_obstacle(board[supposed.piece], supposed.at, limits);
  }
  for (const PieceId id : board.hurdles()) {
    if (const Piece& hurdle = board[id];
        hurdle.on_table() && within(mover_, hurdle, limits.reach)) {
      obstacles_.push_back({hurdle.at, 0, square(hurdle.radius + mover_.radius - tolerance / 2)});
    }
  }
  if (!board.garrisons().empty() && limits.berth_at_the_end > 0) {
    add_ramparts(limits);
  }
}

void Passage::add_ramparts(Limits limits) {
  for (const PieceId id : board_.garrisons()) {
    const Piece& other = board_[id];
    if (!other.is_enemy_of(mover_.seat) ||
        std::ranges::count(ramparts_, other.walls, &Rampart::walls) > 0) {
      continue;
    }
    const Length apart = other.walls->signed_distance(mover_.at);
    const Length standing = mover_.radius + limits.berth_at_the_end;
    if (apart <= standing + limits.reach) {
      const Length passing = std::min(mover_.base_radius + limits.berth_on_the_way, apart);
      ramparts_.push_back({other.walls, passing - tolerance, standing});
    }
  }
}

inline void Passage::add_obstacle(const Piece& other, Point at, Limits limits) {
  const float apart_squared = distance_squared(mover_.at, at);
  const bool enemy = other.is_enemy_of(mover_.seat);
  const Length standing = other.radius + mover_.radius + (enemy ? limits.berth_at_the_end : 0);
  const Length passing = other.radius + mover_.base_radius + (enemy ? limits.berth_on_the_way : 0);
  if (apart_squared <= square(std::max(standing, passing) + limits.reach + tolerance)) {
    // A piece that starts inside the berth may leave it, but come no closer.
    const float passing_squared = std::min(square(passing), apart_squared) * (1 - tolerance);
    obstacles_.push_back({at, passing_squared, square(standing - tolerance / 2)});
  }
}

bool Passage::can_stand(Point at) const {
  const auto too_close = [&](const Obstacle& obstacle) {
    return distance_squared(at, obstacle.at) < obstacle.standing_squared;
  };
  const auto overlooks = [&](const Rampart& rampart) {
    return rampart.walls->overlaps_disc(at, rampart.standing);
  };
  return std::ranges::none_of(obstacles_, too_close) &&
         std::ranges::none_of(ramparts_, overlooks) && board_.ground_holds(mover_, at);
}

const Passage::Obstacle* Passage::first_in_the_way(Segment leg) const {
  const Obstacle* first = nullptr;
  for (const Obstacle& obstacle : obstacles_) {
    if (leg.distance_squared_to(obstacle.at) < obstacle.passing_squared &&
        (first == nullptr ||
         distance_squared(leg.from, obstacle.at) < distance_squared(leg.from, first->at))) {
      first = &obstacle;
    }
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
  if (route.empty() || !(length_of(mover_.at, route) <= reach_ + tolerance)) {
    return false;
  }
  Point from = mover_.at;
  for (const Point to : route) {
    if (first_in_the_way({from, to}) != nullptr || !ground_is_clear({from, to}, impassable)) {
      return false;
    }
    from = to;
  }
  return can_stand(route.back());
}

bool Passage::extend(Route& route, Segment leg, int bends_left) const {
  if (route.full()) {
    return false;
  }
  const Obstacle* obstacle = first_in_the_way(leg);
  if (obstacle == nullptr) {
    route.push_back(leg.to);
    // The map has already kept a leg that is still whole out of impassable ground.
    return ground_is_clear(leg, bends_left == max_bends_per_leg ? Goings{} : impassable);
  }
  if (bends_left == 0) {
    return false;
  }
  const Length spare = reach_ + tolerance - length_of(mover_.at, route);
  const float shorter_side = cross(leg.to - leg.from, obstacle->at - leg.from) > 0 ? -1.0F : 1.0F;
  for (const float side : {shorter_side, -shorter_side}) {
    const std::optional<Point> bend = bend_round(leg, *obstacle, side);
    if (!bend || distance(leg.from, *bend) + distance(*bend, leg.to) > spare) {
      continue;
    }
    Route detour = route;
    if (extend(detour, {leg.from, *bend}, bends_left - 1) &&
        extend(detour, {*bend, leg.to}, bends_left - 1)) {
      route = detour;
      return true;
    }
  }
  return false;
}

std::optional<Route> Passage::find(Point to, const RouteMap& map) const {
  if (distance_squared(mover_.at, to) > square(reach_ + tolerance) || !can_stand(to)) {
    return std::nullopt;
  }
  const std::optional<Route> way =
      map.find(board_, {mover_.at, to}, mover_.base_radius, reach_ + 2 * tolerance);
  if (!way || way->back() != to) {
    return std::nullopt;
  }
  Route route;
  Point from = mover_.at;
  for (const Point corner : *way) {
    if (!extend(route, {from, corner}, max_bends_per_leg)) {
      return std::nullopt;
    }
    from = corner;
  }
  return length_of(mover_.at, route) <= reach_ + tolerance ? std::optional(route) : std::nullopt;
}

}  // namespace evenfield
