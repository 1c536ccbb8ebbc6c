// One decision, whole games, and batches on several threads, for each built-in scenario.

#include <benchmark/benchmark.h>
#include <hwy/targets.h>

#include <chrono>
#include <map>
#include <thread>

#include "agents/epic/players.hpp"
#include "agents/flames/players.hpp"
#include "agents/mordheim/players.hpp"
#include "agents/play.hpp"
#include "agents/saga/players.hpp"
#include "agents/warmachine/players.hpp"
#include "analysis/batch/batch.hpp"
#include "scenarios/loader/loader.hpp"

namespace evenfield {
namespace {

constexpr Count batch_games = 10'000;
constexpr std::uint64_t warm_up_games = 60;

template <class State>
bool asks_what_to_move(const State& state) {
  return state.prompt.question == decltype(state.prompt.question)::Activate;
}

bool asks_what_to_move(const mordheim::State& state) {
  return state.phase == mordheim::Phase::Moves;
}

bool asks_what_to_move(const flames::State& state) { return state.phase == flames::Phase::Move; }

bool asks_what_to_move(const epic::State& state) { return state.phase == epic::Phase::Move; }

/// The first choice of a unit to activate in round 3, by an agent with no plans yet made.
template <class Ruleset, class System, class Players>
void one_decision(benchmark::State& state, const std::string& scenario) {
  const Variant variant = load_variant(scenario, {});
  const System system(std::get<Ruleset>(variant.rules));
  const Players players(system, variant.lineup);
  auto game = system.start({}, nullptr);
  auto agents = players.agents_for({});
  Decision decision = system.advance(game, nullptr);

  while (game.state.field.clock.round < 3 || !asks_what_to_move(game.state)) {
    if (!play_step(system, game, std::span(agents.begin(), agents.size()), nullptr)) {
      state.SkipWithError("the game ended before round 3");
      return;
    }
    decision = system.advance(game, nullptr);
  }
  for ([[maybe_unused]] auto pass : state) {
    benchmark::DoNotOptimize(
        players.agents_for({})[index_of(decision.seat)].choose(game.state, decision));
  }
}

/// The library calls a benchmark several times, and loading may take longer than playing.
const Match& match_of(const std::string& scenario) {
  static std::map<std::string, Variant> loaded;
  if (!loaded.contains(scenario)) {
    const Variant& variant = loaded.emplace(scenario, load_variant(scenario, {})).first->second;
    // Agents play their practice games when they first need them, which is not to be timed.
    for (std::uint64_t game = 0; game < warm_up_games; ++game) {
      benchmark::DoNotOptimize(variant.match->play({.game = game}, nullptr));
    }
  }
  return *loaded.at(scenario).match;
}

void whole_game(benchmark::State& state, const std::string& scenario) {
  const Match& match = match_of(scenario);
  GameKey key;
  for ([[maybe_unused]] auto pass : state) {
    benchmark::DoNotOptimize(match.play(key, nullptr));
    ++key.game;
  }
  state.SetItemsProcessed(state.iterations());
}

/// Times each game with the widest vectors and then with none, so that a machine whose speed
/// drifts favours neither.
void vector_gain(benchmark::State& state, const std::string& scenario) {
  const Match& match = match_of(scenario);
  const auto targets = hwy::SupportedAndGeneratedTargets();
  GameKey key;
  const auto seconds_with = [&](std::int64_t target) {
    hwy::SetSupportedTargetsForTest(target);
    const auto start = std::chrono::steady_clock::now();
    benchmark::DoNotOptimize(match.play(key, nullptr));
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  double vector_seconds = 0;
  double scalar_seconds = 0;
  for ([[maybe_unused]] auto pass : state) {
    // The second playing of a game finds the processor's predictions ready, so they take turns.
    if (key.game % 2 == 0) {
      vector_seconds += seconds_with(targets.front());
      scalar_seconds += seconds_with(targets.back());
    } else {
      scalar_seconds += seconds_with(targets.back());
      vector_seconds += seconds_with(targets.front());
    }
    ++key.game;
  }
  hwy::SetSupportedTargetsForTest(0);
  state.SetLabel(fmt::format("{:.2f} with {}", scalar_seconds / vector_seconds,
                             hwy::TargetName(targets.front())));
}

void batch_on_threads(benchmark::State& state, const std::string& scenario) {
  const Match& match = match_of(scenario);
  const Batch batch{.games = batch_games, .threads = static_cast<int>(state.range(0))};
  for ([[maybe_unused]] auto pass : state) {
    play_batch(match, batch, [](Count /*game*/, const GameRecord& /*record*/) { return true; });
  }
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(batch_games));
}

void register_games() {
  const std::int64_t cores = std::max(std::thread::hardware_concurrency(), 2U);
  for (const BuiltIn& built_in : built_ins()) {
    if (built_in.kind != BuiltIn::Kind::Scenario) {
      continue;
    }
    const std::string& name = built_in.name;
    const std::map<std::string, void (*)(benchmark::State&, const std::string&)> deciders{
        {"saga", one_decision<saga::Ruleset, saga::System, saga::Players>},
        {"warmachine", one_decision<warmachine::Ruleset, warmachine::System, warmachine::Players>},
        {"epic", one_decision<epic::Ruleset, epic::System, epic::Players>},
        {"flames-of-war", one_decision<flames::Ruleset, flames::System, flames::Players>},
        {"mordheim", one_decision<mordheim::Ruleset, mordheim::System, mordheim::Players>}};
    if (!built_in.is_campaign) {
      benchmark::RegisterBenchmark(("one_decision/" + name).c_str(), deciders.at(built_in.system),
                                   name);
    }
    benchmark::RegisterBenchmark(("vector_gain/" + name).c_str(), vector_gain, name);
    benchmark::RegisterBenchmark(("whole_game/" + name).c_str(), whole_game, name);
    benchmark::RegisterBenchmark(("batch_on_threads/" + name).c_str(), batch_on_threads, name)
        ->RangeMultiplier(2)
        ->Range(1, cores)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
  }
}

}  // namespace
}  // namespace evenfield

int main(int argc, char** argv) {
  evenfield::register_games();
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
    return 2;
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
