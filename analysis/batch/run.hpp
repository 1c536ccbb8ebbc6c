#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/batch/batch.hpp"
#include "analysis/batch/grouping.hpp"
#include "analysis/batch/highlights.hpp"

namespace evenfield {

/// The stage of a run that is a single game, and the whole of one that is not.
inline constexpr std::string_view whole_stage = "all";

/// `--precision` is tested at multiples of this, so threads cannot change where a run stops.
inline constexpr Count games_between_looks = 1000;

/// One of so many stretches of a run's games, which follow one another.
struct Shard {
  Count number = 1;
  Count of = 1;

  [[nodiscard]] Count first_game(Count games) const { return games * (number - 1) / of; }
  [[nodiscard]] Count share_of(Count games) const {
    return games * number / of - first_game(games);
  }
  bool operator==(const Shard&) const = default;
};

struct RunResult;

struct RunPlan {
  std::uint64_t seed = 1;
  Count games = 100'000;
  /// If set, replaces `games`: play until no win rate's half-width is greater.
  std::optional<double> precision;
  int threads = 0;  ///< 0 for one on each core.
  std::vector<Grouping> groupings = groupings_with({});
  Shard shard;
};

/// Of one match, in the shard. Under `precision` it assumes the worst: an even game.
Count games_expected(const RunPlan& plan);

/// Each may be left empty. The functions are never called by two threads at once.
struct RunHooks {
  /// With a record for each match.
  std::function<void(Count game, std::span<const GameRecord> records)> on_game;
  /// In games of all the matches together. Under `precision` those expected are an estimate, which
  /// improves.
  std::function<void(Count played, Count expected)> on_progress;
  /// The widest half-width that `precision` is to bound, in place of the win rates'.
  std::function<double()> half_width;
  const std::atomic<bool>* interrupt = nullptr;
  bool finds_patterns = false;  ///< And highlights, for an HTML report.
  /// Sees the results between games. The first has the seconds so far.
  std::function<void(const std::vector<RunResult>&)> after_game;
  SchedulePlayer player = play_schedule;
};

struct StageResult {
  std::string name;
  Totals totals;
  std::optional<Patterns> patterns;
};

struct RunResult {
  std::vector<StageResult> stages;  ///< The first is `whole_stage`.
  std::optional<Highlights> highlights;
  bool complete = false;
  double seconds = 0;

  [[nodiscard]] const Totals& whole() const { return stages.front().totals; }
};

std::vector<RunResult> empty_results(Matches matches, bool finds_patterns);

/// Plays every match on the same dice and the same threads, game by game, so that all have the same
/// games wherever they stop. Each result refers to its match's scenario. It goes on from `results`,
/// if there are any. Throws `GameFailure`.
std::vector<RunResult> play_runs(Matches matches, const RunPlan& plan, const RunHooks& hooks = {},
                                 std::vector<RunResult> results = {});

RunResult play_run(const Match& match, const RunPlan& plan, const RunHooks& hooks = {});

}  // namespace evenfield
