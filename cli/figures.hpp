#pragma once

// Rates and means, as a summary prints them.

#include <string>

#include "analysis/stats/interval.hpp"

namespace evenfield::cli {

double share_of(Count part, Count whole);

/// `66.3%`
std::string percent(double share);

/// `4.12 ± 0.03`
std::string with_doubt(const Estimate& mean);

/// `66.3% ± 0.3`
std::string percent_with_doubt(const Estimate& rate);

/// Tells "never" from "too seldom to round up".
std::string frequency(Count part, Count whole);

}  // namespace evenfield::cli
