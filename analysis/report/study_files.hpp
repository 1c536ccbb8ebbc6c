#pragma once

// The CSV files that hold the answers of compare, sweep, solve and tune.

#include "analysis/report/run_files.hpp"
#include "analysis/solve/solution.hpp"
#include "analysis/study/comparison.hpp"
#include "analysis/tune/tuning.hpp"

namespace evenfield {

void write_differences(RunFiles& files, const Study& study, const std::vector<Difference>& rows);

/// The study's varied keys are the seats' choices, in order.
void write_solutions(RunFiles& files, const Study& study, const std::vector<Axis>& axes,
                     const std::vector<Solution>& solutions);

/// The study's first cell has the defaults, and its last the tuned values.
void write_tuning(RunFiles& files, const Study& study, const Tuning& tuning);

}  // namespace evenfield
