#pragma once

#include "agents/move_kernel.hpp"
#include "agents/warmachine/sheets.hpp"

// Describes a model's position to the planner.

namespace evenfield::warmachine {

/// An enemy, and what the model could do to it.
struct Quarry {
  PieceId id = PieceId::None;
  Length gap = 0;
  float in_melee = 0;
  float by_gun = 0;
};
using Quarries = FixedList<Quarry, max_models>;

/// With so many points to spend on the attacks.
void add_quarries(const Context& context, PieceId id, int purse, Quarries& quarries);

/// The enemy in charge range, or else in gun range, that looks best at a glance. For use before the
/// model's own activation.
PieceId likeliest_target(const Context& context, PieceId id);

/// The harm that each enemy could do to the model, anywhere within `reach` of where it is.
void add_dangers(const Context& context, PieceId id, Length reach, Outlook& outlook);
/// Draws the model to within striking distance of the enemies that it would most like to strike.
void add_prey(const Context& context, PieceId id, const Quarries& quarries, Outlook& outlook);
/// Keeps troopers with their leader, and a battlegroup in its caster's control area.
void add_company(const Context& context, PieceId id, Outlook& outlook);

float free_strike_cost(const Context& context, PieceId id, const Route& route);
/// Towards the enemies that matter most, from there.
Point wary_facing(const Context& context, PieceId id, Point place);

}  // namespace evenfield::warmachine
