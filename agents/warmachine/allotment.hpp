#pragma once

#include "agents/warmachine/sheets.hpp"
#include "sim/systems/warmachine/action.hpp"

namespace evenfield::warmachine {

/// The caster's Control phase, given the points that it would like to keep for its own safety.
Allotment choose_allotment(const Context& context, int wanted_camp);

}  // namespace evenfield::warmachine
