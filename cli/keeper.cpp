#include "cli/keeper.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "cli/text.hpp"

namespace evenfield::cli {
namespace {

// In seconds. Saves start often and grow rarer, so a kill loses a small share of any run.
constexpr double soonest_save = 1;
constexpr double latest_save = 30;
constexpr double share_of_play_at_risk = 0.2;
/// However large the study, saving takes no more than one part in so many of the time.
constexpr double play_for_a_save = 50;

std::string text_of_settings(const Recipe& recipe) {
  std::vector<std::string> pairs;
  pairs.reserve(recipe.settings.size());
  for (const Setting& setting : recipe.settings) {
    pairs.push_back(setting.key + '=' + setting.value);
  }
  std::ranges::sort(pairs);
  return fmt::format("{} {} {:?}\n", recipe.label, pairs.size(),
                     fmt::to_string(fmt::join(pairs, "\n")));
}

Identity identity_of(const Request& request, const Study& subject) {
  std::string names;
  std::string settings;
  std::string hashes;
  for (const Cell& cell : subject.cells) {
    names += cell.variant.name + '\n';
    settings += text_of_settings(cell.recipe);
    hashes += fmt::format("{:x}\n", cell.variant.hash);
  }
  const RunPlan& plan = request.plan;
  std::string groupings;
  for (const Grouping& grouping : plan.groupings) {
    groupings += name_of(grouping) + '\n';
  }
  Identity identity{
      {"the program's engine", std::string(engine_id())},
      {"the command", std::string(request.command->name)},
      {"a setting or a variant", settings},
      {"the scenario", names},
      {"the scenario, or a file that it reads,", hashes},
      {"--seed", std::to_string(plan.seed)},
      {"--by", groupings},
      {"--per-game", to_text(request.per_game)},
      {"--csv-style", request.per_game ? std::to_string(index_of(request.csv_style)) : ""}};
  // A tuning's search depends on all of these, and so cannot be extended.
  if (!request.targets.empty()) {
    for (const char* option : {"--vary", "--target", "--tolerance"}) {
      const auto given = request.options.find(option);
      identity.emplace_back(option, given == request.options.end()
                                        ? ""
                                        : fmt::to_string(fmt::join(given->second, "\n")));
    }
    identity.emplace_back("--games or --precision",
                          fmt::format("{} {}", plan.games, plan.precision.value_or(0)));
  }
  return identity;
}

Checkpoint blank_checkpoint(const Request& request, const Study& subject) {
  Checkpoint checkpoint{.words = {std::string(request.command->name), request.operands.front()},
                        .options = {request.options.begin(), request.options.end()},
                        .identity = identity_of(request, subject),
                        .shard = request.plan.shard};
  for (const char* option :
       {"--out", "--overwrite", "--resume", "--shard", "--quiet", "--threads"}) {
    checkpoint.options.erase(option);
  }
  if (!request.plan.precision) {
    checkpoint.options["--games"] = {std::to_string(request.plan.games)};
  }
  return checkpoint;
}

}  // namespace

Keeper::Keeper(const Request& request, const Study& subject, RunFiles& files)
    : request_(request), files_(files), checkpoint_(blank_checkpoint(request, subject)) {
  if (request.if_exists != IfExists::Resume) {
    return;
  }
  const std::string& folder = *request.out;
  resumed_ = latest_checkpoint_in(folder);
  if (!resumed_) {
    if (files.folder().holds_results()) {
      throw InputError(fmt::format(
          "{} holds results but no checkpoint, so they cannot be resumed; --overwrite replaces "
          "them",
          folder));
    }
    return;
  }
  require_same_run(*resumed_, folder);
  const Shard shard = request.plan.shard;
  if (resumed_->shard != shard ||
      (shard.of > 1 && resumed_->options["--games"] != checkpoint_.options["--games"])) {
    throw InputError(fmt::format(
        "cannot resume {}: --shard differs from its run's, or a shard's --games does; merge shards "
        "before extending them",
        folder));
  }
  if (!request.plan.precision && resumed_->games > games_expected(request.plan)) {
    throw InputError(fmt::format("cannot resume {}: it already has {}, which is more than --games",
                                 folder, counted(resumed_->games, "game")));
  }
  checkpoint_.search = resumed_->search;
}

void Keeper::require_same_run(const Checkpoint& saved, const std::string& folder) const {
  if (const std::optional<std::string> change =
          difference_between(saved.identity, checkpoint_.identity)) {
    throw InputError(fmt::format("cannot {} {}: {} is not as it was when its games were played",
                                 request_.shards.empty() ? "resume" : "merge", folder, *change));
  }
}

void Keeper::restore(std::vector<RunResult>& results, const Followers& followers) {
  for (const std::string& folder : request_.shards) {
    Checkpoint saved = read_checkpoint(std::filesystem::path(folder) / checkpoint_name);
    require_same_run(saved, folder);
    take_up(std::move(saved), folder, results, followers);
  }
  if (resumed_ && resumed_->games > 0) {
    take_up(*std::exchange(resumed_, std::nullopt), *request_.out, results, followers);
    // From now on the folder's own games.csv may be replaced.
    note(results, followers);
    save();
    files_.folder().remove_stray_drafts();
  }
  next_save_ = results.front().seconds + soonest_save;
}

void Keeper::take_up(Checkpoint saved, const std::filesystem::path& folder,
                     std::vector<RunResult>& results, const Followers& followers) {
  files_.take_up_games(folder, saved.rows_file, saved.rows);
  add_saved_counts(std::move(saved.counts), results, followers);
  results.front().seconds += saved.seconds;
}

void Keeper::consider(const std::vector<RunResult>& results, const Followers& followers) {
  const double played = results.front().seconds;
  if (played < next_save_) {
    return;
  }
  const auto start = std::chrono::steady_clock::now();
  note(results, followers);
  save();
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  next_save_ =
      played + std::max(std::clamp(played * share_of_play_at_risk, soonest_save, latest_save),
                        taken.count() * play_for_a_save);
}

void Keeper::finish(const std::vector<RunResult>& results, const Followers& followers) {
  note(results, followers);
  checkpoint_.rows_file.clear();
  files_.folder().add(checkpoint_name).write(bytes_of(checkpoint_));
}

void Keeper::save_search(const std::vector<std::string>& search) {
  checkpoint_.search = search;
  save();
}

void Keeper::note(const std::vector<RunResult>& results, const Followers& followers) {
  checkpoint_.games = results.front().whole().games();
  checkpoint_.is_complete = results.front().complete;
  checkpoint_.seconds = results.front().seconds;
  checkpoint_.counts = saved_counts(results, followers);
  if (PendingFile* const rows = files_.games_file()) {
    rows->sync();
    checkpoint_.rows_file = rows->draft().filename().string();
    checkpoint_.rows = rows->extent();
  }
}

void Keeper::save() {
  PendingFile file(files_.folder().path() / running_checkpoint_name);
  file.write(bytes_of(checkpoint_));
  file.publish();
  if (PendingFile* const rows = files_.games_file()) {
    rows->keep_draft();
  }
}

}  // namespace evenfield::cli
