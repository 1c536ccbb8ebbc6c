#pragma once

// A force as a spreadsheet: a faction, whose list of units the rows replace.

#include "scenarios/loader/sheet/grid.hpp"
#include "scenarios/loader/wording.hpp"

namespace evenfield::loader {

Reference faction_of(const Grid& grid);

/// `force` is the faction's.
void replace_units(Node& force, const Grid& grid);

/// The headings and then the rows of a sheet for that force, with only the columns that it fills.
std::vector<Names> sheet_of(const Node& force, const std::string& faction);

}  // namespace evenfield::loader
