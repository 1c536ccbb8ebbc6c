#pragma once

// What the summaries of the studies have in common.

#include <string>
#include <vector>

#include "analysis/page/page.hpp"
#include "analysis/study/study.hpp"

namespace evenfield::cli {

std::string study_heading(const Study& study, const RunPlan& plan, const RunResult& first);

/// `4 variants of 1,000 games on the same dice, seed 1`
std::string extent_of(const Study& study, const RunPlan& plan, const RunResult& first);

/// A column for each value of the last axis, and a row for each combination of the others'. `cells`
/// is in the order of the grid.
page::Table grid_table(std::string caption, const std::vector<Axis>& axes,
                       const std::vector<std::string>& cells);

/// For a heat map. The deepest shade is for the value furthest from `middle`, or for one
/// `least_reach` from it, so that noise stays pale.
std::vector<double> shades_of(const std::vector<double>& values, double middle, double least_reach);

inline constexpr std::string_view nothing_played = "No game was finished, so there is no answer.";

}  // namespace evenfield::cli
