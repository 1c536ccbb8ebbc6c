#pragma once

// What the report of each study shows before its variants.

#include <string_view>
#include <vector>

#include "analysis/page/page.hpp"
#include "analysis/solve/solution.hpp"
#include "analysis/tune/tuning.hpp"
#include "cli/side_view.hpp"

namespace evenfield::cli {

/// Forest plots of the changes.
page::Section comparison_section(const SideView& view);
/// Curves for one axis, and heat maps for more.
page::Section sweep_section(const SideView& view, const std::vector<Axis>& axes);
/// All of a few variants. Of many, the first, the nearest to even, the lowest and the highest.
std::vector<std::size_t> variants_to_feature(const SideView& view);

/// `choice` is what it is called.
page::Section solution_section(const Solution& solution, const std::vector<Axis>& axes,
                               std::string_view choice);
/// Where each seat makes its likeliest choice, or the one that is most often its best response.
std::size_t likeliest_cell(const Solution& solution, const std::vector<Axis>& axes);

page::Section tuning_section(const std::string& heading, const Study& study,
                             const std::vector<RunResult>& results, const Tuning& tuning);

}  // namespace evenfield::cli
