#include "analysis/batch/batch.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <exception>
#include <optional>
#include <vector>

#include "analysis/batch/cores.hpp"
#include "sim/referee/setup.hpp"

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

GameRecord play_with_course(const Match& match, GameKey key) {
  CourseTaker taker;
  GameRecord record = match.play(key, &taker);
  for (std::size_t stage = 0; stage < taker.courses().size(); ++stage) {
    (record.stages.empty() ? record : record.stages[stage]).course =
        std::move(taker.courses()[stage]);
  }
  return record;
}

Chunk play_chunk(Matches matches, const Schedule& schedule, const Batch& batch, Count first) {
  Chunk chunk{.first = first};
  const Count size = std::min(games_in_a_chunk, batch.games - first);
  chunk.records.reserve(size);
  for (Count place = first; place < first + size && !chunk.failure; ++place) {
    const auto [match, key] = schedule(place);
    try {
      chunk.records.push_back(batch.takes_courses ? play_with_course(*matches[match], key)
                                                  : matches[match]->play(key, nullptr));
    } catch (const std::exception& cause) {
      chunk.failure.emplace(match, key, cause);
    }
  }
  return chunk;
}

/// Returns whether the sink wants more.
bool deliver(const Chunk& chunk, const GameSink& sink) {
  Count place = chunk.first;
  for (const GameRecord& record : chunk.records) {
    if (!sink(place++, record)) {
      return false;
    }
  }
  if (chunk.failure) {
    throw GameFailure(*chunk.failure);
  }
  return true;
}

/// Does the work with so many threads, or for 0 with one on each core, and tells it how many.
void with_threads(int wanted, const std::function<void(std::size_t threads)>& work) {
  const int threads = threads_for(wanted);
  // An arena alone never gets more threads than there are cores.
  const tbb::global_control allowance(tbb::global_control::max_allowed_parallelism,
                                      static_cast<std::size_t>(threads));
  tbb::task_arena(threads).execute([&] { work(static_cast<std::size_t>(threads)); });
}

}  // namespace

GameFailure::GameFailure(std::size_t match, GameKey key, const std::exception& cause)
    : std::runtime_error(cause.what()),
      match_(match),
      key_(key),
      is_scenario_fault_(dynamic_cast<const ScenarioFault*>(&cause) != nullptr),
      is_lack_of_room_(dynamic_cast<const NoRoom*>(&cause) != nullptr) {}

void play_schedule(Matches matches, const Schedule& schedule, const Batch& batch,
                   const GameSink& sink) {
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
  const auto play = [&](Count first) { return play_chunk(matches, schedule, batch, first); };
  const auto collect = [&](const Chunk& chunk) { wanted = wanted && deliver(chunk, sink); };

  with_threads(batch.threads, [&](std::size_t threads) {
    tbb::parallel_pipeline(
        chunks_for_each_thread * threads,
        tbb::make_filter<void, Count>(tbb::filter_mode::serial_in_order, deal) &
            tbb::make_filter<Count, Chunk>(tbb::filter_mode::parallel, play) &
            tbb::make_filter<Chunk, void>(tbb::filter_mode::serial_in_order, collect));
  });
}

void play_batch(const Match& match, const Batch& batch, const GameSink& sink) {
  const Schedule in_order = [&](Count game) { return Fixture{0, {batch.seed, game, 0}}; };
  play_schedule(std::array{&match}, in_order, batch, sink);
}

int threads_for(int wanted) {
  if (wanted > 0) {
    return wanted;
  }
  static const std::optional<int> limit = container_cores();
  const int cores = tbb::info::default_concurrency();
  return std::min(cores, limit.value_or(cores));
}

void for_each_in_parallel(std::size_t count, int threads,
                          const std::function<void(std::size_t)>& job) {
  std::vector<std::exception_ptr> errors(count);
  const auto attempt = [&](std::size_t number) {
    try {
      job(number);
    } catch (...) {
      errors[number] = std::current_exception();
    }
  };
  with_threads(threads,
               [&](std::size_t /*threads*/) { tbb::parallel_for(std::size_t{0}, count, attempt); });
  for (const std::exception_ptr& error : errors) {
    if (error) {
      std::rethrow_exception(error);
    }
  }
}

}  // namespace evenfield
