#include <chrono>
#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

#include "analysis/batch/cores.hpp"
#include "analysis/batch/run.hpp"
#include "scenarios/loader/loader.hpp"
#include "tests/analysis/scratch.hpp"
#include "tests/analysis/scripted_match.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

using Labels = std::vector<std::string>;

GameRecord one_in_five(GameKey key) {
  return game_led_by({Dice(key, Stream::Combat).below(5) == 0 ? seat_a : seat_b});
}

Labels labels(const Totals& totals, const Grouping& grouping) {
  Labels found;
  for (const Side& side : sides_by(totals, grouping)) {
    found.push_back(side.label + ' ' + std::to_string(side.totals.games()));
  }
  return found;
}

TEST_CASE("a batch delivers every game once and in order, each with its own key") {
  const ScriptedMatch match([](GameKey key) {
    return GameRecord{.rounds = static_cast<int>(key.seed),
                      .activations = static_cast<int>(key.game)};
  });
  const Count games = GENERATE(1U, 20U, 1013U);
  Count delivered = 0;
  Count misplaced = 0;
  play_batch(match, {.seed = 9, .games = games, .threads = 7},
             [&](Count game, const GameRecord& record) {
               const bool right = game == delivered++ && record.rounds == 9 &&
                                  static_cast<Count>(record.activations) == game;
               misplaced += right ? 0 : 1;
               return true;
             });
  CHECK(delivered == games);
  CHECK(misplaced == 0);
}

TEST_CASE("a batch uses the threads that it is given, however few the cores") {
  const std::size_t wanted = GENERATE(1U, 7U);
  std::mutex mutex;
  std::condition_variable arrival;
  std::set<std::thread::id> threads;
  // Each game waits for all the threads. The deadline only keeps a failure from hanging.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  const ScriptedMatch match([&](GameKey key) {
    std::unique_lock lock(mutex);
    threads.insert(std::this_thread::get_id());
    arrival.notify_all();
    arrival.wait_until(lock, deadline, [&] { return threads.size() >= wanted; });
    return one_in_five(key);
  });
  play_run(match, {.games = 1000, .threads = static_cast<int>(wanted)});
  CHECK(threads.size() == wanted);
}

TEST_CASE("a batch plays only a little ahead of what it has delivered") {
  std::atomic<Count> started = 0;
  const ScriptedMatch match([&](GameKey key) {
    ++started;
    return one_in_five(key);
  });
  Count greatest_lead = 0;
  play_batch(match, {.games = 50'000, .threads = 3}, [&](Count game, const GameRecord&) {
    greatest_lead = std::max(greatest_lead, started - game);
    return true;
  });
  CHECK(greatest_lead < 1000);
}

TEST_CASE("the first game to fail is the one reported") {
  const bool scenario_to_blame = GENERATE(true, false);
  const ScriptedMatch match([&](GameKey key) {
    if (key.game >= 137 && scenario_to_blame) {
      throw ScenarioFault("broken");
    }
    if (key.game >= 137) {
      throw std::length_error("broken");
    }
    return one_in_five(key);
  });
  try {
    play_run(match, {.seed = 4, .games = 1000, .threads = 7});
    FAIL("the run ended");
  } catch (const GameFailure& failure) {
    CHECK(failure.key().game == 137);
    CHECK(failure.key().seed == 4);
    CHECK(failure.is_scenario_fault() == scenario_to_blame);
    CHECK(std::string(failure.what()) == "broken");
  }
}

TEST_CASE("a run stops at the first look that meets the precision, whatever lies beyond") {
  constexpr double precision = 0.01;
  Count games = 0;
  Count wins = 0;
  while (games % games_between_looks != 0 || wilson(wins, games).half_width() > precision) {
    wins += one_in_five({.game = games++}).leaders.contains(seat_a) ? 1 : 0;
  }
  REQUIRE(games > games_between_looks);

  const ScriptedMatch match([&](GameKey key) {
    if (key.game >= games) {
      throw ScenarioFault("this game is not needed");
    }
    return one_in_five(key);
  });
  const RunResult result = play_run(match, {.precision = precision, .threads = GENERATE(1, 7)});
  CHECK(result.complete);
  CHECK(result.whole().games() == games);
  CHECK(sides_by(result.whole(), {Trait::Seat}).front().totals.wins == wins);
}

TEST_CASE("an interrupted run keeps the games that it has, and is not complete") {
  const ScriptedMatch match(one_in_five);
  std::atomic<bool> interrupt = false;
  const RunHooks hooks{.on_game = [&](Count game, auto) { interrupt = game >= 500; },
                       .interrupt = &interrupt};
  const RunResult result = play_run(match, {.threads = 2}, hooks);
  CHECK_FALSE(result.complete);
  CHECK(result.whole().games() > 500);
  CHECK(result.whole().games() < 2000);
}

TEST_CASE("a draw is shared by those level at the top, and an unfinished game by all") {
  Scenario scenario;
  scenario.seat_count = 3;
  Totals totals(scenario);
  totals.add(game_led_by({seat_a}));
  totals.add(game_led_by({seat_a, seat_b}));
  totals.add(game_led_by({}));

  const std::vector<Side> seats = sides_by(totals, {Trait::Seat});
  REQUIRE(seats.size() == 3);
  const auto counts = [&](Seat seat) {
    const SideTotals& side = seats[index_of(seat)].totals;
    return std::vector{side.wins, side.draws, side.losses, side.unfinished};
  };
  CHECK(counts(seat_a) == std::vector<Count>{1, 1, 0, 1});
  CHECK(counts(seat_b) == std::vector<Count>{0, 1, 1, 1});
  CHECK(counts(seat_c) == std::vector<Count>{0, 0, 2, 1});
  CHECK(seats[0].totals.score().value == Approx((1 + 1.0 / 2 + 1.0 / 3) / 3));
  CHECK(seats[1].totals.score().value == Approx((1.0 / 2 + 1.0 / 3) / 3));
  CHECK(seats[2].totals.score().value == Approx(1.0 / 9));
}

TEST_CASE("more than one game in twenty unfinished is too many") {
  const Scenario scenario;
  Totals totals(scenario);
  totals.add(game_led_by({}));
  for (int game = 0; game < 18; ++game) {
    totals.add(game_led_by({seat_a}));
  }
  CHECK(totals.often_unfinished());
  totals.add(game_led_by({seat_a}));
  CHECK_FALSE(totals.often_unfinished());
}

TEST_CASE("a label that seats share, or that was never known, takes nothing from a game") {
  Scenario scenario;
  scenario.seat_count = 3;
  Totals totals(scenario);
  GameRecord game = game_led_by({seat_a});
  game.seats[seat_c].force = "guards";
  totals.add(game);
  for (const Seat seat : IdRange<Seat>(3)) {
    game.seats[seat].order = -1;
  }
  totals.add(game);

  CHECK(labels(totals, {Trait::Agent}).empty());
  CHECK(labels(totals, {Trait::Force}) == Labels{"guards 2"});
  CHECK(labels(totals, {Trait::Edge}) == Labels{"south 2", "west 2", "north 2"});
  CHECK(labels(totals, {Trait::Order}) == Labels{"first 1", "second 1", "third 1"});
  CHECK(labels(totals, parse_grouping("force+order")) ==
        Labels{"guards+third 1", "raiders+first 1", "raiders+second 1"});
}

TEST_CASE("a grouping names each trait at most once, and is listed at most once") {
  CHECK_THROWS_AS(parse_grouping("order+order"), InputError);
  CHECK_THROWS_AS(parse_grouping("order+"), InputError);
  const Grouping crossed = parse_grouping("edge+seat");
  CHECK(name_of(crossed) == "edge+seat");
  CHECK(groupings_with({crossed, {Trait::Edge}, crossed}).size() == trait_names.size() + 1);
}

TEST_CASE("A container's limit on processors is the tightest along its path, rounded up") {
  const Scratch root;
  std::filesystem::create_directories(root / "proc/self");
  std::filesystem::create_directories(root / "sys/fs/cgroup/pod/job");
  std::filesystem::create_directories(root / "sys/fs/cgroup/cpu,cpuacct");
  root.write("proc/self/cgroup", "0::/pod/job\n");
  root.write("sys/fs/cgroup/pod/job/cpu.max", "max 100000\n");
  CHECK(!container_cores(root.path()));
  root.write("sys/fs/cgroup/pod/cpu.max", "250000 100000\n");
  CHECK(container_cores(root.path()) == 3);

  root.write("proc/self/cgroup", "3:cpu,cpuacct:/elsewhere\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  CHECK(!container_cores(root.path()));
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  CHECK(container_cores(root.path()) == 1);
}

}  // namespace
}  // namespace evenfield::testing
