#pragma once

#include "agents/warmachine/sheets.hpp"

// How much focus and fury can be spent, and how much must be kept.

namespace evenfield::warmachine {

/// What a point of focus or fury does in its everyday uses, in points of worth.
inline constexpr float essence_worth = 0.5F;

/// From 1 down towards 0, as the game drags on or a rival nears a win.
float patience_of(const Context& context);

/// What all the enemies could do to the caster before its next turn, were it to stand there with no
/// focus or fury and they to make it their target.
Forecast peril_at(const Context& context, Point place);
/// The focus or fury that the caster does best to keep, of so much.
int camp_against(const Context& context, const Forecast& peril, int most);
/// The chance that the caster dies, with so much kept.
float death_chance(const Context& context, Forecast peril, int kept);

/// The fury that the beasts can yet take on, and still have it all leached next turn.
int fury_to_spare(const Context& context);
/// The points that the model can spend without harm: the caster keeps `camp`.
int spare_purse(const Context& context, PieceId id, int camp);

}  // namespace evenfield::warmachine
