#pragma once

#include "sim/systems/warmachine/play.hpp"

// Damage, and what follows from a model's death.

namespace evenfield::warmachine {

struct Harm {
  int points = 0;
  Seat by = Seat::None;
  Cause cause = Cause::Melee;
  std::optional<int> column;  ///< From 0. Without one, it is rolled.
};

/// Marks the boxes, and returns the points for which there were none.
int suffer(Play& play, PieceId id, const Harm& harm);
void heal(Play& play, PieceId id, int points);
/// Deals with the models that a scenario's own rules have taken off the table.
void notice_removals(Play& play);

}  // namespace evenfield::warmachine
