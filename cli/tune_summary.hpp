#pragma once

#include <string>

#include "analysis/tune/tuning.hpp"

namespace evenfield::cli {

/// The study's first cell has the defaults, and its last the tuned values.
std::string tuning_tables(const Study& study, const std::vector<RunResult>& results,
                          const Space& space, const Tuning& tuning);

/// Whether the targets are met, and with which `--set` line.
std::string answer_to_tune(const Study& study, const Tuning& tuning, bool is_complete);

}  // namespace evenfield::cli
