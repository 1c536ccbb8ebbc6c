#include "analysis/batch/batch.hpp"
#include "sim/referee/setup.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <optional>
#include <vector>

namespace evenfield {
namespace {

/// Enough to hide the pipeline's own cost, and few enough that a stop comes at once.
constexpr Count games_in_a_chunk = 20;
/// Spare chunks keep the threads busy while an earlier one holds up the ordered stage.
constexpr std::size_t chunks_for_each_thread = 8;

struct Chunk {
  Count first = 0;
  std::vector<GameRecord> records;
  std::optional<GameFailure> failure;  ///< Of the game after the last record.
};

Chunk play_chunk(const Match& match, const Batch& batch, Count first) {
  Chunk chunk{.first = first};
  const Count size = std::min(games_in_a_chunk, batch.games - first);
  chunk.records.reserve(size);
  for (Count game = first; game < first + size && !chunk.failure; ++game) {
    const GameKey key{batch.seed, game, 0};
    try {
      chunk.records.push_back(match.play(key, nullptr));
    } catch (const std::exception& cause) {
      chunk.failure.emplace(key, cause);
    }
  }
  return chunk;
}

/// Returns whether the sink wants more.
bool deliver(const Chunk& chunk, const GameSink& sink) {
  Count game = chunk.first;
  for (const GameRecord& record : chunk.records) {
    if (!sink(game++, record)) {
      return false;
    }
  }
  if (chunk.failure) {
    throw GameFailure(*chunk.failure);
  }
  return true;
}

}  // namespace

GameFailure::GameFailure(GameKey key, const std::exception& cause)
    : std::runtime_error(cause.what()),
      key_(key),
      is_scenario_fault_(dynamic_cast<const ScenarioFault*>(&cause) != nullptr),
      is_lack_of_room_(dynamic_cast<const NoRoom*>(&cause) != nullptr) {}

void play_batch(const Match& match, const Batch& batch, const GameSink& sink) {
  Count next = 0;
  std::atomic<bool> wanted = true;

  const auto deal = [&](tbb::flow_control& flow) {
    if (next >= batch.games || !wanted || (batch.interrupt != nullptr && *batch.interrupt)) {
      flow.stop();
    }
    const Count first = next;
    next += games_in_a_chunk;
    return first;
  };
  const auto play = [&](Count first) { return play_chunk(match, batch, first); };
  const auto collect = [&](const Chunk& chunk) { wanted = wanted && deliver(chunk, sink); };

  const int threads = batch.threads > 0 ? batch.threads : tbb::info::default_concurrency();
  // An arena alone never gets more threads than there are cores.
  const tbb::global_control allowance(tbb::global_control::max_allowed_parallelism,
                                      static_cast<std::size_t>(threads));
  tbb::task_arena(threads).execute([&] {
    tbb::parallel_pipeline(
        chunks_for_each_thread * static_cast<std::size_t>(threads),
        tbb::make_filter<void, Count>(tbb::filter_mode::serial_in_order, deal) &
            tbb::make_filter<Count, Chunk>(tbb::filter_mode::parallel, play) &
            tbb::make_filter<Chunk, void>(tbb::filter_mode::serial_in_order, collect));
  });
}

}  // namespace evenfield
