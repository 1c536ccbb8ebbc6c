#include <cmath>
#include <numeric>

#include "analysis/tune/search.hpp"
#include "tests/analysis/scripted_match.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

using Values = std::vector<double>;

struct Odds {
  double first_wins = 0.5;
  double unfinished = 0;
  double second_has_bonus = 0;  ///< Of 1 VP.
};

/// A scenario whose odds are a known function of its settings.
struct Planted {
  std::vector<std::string> axes;
  std::vector<std::string> defaults;
  std::vector<std::string> targets;
  std::function<Odds(const Values&)> odds;
  std::function<void(GameKey)> watch = [](GameKey) {};

  static Values values_of(const std::vector<Setting>& settings) {
    Values values(settings.size());
    // A word stands for its length.
    std::ranges::transform(settings, values.begin(), [](const Setting& one) {
      return number_in(one.value).value_or(one.value.size());
    });
    return values;
  }

  [[nodiscard]] std::shared_ptr<const Match> match_with(Odds chances) const {
    return std::make_shared<ScriptedMatch>([=, this](GameKey key) {
      watch(key);
      Dice dice(key, Stream::Rule);
      if (dice.fraction() < chances.unfinished) {
        return game_led_by({});
      }
      GameRecord game = game_led_by({dice.fraction() < chances.first_wins ? seat_a : seat_b});
      game.seats[seat_b].points += dice.fraction() < chances.second_has_bonus ? 1 : 0;
      return game;
    });
  }

  [[nodiscard]] std::pair<Values, Proposal> tune(const RunPlan& plan) const {
    std::vector<Axis> parsed(axes.size());
    std::ranges::transform(axes, parsed.begin(),
                           [](const std::string& text) { return parse_axis("--vary", text); });
    TuningTask task{.space = Space(parsed, defaults), .make_match = [&](const Recipe& recipe) {
                      return match_with(odds(values_of(recipe.settings)));
                    }};
    for (const std::string& text : targets) {
      task.targets.push_back(parse_target(text, std::nullopt, *match_with({}), {}));
    }
    const Proposal proposal = search(task, plan, {});
    return {values_of(settings_at(parsed, proposal.cell, "")), proposal};
  }
};

const std::vector<std::string> nine_cubed{"x=0..8", "y=0..8", "z=0..8"};

TEST_CASE("tune finds a planted optimum in 9 x 9 x 9 with a fifth of the grid's games") {
  const std::uint64_t seed = GENERATE(range(1U, 21U));
  const Values planted{static_cast<double>(seed % 9), static_cast<double>(seed * 4 % 9),
                       static_cast<double>(seed * 7 % 9)};
  // Only the planted cell is within 0.02 of even. Its neighbours are 0.04 off.
  const Planted scenario{
      nine_cubed, {"4", "4", "4"}, {"first.score=0.5"}, [&](const Values& at) {
        return Odds{0.5 + 0.45 * std::tanh(0.09 * std::hypot(at[0] - planted[0], at[1] - planted[1],
                                                             at[2] - planted[2]))};
      }};
  // A grid needs this many in each cell to put the tolerance 4 standard errors from both.
  constexpr Count games = 10'000;
  const auto [values, proposal] = scenario.tune({.seed = seed, .games = games});
  CAPTURE(seed, proposal.games, proposal.cells_played);
  CHECK(values == planted);
  CHECK(proposal.seems_to_meet);
  CHECK(proposal.games + 2 * games <= 729 * games / 5);
}

TEST_CASE("of many settings that meet the target, tune takes the nearest to the defaults") {
  const Planted scenario{nine_cubed, {"0", "2", "7"}, {"first.score=0.5"}, [](const Values& at) {
                           return Odds{0.74 - 0.04 * (at[0] + at[1] - 2)};
                         }};
  CHECK(scenario.tune({.seed = GENERATE(range(1U, 6U))}).first == Values{3, 5, 7});
}

TEST_CASE("tune meets two targets at once, one of them another metric, over numbers and words") {
  const Planted scenario{{"x=0..8", "word=a,bbb,cc,dddd"},
                         {"0", "a"},
                         {"first.win_rate=0.55", "first.mean_vp=second.mean_vp"},
                         [](const Values& at) {
                           return Odds{.first_wins = 0.85 - 0.05 * at[0],
                                       .second_has_bonus = at[1] == 2 ? 0.4 : 0.9};
                         }};
  CHECK(scenario.tune({.seed = GENERATE(1U, 2U, 3U)}).first == Values{6, 2});
}

TEST_CASE("tune passes over settings that are even only because games go unfinished") {
  const Planted scenario{{"x=0..8"}, {"2"}, {"first.score=0.5"}, [](const Values& at) {
                           return Odds{.first_wins = 0.78 - 0.04 * at[0],
                                       .unfinished = at[0] <= 1 ? 1.0 : 0.0};
                         }};
  CHECK(scenario.tune({.seed = GENERATE(1U, 2U, 3U)}).first == Values{7});
}

TEST_CASE("where no setting meets the target, tune says so and gives the closest") {
  const Planted scenario{
      {"x=0..4", "y=0..4"}, {"0", "0"}, {"first.score=0.5"}, [](const Values& at) {
        return Odds{0.7 - 0.03 * at[0] + 0.04 * at[1]};
      }};
  const auto [values, proposal] = scenario.tune({.seed = GENERATE(1U, 2U, 3U)});
  CHECK(values == Values{4, 0});
  CHECK_FALSE(proposal.seems_to_meet);
  CHECK(proposal.is_settled);
  CHECK(proposal.is_ruled_out);
}

TEST_CASE("a search with too few games rules nothing out") {
  const Planted scenario{{"x=0..8"}, {"0"}, {"first.score=1/2"}, [](const Values& at) {
                           return Odds{0.7 - 0.04 * at[0]};
                         }};
  CHECK_FALSE(scenario.tune({.seed = GENERATE(range(1U, 11U)), .games = 100}).second.is_ruled_out);
}

TEST_CASE("tune searches six parameters without listing their million settings") {
  const auto odds = [](const Values& at) {
    return Odds{0.75 - 0.02 * at[0] - 0.02 * at[3] + 0.002 * at[5] * at[1]};
  };
  const Planted scenario{{"a=0..9", "b=0..9", "c=0..9", "d=0..9", "e=0..9", "f=0..9"},
                         std::vector<std::string>(6, "0"),
                         {"first.score=0.5"},
                         odds};
  const auto [values, proposal] = scenario.tune({.games = 10'000});
  CAPTURE(values, proposal.games, proposal.cells_played);
  CHECK(odds(values).first_wins == Approx(0.5).margin(0.02));
  // The nearest is 6 and 6, or 8.5 from the defaults.
  CHECK(std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0)) < 9.5);
}

TEST_CASE("the search leaves the user's seed fresh, and does not depend on the threads") {
  std::atomic<bool> used_the_seed = false;
  const Planted scenario{{"x=0..8"},
                         {"0"},
                         {"first.score=0.5"},
                         [](const Values& at) { return Odds{0.7 - 0.04 * at[0]}; },
                         [&](GameKey key) { used_the_seed = used_the_seed || key.seed == 5; }};
  CHECK(scenario.tune({.seed = 5, .threads = 1}).second.games ==
        scenario.tune({.seed = 5, .threads = 7}).second.games);
  CHECK_FALSE(used_the_seed);
}

}  // namespace
}  // namespace evenfield::testing
