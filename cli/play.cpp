// The commands that play games: `run` and `replay`.

#include <fmt/format.h>

#include "analysis/page/recording.hpp"
#include "analysis/report/transcript.hpp"
#include "cli/commands.hpp"
#include "cli/report/replays.hpp"
#include "cli/runner.hpp"
#include "cli/summary.hpp"

namespace evenfield::cli {

ExitCode run_scenario(const Request& request) {
  const Study study = load_study({base_recipe(request)}, {}, 1);
  Runner runner(request, study);
  const RunResult& result = runner.play(study).front();
  return runner.finish({summary_of(study.cells.front().variant, request.plan, result)});
}

ExitCode replay_game(const Request& request) {
  if (!request.game) {
    throw InputError("replay needs --game K, the number of a game counting from 0");
  }
  if (request.out && !request.out->ends_with(".html")) {
    throw InputError(
        fmt::format("replay --out writes a web page, so \"{}\" must end in .html", *request.out));
  }
  const Recipe recipe = base_recipe(request);
  const Cell cell{recipe, load_variant(recipe.scenario, recipe.settings)};
  const GameKey key{request.plan.seed, *request.game, 0};
  if (!request.out) {
    tell_game(cell.variant, key, [](std::string_view line) { fmt::print("{}\n", line); });
    return ExitCode::Done;
  }
  const page::Recording recording = page::record_game(*cell.variant.match, key);
  write_file(*request.out, page::html_of(replay_page(cell, key, recording)), request.if_exists);
  fmt::print("Wrote a viewer for game {} of {} to {}.\n", key.game, cell.variant.title,
             *request.out);
  if (recording.failure) {
    std::rethrow_exception(recording.failure);
  }
  return ExitCode::Done;
}

}  // namespace evenfield::cli
