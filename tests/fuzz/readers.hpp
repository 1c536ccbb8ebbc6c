#pragma once

// What the fuzzers try. Each may throw `InputError`, and nothing else.

#include <string>

namespace evenfield::fuzz {

void try_expression(const std::string& text);
/// It plays a game too, if the scenario loads.
void try_scenario(const std::string& text);
/// As TOML if it names a format, and otherwise as a sheet.
void try_force(const std::string& text);

}  // namespace evenfield::fuzz
