#pragma once

#include "sim/systems/warmachine/play.hpp"

namespace evenfield::warmachine {

Piece piece_for(const Profile& profile, Seat seat);
/// Adds every side's models, and the tokens. It must wait until the edges are known.
void muster(Play& play);

}  // namespace evenfield::warmachine
