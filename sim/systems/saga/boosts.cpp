#include "sim/systems/saga/boosts.hpp"

#include <algorithm>

namespace evenfield::saga {
namespace {

Seat seat_of(const View& view, const Combat& combat, Role role) {
  return view.owner(fighters(combat, role).front().unit);
}

bool takes_part(const Combat& combat, Role role, PieceId unit) {
  return std::ranges::count(fighters(combat, role), unit, &Fighter::unit) > 0;
}

Fighter& fighter_for(Combat& combat, Role role, PieceId unit) {
  return *std::ranges::find(fighters(combat, role), unit, &Fighter::unit);
}

bool is_melee_boost(Opening opening) {
  return opening.timing == Timing::Attacking || opening.timing == Timing::Defending;
}

void add_ability(const Ability& ability, const Action& action, Fighter& user) {
  const int bonus = action.dice[Face::Rare] > 0 ? ability.rare_bonus : 0;
  if (ability.attack_dice > 0 && !(ability.one_or_the_other && action.for_defence)) {
    user.extra_attack += ability.attack_dice + bonus;
  }
  if (ability.defence_dice > 0 && (!ability.one_or_the_other || action.for_defence)) {
    user.extra_defence += ability.defence_dice + bonus;
  }
  user.armour_change += ability.armour;
  user.fatigue_after += ability.fatigue_after;
  user.reroll_misses = user.reroll_misses || ability.reroll_misses;
}

}  // namespace

Opening opening_of(const Melee& melee) {
  switch (melee.step) {
    case Melee::Step::AttackerReacts:
      return {Role::Attacker, Timing::MeleeReaction};
    case Melee::Step::DefenderReacts:
      return {Role::Defender, Timing::MeleeReaction};
    case Melee::Step::AttackerBoosts:
      return {Role::Attacker, Timing::Attacking};
    default:
      return {Role::Defender, Timing::Defending};
  }
}

Opening opening_of(const Shot& shot) {
  return shot.step == Shot::Step::ShooterBoosts ? Opening{Role::Attacker, Timing::Shooting}
                                                : Opening{Role::Defender, Timing::ShotAt};
}

bool may_raise_armour(const Combat& combat, Opening opening) {
  return (is_melee_boost(opening) || opening.timing == Timing::ShotAt) &&
         !combat.raised_armour.contains(opening.role);
}

bool may_lower_armour(const Combat& combat, Opening opening) {
  return is_melee_boost(opening) && !combat.lowered_armour.contains(opening.role);
}

Next offer_boosts(const View& view, const Combat& combat, Opening opening) {
  const Seat seat = seat_of(view, combat, opening.role);
  const auto is_tired = [&](const Fighter& enemy) { return view.unit(enemy.unit).fatigue > 0; };
  const bool can_spend = (may_raise_armour(combat, opening) || may_lower_armour(combat, opening)) &&
                         std::ranges::any_of(fighters(combat, other_role(opening.role)), is_tired);
  if (can_spend || !view.ready(seat, opening.timing).empty()) {
    return Prompt{seat, Question::Boost};
  }
  return std::nullopt;
}

bool allows_boost(const View& view, const Combat& combat, Opening opening, const Action& action) {
  const Seat seat = seat_of(view, combat, opening.role);
  const bool own_unit = takes_part(combat, opening.role, action.unit);
  const bool tired_enemy = takes_part(combat, other_role(opening.role), action.target) &&
                           view.unit(action.target).fatigue > 0;
  switch (action.verb) {
    case Verb::RaiseArmour:
      return may_raise_armour(combat, opening) && own_unit && tired_enemy;
    case Verb::LowerArmour:
      return may_lower_armour(combat, opening) && tired_enemy;
    case Verb::Use:
      return own_unit && view.can_pay(seat, opening.timing, action.ability, action.dice) &&
             view.serves(view.ability(seat, action.ability), action.unit);
    default:
      return action.verb == Verb::Pass;
  }
}

void change_combat(const View& view, Combat& combat, Role role, const Action& action) {
  if (action.verb == Verb::RaiseArmour) {
    combat.raised_armour.insert(role);
    ++fighter_for(combat, role, action.unit).armour_change;
  } else if (action.verb == Verb::LowerArmour) {
    combat.lowered_armour.insert(role);
    --fighter_for(combat, other_role(role), action.target).armour_change;
  } else {
    const Ability& ability = view.ability(seat_of(view, combat, role), action.ability);
    add_ability(ability, action, fighter_for(combat, role, action.unit));
    for (Fighter& enemy : fighters(combat, other_role(role))) {
      enemy.armour_change += view.profile(enemy.unit).immune ? 0 : ability.enemy_armour;
    }
  }
}

void apply_boost(Play& play, Combat& combat, Role role, const Action& action) {
  change_combat(play, combat, role, action);
  if (action.verb != Verb::Use) {
    play.count(Counted::FatigueSpent);
    play.change_fatigue(action.target, -1, "spent");
    return;
  }
  const Ability& ability = play.spend(seat_of(play, combat, role), action);
  for (const Fighter& enemy : fighters(combat, other_role(role))) {
    if (!play.profile(enemy.unit).immune) {
      play.change_fatigue(enemy.unit, ability.enemy_fatigue, ability.name);
    }
  }
}

}  // namespace evenfield::saga
