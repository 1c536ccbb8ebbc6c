#pragma once

#include "sim/referee/referee.hpp"

namespace evenfield {

/// Brings every objective's tally up to date with an event.
void score_objectives(Referee& referee, const Event& event);

/// What one member of a piece earns the side that removes it.
float bounty_of(const Destroy& destroy, const Scope& scope);

}  // namespace evenfield
