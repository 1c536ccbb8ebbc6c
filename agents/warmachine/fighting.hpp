#pragma once

#include <optional>

#include "agents/warmachine/sheets.hpp"
#include "sim/systems/warmachine/action.hpp"
#include "sim/systems/warmachine/attack.hpp"

namespace evenfield::warmachine {

/// Exactly as the rules will roll it, or nothing if it is bound to miss.
std::optional<Attempt> exact_attempt(const Context& context, const Attack& attack);
/// What a blast or a spray does to the models round its target: less, where they are friends.
float splash_worth(const Context& context, const Attack& attack);

/// The points to put into attacks on the target: `spare`, or all that it has where much hangs on
/// it.
int purse_against(const Context& context, PieceId id, PieceId target, int spare);
/// What it is worth to have the target knocked down, and moved by so much.
float upset_worth(const Context& context, PieceId id, PieceId target, Point shift);

/// The worth of a shot at the target from where the model stands, after aiming.
float aimed_shot_worth(const Context& context, PieceId id, PieceId target, int purse);
/// The model's next attack of any kind, if one is worth making.
std::optional<Action> choose_attack(const Context& context, PieceId id, int spare);

}  // namespace evenfield::warmachine
