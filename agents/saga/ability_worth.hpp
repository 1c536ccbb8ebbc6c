#pragma once

// What it would be worth to put dice on each kind of ability.

#include "agents/saga/turn_plan.hpp"

namespace evenfield::saga {

/// The fights that the turn is likely to hold, against which abilities are valued.
struct Forecast {
  std::optional<Combat> own_charge;
  std::optional<Combat> own_shot;
  std::optional<Combat> enemy_charge;
  std::optional<Combat> enemy_shot;
  float threat = 0;  ///< The worst that one enemy activation could do.
};

Forecast forecast(const Context& context, TurnPlan& plans);

float ability_worth(const Context& context, TurnPlan& plans, const Forecast& forecast,
                    AbilityId id);

/// The enemies on whom an orders ability does most good.
UnitSet targets_for(const Context& context, const Ability& ability);

}  // namespace evenfield::saga
