// The command `merge`.

#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "analysis/saved/checkpoint.hpp"
#include "cli/commands.hpp"
#include "cli/text.hpp"

namespace evenfield::cli {
namespace {

/// Without its counts, of which a thousand shards would have too many to hold.
Checkpoint finished_shard_in(const std::string& folder) {
  std::optional<Checkpoint> saved = latest_checkpoint_in(folder);
  if (!saved) {
    throw InputError(fmt::format("{} holds no shard: it has no checkpoint", folder));
  }
  if (!saved->is_complete) {
    throw InputError(fmt::format(
        "{} is incomplete; finish it by giving its command again with --resume", folder));
  }
  saved->counts = std::string();
  return std::move(*saved);
}

std::optional<std::string> mismatch_between(const Checkpoint& first, const Checkpoint& other) {
  if (std::optional<std::string> change = difference_between(first.identity, other.identity)) {
    return change;
  }
  if (first.shard.of != other.shard.of) {
    return "the number of shards";
  }
  const bool splits_alike =
      first.shard.of == 1 || first.options.at("--games") == other.options.at("--games");
  return splits_alike ? std::nullopt : std::optional<std::string>("--games");
}

void require_every_shard(const std::map<Count, std::string>& folders, Count count) {
  constexpr std::size_t most_named = 10;
  std::vector<std::string> missing;
  for (Count number = 1; number <= count && missing.size() < most_named; ++number) {
    if (!folders.contains(number)) {
      missing.push_back(std::to_string(number));
    }
  }
  if (const Count unnamed = count - folders.size() - missing.size(); unnamed > 0) {
    missing.push_back(fmt::format("{} more", unnamed));
  }
  if (!missing.empty()) {
    throw InputError(fmt::format("of {} shards, {} {} missing", count, listed(missing),
                                 missing.size() == 1 ? "is" : "are"));
  }
}

}  // namespace

ExitCode merge_shards(const Request& request) {
  const Checkpoint first = finished_shard_in(request.operands.front());
  std::map<Count, std::string> folders;
  for (const std::string& folder : request.operands) {
    if (std::error_code absent; std::filesystem::equivalent(folder, *request.out, absent)) {
      throw InputError(fmt::format("--out {} is one of the shards; name a new folder", folder));
    }
    const Checkpoint saved = finished_shard_in(folder);
    if (const std::optional<std::string> change = mismatch_between(first, saved)) {
      throw InputError(fmt::format("{} and {} are not shards of one run: {} differs",
                                   request.operands.front(), folder, *change));
    }
    if (const auto [other, is_new] = folders.emplace(saved.shard.number, folder); !is_new) {
      throw InputError(fmt::format("{} and {} are both shard {} of {}", other->second, folder,
                                   saved.shard.number, saved.shard.of));
    }
  }
  require_every_shard(folders, first.shard.of);

  // The shards' own command is given again, and finds all its games played.
  SplitArguments split{.words = first.words, .options = request.options};
  split.options.insert(first.options.begin(), first.options.end());
  Request whole = read_request(std::move(split));
  for (const auto& [number, folder] : folders) {
    whole.shards.push_back(folder);
  }
  return whole.command->carry_out(whole);
}

}  // namespace evenfield::cli
