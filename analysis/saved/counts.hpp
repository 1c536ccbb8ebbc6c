#pragma once

// All that a study has counted, as bytes. Counts are exact, so parts add up to the whole.

#include <string>
#include <vector>

#include "analysis/solve/payoffs.hpp"
#include "analysis/study/comparison.hpp"
#include "analysis/tune/target.hpp"

namespace evenfield {

/// What a study counts beside each variant's results. Any may be null.
struct Followers {
  Comparison* comparison = nullptr;
  Payoffs* payoffs = nullptr;
  Gauge* gauge = nullptr;  ///< Of the last variant.

  /// Takes a record for each variant.
  void add(std::span<const GameRecord> records) const;
};

std::string saved_counts(const std::vector<RunResult>& results, const Followers& followers);

/// Adds the counts of later games of the same study.
void add_saved_counts(std::string bytes, std::vector<RunResult>& results,
                      const Followers& followers);

std::string saved_gauge(const Gauge& gauge);
void restore_gauge(std::string bytes, Gauge& gauge);

}  // namespace evenfield
