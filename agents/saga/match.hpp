#pragma once

#include <memory>

#include "agents/match.hpp"
#include "sim/systems/saga/ruleset.hpp"

namespace evenfield::saga {

std::unique_ptr<Match> make_match(Ruleset rules, Lineup lineup);

}  // namespace evenfield::saga
