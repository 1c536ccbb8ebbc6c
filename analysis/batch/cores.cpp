#include "analysis/batch/cores.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>

namespace evenfield {
namespace {

/// Of one control group, in either version's files. No limit is written `max`, or -1.
std::optional<int> cores_of_group(const std::filesystem::path& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? std::optional(static_cast<int>(std::ceil(quota / period)))
                                 : std::nullopt;
}

}  // namespace

std::optional<int> container_cores(const std::filesystem::path& root) {
  std::optional<int> fewest;
  const auto heed = [&](const std::filesystem::path& group) {
    if (const std::optional<int> cores = cores_of_group(group)) {
      fewest = std::min(*cores, fewest.value_or(*cores));
    }
  };
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is NUMBER:CONTROLLERS:PATH, and the limit of any group on the path applies.
  for (std::string line; std::getline(groups, line);) {
    const std::size_t start = line.find(':') + 1;
    const std::size_t end = line.find(':', start);
    std::filesystem::path group = root / "sys/fs/cgroup" / line.substr(start, end - start);
    heed(group);
    for (const auto& part : std::filesystem::path(line.substr(end + 1)).relative_path()) {
      group /= part;
      heed(group);
    }
  }
  return fewest;
}

}  // namespace evenfield
