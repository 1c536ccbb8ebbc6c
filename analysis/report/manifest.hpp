#pragma once

#include <string>
#include <string_view>

#include "analysis/batch/run.hpp"
#include "scenarios/loader/loader.hpp"

namespace evenfield {

std::string_view program_version();

/// The text of run.json: all that is needed to repeat a run.
std::string manifest_of(const Variant& variant, const RunPlan& plan, const RunResult& result);

}  // namespace evenfield
