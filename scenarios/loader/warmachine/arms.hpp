#pragma once

#include "scenarios/loader/fields.hpp"
#include "sim/systems/warmachine/ruleset.hpp"

// A Warmachine model's weapons, spells, feat and surges.

namespace evenfield::loader {

/// `strength` is its owner's printed STR.
warmachine::Weapon read_weapon(Fields& block, int strength, const warmachine::Numbers& numbers);
/// Adds the file's `[[spell]]` blocks. One with a known name replaces that spell.
void read_spells(Fields& file, std::vector<warmachine::Spell>& spells);
warmachine::Feat read_feat(Fields fields);
warmachine::Surge read_surge(Fields& block);

}  // namespace evenfield::loader
