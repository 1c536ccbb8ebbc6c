#pragma once

#include "sim/systems/warmachine/play.hpp"

namespace evenfield::warmachine {

/// To hit a model on a larger base with a slam.
inline constexpr int slam_penalty = 2;

/// How far the model would throw the other, before deviation.
Length throw_length(const View& view, PieceId id, PieceId target);

/// `Push`, `HeadButt` and `Throw`.
bool allows_power_attack(const View& view, const Action& action);
void apply_power_attack(Play& play, const Action& action);
/// The attack at the end of a slam's movement.
void slam(Play& play, PieceId id, PieceId target, Boosts boosts);

}  // namespace evenfield::warmachine
