#pragma once

// Budgeted picks: the part of set-up in which players buy things and put them on the table.

#include "sim/referee/setup.hpp"

namespace evenfield {

/// The `value` of a side that takes nothing more.
inline constexpr int no_item = -1;

/// Whether a side has something to pick. If so, it is the one to act.
bool needs_pick(Referee& referee);
inline bool is_picking(const Field& field) { return field.setup.picking.is_open; }

// These are about the side that is to pick now.
inline const Pick& current_pick(const Scenario& scenario, const Field& field) {
  return scenario.picks[field.setup.picking.pick];
}
/// Whether it can pay for the item and is allowed another, wherever that might go.
bool may_take(const Scenario& scenario, const Field& field, std::size_t item);
/// Where the middle of the item must be.
Box area_for_pick(const Scenario& scenario, const Field& field, const SetupChoice& choice);
/// For an item that may be taken, at a place in its area.
bool has_room_for_pick(const Scenario& scenario, const Field& field, const SetupChoice& choice);
/// A slow search for anything that it could do but pass.
std::optional<SetupChoice> find_open_pick(const Scenario& scenario, const Field& field);

bool allows_pick(const Scenario& scenario, const Field& field, const SetupChoice& choice);
void apply_pick(Referee& referee, const SetupChoice& choice);
std::string describe_pick(const Scenario& scenario, const Field& field, const SetupChoice& choice);

}  // namespace evenfield
