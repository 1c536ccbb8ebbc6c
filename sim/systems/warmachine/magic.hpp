#pragma once

#include "sim/systems/warmachine/attack.hpp"
#include "sim/systems/warmachine/play.hpp"

// What only a caster can do.

namespace evenfield::warmachine {

bool can_channel(const View& view, PieceId id);
/// The attack that a `Cast` action makes, or for an upkeep spell the line that it needs.
Attack attack_of_spell(const View& view, const Action& action);
/// A model that has the spell on it, if any has.
PieceId bearer_of(const View& view, Seat seat, const Spell& spell);

/// `Cast`, `Feat` and `Heal`.
bool allows_magic(const View& view, const Action& action);
void apply_magic(Play& play, const Action& action);
void end_spell(Play& play, Seat seat, const Spell& spell);

}  // namespace evenfield::warmachine
