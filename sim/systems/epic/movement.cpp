#include "sim/systems/epic/movement.hpp"

#include "sim/systems/epic/counters.hpp"
#include "sim/systems/epic/harm.hpp"
#include "sim/systems/epic/missions.hpp"
#include "sim/systems/epic/reserves.hpp"
#include "sim/systems/epic/scoring.hpp"
#include "sim/systems/epic/stride.hpp"

namespace evenfield::epic {
namespace {

using Starts = std::array<Point, max_members>;

struct Trek {
  PieceId id;
  Point to;
  Length allowance;
  Length road_bonus = 0;
  bool is_hasty = false;
  bool is_a_rout = false;  ///< Out of the movement phase: nobody fires at it, and nobody comes on.
  std::optional<MemberId> scout;  ///< It makes for the very spot.
};

Box reach_of(const View& view, const Trek& trek) {
  const Piece& piece = view.piece(trek.id);
  const Length longest = trek.allowance + trek.road_bonus;
  const Length length = std::min(distance(piece.at, trek.to), longest + piece.radius);
  const Segment way{piece.at, piece.at + heading(piece.at, trek.to) * length};
  const Box straight = way.bounds().shrunk(-std::max(piece.radius, spread_of(view, trek.id)) -
                                           5 * piece.base_radius);
  // A detour may take it as far to the side as whatever is in its way is wide.
  Length aside = 0;
  for (const Patch& patch : view.state().patches) {
    const auto bars = [&](Arm arm) {
      return patch.kind->hazards[arm] == Hazard::Barred &&
             piece.tags.contains(static_cast<Tag>(arm));
    };
    if (patch.bounds.overlaps(straight) &&
        (bars(Arm::Infantry) || bars(Arm::Vehicle) || bars(Arm::Engine))) {
      aside = std::max(aside, distance(patch.bounds.low, patch.bounds.high));
    }
  }
  return straight.shrunk(-std::min(aside, longest));
}

/// The units keep their places in the detachment, but stragglers close up.
Point place_in(const View& view, UnitId id, Length spread) {
  const Piece& piece = view.piece(id.detachment);
  if (view.detachment(id.detachment).away.contains(id.member)) {
    return place_in_order(view, id, view.detachment(id.detachment).gap);
  }
  const Point offset = view.place(id) - piece.at;
  const float length_squared = dot(offset, offset);
  return length_squared <= square(spread) ? offset : offset * (spread / std::sqrt(length_squared));
}

/// Returns those that have moved.
UnitSet move_units(Play& play, const Trek& trek, Starts& starts) {
  const PieceId id = trek.id;
  const Piece& piece = play.piece(id);
  Surroundings surroundings(play, id, reach_of(play, trek), trek.is_hasty);
  const Length spread = spread_of(play, id) + piece.base_radius;
  UnitSet moved;
  UnitSet wrecked;
  const UnitSet movers = trek.is_a_rout ? play.units(id) : piece.members;
  for (const MemberId member : play.nearest_first(id, movers, trek.to)) {
    const Point from = starts[index_of(member)] = play.place({id, member});
    const Point to =
        member == trek.scout ? trek.to : trek.to + place_in(play, {id, member}, spread);
    Length allowance = trek.allowance;
    if (const Length extended = allowance + trek.road_bonus;
        distance_squared(from, to) > square(allowance) && trek.road_bonus > 0 &&
        surroundings.is_on_a_road(
            {from, from + heading(from, to) * std::min(extended, distance(from, to))})) {
      allowance = extended;
    }
    const Route route = surroundings.way_towards(member, {from, to}, allowance);
    if (route.empty()) {
      continue;
    }
    moved.insert(member);
    if (surroundings.follow(play, member, from, route)) {
      wrecked.insert(member);
    }
  }
  play.edit_board().place(id, piece.at, heading(piece.at, trek.to, piece.facing));
  for (const MemberId member : wrecked) {
    play.count(Counted::Wrecked);
    hit(play, {id, member}, Blow::Terrain);
  }
  review(play, id, {});
  return moved & play.units(id);
}

/// The mover that came nearest to the place, if any came within range and nearer than it began.
std::optional<MemberId> snap_target(const View& view, PieceId id, UnitSet moved,
                                    const Starts& starts, Point at, Length reach) {
  std::optional<MemberId> target;
  float least = square(reach);
  for (const MemberId member : moved) {
    const Point from = starts[index_of(member)];
    const float nearest = Segment{from, view.place({id, member})}.distance_squared_to(at);
    if (nearest < least && nearest < distance_squared(from, at) - contact) {
      least = nearest;
      target = member;
    }
  }
  return target;
}

void suffer_snap_fire(Play& play, PieceId id, UnitSet moved, const Starts& starts,
                      const Piece& was) {
  const Length range = play.numbers().snap_fire_range;
  const Segment way{was.at, play.piece(id).at};
  const Length width = std::max(was.radius, play.piece(id).radius) + range;
  for (const PieceId enemy : play.enemies_of(id)) {
    const Piece& firers = play.piece(enemy);
    if (way.distance_squared_to(firers.at) > square(width + firers.radius) ||
        play.is(enemy, Mark::Broken) || !play.may(enemy, Stat::Shoot)) {
      continue;
    }
    for (const MemberId member : play.units(enemy)) {
      const UnitId firer{enemy, member};
      const std::optional<MemberId> target =
          play.type(firer).firefight_power() == 0
              ? std::nullopt
              : snap_target(play, id, moved & play.units(id), starts, play.place(firer),
                            range + firers.base_radius + was.base_radius);
      if (target && play.passes(firer, "snap fire", play.armour({id, *target}))) {
        play.count(Counted::SnapFireHit);
        hit(play, {id, *target}, Blow::Shot);
      }
    }
    review(play, id, {{enemy}});
  }
}

void go(Play& play, const Trek& trek) {
  const Piece was = play.piece(trek.id);
  Starts starts;
  const UnitSet moved = move_units(play, trek, starts);
  if (!trek.is_a_rout && !moved.empty()) {
    suffer_snap_fire(play, trek.id, moved, starts, was);
  }
  end_move(play, trek.id, moved);
}

void flee(Play& play, PieceId id) {
  play.count(Counted::Fled);
  play.edit_board().leave_table(id);
  play.refresh(id);
  play.referee().report({.kind = EventKind::LeftTable, .piece = id, .actor = play.owner(id)});
  score_flight(play, id);
}

void fall_back(Play& play, const Action& action, bool is_a_rout) {
  if (action.leaves) {
    flee(play, action.detachment);
  } else if (action.at) {
    go(play, {.id = action.detachment,
              .to = *action.at,
              .allowance = play.numbers().retreat,
              .is_a_rout = is_a_rout});
  }
}

bool is_a_place(const View& view, std::optional<Point> at) {
  return !at || view.board().table().contains(*at);
}

Trek trek_for(const View& view, const Action& action) {
  const PieceId id = action.detachment;
  const bool marches = action.orders == Orders::March;
  const float moves = marches ? static_cast<float>(view.numbers().march_moves) : 1;
  Trek trek{
      .id = id,
      .to = action.leaves ? way_out(view, id)->to : *action.at,
      .allowance = allowance_for(view, id, action.orders),
      .road_bonus = action.orders == Orders::Overwatch ? 0 : moves * view.numbers().road_bonus,
      .is_hasty = marches};
  if (action.leaves) {
    trek.scout = bearer_in(view, id)->member;
  } else if (action.touches) {
    trek.scout = view.nearest(id, view.piece(id).members, trek.to);
  }
  return trek;
}

}  // namespace

void end_move(Play& play, PieceId id, UnitSet moved) {
  if (moved.empty() || play.units(id).empty()) {
    return;
  }
  meet_counters(play, id, moved & play.units(id));
  note_advance(play, id);
  play.referee().report({.kind = EventKind::MoveEnd, .piece = id, .actor = play.owner(id)});
}

DetachmentSet yet_to_move(const View& view, Seat seat) {
  const Side& side = view.side(seat);
  return side.detachments.where([&](PieceId id) {
    return (view.piece(id).on_table() || side.due.contains(id)) &&
           !view.detachment(id).has_had_move && !view.is(id, Mark::Strongpoint);
  });
}

Length allowance_for(const View& view, PieceId id, Orders orders, Length speed) {
  if (view.is(id, Mark::Broken)) {
    return view.numbers().retreat;
  }
  if (orders == Orders::Overwatch) {
    return std::min(view.numbers().overwatch_move, speed);
  }
  return orders == Orders::March ? speed * static_cast<float>(view.numbers().march_moves) : speed;
}

std::optional<Segment> way_out(const View& view, PieceId id) {
  const std::optional<UnitId> bearer = bearer_in(view, id);
  if (!bearer) {
    return std::nullopt;
  }
  const Point from = view.place(*bearer);
  Segment way{from, clamped(from, view.line_of(view.edge(view.owner(id))))};
  for (const Edge edge : IdRange<Edge>(may_leave_anywhere(view, *bearer) ? 4 : 0)) {
    const Point exit = clamped(from, view.line_of(edge));
    way.to = distance_squared(from, exit) < distance_squared(from, way.to) ? exit : way.to;
  }
  return way;
}

bool can_flee(const View& view, PieceId id) {
  const Box inside = view.board().table().shrunk(view.numbers().retreat);
  return !view.units(id).any_of([&](MemberId member) {
    return inside.contains(view.place({id, member}));
  });
}

bool allows_move(const View& view, const Action& action) {
  const PieceId id = action.detachment;
  if (action.verb != Verb::Move || !View::is_among(id, yet_to_move(view, view.state().asked)) ||
      !is_a_place(view, action.at)) {
    return false;
  }
  if ((action.at || action.leaves) && !view.may(id, Stat::Move)) {
    return false;
  }
  if (view.is(id, Mark::Broken)) {
    return action.orders == Orders::Advance && (!action.leaves || can_flee(view, id));
  }
  return (view.piece(id).on_table() || action.at) && (!action.leaves || way_out(view, id)) &&
         (action.orders != Orders::March || view.may(id, Stat::March)) &&
         (action.orders != Orders::Assault || view.may(id, Stat::Charge));
}

void move(Play& play, const Action& action) {
  const PieceId id = action.detachment;
  play.edit(id).has_had_move = true;
  ++play.edit().field.activations;
  if (play.is(id, Mark::Broken)) {
    fall_back(play, action, /*is_a_rout=*/false);
    return;
  }
  const bool moves = action.at || action.leaves;
  const bool obeys = (!moves && action.orders != Orders::Overwatch) ||
                     play.passes_leadership(id, "Leadership, to follow its orders");
  play.edit(id).orders = obeys ? action.orders : Orders::Advance;
  play.count(static_cast<Counted>(play.detachment(id).orders));
  if (!obeys) {
    play.tell(id, "stays where it is, and may shoot");
    return;
  }
  if (!moves) {
    return;
  }
  if (!play.piece(id).on_table()) {
    line_up_to_enter(play, id, *action.at);
  }
  // A scenario's rule may have removed it as it arrived.
  if (!play.piece(id).on_table()) {
    return;
  }
  go(play, trek_for(play, action));
  if (action.leaves) {
    carry_off(play, id);
  }
}

bool allows_retreat(const View& view, const Action& action) {
  return action.verb == Verb::Move && action.detachment == *view.state().rout.losers.begin() &&
         is_a_place(view, action.at) && (!action.leaves || can_flee(view, action.detachment));
}

void retreat(Play& play, const Action& action) {
  const PieceId id = action.detachment;
  play.edit().rout.losers.erase(id);
  fall_back(play, action, /*is_a_rout=*/true);
  for (const MemberId member :
       play.units_within(id, play.enemies_of(id), play.numbers().retreat_clearance)) {
    play.count(Counted::CutDown);
    play.tell(UnitId{id, member}, "has not got clear of the enemy");
    destroy(play, {id, member}, Cause::Melee);
  }
  review(play, id, {play.state().rout.victors, true});
}

}  // namespace evenfield::epic
