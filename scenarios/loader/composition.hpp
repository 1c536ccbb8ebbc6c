#pragma once

#include <optional>

#include "scenarios/loader/sources.hpp"

namespace evenfield::loader {

/// A file laid over all that it extends and includes.
struct Composed {
  Source source;
  FileKind kind = FileKind::Scenario;
  Node root;  ///< Without `format`, `kind`, `extends` and `include`, which have done their work.
};

/// Fails unless the file says that it is in a format that this program reads.
void require_format(const Node& root);

/// With `expected`, a file of any other kind is an error.
Composed compose(Sources& sources, const Reference& reference, std::optional<FileKind> expected);

}  // namespace evenfield::loader
