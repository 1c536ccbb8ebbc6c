#pragma once

// Rates and means, as a summary prints them.

#include <string>

#include "analysis/stats/interval.hpp"

namespace evenfield::cli {

double share_of(Count part, Count whole);

/// `66.3%`
std::string percent(double share);

/// `4.12 ± 0.03`, or by its ends if the interval is lopsided.
std::string with_doubt(const Estimate& mean);

/// `66.3% ± 0.3`, or `100.0% (91.0 to 100.0)`.
std::string percent_with_doubt(const Estimate& rate);
/// `66.3% (95% interval 66.0% to 66.6%)`
std::string percent_with_interval(const Estimate& rate);

/// A share as `66.3%`, or VP as `4.12`.
std::string amount(double value, bool is_vp);
/// A change, with its sign: of a share in percentage points, `+2.4`, or of VP, `-0.31`.
std::string change(double value, bool is_vp);
/// `65.9% to 66.7%`, or `4.09 to 4.15`.
std::string interval(const Estimate& estimate, bool is_vp);

/// Tells "never" from "too seldom to round up".
std::string frequency(Count part, Count whole);

}  // namespace evenfield::cli
