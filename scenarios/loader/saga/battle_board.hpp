#pragma once

#include "scenarios/loader/fields.hpp"
#include "sim/systems/saga/ruleset.hpp"

namespace evenfield::loader {

/// Reads a force's `[[ability]]` blocks, and adds their names to the scenario's counted rules.
void read_battle_board(Fields& file, Scenario& scenario, saga::Warband& warband);

}  // namespace evenfield::loader
