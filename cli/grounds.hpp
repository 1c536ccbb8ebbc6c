#pragma once

// What a result rests on: agents, forces, settings, rulings and caveats.

#include <vector>

#include "analysis/page/page.hpp"
#include "analysis/study/study.hpp"

namespace evenfield::cli {

page::Table grounds_of(const Variant& variant, const Totals& totals);

/// What the variants have in common, but for rulings. It has no rows if no game was played.
page::Table grounds_of(const Study& study, const std::vector<Setting>& common,
                       const std::vector<RunResult>& results);

/// Those of the forces or the agents that played, each once.
std::vector<std::string> names_seen(const std::vector<RunResult>& results,
                                    std::uint8_t Position::*part);

}  // namespace evenfield::cli
