#pragma once

#include <string>

#include "scenarios/loader/loader.hpp"

namespace evenfield {

/// An SVG picture of the table, to scale: terrain with its names and tags, and deployment zones.
/// Pattern and text say all that colour does.
std::string picture_of_table(const Variant& variant);

}  // namespace evenfield
