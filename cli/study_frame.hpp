#pragma once

// What the summary of every study starts and ends with.

#include <string>
#include <vector>

#include "analysis/study/study.hpp"

namespace evenfield::cli {

std::string study_heading(const Study& study, const RunPlan& plan, const RunResult& first);

/// The agents, forces, settings and caveats that the variants have in common.
std::string study_grounds(const Study& study, const std::vector<Setting>& common,
                          const std::vector<RunResult>& results);

/// A table with a row for each value of one axis and a column for each of another. `cells` has the
/// second changing fastest.
std::string grid_table(const Axis& rows, const Axis& columns,
                       const std::vector<std::string>& cells);

inline constexpr std::string_view nothing_played = "No game was finished, so there is no answer.\n";

}  // namespace evenfield::cli
