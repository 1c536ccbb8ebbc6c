#pragma once

#include <optional>

#include "agents/warmachine/sheets.hpp"
#include "sim/systems/warmachine/action.hpp"

// A caster's spells and feat.

namespace evenfield::warmachine {

/// A feat or an upkeep spell that is worth having before anything else is done.
std::optional<Action> choose_blessing(const Context& context, int spare, bool caster_fights);
/// Once the caster has moved: a feat against what is coming, a spell at an enemy, or healing.
std::optional<Action> choose_late_magic(const Context& context, const Forecast& peril, int camp);
/// The fury that a warlock should give up, so that he can leach what his beasts will need to take
/// on.
int fury_to_shed(const Context& context, int camp);

}  // namespace evenfield::warmachine
