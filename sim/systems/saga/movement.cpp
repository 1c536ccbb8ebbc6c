#include "sim/systems/saga/movement.hpp"

#include <algorithm>

namespace evenfield::saga {
namespace {

/// Contact is sought at these angles round the target, to either side of the direct line.
constexpr std::array<Point, 6> contact_turns{direction(0),        direction(1.0 / 18),
                                             direction(2.0 / 18), direction(3.0 / 18),
                                             direction(4.0 / 18), direction(5.0 / 18)};

Length shortened(const View& view, PieceId unit, Band band, int bands_lost) {
  const auto left = static_cast<Band>(std::max(static_cast<int>(band) - bands_lost, 0));
  return std::max(view.stat(unit, Stat::Move, view.band(left)), 0.0F);
}

bool meets_uneven_ground(const Board& board, const Piece& mover, const Route& route) {
  if (board.touches(Going::Uneven, mover.at, mover.radius) ||
      board.touches(Going::Uneven, route.back(), mover.radius)) {
    return true;
  }
  Point from = mover.at;
  for (const Point to : route) {
    if (board.crosses(Going::Uneven, {from, to}, mover.base_radius)) {
      return true;
    }
    from = to;
  }
  return false;
}

}  // namespace

Reach pace_of(const View& view, PieceId unit, int bands_lost) {
  const Band band = view.profile(unit).move;
  const Length open = shortened(view, unit, band, bands_lost);
  if (view.ignores_uneven_ground(unit)) {
    return {open, open};
  }
  return {open, std::min(open, shortened(view, unit, Band::Short, bands_lost))};
}

Reach reach_of(const View& view, PieceId unit, int bands_lost) {
  const Reach pace = pace_of(view, unit, bands_lost);
  if (!is_pinned(view, unit)) {
    return pace;
  }
  const Length most = view.band(Band::Short);
  return {std::min(pace.open, most), std::min(pace.uneven, most)};
}

bool is_pinned(const View& view, PieceId unit) {
  if (view.unit(unit).moves == 0) {
    return false;
  }
  const Piece& mover = view.piece(unit);
  return std::ranges::any_of(
      view.board().near(mover.at, mover.radius + view.band(Band::Short)),
      [&](PieceId other) { return view.piece(other).is_enemy_of(mover.seat); });
}

Length enemy_berth(const View& view) { return view.band(Band::VeryShort) + 10 * tolerance; }

bool fits_reach(const View& view, PieceId unit, Reach reach, const Route& route) {
  const Piece& mover = view.piece(unit);
  const Length length = length_of(mover.at, route) - tolerance;
  return length <= reach.uneven ||
         (length <= reach.open && !meets_uneven_ground(view.board(), mover, route));
}

bool is_legal_move(const View& view, PieceId unit, Reach reach, const Route& route) {
  const Length length = length_of(view.piece(unit).at, route);
  return !route.empty() && fits_reach(view, unit, reach, route) &&
         Passage(view.board(), unit, {length, enemy_berth(view), enemy_berth(view)})
             .is_clear(route);
}

bool is_legal_charge(const View& view, PieceId unit, Reach reach, PieceId target,
                     const Route& route) {
  if (!Passage(view.board(), unit, {reach.open}).is_clear(route)) {
    return false;
  }
  const Piece& enemy = view.piece(target);
  const Length left = distance(route.back(), enemy.at) - view.piece(unit).radius - enemy.radius;
  return left <= 2 * tolerance && fits_reach(view, unit, reach, route);
}

std::optional<Route> find_charge(const View& view, PieceId unit, Reach reach, PieceId target,
                                 bool left_first, Supposition supposed) {
  const Piece& mover = view.piece(unit);
  const Piece& enemy = view.piece(target);
  if (!within(mover, enemy, reach.open)) {
    return std::nullopt;
  }
  const bool starts_uneven = view.board().touches(Going::Uneven, mover.at, mover.radius);
  const Length furthest = starts_uneven ? reach.uneven : reach.open;
  if (!within(mover, enemy, furthest) || !view.may(unit, Stat::MayCharge)) {
    return std::nullopt;
  }
  const Passage passage(view.board(), unit, {furthest}, supposed);
  const Point direct = heading(enemy.at, mover.at) * (mover.radius + enemy.radius);
  const float first_side = left_first ? 1.0F : -1.0F;
  for (const Point turn : contact_turns) {
    for (const float side : {first_side, -first_side}) {
      const Point contact = enemy.at + rotated(direct, {turn.x, side * turn.y});
      if (distance_squared(mover.at, contact) > square(furthest + tolerance)) {
        return std::nullopt;
      }
      const std::optional<Route> route = passage.find(contact, view.scenario().routes);
      if (route && fits_reach(view, unit, reach, *route)) {
        return route;
      }
      if (turn.y == 0) {
        break;
      }
    }
  }
  return std::nullopt;
}

std::optional<UnitSet> obligation_of(const View& view, const Activation& move) {
  const bool pinned = is_pinned(view, move.unit);
  if (move.is_reaction) {
    return pinned ? std::nullopt : std::optional(UnitSet{});
  }
  const Seat enemy = opponent_of(view.owner(move.unit));
  const bool proud = view.numbers().pride && view.profile(move.unit).warlord;
  if (!pinned && !proud && move.joins == PieceId::None) {
    return UnitSet{};
  }
  const Reach reach = reach_of(view, move.unit, move.bands_lost);
  const auto can_engage = [&](PieceId target) {
    return view.piece(target).on_table() && find_charge(view, move.unit, reach, target);
  };
  if (move.joins != PieceId::None) {
    return can_engage(move.joins) ? std::optional(UnitSet{move.joins}) : std::nullopt;
  }
  const PieceId rival = view.side(enemy).warlord;
  if (proud && can_engage(rival)) {
    return UnitSet{rival};
  }
  UnitSet targets;
  if (!pinned) {
    return targets;
  }
  for (const PieceId target : view.standing(enemy)) {
    if (can_engage(target)) {
      targets.insert(target);
    }
  }
  return targets.empty() ? std::nullopt : std::optional(targets);
}

}  // namespace evenfield::saga
