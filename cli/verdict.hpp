#pragma once

// What a run of one variant found, in sentences.

#include "analysis/batch/run.hpp"
#include "cli/text.hpp"

namespace evenfield::cli {

/// On roles and on going first, or on who wins a campaign.
Paragraphs verdict_on(const Totals& totals, bool is_campaign);

/// The same for a page, whose reader may look no further: the largest imbalance comes first,
/// whatever it is in, and the other advantages, draws and endings follow.
Paragraphs full_verdict_on(const Totals& totals, bool is_campaign);

/// Names the stages that are uneven, which a campaign's total hides.
std::string verdict_on_stages(const RunResult& campaign);

/// Whether a score is so far from even that chance alone all but never puts it there.
bool is_plainly_uneven(const Estimate& score, const Scenario& scenario);

}  // namespace evenfield::cli
