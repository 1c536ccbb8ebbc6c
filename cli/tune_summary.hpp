#pragma once

#include <string>

#include "analysis/tune/tuning.hpp"
#include "cli/findings.hpp"

namespace evenfield::cli {

/// How much was searched and played.
std::string tuning_heading(const Study& study, const std::vector<RunResult>& results,
                           const Space& space, const Tuning& tuning);

/// The study's first cell has the defaults, and its last the tuned values.
std::vector<page::Table> tuning_tables(const Study& study, const std::vector<RunResult>& results,
                                       const Tuning& tuning);

/// Whether the targets are met, and with which `--set` line.
Answer answer_to_tune(const Study& study, const Tuning& tuning, bool is_complete);

}  // namespace evenfield::cli
