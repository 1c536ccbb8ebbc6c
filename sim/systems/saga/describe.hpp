#pragma once

// Actions and positions in words, for replays.

#include <string>

#include "sim/referee/commentary.hpp"
#include "sim/systems/saga/action.hpp"
#include "sim/systems/saga/view.hpp"

namespace evenfield::saga {

/// The action must answer what is being asked.
std::string describe(const View& view, const Action& action);
Focus focus_of(const View& view, const Action& action);
Remarks remarks_on(const View& view);

}  // namespace evenfield::saga
