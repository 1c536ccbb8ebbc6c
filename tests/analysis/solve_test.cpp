#include <numeric>

#include "analysis/solve/solution.hpp"
#include "sim/core/dice.hpp"
#include "tests/support/catch.hpp"

namespace evenfield {
namespace {

void check_mix(const Mix& found, const Mix& expected) {
  REQUIRE(found.size() == expected.size());
  for (std::size_t choice = 0; choice < found.size(); ++choice) {
    CHECK(found[choice] == Approx(expected[choice]).margin(1e-9));
  }
}

TEST_CASE("small zero-sum games have their known values") {
  const Equilibrium simple = solve_zero_sum({{4, 1}, {1, 2}});
  CHECK(simple.value == Approx(7.0 / 4));
  check_mix(simple.rows, {0.25, 0.75});
  check_mix(simple.columns, {0.25, 0.75});

  const Equilibrium blotto =
      solve_zero_sum({{4, 2, 1, 0}, {1, 3, 0, -1}, {-2, 2, 2, -2}, {-1, 0, 3, 1}, {0, 1, 2, 4}});
  CHECK(blotto.value == Approx(14.0 / 9));
  check_mix(blotto.rows, {4.0 / 9, 0, 1.0 / 9, 0, 4.0 / 9});
}

TEST_CASE("of sealed low bids, only the first that wins half its games is safe") {
  const std::vector<double> low_bidder_wins{0.10, 0.30, 0.45, 0.60, 0.80};
  Matrix payoffs(5, std::vector(5, 0.5));
  for (std::size_t low = 0; low < 5; ++low) {
    for (std::size_t high = low + 1; high < 5; ++high) {
      payoffs[low][high] = low_bidder_wins[low];
      payoffs[high][low] = 1 - low_bidder_wins[low];
    }
  }
  const Equilibrium found = solve_zero_sum(payoffs);
  CHECK(found.value == Approx(0.5));
  check_mix(found.rows, {0, 0, 0, 1, 0});
  check_mix(found.columns, {0, 0, 0, 1, 0});
}

TEST_CASE("degenerate games give true mixes with no gap") {
  Dice dice(6);
  for (int trial = 0; trial < 300; ++trial) {
    // So few values that ties, and games with only one value, are common.
    const int values = 1 + trial % 3;
    Matrix payoffs(static_cast<std::size_t>(dice.d6()),
                   std::vector<double>(static_cast<std::size_t>(dice.d6())));
    for (std::vector<double>& row : payoffs) {
      std::ranges::generate(row, [&] { return dice.below(values) - 1; });
    }
    payoffs.push_back(payoffs.front());
    const Equilibrium found = solve_zero_sum(payoffs);
    for (const Mix& mix : {found.rows, found.columns}) {
      CHECK(std::ranges::min(mix) >= 0);
      CHECK(std::accumulate(mix.begin(), mix.end(), 0.0) == Approx(1));
    }
    CHECK(std::ranges::max(worth_of_rows(payoffs, found.columns)) <= found.value + 1e-8);
    CHECK(std::ranges::min(worth_of_rows(transposed(payoffs), found.rows)) >= found.value - 1e-8);
  }
}

TEST_CASE("the bounds on a measured game's value and gap hold in at least 94% of trials") {
  const Matrix truth{{0.5, 0.4, 0.6}, {0.6, 0.5, 0.4}, {0.4, 0.6, 0.5}};
  const std::vector<Axis> axes(2, {"k", {"x", "y", "z"}});
  constexpr int trials_played = 1000;
  constexpr Count games = 200;
  Dice dice(7);
  int held = 0;
  for (int trial = 0; trial < trials_played; ++trial) {
    std::vector<std::vector<Estimate>> payoffs(2);
    for (std::size_t cell = 0; cell < 9; ++cell) {
      Count wins = 0;
      for (Count game = 0; game < games; ++game) {
        wins += dice.fraction() < truth[cell / 3][cell % 3] ? 1 : 0;
      }
      payoffs[0].push_back(wilson(wins, games));
      payoffs[1].push_back(wilson(games - wins, games));
    }
    const ZeroSumSolution found = *solve(Payoff::Score, axes, payoffs).zero_sum;
    const double true_gap =
        std::ranges::max(worth_of_rows(truth, found.strategies[1].mix)) -
        std::ranges::min(worth_of_rows(transposed(truth), found.strategies[0].mix));
    held += found.value.covers(0.5) && true_gap <= found.gap_high ? 1 : 0;
  }
  CHECK(held >= 0.94 * trials_played);
}

TEST_CASE("three seats get a best response to each choice of the others, and no equilibrium") {
  const std::vector<Axis> axes(3, {"k", {"x", "y"}});
  // Each seat does best to copy the next, but seat c by too little to be sure of.
  std::vector<std::vector<Estimate>> payoffs(3);
  for (std::size_t cell = 0; cell < 8; ++cell) {
    const std::vector<std::size_t> chosen = positions_of(axes, cell);
    for (std::size_t seat = 0; seat < 3; ++seat) {
      const double gain = seat == 2 ? 0.01 : 0.2;
      const double value = chosen[seat] == chosen[(seat + 1) % 3] ? gain : 0;
      payoffs[seat].push_back({value, value - 0.05, value + 0.05});
    }
  }
  const Solution solution = solve(Payoff::Score, axes, payoffs);
  CHECK_FALSE(solution.zero_sum);
  CHECK(solution.best_responses.size() == 12);
  for (const BestResponse& response : solution.best_responses) {
    const std::vector<std::size_t> chosen = positions_of(axes, response.cell);
    const std::size_t seat = index_of(response.seat);
    CHECK(chosen[seat] == chosen[(seat + 1) % 3]);
    CHECK(response.is_clear == (seat != 2));
  }
}

}  // namespace
}  // namespace evenfield
