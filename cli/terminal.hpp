#pragma once

#include <cstddef>
#include <cstdio>
#include <optional>

namespace evenfield::cli {

bool is_terminal(std::FILE* stream);
/// Nothing unless the stream is a terminal that tells its size.
std::optional<std::size_t> terminal_columns(std::FILE* stream);

}  // namespace evenfield::cli
