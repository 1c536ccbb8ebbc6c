#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "analysis/report/csv.hpp"

namespace evenfield {

/// A folder of results within a batch's.
struct JobFolder {
  std::string name;
  std::filesystem::path path;
  std::vector<std::string> set_keys;  ///< Those that the job gives with `--set`.
};

/// Joins the jobs' CSV files of each name, which must all be in the style given. A row starts with
/// its job, and has a `set.K` for each key that varies within a job or between them.
void combine_files(const std::vector<JobFolder>& jobs, CsvStyle style, ResultFolder& folder);

}  // namespace evenfield
