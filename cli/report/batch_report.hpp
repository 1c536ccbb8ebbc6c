#pragma once

#include <vector>

#include "analysis/page/page.hpp"
#include "cli/job_file.hpp"

namespace evenfield::cli {

/// Each job's verdict or failure, with a link to its own report.
page::Page report_on_batch(const Request& request, const std::vector<Job>& jobs,
                           const std::vector<JobReport>& reports);

}  // namespace evenfield::cli
