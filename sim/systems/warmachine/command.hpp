#pragma once

#include "sim/systems/warmachine/play.hpp"

// Command checks.

namespace evenfield::warmachine {

/// A trooper has died and its unit has not: it may need a new leader, and may flee.
void mourn_trooper(Play& play, PieceId fallen);
/// The enemies in melee with the model that could terrify it, or that it could terrify.
ModelSet terror_melee(const View& view, PieceId id);
/// A model has ended a move in melee with these enemies, who were not before.
void face_terror(Play& play, PieceId mover, ModelSet met);
void try_to_rally(Play& play, PieceId member);

}  // namespace evenfield::warmachine
