#pragma once

#include <string>

#include "agents/style.hpp"
#include "scenarios/loader/document.hpp"
#include "scenarios/loader/wording.hpp"

namespace evenfield::loader {

/// As it plays that system. With no system, its usual weights.
Style read_agent(const Node& root, const std::string& name, std::string_view system = {});

/// With weights for each of a scenario's roles in order, if it has any for particular ones.
Style for_roles(Style style, const Names& roles);

}  // namespace evenfield::loader
