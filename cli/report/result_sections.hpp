#pragma once

// The sections of a report on who wins, and by how much.

#include "analysis/batch/run.hpp"
#include "analysis/page/page.hpp"
#include "scenarios/loader/loader.hpp"

namespace evenfield::cli {

page::Section win_section(const Variant& variant, const RunPlan& plan, const Totals& totals);
page::Section result_section(const Totals& totals, const Patterns& patterns);

}  // namespace evenfield::cli
