// The command `train`.

#include <fmt/format.h>

#include <filesystem>

#include "analysis/train/training.hpp"
#include "cli/command_lines.hpp"
#include "cli/commands.hpp"
#include "cli/failure.hpp"
#include "cli/figures.hpp"
#include "cli/runner.hpp"
#include "cli/text.hpp"

namespace evenfield::cli {
namespace {

constexpr Count usual_training_games = 200'000;

std::optional<Seat> seat_to_train(const Request& request) {
  if (!request.side) {
    return std::nullopt;
  }
  for (const Seat seat : IdRange<Seat>(max_seats)) {
    if (*request.side == std::string{letter_of(seat)}) {
      return seat;
    }
  }
  throw InputError(fmt::format(
      R"(--side must be a seat, such as a, and not "{}"; each role gets weights of its own anyway)",
      *request.side));
}

/// So that no training is lost to a file that cannot be written.
void require_writable(const Request& request) {
  if (std::error_code unreadable; std::filesystem::is_directory(*request.out, unreadable)) {
    throw InputError(fmt::format("{} is a folder; --out names the agent's file", *request.out));
  }
  make_way_for(*request.out, request.if_exists);
  const PendingFile probe(*request.out);
}

page::Table weight_table(const train::Training& training, const std::string& from) {
  page::Table table{"The weights that changed", "llrr", {{"role", "weight", from, "trained"}}};
  for (const train::Part& part : training.parts) {
    for (const StyleWeight& weight : style_weights) {
      if (part.start.*weight.member != part.trained.*weight.member) {
        table.rows.push_back({part.role.empty() ? "any" : part.role, std::string(weight.key),
                              fmt::format("{:g}", part.start.*weight.member),
                              fmt::format("{:g}", part.trained.*weight.member)});
      }
    }
  }
  return table.rows.size() > 1 ? table : page::Table{};
}

page::Table proof_table(const train::Training& training, const std::string& from) {
  page::Table table{
      "Scores on fresh seeds", "lrrrr", {{"", from, "trained", "change", "95% interval"}}};
  for (const train::Proof& proof : training.proofs) {
    const Estimate& gain = proof.scores.difference;
    const std::string against = "against " + (proof.opponent.empty() ? "the pool" : proof.opponent);
    table.rows.push_back(
        {proof.role.empty() ? against : "as the " + proof.role, percent(proof.scores.base),
         percent(proof.scores.value), change(gain.value, false),
         fmt::format("{} to {}", change(gain.low, false), change(gain.high, false))});
  }
  return table.rows.size() > 1 ? table : page::Table{};
}

std::string judgement_of(const train::Training& training, const std::string& from) {
  if (!training.is_complete) {
    return "Training was interrupted, so these weights are unconfirmed.";
  }
  const Estimate& gain = training.proofs.front().scores.difference;
  const std::string figures =
      fmt::format("{} points against the pool (95% interval {} to {})", change(gain.value, false),
                  change(gain.low, false), change(gain.high, false));
  const std::string_view otherwise = gain.high < 0 ? "worse" : "not shown to be better";
  return fmt::format("It is {} than {}: {}.", gain.low > 0 ? "better" : otherwise, from, figures);
}

}  // namespace

ExitCode train_agent(const Request& request) {
  Request for_progress = request;
  for_progress.out.reset();
  Runner runner(for_progress);
  const RunHooks hooks = runner.hooks("training will take");
  const train::Task task{
      base_recipe(request),
      request.from,
      seat_to_train(request),
      request.options.contains("--games") ? request.plan.games : usual_training_games,
      request.plan.seed,
      request.plan.threads,
      hooks.interrupt,
      hooks.on_progress};
  const Variant variant = load_variant(task.base.scenario, task.base.settings);
  require_writable(request);
  const train::Training training = train::train(task);
  runner.clear_progress();

  const std::string verdict = judgement_of(training, task.from);
  const std::string description =
      fmt::format("Trained on {} from {}. {}", variant.name, task.from, verdict);
  write_file(*request.out, train::agent_text(training.parts, description), request.if_exists);
  if (!request.quiet) {
    fmt::print(
        "{}{}\n{}",
        paragraph(fmt::format("Training on {} ({}): {}, seed {}", variant.title, variant.name,
                              counted(training.games, "game"), task.seed)),
        text_of({weight_table(training, task.from), proof_table(training, task.from)}),
        paragraph(fmt::format("The agent is in {}. {} Use it with {}.", *request.out, verdict,
                              unbroken("--set " + quoted_for_shell("agent=" + *request.out)))));
  }
  return training.is_complete ? ExitCode::Done : ExitCode::Interrupted;
}

}  // namespace evenfield::cli
