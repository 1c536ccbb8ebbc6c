#include "analysis/batch/run.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>

namespace evenfield {
namespace {

constexpr Count games_between_reports = 100;
constexpr Count endless = std::numeric_limits<Count>::max() / 2;

double widest_half_width(const RunResult& result, const std::vector<Grouping>& groupings) {
  double widest = 0;
  for (const StageResult& stage : result.stages) {
    for (const Grouping& grouping : groupings) {
      for (const Side& side : sides_by(stage.totals, grouping)) {
        widest = std::max(widest, side.totals.win_rate().half_width());
      }
    }
  }
  return widest;
}

RunResult empty_result(const Match& match) {
  RunResult result;
  result.stages.push_back({std::string(whole_stage), Totals(match.scenario())});
  for (const Match::Stage& stage : match.stages()) {
    result.stages.push_back({stage.name, Totals(stage.match->scenario())});
  }
  return result;
}

void count_game(const GameRecord& record, RunResult& result) {
  result.stages.front().totals.add(record);
  for (std::size_t stage = 0; stage < record.stages.size(); ++stage) {
    result.stages[stage + 1].totals.add(record.stages[stage]);
  }
}

/// The look at which a half-width should have shrunk to the precision.
Count games_to_reach(double precision, double half_width, Count played) {
  const double ratio = half_width / precision;
  const double looks = std::ceil(static_cast<double>(played) * ratio * ratio / games_between_looks);
  return static_cast<Count>(std::min(looks * games_between_looks, static_cast<double>(endless)));
}

/// Until the first look, assume the worst: an even game.
Count games_first_expected(const RunPlan& plan) {
  if (!plan.precision) {
    return plan.games;
  }
  const double half_width = wilson(games_between_looks / 2, games_between_looks).half_width();
  return games_to_reach(*plan.precision, half_width, games_between_looks);
}

}  // namespace

RunResult play_run(const Match& match, const RunPlan& plan, const RunHooks& hooks) {
  const auto start = std::chrono::steady_clock::now();
  RunResult result = empty_result(match);
  Count expected = games_first_expected(plan);
  bool complete = false;

  const auto take = [&](Count game, const GameRecord& record) {
    count_game(record, result);
    if (hooks.on_game) {
      hooks.on_game(game, record);
    }
    const Count played = result.whole().games();
    if (!plan.precision) {
      complete = played == plan.games;
    } else if (played % games_between_looks == 0) {
      const double half_width = widest_half_width(result, plan.groupings);
      complete = half_width <= *plan.precision;
      expected = complete ? played : games_to_reach(*plan.precision, half_width, played);
    }
    if (played % games_between_reports == 0 && hooks.on_progress) {
      hooks.on_progress(played, expected);
    }
    return !complete;
  };
  const Count limit = plan.precision ? endless : plan.games;
  play_batch(match, {plan.seed, limit, plan.threads, hooks.interrupt}, take);

  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  result.complete = complete;
  result.seconds = elapsed.count();
  return result;
}

}  // namespace evenfield
