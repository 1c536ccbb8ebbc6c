// The commands that play games: `run` and `replay`.

#include <fmt/format.h>

#include "analysis/report/transcript.hpp"
#include "cli/commands.hpp"
#include "cli/runner.hpp"
#include "cli/summary.hpp"

namespace evenfield::cli {

ExitCode run_scenario(const Request& request) {
  const Study study = load_study({base_recipe(request)}, {}, 1);
  Runner runner(request);
  const RunResult& result = runner.play(study).front();
  return runner.finish(summary_of(study.cells.front().variant, request.plan, result), "");
}

ExitCode replay_game(const Request& request) {
  if (!request.game) {
    throw InputError("replay needs --game K, the number of a game counting from 0");
  }
  const Variant variant = load_variant(request.operands[0], request.settings);
  tell_game(variant, {request.plan.seed, *request.game, 0},
            [](std::string_view line) { fmt::print("{}\n", line); });
  return ExitCode::Done;
}

}  // namespace evenfield::cli
