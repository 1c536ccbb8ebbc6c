#pragma once

// The file from which a run goes on, or is merged with others.

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "analysis/batch/run.hpp"
#include "analysis/report/output.hpp"

namespace evenfield {

/// A hash of the source of all that plays and counts games.
std::string_view engine_id();

/// What must not change between the parts of one run, each under the words that messages use.
using Identity = std::vector<std::pair<std::string, std::string>>;

/// The words for the first thing that differs.
std::optional<std::string> difference_between(const Identity& saved, const Identity& now);

struct Checkpoint {
  // The command line, less what only says where and how to write.
  std::vector<std::string> words;
  std::map<std::string, std::vector<std::string>> options;

  Identity identity;
  Shard shard;
  Count games = 0;  ///< Of each variant, so far.
  bool is_complete = false;
  double seconds = 0;
  std::string counts;
  std::vector<std::string> search;  ///< What a tuning has measured, a gauge at a time.
  std::string rows_file;            ///< The draft of games.csv, if there is one.
  Extent rows;
};

std::string bytes_of(const Checkpoint& checkpoint);

/// Throws `InputError` if it is unreadable, damaged or of a later format.
Checkpoint read_checkpoint(const std::filesystem::path& file);

/// That of a run that was killed, or else that of the results. Nothing if the folder has neither.
std::optional<Checkpoint> latest_checkpoint_in(const std::filesystem::path& folder);

}  // namespace evenfield
