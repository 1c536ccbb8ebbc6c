#include "sim/systems/warmachine/movement.hpp"

#include <algorithm>
#include <utility>

#include "sim/core/passage.hpp"
#include "sim/core/sight.hpp"
#include "sim/systems/warmachine/attack.hpp"
#include "sim/systems/warmachine/command.hpp"
#include "sim/systems/warmachine/conduct.hpp"
#include "sim/systems/warmachine/power_attacks.hpp"
#include "sim/systems/warmachine/strikes.hpp"

namespace evenfield::warmachine {
namespace {

using Manner = Movement::Manner;

bool is_slowed_by_ground(const View& view, PieceId id, Segment leg) {
  return !view.has_pathfinder(id) ||
         view.board().crosses({Going::AlwaysUneven}, leg, view.piece(id).radius);
}

/// Whether something would hide the mover there from an enemy whose long weapon reaches it.
bool is_screened(const View& view, PieceId enemy, PieceId mover, Point place) {
  Piece moved = view.piece(mover);
  moved.at = place;
  return !within(view.piece(enemy), moved, view.numbers().melee_range + touching) &&
         !Sight(view.board(), mover, moved, enemy, view.sight_terms(enemy, mover)).sees_any_part();
}

bool nears_an_enemy(const View& view, PieceId id, Point end) {
  const Point start = view.piece(id).at;
  return view.enemies_of(view.owner(id)).any_of([&](PieceId enemy) {
    return distance(end, view.piece(enemy).at) < distance(start, view.piece(enemy).at) - tolerance;
  });
}

bool allows_route(const View& view, const Action& action, Length allowance) {
  const PieceId id = action.model;
  if (!is_direction(action.facing)) {
    return false;
  }
  return action.route.empty() ||
         (cost_of_route(view, id, action.route) <= allowance + touching &&
          Passage(view.board(), id, {length_of(view.piece(id).at, action.route)})
              .is_clear(action.route) &&
          !(view.squad_of(id).is_fleeing && nears_an_enemy(view, id, action.route.back())));
}

bool allows_charge(const View& view, const Action& action) {
  const Piece& target = view.piece(action.target);
  return distance(action.at, target.at) <= target.radius + view.piece(action.model).radius +
                                               view.profile(action.model).melee_range + tolerance;
}

bool allows_slam(const View& view, const Action& action) {
  return can_power_attack(view, action.model) && !view.model(action.target).is_down &&
         view.spendable(action.model) >= 1 + price_of(view, action.model, action.boosts) &&
         gap(view.piece(action.model), view.piece(action.target)) >=
             view.numbers().charge_minimum - tolerance;
}

void set_out(Play& play, Movement movement) {
  const PieceId id = movement.mover;
  Conduct& conduct = play.edit(id).conduct;
  conduct.movement_spent = true;
  movement.in_melee_before = terror_melee(play, id);
  for (std::size_t bend = 0; bend + 1 < movement.route.size(); ++bend) {
    for (const PieceId enemy : play.enemies_of(play.owner(id))) {
      if (is_in_front(play.piece(enemy), movement.route[bend], play.piece(id).radius)) {
        conduct.seen_by.insert(enemy);
      }
    }
  }
  play.begin(movement);
}

/// Takes the mover to the point of its escape, if it can stand there, and drops the legs behind it.
void go_as_far_as(Play& play, Movement& movement, Escape escape) {
  const PieceId id = movement.mover;
  const Point from = escape.leg == 0 ? play.piece(id).at : movement.route[escape.leg - 1];
  const Point ahead = heading(from, movement.route[escape.leg], play.piece(id).facing);
  if (const Point place = from + ahead * escape.along; play.board().has_room(id, place)) {
    play.edit_board().place(id, place, ahead);
    std::size_t leg = 0;
    movement.route.erase_if([&](Point /*end*/) { return leg++ < escape.leg; });
  }
}

/// Returns whether there was one.
bool take_free_strike(Play& play, Movement& movement) {
  PieceId striker = PieceId::None;
  Escape first;
  for (const PieceId enemy :
       free_strikers(play, movement.mover, movement.route) - movement.struck_by) {
    const Escape escape = *escape_from(play, enemy, movement.mover, movement.route);
    if (striker == PieceId::None ||
        std::pair(escape.leg, escape.along) < std::pair(first.leg, first.along)) {
      striker = enemy;
      first = escape;
    }
  }
  if (striker == PieceId::None) {
    return false;
  }
  movement.struck_by.insert(striker);
  go_as_far_as(play, movement, first);
  play.count(Counted::FreeStrike);
  play.tell(striker, "makes a free strike");
  Attack attack =
      attack_by(play, striker, free_strike_weapon(play, striker, movement.mover), movement.mover);
  attack.is_free_strike = true;
  strike(play, attack, {.free = {.damage = true}});
  return true;
}

void end_charge(Play& play, const Movement& movement, bool arrives) {
  Conduct& conduct = play.edit(movement.mover).conduct;
  if (!arrives) {
    conduct.is_done = true;
    play.tell(movement.mover, "falls short");
    return;
  }
  conduct.charged = movement.target;
  conduct.charge_is_boosted = distance(conduct.start, play.piece(movement.mover).at) >=
                              play.numbers().charge_minimum - tolerance;
}

void arrive(Play& play, const Movement& movement) {
  const PieceId id = movement.mover;
  const Piece& piece = play.piece(id);
  const bool has_target = play.is_alive(movement.target);
  const Point end = movement.route.empty() ? piece.at : movement.route.back();
  play.edit_board().place(
      id, end, has_target ? heading(end, play.piece(movement.target).at) : movement.facing);
  play.referee().report({EventKind::MoveEnd, id, piece.seat});
  if (movement.manner <= Manner::Run) {
    play.referee().report({EventKind::QuietMoveEnd, id, piece.seat});
  }
  play.edit().is_unsettled = play.state().is_unsettled || play.is_carrier(id);
  if (!piece.on_table()) {
    return;
  }
  face_terror(play, id, terror_melee(play, id) - movement.in_melee_before);
  const Length range =
      movement.manner == Manner::Slam ? play.numbers().melee_range : play.profile(id).melee_range;
  const bool arrives = has_target && play.can_strike(id, movement.target, range);
  if (movement.manner == Manner::Charge || movement.manner == Manner::Slam) {
    end_charge(play, movement, arrives);
  }
  if (movement.manner == Manner::Slam && arrives) {
    slam(play, id, movement.target, movement.boosts);
  }
  if (movement.manner == Manner::Frenzy && arrives) {
    strike(play,
           attack_by(play, id, free_strike_weapon(play, id, movement.target), movement.target),
           {.free = {true, true}});
  }
}

}  // namespace

Length cost_of_route(const View& view, PieceId id, const Route& route) {
  Length cost = 0;
  Point from = view.piece(id).at;
  for (const Point to : route) {
    cost += is_slowed_by_ground(view, id, {from, to})
                ? cost_of(view.board(), {from, to}, view.piece(id).radius)
                : distance(from, to);
    from = to;
  }
  return cost;
}

Route route_afforded(const View& view, PieceId id, const Route& route, Length allowance) {
  const Length radius = view.piece(id).radius;
  Route part;
  Point from = view.piece(id).at;
  for (const Point to : route) {
    const bool is_slowed = is_slowed_by_ground(view, id, {from, to});
    const Length cost = is_slowed ? cost_of(view.board(), {from, to}, radius) : distance(from, to);
    if (cost > allowance) {
      part.push_back(from + heading(from, to) *
                                (is_slowed
                                     ? length_afforded(view.board(), {from, to}, radius, allowance)
                                     : allowance));
      break;
    }
    part.push_back(to);
    allowance -= cost;
    from = to;
  }
  return part;
}

Slide rush_towards(const View& view, PieceId id, Point place, Length allowance) {
  const Piece& piece = view.piece(id);
  const Length length = distance(piece.at, route_afforded(view, id, {place}, allowance).back());
  return slide(
      view.board(), id, heading(piece.at, place, piece.facing),
      {.length = length, .is_slowed = false, .crosses_obstacles = view.has_pathfinder(id)});
}

std::optional<Escape> escape_from(const View& view, PieceId enemy, PieceId mover,
                                  const Route& route) {
  const Piece& guard = view.piece(enemy);
  const Length radius = view.piece(mover).radius;
  const Length range = guard.radius + radius + view.profile(enemy).melee_range + tolerance;
  Point from = view.piece(mover).at;
  for (std::size_t leg = 0; leg < route.size(); from = route[leg++]) {
    const Length length = distance(from, route[leg]);
    const Point ahead = heading(from, route[leg]);
    const std::optional<Stretch> near = stretch_near(from, ahead, guard.at, range);
    if (!near) {
      continue;
    }
    // Then only the part that is in the guard's front arc.
    Stretch engaged{std::max(near->from, 0.0F), near->to};
    const Length depth = dot(from - guard.at, guard.facing) + radius;
    const float rate = dot(ahead, guard.facing);
    if (rate > 0) {
      engaged.from = std::max(engaged.from, -depth / rate);
    } else if (rate < 0) {
      engaged.to = std::min(engaged.to, -depth / rate);
    } else if (depth <= 0) {
      continue;
    }
    const Length last = std::max(engaged.to - touching, engaged.from);
    if (engaged.from <= engaged.to && engaged.to < length &&
        !(is_screened(view, enemy, mover, from + ahead * engaged.from) &&
          is_screened(view, enemy, mover, from + ahead * last))) {
      return Escape{leg, last};
    }
  }
  return std::nullopt;
}

ModelSet free_strikers(const View& view, PieceId mover, const Route& route) {
  const Piece& piece = view.piece(mover);
  ModelSet strikers;
  if (route.empty()) {
    return strikers;
  }
  const Length range = piece.radius + std::max(view.numbers().reach, view.numbers().melee_range);
  const PieceSet enemies = PieceSet::from_words(view.enemies_of(piece.seat).bits(), 0);
  PieceSet passed;
  Point from = piece.at;
  for (const Point to : route) {
    passed = passed | view.board().along({std::exchange(from, to), to}, range, enemies);
  }
  for (const PieceId id : passed) {
    if (view.is_on_guard(id) && escape_from(view, id, mover, route)) {
      strikers.insert(id);
    }
  }
  return strikers;
}

bool allows_move(const View& view, const Action& action) {
  const PieceId id = action.model;
  const bool can_walk = can_move(view, id) && !view.model(id).conduct.pressed;
  switch (action.verb) {
    case Verb::Aim:
      return can_walk && !view.is_engaged(id);
    case Verb::Advance:
      return can_walk && allows_route(view, action, view.speed(id));
    case Verb::Run:
      return can_run(view, id) && allows_route(view, action, run_allowance(view, id));
    default:
      return can_charge(view, id) && view.is_alive(action.target) && action.target != id &&
             view.sees(id, action.target) &&
             (action.verb == Verb::Charge ? allows_charge(view, action)
                                          : allows_slam(view, action));
  }
}

void apply_move(Play& play, const Action& action) {
  const PieceId id = action.model;
  Conduct& conduct = play.edit(id).conduct;
  if (action.verb == Verb::Aim) {
    forfeit(conduct, Forfeit::Movement);
    conduct.aimed = true;
  } else if (action.verb == Verb::Advance) {
    set_out(play, {id, Manner::Advance, action.route, action.facing});
  } else if (action.verb == Verb::Run) {
    play.spend(id, run_price(play.profile(id)));
    play.count(Counted::Run);
    conduct.has_run = true;
    conduct.action_spent = true;
    conduct.is_done = !play.rules().options.pick_up_after_run;
    set_out(play, {id, Manner::Run, action.route, action.facing});
  } else {
    const bool is_slam = action.verb == Verb::Slam;
    play.spend(id, charge_price(play.profile(id)));
    play.count(is_slam ? Counted::Slam : Counted::Charge);
    conduct.has_charged = true;
    const Slide rush = rush_towards(play, id, is_slam ? play.piece(action.target).at : action.at,
                                    charge_allowance(play, id));
    set_out(play, {id,
                   is_slam ? Manner::Slam : Manner::Charge,
                   {rush.end},
                   play.piece(id).facing,
                   action.target,
                   action.boosts});
  }
}

void begin_frenzy(Play& play, PieceId beast) {
  const Piece& piece = play.piece(beast);
  PieceId nearest = PieceId::None;
  for (const PieceId id : play.state().alive - ModelSet{beast}) {
    if ((nearest == PieceId::None ||
         gap(piece, play.piece(id)) < gap(piece, play.piece(nearest))) &&
        play.sees(beast, id)) {
      nearest = id;
    }
  }
  if (nearest == PieceId::None || play.profile(beast).melee_range == 0) {
    return;
  }
  if (play.journal() != nullptr) {
    play.tell(beast, "goes for {}", label(play.piece(nearest)));
  }
  const Length allowance =
      play.model(beast).is_slowed ? play.speed(beast) : charge_allowance(play, beast);
  set_out(play, {beast,
                 Manner::Frenzy,
                 {rush_towards(play, beast, play.piece(nearest).at, allowance).end},
                 piece.facing,
                 nearest});
}

Next step(Play& play, Movement& movement) {
  if (!play.is_alive(movement.mover) || play.model(movement.mover).is_helpless()) {
    play.edit(movement.mover).conduct.is_done = true;
    play.finish();
    return {};
  }
  if (!movement.struck_by.empty() &&
      !play.board().has_room(movement.mover, movement.route.back())) {
    // A free strike has shaken loose a token, which now lies where the move was to end.
    movement.route.back() =
        nearest_room(play.board(), movement.mover, movement.route.back(),
                     heading(movement.route.back(), play.piece(movement.mover).at));
  }
  if (!take_free_strike(play, movement)) {
    const Movement made = movement;
    play.finish();
    arrive(play, made);
  }
  return {};
}

}  // namespace evenfield::warmachine
