#pragma once

#include <string>
#include <vector>

#include "analysis/solve/solution.hpp"

namespace evenfield::cli {

/// The payoffs, and the equilibrium or the best responses.
std::string solution_tables(const Solution& solution, const std::vector<Axis>& axes);

/// What the players should choose, in a sentence or two. `choice` is what it is called.
std::string answer_to_solve(const Solution& solution, const std::vector<Axis>& axes,
                            std::string_view choice);

}  // namespace evenfield::cli
