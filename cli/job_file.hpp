#pragma once

#include <string>
#include <vector>

#include "cli/arguments.hpp"

namespace evenfield::cli {

struct Job {
  std::string name;  ///< Also that of its folder.
  Request request;
};

/// The jobs of the file that a `batch` request names, with that request's options in place of their
/// own. Throws `InputError`; what only a scenario can show to be wrong is left for when the job
/// runs.
std::vector<Job> read_jobs(const Request& batch);

}  // namespace evenfield::cli
