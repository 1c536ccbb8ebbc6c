#pragma once

#include "agents/warmachine/sheets.hpp"
#include "sim/systems/warmachine/action.hpp"

namespace evenfield::warmachine {

/// The caster's Control phase.
Allotment choose_allotment(const Context& context, const Forecast& peril);

}  // namespace evenfield::warmachine
