#pragma once

#include <string>

#include "agents/style.hpp"
#include "scenarios/loader/document.hpp"

namespace evenfield::loader {

Style read_agent(const Node& root, const std::string& name);

}  // namespace evenfield::loader
