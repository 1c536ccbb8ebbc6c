#pragma once

#include <string>

#include "analysis/batch/run.hpp"
#include "scenarios/loader/loader.hpp"

namespace evenfield::cli {

/// What a run found, for a designer to read at a glance: the answer first, then its grounds.
std::string summary_of(const Variant& variant, const RunPlan& plan, const RunResult& result);

/// On standard error, if so many were that the rates mislead.
void warn_of_unfinished(const Totals& totals);

}  // namespace evenfield::cli
