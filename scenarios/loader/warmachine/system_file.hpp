#pragma once

#include "scenarios/loader/blocks.hpp"
#include "scenarios/loader/sources.hpp"
#include "sim/systems/warmachine/ruleset.hpp"

namespace evenfield::loader {

/// What Warmachine's system file holds.
struct WarmachineSystem {
  warmachine::Numbers numbers;
  std::vector<warmachine::Spell> spells;
  std::vector<TerrainKind> terrain_kinds;
  Reference default_force;
  Names caveats;
};

/// Declares each of its numbers as a parameter, and the system's piece tags, which must be the
/// first.
WarmachineSystem read_warmachine_system(const Node& root, Vocabulary& vocabulary);

}  // namespace evenfield::loader
