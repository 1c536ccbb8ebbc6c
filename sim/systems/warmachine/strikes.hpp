#pragma once

#include "sim/systems/warmachine/attack.hpp"
#include "sim/systems/warmachine/play.hpp"

// Attacks with weapons and spells.

namespace evenfield::warmachine {

struct Effort {
  Boosts paid;
  Boosts free;
  std::optional<int> column;  ///< A sniper's choice, like `flat`.
  bool flat = false;
};

enum class Outcome : std::uint8_t { Miss, Hit, Critical };

/// The points that boosts would cost. Those that the model has for nothing cost none.
int price_of(const View& view, PieceId id, Boosts boosts);
/// The points that an attack with the weapon would cost now, boosts aside, or nothing if the model
/// cannot make one.
std::optional<int> attack_price(const View& view, PieceId id, std::size_t weapon);
/// Whether the target is in range and in sight.
bool can_target(const View& view, const Attack& attack);
/// The best of its melee weapons that reach.
const Weapon& free_strike_weapon(const View& view, PieceId id, PieceId target);

/// Both pay for the boost, if it is to be paid for.
Outcome roll_to_hit(Play& play, const Attack& attack, const HitRoll& roll, const Effort& effort);
Damage damage_of_hit(Play& play, const Attack& attack, const Effort& effort);
/// Rolls to hit, and queues the damage.
void strike(Play& play, const Attack& attack, Effort effort);

bool allows_attack(const View& view, const Action& action);
void apply_attack(Play& play, const Action& action);

}  // namespace evenfield::warmachine
