#pragma once

// The choices within a melee or a shot, each weighed on the exact odds.

#include "agents/saga/appraisal.hpp"
#include "sim/systems/saga/boosts.hpp"

namespace evenfield::saga {

/// The most that the ability would add to the combat, for its commonest price.
float ability_gain(const Context& context, const Combat& combat, Opening opening, AbilityId id);

Action choose_boost(const Context& context, const Combat& combat, Opening opening);
Action choose_trade(const Context& context, const Combat& combat);
Action choose_division(const Context& context, const Combat& combat);
Action choose_sacrifice(const Context& context, const Wounds& wounds);

}  // namespace evenfield::saga
