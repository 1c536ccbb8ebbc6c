#pragma once

#include "sim/systems/warmachine/play.hpp"

// Command checks.

namespace evenfield::warmachine {

/// A trooper has died and its unit has not: it may need a new leader, and may flee.
void mourn_trooper(Play& play, PieceId fallen);
/// A model has ended a move in melee with these enemies, who were not before.
void face_terror(Play& play, PieceId mover, ModelSet met);
void try_to_rally(Play& play, PieceId member);

}  // namespace evenfield::warmachine
