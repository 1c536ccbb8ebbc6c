#include "analysis/batch/run.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace evenfield {
namespace {

constexpr Count games_between_reports = 100;
/// More than could be played, with room to multiply by the number of matches.
constexpr Count endless = 1'000'000'000'000'000;

double widest_half_width(const std::vector<RunResult>& results,
                         const std::vector<Grouping>& groupings) {
  double widest = 0;
  for (const RunResult& result : results) {
    for (const StageResult& stage : result.stages) {
      for (const Grouping& grouping : groupings) {
        for (const Side& side : sides_by(stage.totals, grouping)) {
          widest = std::max(widest, side.totals.win_rate().half_width());
        }
      }
    }
  }
  return widest;
}

RunResult empty_result(const Match& match, bool finds_patterns) {
  RunResult result;
  result.stages.push_back({std::string(whole_stage), Totals(match.scenario())});
  for (const Match::Stage& stage : match.stages()) {
    result.stages.push_back({stage.name, Totals(stage.match->scenario())});
  }
  if (finds_patterns) {
    result.highlights.emplace(match.scenario());
    for (StageResult& stage : result.stages) {
      stage.patterns.emplace(stage.totals.scenario());
    }
  }
  return result;
}

void count_stage(const GameRecord& record, StageResult& stage) {
  stage.totals.add(record);
  if (stage.patterns) {
    stage.patterns->add(record);
  }
}

void count_game(Count game, const GameRecord& record, RunResult& result) {
  count_stage(record, result.stages.front());
  for (const GameRecord& stage : record.stages) {
    count_stage(stage, result.stages[stage.stage + 1]);
  }
  if (result.highlights) {
    result.highlights->add(game, record);
  }
}

/// The look at which a half-width should have shrunk to the precision.
Count games_to_reach(double precision, double half_width, Count played) {
  const double ratio = half_width / precision;
  const double looks = std::ceil(static_cast<double>(played) * ratio * ratio / games_between_looks);
  return static_cast<Count>(std::min(looks * games_between_looks, static_cast<double>(endless)));
}

}  // namespace

Count games_expected(const RunPlan& plan) {
  if (!plan.precision) {
    return plan.shard.share_of(plan.games);
  }
  const double half_width = wilson(games_between_looks / 2, games_between_looks).half_width();
  return games_to_reach(*plan.precision, half_width, games_between_looks);
}

std::vector<RunResult> empty_results(Matches matches, bool finds_patterns) {
  std::vector<RunResult> results;
  for (const Match* match : matches) {
    results.push_back(empty_result(*match, finds_patterns));
  }
  return results;
}

std::vector<RunResult> play_runs(Matches matches, const RunPlan& plan, const RunHooks& hooks,
                                 std::vector<RunResult> results) {
  if (results.empty()) {
    results = empty_results(matches, hooks.finds_patterns);
  }
  const Count earlier = results.front().whole().games();
  const auto seconds_so_far = [start = std::chrono::steady_clock::now(),
                               before = results.front().seconds] {
    return before + std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  const Count size = matches.size();
  const Count first_game = plan.shard.first_game(plan.games) + earlier;
  std::vector<GameRecord> records(size);
  Count expected = std::max(games_expected(plan), earlier);

  const auto is_enough = [&](Count played) {
    if (!plan.precision || played == 0 || played % games_between_looks != 0) {
      return !plan.precision && played == expected;
    }
    const double half_width =
        hooks.half_width ? hooks.half_width() : widest_half_width(results, plan.groupings);
    expected = std::max(played, games_to_reach(*plan.precision, half_width, played));
    return half_width <= *plan.precision;
  };
  bool complete = is_enough(earlier);

  const auto finish_game = [&](Count game) {
    for (std::size_t match = 0; match < size; ++match) {
      count_game(game, records[match], results[match]);
    }
    if (hooks.on_game) {
      hooks.on_game(game, records);
    }
    complete = is_enough(results.front().whole().games());
    if (hooks.after_game) {
      results.front().seconds = seconds_so_far();
      hooks.after_game(results);
    }
  };
  const auto take = [&](Count place, const GameRecord& record) {
    records[place % size] = record;
    const Count taken = place + 1;
    if (taken % size == 0) {
      finish_game(first_game + place / size);
    }
    if (taken % games_between_reports == 0 && hooks.on_progress) {
      hooks.on_progress(taken, std::max((expected - earlier) * size, taken));
    }
    return !complete;
  };
  const Schedule in_turn = [&](Count place) {
    return Fixture{place % size, {plan.seed, first_game + place / size, 0}};
  };
  if (!complete) {
    const Count limit = (plan.precision ? endless : expected - earlier) * size;
    hooks.player(matches, in_turn,
                 {plan.seed, limit, plan.threads, hooks.interrupt, hooks.finds_patterns}, take);
  }

  const double seconds = seconds_so_far();
  for (RunResult& result : results) {
    result.complete = complete;
    result.seconds = seconds;
  }
  return results;
}

RunResult play_run(const Match& match, const RunPlan& plan, const RunHooks& hooks) {
  return std::move(play_runs(std::array{&match}, plan, hooks).front());
}

}  // namespace evenfield
