#pragma once

// The movement phase, and retreats.

#include "sim/systems/epic/play.hpp"

namespace evenfield::epic {

/// Those that have yet to be given their orders, or to retreat, in this movement phase.
DetachmentSet yet_to_move(const View& view, Seat seat);

/// How far each unit may go, off the road.
Length allowance_for(const View& view, PieceId id, Orders orders, Length speed);
inline Length allowance_for(const View& view, PieceId id, Orders orders) {
  return allowance_for(view, id, orders, view.speed(id));
}

/// The nearest place by which the unit that bears a counter could leave the table with it.
std::optional<Segment> way_out(const View& view, PieceId id);

/// Whether a retreat could take all its units off the table.
bool can_flee(const View& view, PieceId id);

bool allows_move(const View& view, const Action& action);
void move(Play& play, const Action& action);

/// What follows from any move: counters are picked up and scouted, and triggers fire.
void end_move(Play& play, PieceId id, UnitSet moved);

/// After a lost fight.
bool allows_retreat(const View& view, const Action& action);
void retreat(Play& play, const Action& action);

}  // namespace evenfield::epic
