#pragma once

#include "agents/warmachine/sheets.hpp"
#include "sim/systems/warmachine/action.hpp"

// Decisions that may come outside the seat's own turn.

namespace evenfield::warmachine {

Action choose_transfer(const View& view, const Damage& damage, Judgement& judgement);
/// Beside one's own models that could lift it, and away from the enemy's.
Action choose_placement(const View& view, const Placement& placement, Judgement& judgement);
Action choose_heir(const View& view, const Inheritance& inheritance, Judgement& judgement);

}  // namespace evenfield::warmachine
