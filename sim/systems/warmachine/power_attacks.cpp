#include "sim/systems/warmachine/power_attacks.hpp"

#include "sim/core/slide.hpp"
#include "sim/referee/pushes.hpp"
#include "sim/systems/warmachine/conduct.hpp"
#include "sim/systems/warmachine/strikes.hpp"

namespace evenfield::warmachine {
namespace {

constexpr Length push_length = 1;

void use_action(Conduct& conduct) {
  begin_attacks(conduct, Conduct::Attacks::Melee);
  conduct.initial_attacks_over = true;
  conduct.charged = PieceId::None;
}

bool lands(Play& play, const Attack& attack, Boosts boosts) {
  return roll_to_hit(play, attack, hit_roll(play, attack), {.paid = boosts}) != Outcome::Miss;
}

bool wins_contest(Play& play, PieceId id, PieceId target, int dice) {
  Faces faces = play.roll(dice);
  const int effort = sum_of(faces) + play.stat(id, Stat::Strength);
  const int resistance = faces.push_back(play.d6()) + play.stat(target, Stat::Strength);
  play.tell_roll("strength", faces, "{} against {}", effort, resistance);
  return effort >= resistance;
}

/// The models no larger than the flying one that it meets along the line.
ModelSet bowled_over(const View& view, const Attack& attack, Segment line) {
  const Piece& flier = view.piece(attack.target);
  ModelSet met;
  for (const PieceId id : view.board().near(line.to, distance(line.from, line.to) + flier.radius)) {
    const Piece& other = view.piece(id);
    const bool is_ahead =
        line.from == line.to || dot(other.at - line.from, line.to - line.from) > 0;
    if (is_ahead && other.radius <= flier.radius &&
        line.distance_squared_to(other.at) < square(other.radius + flier.radius - tolerance)) {
      met.insert(id);
    }
  }
  return met - ModelSet{attack.attacker, attack.target};
}

/// Sends the target flying, and queues the damage to it and to those that it hits.
void hurl(Play& play, const Attack& attack, Point direction, Length length, bool is_thrown,
          Boosts boosts) {
  const PieceId id = attack.target;
  const Piece& flier = play.piece(id);
  const Slide flight =
      slide(play.board(), id, direction,
            {.length = length, .is_slowed = !is_thrown, .passes_below = flier.radius - tolerance});
  // A thrown model clears the smaller ones on its way, and a slammed one goes through them.
  ModelSet met = is_thrown ? ModelSet{} : bowled_over(play, attack, {flier.at, flight.end});
  const bool has_struck = flight.struck != PieceId::None;
  if (has_struck && flight.struck != attack.attacker &&
      play.piece(flight.struck).radius <= flier.radius) {
    met.insert(flight.struck);
  }
  play.edit_board().place(id, flight.end, flier.facing);
  play.tell(id, "flies {:.1f} to ({:.1f}, {:.1f})", flight.length, flight.end.x, flight.end.y);
  for (const PieceId fallen : met | ModelSet{id}) {
    play.knock_down(fallen);
  }
  Damage damage = damage_of_hit(play, attack, {.paid = boosts});
  damage.dice +=
      flight.obstructed || (has_struck && play.piece(flight.struck).radius >= flier.radius) ? 1 : 0;
  play.begin(Damage{.attacker = attack.attacker,
                    .victims = met,
                    .origin = flight.end,
                    .power = play.stat(attack.attacker, Stat::Strength)});
  play.begin(damage);
  play.referee().report({EventKind::Pushed, id, play.owner(attack.attacker)});
}

void throw_model(Play& play, const Attack& attack, const Action& action) {
  if (!lands(play, attack, action.boosts) ||
      !wins_contest(play, attack.attacker, attack.target, action.two_handed ? 2 : 1)) {
    return;
  }
  const Point from = play.piece(attack.target).at;
  const Point away = heading(attack.origin, from);
  const Point astray = play.roll_direction(away);
  const int inches = (play.d6() + 1) / 2;
  const Point landing = from + away * throw_length(play, attack.attacker, attack.target) +
                        astray * static_cast<Length>(inches);
  hurl(play, attack, heading(from, landing, away), distance(from, landing), true, action.boosts);
}

}  // namespace

Length throw_length(const View& view, PieceId id, PieceId target) {
  const bool is_light =
      view.profile(id).base == Base::Large && view.profile(target).base == Base::Small;
  return static_cast<Length>(view.stat(id, Stat::Strength)) / 2 + (is_light ? 1.0F : 0.0F);
}

bool allows_power_attack(const View& view, const Action& action) {
  const PieceId id = action.model;
  if (!view.is_alive(action.target) || action.target == id || !can_power_attack(view, id) ||
      !view.can_strike(id, action.target, view.numbers().melee_range)) {
    return false;
  }
  if (action.verb == Verb::Push) {
    return true;
  }
  return view.profile(action.target).base <= view.profile(id).base &&
         view.spendable(id) >= 1 + price_of(view, id, action.boosts) &&
         (action.verb == Verb::HeadButt || view.working_fists(id) >= (action.two_handed ? 2 : 1));
}

void apply_power_attack(Play& play, const Action& action) {
  const Attack attack = attack_by(play, action.model, bare_hands(), action.target);
  play.spend(action.model, 1);
  use_action(play.edit(action.model).conduct);
  if (action.verb == Verb::Throw) {
    play.count(Counted::Throw);
    throw_model(play, attack, action);
  } else if (action.verb == Verb::Push) {
    play.count(Counted::Push);
    if (wins_contest(play, action.model, action.target, 1)) {
      push_piece(play.referee(), action.target,
                 heading(attack.origin, play.piece(action.target).at), push_length);
    }
  } else {
    play.count(Counted::HeadButt);
    if (lands(play, attack, action.boosts)) {
      play.knock_down(action.target);
      play.begin(damage_of_hit(play, attack, {.paid = action.boosts}));
    }
  }
}

void slam(Play& play, PieceId id, PieceId target, Boosts boosts) {
  Conduct& conduct = play.edit(id).conduct;
  use_action(conduct);
  if (!conduct.charge_is_boosted) {
    conduct.is_done = true;
    play.tell(id, "has had too short a run at it");
    return;
  }
  const bool is_larger = play.profile(target).base > play.profile(id).base;
  Attack attack = attack_by(play, id, bare_hands(), target);
  attack.bonus = is_larger ? -slam_penalty : 0;
  if (lands(play, attack, boosts)) {
    const auto length = static_cast<Length>(play.d6());
    hurl(play, attack, heading(attack.origin, play.piece(target).at),
         is_larger ? length / 2 : length, false, boosts);
  }
}

}  // namespace evenfield::warmachine
