#include "analysis/study/comparison.hpp"

#include <memory>

#include "analysis/study/study.hpp"
#include "tests/analysis/scripted_match.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

/// Seat a wins with that chance. Matches with the same `stream` share their luck.
ScriptedMatch match_won_with(double chance, std::uint64_t stream = 0) {
  return ScriptedMatch([=](GameKey key) {
    return game_led_by(
        {Dice(key, Stream::Rule).branch(stream).fraction() < chance ? seat_a : seat_b});
  });
}

std::vector<Difference> differences_of(const std::vector<const Match*>& matches,
                                       const RunPlan& plan, double* widest = nullptr) {
  Comparison comparison(matches, plan.groupings);
  const RunHooks hooks{
      .on_game = [&](Count, std::span<const GameRecord> records) { comparison.add(records); },
      .half_width = [&] { return comparison.widest_half_width(); }};
  const std::vector<RunResult> results = play_runs(matches, plan, hooks);
  if (widest != nullptr) {
    *widest = comparison.widest_half_width();
  }
  return comparison.differences(results);
}

TEST_CASE("variants are paired game by game, and changed winners are counted") {
  const ScriptedMatch base = match_won_with(0.5);
  const ScriptedMatch better = match_won_with(0.52);
  const std::vector<Difference> rows =
      differences_of({&base, &better, &base}, {.games = 5000, .groupings = {{Trait::Order}}});
  // Two variants, two sides and three metrics.
  REQUIRE(rows.size() == 12);
  const Difference& gain = rows.front();
  CHECK(gain.side == "first");
  CHECK(gain.survives);
  CHECK(gain.contrast.difference.value == Approx(0.02).margin(4 * 0.002));
  CHECK(static_cast<double>(gain.winner_changed) == Approx(5000 * gain.contrast.difference.value));
  // Unpaired, it would be 0.02.
  CHECK(gain.contrast.difference.half_width() < 0.005);
  for (const Difference& row : std::span(rows).last(6)) {
    CHECK(row.contrast.difference.value == 0);
    CHECK(row.winner_changed == 0);
    CHECK_FALSE(row.survives);
  }
}

TEST_CASE("of many variants that change nothing, some look different and none survives") {
  std::vector<std::unique_ptr<ScriptedMatch>> owned;
  std::vector<const Match*> matches;
  for (std::uint64_t stream = 0; stream < 200; ++stream) {
    matches.push_back(owned.emplace_back(new ScriptedMatch(match_won_with(0.5, stream))).get());
  }
  const std::vector<Difference> rows =
      differences_of(matches, {.games = 200, .groupings = {{Trait::Seat}}});
  CHECK(std::ranges::any_of(
      rows, [](const Difference& row) { return !row.contrast.difference.covers(0); }));
  CHECK(std::ranges::none_of(rows, &Difference::survives));
}

TEST_CASE("a precision stops a study at the first look at which its differences are that narrow") {
  const ScriptedMatch base = match_won_with(0.5);
  const ScriptedMatch better = match_won_with(0.51);
  double widest = 0;
  const Count games =
      differences_of({&base, &better}, {.precision = 0.002, .threads = GENERATE(1, 7)}, &widest)
          .front()
          .games;
  CHECK(widest <= 0.002);
  CHECK(games % games_between_looks == 0);
  differences_of({&base, &better}, {.games = games - games_between_looks}, &widest);
  CHECK(widest > 0.002);
  // The win rates themselves would need 240,000.
  CHECK(games < 20'000);
}

TEST_CASE("an interrupted study has the same games for every variant") {
  const ScriptedMatch match = match_won_with(0.5);
  std::atomic<bool> interrupt = false;
  const RunHooks hooks{.on_game = [&](Count game, auto) { interrupt = game >= 100; },
                       .interrupt = &interrupt};
  const std::vector<RunResult> results = play_runs(std::vector<const Match*>(7, &match), {}, hooks);
  CHECK_FALSE(results.front().complete);
  CHECK(results.front().whole().games() == results.back().whole().games());
}

TEST_CASE("values mix lists and ranges") {
  using Values = std::vector<std::string>;
  const auto values = [](const std::string& text) {
    return parse_axis("--vary", "k=" + text).values;
  };
  CHECK(values("off,1..3") == Values{"off", "1", "2", "3"});
  CHECK(values("-1..1") == Values{"-1", "0", "1"});
  CHECK(values("0..5:1.5") == Values{"0", "1.5", "3", "4.5"});
  CHECK(values("0..0.3:0.1") == Values{"0", "0.1", "0.2", "0.3"});
  CHECK(values("a\\,b, ../mine.toml") == Values{"a,b", "../mine.toml"});
  for (const char* bad : {"", "1,,2", "3..1", "1..3:0", "1..x", "1...3", "1..3,2", "0..1e9"}) {
    CAPTURE(bad);
    CHECK_THROWS_AS(values(bad), InputError);
  }
}

}  // namespace
}  // namespace evenfield::testing
