#pragma once

#include "analysis/page/page.hpp"
#include "analysis/page/recording.hpp"
#include "analysis/study/study.hpp"

namespace evenfield::cli {

/// The viewer alone, for one game.
page::Page replay_page(const Cell& cell, GameKey key, const page::Recording& recording);

/// Plays the highlights again, for a report.
page::Section replay_section(const Cell& cell, std::uint64_t seed, const Highlights& highlights);

}  // namespace evenfield::cli
