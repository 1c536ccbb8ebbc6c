#pragma once

// One cell as a value, and back.

#include "scenarios/loader/sheet/columns.hpp"
#include "scenarios/loader/sheet/grid.hpp"

namespace evenfield::loader {

Node node_in(const SheetCell& cell, const SheetColumn& column);

std::string cell_for(const Node& value, const SheetColumn& column);

}  // namespace evenfield::loader
