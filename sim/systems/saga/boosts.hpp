#pragma once

// Abilities and spent fatigue within a melee or a shot.

#include <span>

#include "sim/systems/saga/play.hpp"

namespace evenfield::saga {

/// One side's chance to change a combat.
struct Opening {
  Role role = Role::Attacker;
  Timing timing = Timing::Attacking;
};

constexpr Role other_role(Role role) {
  return role == Role::Attacker ? Role::Defender : Role::Attacker;
}

inline std::span<Fighter> fighters(Combat& combat, Role role) {
  return role == Role::Attacker ? std::span<Fighter>(combat.attackers)
                                : std::span(&combat.defender, 1);
}
inline std::span<const Fighter> fighters(const Combat& combat, Role role) {
  return role == Role::Attacker ? std::span<const Fighter>(combat.attackers)
                                : std::span(&combat.defender, 1);
}

Opening opening_of(const Melee& melee);
Opening opening_of(const Shot& shot);

bool may_raise_armour(const Combat& combat, Opening opening);
bool may_lower_armour(const Combat& combat, Opening opening);

/// A prompt for the side, if it has anything to use.
Next offer_boosts(const View& view, const Combat& combat, Opening opening);
bool allows_boost(const View& view, const Combat& combat, Opening opening, const Action& action);
void apply_boost(Play& play, Combat& combat, Role role, const Action& action);

/// What the action does to the dice and armour, without its cost. Agents try it on a copy.
void change_combat(const View& view, Combat& combat, Role role, const Action& action);

}  // namespace evenfield::saga
