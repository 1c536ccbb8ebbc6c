#pragma once

#include <filesystem>
#include <optional>

namespace evenfield {

/// How many cores' worth of time a container allows this process, rounded up, if it has a limit.
/// `root` holds `proc` and `sys`.
std::optional<int> container_cores(const std::filesystem::path& root = "/");

}  // namespace evenfield
