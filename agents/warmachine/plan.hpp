#pragma once

#include "agents/warmachine/sheets.hpp"
#include "sim/systems/warmachine/action.hpp"

namespace evenfield::warmachine {

/// How a model will use its movement.
struct Plan {
  Action move;  ///< `Pass` to stand as it is.
  Pursuit pursuit;
};

/// `spare` is what it can spend on the move and the attacks after it.
Plan make_plan(const Context& context, PieceId id, int spare);
/// Whether a unit does better to run and charge than to advance and attack.
bool should_press(const Context& context, PieceId squad);

}  // namespace evenfield::warmachine
