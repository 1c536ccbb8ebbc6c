#include <boost/random/binomial_distribution.hpp>

#include "analysis/batch/run.hpp"
#include "analysis/stats/interval.hpp"
#include "sim/core/dice.hpp"
#include "tests/support/catch.hpp"

namespace evenfield {
namespace {

constexpr int trials = 10'000;
constexpr int least_covered = 9'400;

Count successes(Dice& dice, Count games, double chance) {
  const boost::random::binomial_distribution<int> binomial(static_cast<int>(games), chance);
  return static_cast<Count>(binomial(dice));
}

/// A side's VP: 6 for a win, 3 for a draw and 0 for a loss.
struct Chances {
  double win;
  double draw;

  [[nodiscard]] double mean() const { return 6 * win + 3 * draw; }

  /// Returns how many were won.
  Count play(Dice& dice, Count games, Distribution& points) const {
    const Count wins = successes(dice, games, win);
    const Count draws = successes(dice, games - wins, draw / (1 - win));
    points.add(6, wins);
    points.add(3, draws);
    points.add(0, games - wins - draws);
    return wins;
  }
};

TEST_CASE("Wilson's interval matches Newcombe's worked examples") {
  CHECK(wilson(81, 263).value == 81.0 / 263);
  CHECK(wilson(81, 263).low == Approx(0.2553).margin(5e-5));
  CHECK(wilson(81, 263).high == Approx(0.3662).margin(5e-5));
  CHECK(wilson(0, 20).low == Approx(0).margin(1e-12));
  CHECK(wilson(0, 20).high == Approx(0.1611).margin(5e-5));
  CHECK(wilson(20, 20).covers(1));
}

TEST_CASE("the bounded mean of noughts and ones has the Agresti-Coull interval") {
  Distribution values;
  values.add(1, 81);
  values.add(0, 182);
  // (81 + 1.9207) / 266.8415 = 0.31075, and 1.96 * sqrt(0.31075 * 0.68925 / 266.8415) = 0.05553.
  CHECK(bounded_mean(values, {0, 1}).low == Approx(0.25522).margin(2e-5));
  CHECK(bounded_mean(values, {0, 1}).high == Approx(0.36628).margin(2e-5));
}

TEST_CASE("an interval keeps some width when every game ends alike") {
  const int value = GENERATE(0, 3, 6);
  Distribution values;
  values.add(value, 1'000'000);
  for (const Bounds bounds : {Bounds{0, 6}, Bounds{value, value}}) {
    const Estimate mean = bounded_mean(values, bounds);
    CHECK(mean.value == value);
    CHECK(mean.covers(value));
    CHECK(mean.half_width() > 1e-6);
  }
}

TEST_CASE("a distribution keeps negative and large values in order") {
  Distribution values;
  Distribution more;
  values.add(1'000'000'000, 2);
  values.add(5);
  more.add(-1'000'000'000);
  more.add(5, 6);
  values += more;
  REQUIRE(values.bins().size() == 3);
  CHECK(values.total() == 10);
  CHECK(values.mean() == 100'000'003.5);
  CHECK(values.quantile(0) == -1'000'000'000);
  CHECK(values.quantile(0.8) == 5);
  CHECK(values.quantile(0.81) == 1'000'000'000);
}

TEST_CASE("intervals cover the truth in at least 94% of trials") {
  const Chances chances = GENERATE(Chances{0.5, 0}, Chances{0.3, 0.4}, Chances{0.02, 0.9},
                                   Chances{0.002, 0}, Chances{0.9, 0.05});
  CAPTURE(chances.win, chances.draw);
  constexpr Count games = 2'000;
  Dice dice(1);
  int rates_covered = 0;
  int means_covered = 0;
  for (int trial = 0; trial < trials; ++trial) {
    Distribution points;
    rates_covered += wilson(chances.play(dice, games, points), games).covers(chances.win) ? 1 : 0;
    means_covered += bounded_mean(points, {0, 6}).covers(chances.mean()) ? 1 : 0;
  }
  CHECK(means_covered >= least_covered);
  if (chances.win * games >= 10) {
    CHECK(rates_covered >= least_covered);
  } else {
    // Wilson's interval dips where only a few wins are expected. Summing the binomial gives 93.08%.
    CHECK(rates_covered == Approx(0.9308 * trials).margin(100));
  }
}

// The batch tests show that a run stops by exactly this rule.
TEST_CASE("intervals still cover the truth when a run stops at a precision") {
  const auto [chances, precision] = GENERATE(table<Chances, double>(
      {{{0.5, 0.1}, 0.01}, {{0.1, 0.3}, 0.01}, {{0.02, 0}, 0.003}, {{0.001, 0}, 0.0005}}));
  CAPTURE(chances.win, precision);
  Dice dice(2);
  int rates_covered = 0;
  int means_covered = 0;
  for (int trial = 0; trial < trials; ++trial) {
    Distribution points;
    Count games = 0;
    Count wins = 0;
    while (wilson(wins, games).half_width() > precision) {
      wins += chances.play(dice, games_between_looks, points);
      games += games_between_looks;
    }
    rates_covered += wilson(wins, games).covers(chances.win) ? 1 : 0;
    means_covered += bounded_mean(points, {0, 6}).covers(chances.mean()) ? 1 : 0;
  }
  CHECK(rates_covered >= least_covered);
  CHECK(means_covered >= least_covered);
}

}  // namespace
}  // namespace evenfield
