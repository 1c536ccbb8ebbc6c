#include <cmath>

#include "analysis/batch/run.hpp"
#include "analysis/stats/paired_sample.hpp"
#include "analysis/stats/significance.hpp"
#include "sim/core/dice.hpp"
#include "tests/support/catch.hpp"

namespace evenfield {
namespace {

constexpr int paired_trials = 10'000;
constexpr int fewest_covered = 9'400;

/// A change that turns some losses into wins, and some wins into losses.
struct Flips {
  double gained;
  double lost;

  [[nodiscard]] double truth() const { return gained - lost; }

  void play(Dice& dice, Count games, PairedSample& sample) const {
    for (Count game = 0; game < games; ++game) {
      const double luck = dice.fraction();
      const bool won = luck >= 0.5;
      const bool flips = luck < gained || luck >= 1 - lost;
      sample.add(won ? 1 : 0, won != flips ? 1 : 0);
    }
  }
};

TEST_CASE("a paired difference has the interval that the docs describe") {
  PairedSample sample;
  for (const auto& [base, value, games] :
       std::vector<std::array<int, 3>>{{1, 1, 30}, {0, 1, 12}, {1, 0, 4}, {0, 0, 54}}) {
    for (int game = 0; game < games; ++game) {
      sample.add(base, value);
    }
  }
  // With three more games each way: 8/106 = 0.075472, and 1.96 * sqrt((22/106 - 0.075472^2) / 106)
  // = 0.085528.
  const Contrast contrast = sample.contrast();
  CHECK(contrast.base == Approx(0.34));
  CHECK(contrast.value == Approx(0.42));
  CHECK(contrast.difference.value == Approx(0.08));
  CHECK(contrast.difference.low == Approx(0.075472 - 0.085528).margin(2e-6));
  CHECK(contrast.difference.high == Approx(0.075472 + 0.085528).margin(2e-6));
  CHECK(contrast.p_value == Approx(0.0837).margin(1e-4));
}

TEST_CASE("intervals for differences cover the truth in at least 94% of trials") {
  const Flips flips = GENERATE(Flips{0.2, 0.1}, Flips{0.25, 0.25}, Flips{0.02, 0}, Flips{0.001, 0});
  const Count games = GENERATE(200U, 2000U);
  Dice dice(3);
  int covered = 0;
  for (int trial = 0; trial < paired_trials; ++trial) {
    PairedSample sample;
    flips.play(dice, games, sample);
    covered += sample.contrast().difference.covers(flips.truth()) ? 1 : 0;
  }
  CAPTURE(flips.gained, flips.lost, games);
  CHECK(covered >= fewest_covered);
}

// The comparison tests show that a study stops by exactly this rule.
TEST_CASE("intervals for differences still cover the truth when a study stops at a precision") {
  const auto [flips, precision] = GENERATE(table<Flips, double>({{{0.2, 0.1}, 0.02},
                                                                 {{0.02, 0}, 0.005},
                                                                 {{0.003, 0}, 0.003},
                                                                 {{0.001, 0}, 0.002},
                                                                 {{0.001, 0}, 0.001},
                                                                 {{0.001, 0}, 0.0007}}));
  Dice dice(4);
  int covered = 0;
  for (int trial = 0; trial < paired_trials; ++trial) {
    PairedSample sample;
    do {
      flips.play(dice, games_between_looks, sample);
    } while (sample.contrast().difference.half_width() > precision);
    covered += sample.contrast().difference.covers(flips.truth()) ? 1 : 0;
  }
  CAPTURE(flips.gained, precision);
  CHECK(covered >= fewest_covered);
}

TEST_CASE("a difference of VP is covered for a side that only some games have") {
  Dice dice(5);
  int covered = 0;
  for (int trial = 0; trial < paired_trials; ++trial) {
    PairedSample sample;
    for (int game = 0; game < 500; ++game) {
      const int points = dice.d6();
      const int presence = dice.d6();
      const int bonus = dice.d6() == 6 ? 3 : 0;
      sample.add(presence <= 4 ? std::optional(points) : std::nullopt,
                 presence >= 2 ? std::optional(points + bonus) : std::nullopt);
    }
    covered += sample.contrast().difference.covers(0.5) ? 1 : 0;
  }
  CHECK(covered >= fewest_covered);
  // Nor is the interval needlessly wide.
  CHECK(covered <= 9'850);
}

TEST_CASE("Holm's correction steps down, and stops at the first test that fails") {
  CHECK(survivors_of(std::array{0.04, 0.012, 0.016, 0.03}) ==
        std::vector{false, true, true, false});
  CHECK(survivors_of(std::array{0.04, 0.012, 0.016, 0.02}) == std::vector(4, true));
  CHECK(errors_for_all_of(1) == Approx(errors_in_95));
  CHECK(errors_for_all_of(5) == Approx(2.575829));
}

}  // namespace
}  // namespace evenfield
