#pragma once

// What the seats should choose, given the payoffs.

#include <optional>
#include <vector>

#include "analysis/solve/matrix_game.hpp"
#include "analysis/solve/payoffs.hpp"
#include "analysis/study/axis.hpp"

namespace evenfield {

/// One seat's side of an equilibrium.
struct Strategy {
  Mix mix;
  std::vector<Estimate> worth;  ///< Of each of its choices, against the other seat's mix.
};

struct ZeroSumSolution {
  std::array<Strategy, 2> strategies;
  /// To seat a. Its interval, like `gap_high`, allows for the mixes being picked from these same
  /// games.
  Estimate value;
  double gap = 0;       ///< In the payoffs as they were measured.
  double gap_high = 0;  ///< The most that it may be in the true payoffs, at 95%.
};

/// A seat's best choice against one combination of the others'.
struct BestResponse {
  Seat seat{};
  std::size_t cell = 0;   ///< In which it makes that choice.
  bool is_clear = false;  ///< Its interval is above those of all the seat's other choices.
};

struct Solution {
  Payoff payoff = Payoff::Score;
  std::vector<std::vector<Estimate>> payoffs;  ///< By seat, then cell.
  std::vector<BestResponse> best_responses;
  std::optional<ZeroSumSolution> zero_sum;  ///< For two seats, unless each plays for its own VP.
};

/// There is an axis for each seat, and `payoffs` is by seat and then by cell of their grid.
Solution solve(Payoff payoff, const std::vector<Axis>& axes,
               std::vector<std::vector<Estimate>> payoffs);

/// An axis for each seat from `NAME`, `NAME=VALUES` or in a campaign `STAGE.NAME`. Throws
/// `InputError`.
std::vector<Axis> axes_for_choice(const Variant& variant, const Axis& choice);

}  // namespace evenfield
