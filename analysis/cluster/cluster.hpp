#pragma once

// Games spread over the ranks of an MPI job. The first rank alone runs the command: it deals out
// games, and counts their records in order, just as one process would.

#include <optional>
#include <string>
#include <vector>

#include "analysis/batch/batch.hpp"
#include "scenarios/loader/loader.hpp"

namespace evenfield::cluster {

/// How another rank loads a match.
struct Origin {
  std::string scenario;
  std::vector<Setting> settings;
  std::optional<std::uint64_t> hash;  ///< Of the files, which it must find the same.
};

/// What plays a schedule of those matches: `play_schedule` itself, in a lone process.
SchedulePlayer player_for(std::vector<Origin> origins);

/// What every rank but the first does, until it is dismissed.
void serve();

/// Returns false if it is interrupted first, as when one of them has died.
bool dismiss_ranks(const std::atomic<bool>& interrupt);

}  // namespace evenfield::cluster
