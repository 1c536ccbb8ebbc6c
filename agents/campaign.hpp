#pragma once

#include <memory>
#include <vector>

#include "agents/match.hpp"

namespace evenfield {

/// The same seats meet in every stage, each with luck of its own, and the highest total of VP wins.
/// The campaign is unfinished if any stage is. Its one tally counts the stages that a seat won.
std::unique_ptr<Match> make_campaign(std::vector<Match::Stage> stages);

}  // namespace evenfield
