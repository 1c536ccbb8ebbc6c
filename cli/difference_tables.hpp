#pragma once

// The tables that `compare` and `sweep` print.

#include <string>
#include <vector>

#include "analysis/page/page.hpp"
#include "cli/side_view.hpp"

namespace evenfield::cli {

/// A row for each variant, or of very many for the first and those that differ most from it.
page::Table standings_table(const SideView& view);

/// The side's score and mean VP over a grid of two or more axes.
std::vector<page::Table> standings_grids(const SideView& view, const std::vector<Axis>& axes);

/// The largest differences of score that survive the correction, for other kinds of side and for
/// stages.
page::Table other_differences(const SideView& view, const std::vector<Difference>& differences);

}  // namespace evenfield::cli
