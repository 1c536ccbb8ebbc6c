#pragma once

#include <string>

#include "scenarios/loader/composition.hpp"
#include "scenarios/loader/fields.hpp"

namespace evenfield::loader {

/// Reads a Saga scenario's system file, blocks, forces and agents, and makes its match.
void load_saga(Sources& sources, Fields& file, Variant& variant);

/// Each of these reads one file without a scenario, and says what it holds.
std::string check_saga_force(Sources& sources, const Composed& file);
std::string check_saga_rules(const Composed& file);

}  // namespace evenfield::loader
