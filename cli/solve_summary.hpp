#pragma once

#include <string>
#include <vector>

#include "analysis/page/page.hpp"
#include "analysis/solve/solution.hpp"

namespace evenfield::cli {

/// In the order of `Payoff`.
inline constexpr std::array<std::string_view, 3> payoff_nouns{"score", "VP margin", "mean VP"};

/// What one seat gets from each combination of the choices.
page::Table payoff_grid(const Solution& solution, const std::vector<Axis>& axes, Seat seat);

/// The payoffs, and the equilibrium or the best responses.
std::vector<page::Table> solution_tables(const Solution& solution, const std::vector<Axis>& axes);

/// What the players should choose, in a sentence or two. `choice` is what it is called.
std::string answer_to_solve(const Solution& solution, const std::vector<Axis>& axes,
                            std::string_view choice);

}  // namespace evenfield::cli
