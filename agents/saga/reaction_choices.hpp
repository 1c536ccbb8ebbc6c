#pragma once

#include "agents/saga/turn_plan.hpp"

namespace evenfield::saga {

/// Answers an enemy activation, guessing that it is the worst that the unit could do.
Action choose_reaction(const Context& context, TurnPlan& plans, const Activation& activation);

}  // namespace evenfield::saga
