#pragma once

#include <string_view>
#include <vector>

namespace evenfield {

struct EmbeddedFile {
  std::string_view path;  ///< Within its folder, such as `scenarios/`.
  std::string_view text;
};

/// The built-in files in order of path. The build writes the definition.
std::vector<EmbeddedFile> embedded_files();

}  // namespace evenfield
