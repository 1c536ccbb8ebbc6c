#pragma once

// What it would be worth to put dice on each kind of ability.

#include "agents/saga/turn_plan.hpp"
#include "sim/systems/saga/boosts.hpp"

namespace evenfield::saga {

/// The fights that the turn is likely to hold, against which abilities are valued.
struct Forecast {
  struct Fight {
    Combat combat;
    Opening opening;
    float gain = 0;  ///< Without abilities.
  };

  FixedList<Fight, 4> fights;
  bool expects_charge = false;
  float threat = 0;  ///< The worst that one enemy activation could do.
};

Forecast forecast(const Context& context, TurnPlan& plans);

float ability_worth(const Context& context, TurnPlan& plans, const Forecast& forecast,
                    AbilityId id);

/// The enemies on whom an orders ability does most good.
UnitSet targets_for(const Context& context, const Ability& ability);

}  // namespace evenfield::saga
