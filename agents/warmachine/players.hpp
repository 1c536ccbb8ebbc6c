#pragma once

#include <memory>

#include "agents/players.hpp"
#include "agents/warmachine/agent.hpp"
#include "sim/systems/warmachine/system.hpp"

namespace evenfield::warmachine {

using Players = PlayersOf<System, Agent, max_players>;

std::unique_ptr<Match> make_match(Ruleset rules, const Lineup& lineup);

}  // namespace evenfield::warmachine
