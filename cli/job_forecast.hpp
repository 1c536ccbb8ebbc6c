#pragma once

#include <vector>

#include "cli/job_file.hpp"

namespace evenfield::cli {

/// The games that a request will play, in all its variants. A guess for `tune` and `--precision`.
double games_in(const Request& request);

/// The seconds that the jobs will take, from a few games of each. Those that cannot be played count
/// for nothing.
double forecast_seconds(const std::vector<Job>& jobs);

}  // namespace evenfield::cli
