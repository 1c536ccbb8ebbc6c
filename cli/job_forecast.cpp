#include "cli/job_forecast.hpp"

#include <algorithm>

#include "analysis/solve/solution.hpp"
#include "cli/runner.hpp"

namespace evenfield::cli {
namespace {

/// Two to confirm, and about as many games again to search.
constexpr double variants_in_a_tuning = 4;
/// Fewer are over before a forecast would be of use.
constexpr double fewest_games_timed = 2000;
constexpr Count games_to_time = 40;

double variants_in(const Request& request) {
  const Recipe base = base_recipe(request);
  if (!request.targets.empty()) {
    return variants_in_a_tuning;
  }
  const std::vector<Axis> axes =
      request.choice ? axes_for_choice(load_variant(base.scenario, base.settings), *request.choice)
                     : with_every_value(request.axes, base);
  return static_cast<double>(grid_size(axes, most_cells) + request.rivals.size());
}

double seconds_for(const Request& request) {
  const double games = games_in(request);
  if (games < fewest_games_timed) {
    return 0;
  }
  const Variant variant = load_variant(request.operands.front(), request.settings);
  // The first game may wait for the agents' practice.
  play_run(*variant.match, {.games = 1, .threads = 1});
  const Count timed = games_to_time * static_cast<Count>(threads_for(request.plan.threads));
  return games *
         play_run(*variant.match, {.games = timed, .threads = request.plan.threads}).seconds /
         static_cast<double>(timed);
}

}  // namespace

double games_in(const Request& request) {
  if (std::ranges::count(request.command->options, "--games", &Option::name) == 0) {
    return 0;
  }
  return variants_in(request) * static_cast<double>(games_expected(request.plan));
}

double forecast_seconds(const std::vector<Job>& jobs) {
  double seconds = 0;
  for (const Job& job : jobs) {
    try {
      seconds += seconds_for(job.request);
    } catch (const std::exception&) {
      continue;  // The job reports it when its turn comes.
    }
  }
  return seconds;
}

}  // namespace evenfield::cli
