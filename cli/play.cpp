// The commands that play games: `run` and `replay`.

#include <fmt/format.h>

#include <atomic>
#include <csignal>

#include "analysis/report/transcript.hpp"
#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/summary.hpp"
#include "cli/text.hpp"

namespace evenfield::cli {
namespace {

std::atomic<bool> interrupted = false;
static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler sets it");

void note_interrupt(int /*signal*/) { interrupted = true; }

void catch_interrupts() {
  std::signal(SIGINT, note_interrupt);
  std::signal(SIGTERM, note_interrupt);
  // Under nohup a lost terminal must not stop the run.
  if (std::signal(SIGHUP, note_interrupt) == SIG_IGN) {
    std::signal(SIGHUP, SIG_IGN);
  }
}

RunResult play_with_progress(const Variant& variant, const Request& request,
                             std::optional<RunFiles>& files) {
  ProgressBar bar;
  RunHooks hooks{.interrupt = &interrupted};
  if (files) {
    hooks.on_game = [&](Count game, const GameRecord& record) { files->add_game(game, record); };
  }
  if (!request.quiet) {
    hooks.on_progress = [&](Count played, Count expected) { bar.update(played, expected); };
  }
  return play_run(*variant.match, request.plan, hooks);
}

}  // namespace

ExitCode run_scenario(const Request& request) {
  const Variant variant = load_variant(request.operands[0], request.settings);
  catch_interrupts();
  std::optional<RunFiles> files;
  if (request.out) {
    files.emplace(
        variant, FileOptions{*request.out, request.if_exists, request.csv_style, request.per_game});
  }
  const RunResult result = play_with_progress(variant, request, files);
  if (files) {
    files->publish(request.plan, result);
  }

  if (!request.quiet) {
    fmt::print("{}\nPlayed in {}.{}\n", summary_of(variant, request.plan, result),
               duration_text(result.seconds),
               files ? fmt::format(" The files are in {}.", *request.out) : "");
    std::fflush(stdout);  // So that a warning comes last, where it is seen.
  }
  warn_of_unfinished(result.whole());
  if (!result.complete) {
    fmt::print(stderr, "evenfield: interrupted after {}; the results are incomplete\n",
               counted(result.whole().games(), "game"));
    return ExitCode::Interrupted;
  }
  return ExitCode::Done;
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
