#pragma once

#include <vector>

#include "analysis/batch/run.hpp"
#include "analysis/page/page.hpp"
#include "scenarios/loader/loader.hpp"

namespace evenfield::cli {

/// All that a report shows of one variant's games, or of one stage's. They must have patterns.
std::vector<page::Section> sections_on(const Variant& variant, const RunPlan& plan,
                                       const StageResult& games);

}  // namespace evenfield::cli
