#include "sim/systems/saga/movement.hpp"

#include <algorithm>

#include "sim/systems/saga/buildings.hpp"

namespace evenfield::saga {
namespace {

/// Contact is sought at these angles round the target, to either side of the direct line.
constexpr std::array<Point, 6> contact_turns{direction(0),        direction(1.0 / 18),
                                             direction(2.0 / 18), direction(3.0 / 18),
                                             direction(4.0 / 18), direction(5.0 / 18)};

Band lowered(Band band, int bands_lost) {
  return static_cast<Band>(std::max(static_cast<int>(band) - bands_lost, 0));
}

Length shortened(const View& view, PieceId unit, Band band, int bands_lost) {
  const Length length = view.stat(unit, Stat::Move, view.band(lowered(band, bands_lost)));
  if (bands_lost == 0 || !view.rules().modifiable.contains(Stat::Move)) {
    return std::max(length, 0.0F);
  }
  // A move that a scenario holds to S is shortened from S, whatever the unit's usual band.
  const Length whole = view.stat(unit, Stat::Move, view.band(band));
  Band held = band;
  while (held != Band::VeryShort && view.band(lowered(held, 1)) >= whole) {
    held = lowered(held, 1);
  }
  const Length most = held == band ? length : view.band(lowered(held, bands_lost));
  return std::max(std::min(length, most), 0.0F);
}

bool meets_uneven_ground(const Board& board, Goings uneven, const Piece& mover,
                         const Route& route) {
  if (board.touches(uneven, mover.at, mover.radius) ||
      board.touches(uneven, route.back(), mover.radius)) {
    return true;
  }
  Point from = mover.at;
  for (const Point to : route) {
    if (board.crosses(uneven, {from, to}, mover.base_radius)) {
      return true;
    }
    from = to;
  }
  return false;
}

bool keeps_to_road(const View& view, PieceId unit, const Route& route) {
  constexpr int checks_on_a_leg = 12;
  const Piece& mover = view.piece(unit);
  const Length margin = view.profile(unit).whole_base_on_road ? mover.radius : 0;
  const auto is_on_road = [&](Point place) {
    return std::ranges::any_of(view.board().terrain(), [&](const Feature& feature) {
      return feature.going == Going::Road && feature.shape.holds_disc(place, margin);
    });
  };
  Point from = mover.at;
  for (const Point to : route) {
    for (int check = 0; check <= checks_on_a_leg; ++check) {
      if (!is_on_road(from + (to - from) * (static_cast<float>(check) / checks_on_a_leg))) {
        return false;
      }
    }
    from = to;
  }
  return true;
}

bool has_enemy_within(const View& view, const Piece& piece, Length range) {
  const auto is_enemy = [&](PieceId other) { return view.piece(other).is_enemy_of(piece.seat); };
  const auto is_near = [&](PieceId other) {
    return is_enemy(other) && within(piece, view.piece(other), range);
  };
  if (std::ranges::any_of(view.board().garrisons(), is_near)) {
    return true;
  }
  return piece.walls != nullptr
             ? view.enemies_of(piece.seat).any_of(is_near)
             : !view.board()
                    .near_among(piece.at, piece.radius + range, view.side(piece.seat).rivals)
                    .empty();
}

/// A place of contact with the enemy: turned from the direct line, or that far along his walls.
Point contact_point(const Piece& mover, const Piece& enemy, Point direct, Point turn) {
  if (enemy.walls == nullptr) {
    return enemy.at + rotated(direct, turn) * (mover.radius + enemy.radius);
  }
  const Point nearest = enemy.walls->beside(mover.at, mover.radius);
  const Length round = enemy.walls->extent() + mover.radius;
  return turn.y == 0
             ? nearest
             : enemy.walls->beside(enemy.at + rotated(heading(enemy.at, nearest), turn) * round,
                                   mover.radius);
}

std::optional<Route> find_sally(const View& view, PieceId unit, Reach reach, PieceId target) {
  const Piece& mover = view.piece(unit);
  const Piece& enemy = view.piece(target);
  const Point direct = heading(enemy.at, mover.walls->beside(enemy.at, 0));
  // An enemy who is close to the walls leaves room only beside him.
  constexpr int bearings = 18;
  Point turn{1, 0};
  for (int bearing = 0; bearing < bearings; ++bearing, turn = rotated(turn, contact_turns[1])) {
    const Point contact = contact_point(mover, enemy, direct, turn);
    if (is_legal_exit(view, unit, reach.uneven, contact, 0)) {
      return Route{contact};
    }
  }
  return std::nullopt;
}

}  // namespace

Reach pace_of(const View& view, PieceId unit, int bands_lost) {
  const Profile& profile = view.profile(unit);
  Reach pace{.open = shortened(view, unit, profile.move, bands_lost),
             .slowed_by = view.uneven_for(unit)};
  pace.uneven = pace.slowed_by != any_uneven && !view.board().has(pace.slowed_by)
                    ? pace.open
                    : std::min(pace.open, shortened(view, unit, Band::Short, bands_lost));
  if (view.piece(unit).walls != nullptr) {
    pace.open = pace.uneven = std::min(pace.open, shortened(view, unit, Band::Short, bands_lost));
  } else if (profile.road_move) {
    pace.road = shortened(view, unit, *profile.road_move, bands_lost);
  }
  return pace;
}

Reach held_if_pinned(const View& view, PieceId unit, Reach pace) {
  if (!is_pinned(view, unit)) {
    return pace;
  }
  const Length most = view.band(Band::Short);
  return {std::min(pace.open, most), std::min(pace.uneven, most), std::min(pace.road, most),
          pace.slowed_by};
}

bool is_pinned(const View& view, PieceId unit) {
  return view.unit(unit).moves > 0 &&
         has_enemy_within(view, view.piece(unit), view.band(Band::Short));
}

bool is_held(const View& view, PieceId unit) {
  return view.profile(unit).held_by_enemies &&
         has_enemy_within(view, view.piece(unit), view.band(Band::VeryShort));
}

Length enemy_berth(const View& view) { return view.band(Band::VeryShort) + 10 * tolerance; }

bool fits_reach(const View& view, PieceId unit, Reach reach, const Route& route) {
  const Piece& mover = view.piece(unit);
  const Length length = length_of(mover.at, route) - tolerance;
  return length <= reach.uneven ||
         (length <= reach.open &&
          !meets_uneven_ground(view.board(), reach.slowed_by, mover, route)) ||
         (length <= reach.road && keeps_to_road(view, unit, route));
}

bool is_legal_move(const View& view, PieceId unit, Reach reach, const Route& route) {
  if (view.piece(unit).walls != nullptr) {
    return route.size() == 1 &&
           is_legal_exit(view, unit, reach.uneven, route.back(), enemy_berth(view));
  }
  const Length length = length_of(view.piece(unit).at, route);
  return !route.empty() && fits_reach(view, unit, reach, route) &&
         Passage(view.board(), unit, {length, enemy_berth(view), enemy_berth(view)})
             .is_clear(route);
}

bool is_legal_charge(const View& view, PieceId unit, Reach reach, PieceId target,
                     const Route& route) {
  const Piece& mover = view.piece(unit);
  const bool gets_there =
      mover.walls != nullptr
          ? route.size() == 1 && is_legal_exit(view, unit, reach.uneven, route.back(), 0)
          : Passage(view.board(), unit, {std::max(reach.open, reach.road)}).is_clear(route) &&
                fits_reach(view, unit, reach, route);
  if (!gets_there) {
    return false;
  }
  const Piece& enemy = view.piece(target);
  const Length apart = enemy.walls != nullptr ? enemy.walls->signed_distance(route.back())
                                              : distance(route.back(), enemy.at) - enemy.radius;
  return apart - mover.radius <= 2 * tolerance;
}

std::optional<Route> find_charge(const View& view, PieceId unit, Reach reach, PieceId target,
                                 bool left_first, Supposition supposed) {
  const Piece& mover = view.piece(unit);
  const Piece& enemy = view.piece(target);
  if (!within(mover, enemy, reach.open)) {
    return std::nullopt;
  }
  const bool starts_uneven = view.board().touches(reach.slowed_by, mover.at, mover.radius);
  const Length furthest = starts_uneven ? reach.uneven : reach.open;
  if (!within(mover, enemy, furthest) || !view.may(unit, Stat::MayCharge) ||
      view.is_sheltered(target)) {
    return std::nullopt;
  }
  if (mover.walls != nullptr) {
    return find_sally(view, unit, reach, target);
  }
  const Passage passage(view.board(), unit, {furthest}, supposed);
  const Point direct = heading(enemy.at, mover.at);
  const float first_side = left_first ? 1.0F : -1.0F;
  for (const Point turn : contact_turns) {
    for (const float side : {first_side, -first_side}) {
      const Point contact = contact_point(mover, enemy, direct, {turn.x, side * turn.y});
      if (distance_squared(mover.at, contact) > square(furthest + tolerance) &&
          enemy.walls == nullptr) {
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
  if (is_held(view, move.unit)) {
    return std::nullopt;
  }
  const bool pinned = is_pinned(view, move.unit);
  if (move.is_reaction) {
    return pinned ? std::nullopt : std::optional(UnitSet{});
  }
  const Seat seat = view.owner(move.unit);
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
  UnitSet targets;
  for (const Seat rival : proud ? view.field().seat_set() - SeatSet{seat} : SeatSet{}) {
    if (const PieceId warlord = view.side(rival).warlord; can_engage(warlord)) {
      targets.insert(warlord);
    }
  }
  if (!pinned || !targets.empty()) {
    return targets;
  }
  for (const PieceId target : view.enemies_of(seat)) {
    if (can_engage(target)) {
      targets.insert(target);
    }
  }
  return targets.empty() ? std::nullopt : std::optional(targets);
}

}  // namespace evenfield::saga
