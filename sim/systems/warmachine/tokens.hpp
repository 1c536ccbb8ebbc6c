#pragma once

#include "sim/systems/warmachine/play.hpp"

// Picking tokens up, dropping them and throwing them.

namespace evenfield::warmachine {

/// Whether the token would touch the model's base there, and have room.
bool can_set_down(const View& view, PieceId token, PieceId beside, Point at);
/// That place in a direction from the model.
Point place_beside(const View& view, PieceId token, PieceId beside, Point direction);
/// Whether the model is of a kind to pick the token up, wherever the two are.
bool may_lift(const View& view, PieceId id, PieceId token);
Length throwing_range(const View& view, PieceId id);

/// `PickUp`, `Drop` and `ThrowToken`.
bool allows_token_action(const View& view, const Action& action);
void apply_token_action(Play& play, const Action& action);

/// The model drops all that it carries. `placer`, or its owner if that is nobody, says where.
void drop_tokens(Play& play, PieceId id, Seat placer);

}  // namespace evenfield::warmachine
