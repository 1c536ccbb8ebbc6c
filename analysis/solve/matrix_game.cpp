#include "analysis/solve/matrix_game.hpp"

#include <Clp_C_Interface.h>
#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <numeric>
#include <stdexcept>

namespace evenfield {
namespace {

/// The widest gap that rounding explains, as a share of the range of the payoffs.
constexpr double rounding_gap = 1e-6;
constexpr double solver_tolerance = 1e-10;

/// The row player's safest mix, where all payoffs are positive. The least weights that give at
/// least 1 against every column are that mix, divided by the game's value.
Mix safest_mix(const Matrix& payoffs) {
  const std::size_t choices = payoffs.size();
  const std::size_t answers = payoffs.front().size();
  std::vector<CoinBigIndex> starts{0};
  std::vector<int> constraints;
  std::vector<double> coefficients;
  for (const std::vector<double>& choice : payoffs) {
    for (std::size_t answer = 0; answer < answers; ++answer) {
      constraints.push_back(static_cast<int>(answer));
      coefficients.push_back(choice[answer]);
    }
    starts.push_back(static_cast<CoinBigIndex>(coefficients.size()));
  }
  const std::vector<double> ones(std::max(choices, answers), 1);

  const std::unique_ptr<Clp_Simplex, decltype(&Clp_deleteModel)> model(Clp_newModel(),
                                                                       Clp_deleteModel);
  Clp_setLogLevel(model.get(), 0);
  Clp_setPrimalTolerance(model.get(), solver_tolerance);
  Clp_setDualTolerance(model.get(), solver_tolerance);
  // The bounds that are left out are the usual ones: weights from 0 up, and sums with no ceiling.
  Clp_loadProblem(model.get(), static_cast<int>(choices), static_cast<int>(answers), starts.data(),
                  constraints.data(), coefficients.data(), nullptr, nullptr, ones.data(),
                  ones.data(), nullptr);
  Clp_dual(model.get(), 0);
  if (Clp_isProvenOptimal(model.get()) == 0) {
    throw std::runtime_error("the linear program for the equilibrium could not be solved");
  }
  const double* const weights = Clp_getColSolution(model.get());
  Mix mix(weights, weights + choices);
  std::ranges::replace_if(
      mix, [](double weight) { return weight < 10 * solver_tolerance; }, 0.0);
  const double total = std::accumulate(mix.begin(), mix.end(), 0.0);
  for (double& chance : mix) {
    chance /= total;
  }
  return mix;
}

/// With `worst` at 1 and `best` at 2, which changes no equilibrium.
Matrix rescaled(Matrix payoffs, double worst, double best) {
  for (std::vector<double>& row : payoffs) {
    for (double& payoff : row) {
      payoff = best == worst ? 1 : 1 + (payoff - worst) / (best - worst);
    }
  }
  return payoffs;
}

}  // namespace

Equilibrium solve_zero_sum(const Matrix& payoffs) {
  double least = std::numeric_limits<double>::max();
  double most = std::numeric_limits<double>::lowest();
  for (const std::vector<double>& row : payoffs) {
    least = std::min(least, std::ranges::min(row));
    most = std::max(most, std::ranges::max(row));
  }
  const Matrix for_columns = transposed(payoffs);
  Equilibrium found{safest_mix(rescaled(payoffs, least, most)),
                    safest_mix(rescaled(for_columns, most, least))};

  const std::vector<double> worth = worth_of_rows(payoffs, found.columns);
  found.value = std::inner_product(worth.begin(), worth.end(), found.rows.begin(), 0.0);
  found.gap = std::max(
      std::ranges::max(worth) - std::ranges::min(worth_of_rows(for_columns, found.rows)), 0.0);
  if (found.gap > rounding_gap * std::max(most - least, 1.0)) {
    throw std::runtime_error(fmt::format(
        "the mixes found are no equilibrium: their best-response gap is {}", found.gap));
  }
  return found;
}

std::vector<double> worth_of_rows(const Matrix& payoffs, const Mix& columns) {
  std::vector<double> worth(payoffs.size());
  std::ranges::transform(payoffs, worth.begin(), [&](const std::vector<double>& row) {
    return std::inner_product(row.begin(), row.end(), columns.begin(), 0.0);
  });
  return worth;
}

Matrix transposed(const Matrix& payoffs) {
  Matrix turned(payoffs.front().size());
  for (const std::vector<double>& row : payoffs) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      turned[column].push_back(row[column]);
    }
  }
  return turned;
}

}  // namespace evenfield
