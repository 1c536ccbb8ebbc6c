#pragma once

#include "scenarios/loader/composition.hpp"
#include "scenarios/loader/fields.hpp"

namespace evenfield::loader {

/// Reads a Warmachine scenario's system file, blocks, forces and agents, and makes its match.
void load_warmachine(Sources& sources, Fields& file, Variant& variant);

/// Each of these reads one file without a scenario, and says what it holds.
std::string check_warmachine_force(Sources& sources, const Composed& file);
std::string check_warmachine_rules(const Composed& file);

}  // namespace evenfield::loader
