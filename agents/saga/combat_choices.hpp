#pragma once

// The choices within a melee or a shot, each weighed on the exact odds.

#include "agents/saga/appraisal.hpp"
#include "sim/systems/saga/boosts.hpp"

namespace evenfield::saga {

/// What the combat is worth to the agent as it stands.
float gain_for(const Context& context, const Combat& combat, Opening opening);
/// The most that it could be worth with the ability, bought at its commonest price.
float gain_with(const Context& context, const Combat& combat, Opening opening, AbilityId id);

Action choose_boost(const Context& context, const Combat& combat, Opening opening);
Action choose_trade(const Context& context, const Combat& combat);
Action choose_division(const Context& context, const Combat& combat);
Action choose_sacrifice(const Context& context, const Wounds& wounds);

}  // namespace evenfield::saga
