#pragma once

// The sentences with which `compare` and `sweep` end.

#include <string>
#include <vector>

#include "cli/side_view.hpp"

namespace evenfield::cli {

/// For a side that only some games have. Otherwise empty.
std::string note_on_presence(const SideView& view);

std::string answer_to_compare(const SideView& view);
std::string answer_to_sweep(const SideView& view, const std::vector<Axis>& axes);

}  // namespace evenfield::cli
