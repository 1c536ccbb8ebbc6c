#pragma once

#include <string>
#include <string_view>

#include "scenarios/loader/document.hpp"

namespace evenfield::loader {

/// A file's bytes, in UTF-8, UTF-16 or Windows-1252, as UTF-8 with no byte order mark and with a
/// newline for every kind of line end. Fails if they are not text.
std::string plain_text_of(std::string_view bytes, const Place& start);

}  // namespace evenfield::loader
