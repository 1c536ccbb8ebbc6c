#pragma once

// Describes a Saga position to the planner.

#include "agents/saga/appraisal.hpp"

namespace evenfield::saga {

/// What a charge by a fresh or tired unit is worth to the agent, wherever it happens.
float charge_worth(const Context& context, const Charger& charger, PieceId target);

/// The same for the two units just as they stand, which is remembered and so cheap.
float duel_worth(const Context& context, PieceId unit, PieceId enemy);

/// What the agent stands to lose if this enemy charges this unit, were that in the enemy's
/// interest.
float charge_threat(const Context& context, PieceId enemy, PieceId unit);

struct Neighbour {
  PieceId unit;
  Length gap;
};
using Neighbours = FixedList<Neighbour, max_units_per_side>;

/// Every enemy on the table, with the gap between it and the unit.
Neighbours enemies_round(const Context& context, PieceId unit);

/// Adds what enemies could do to the unit in the places that it can reach, and who could guard it.
void add_dangers(const Context& context, PieceId unit, const Neighbours& enemies, Length reach,
                 Outlook& outlook);

/// Draws a unit that is quicker on roads to them, if it has somewhere to go.
void add_road(const Context& context, PieceId unit, const Pursuit& pursuit, Outlook& outlook);

/// False for a unit without missiles that must not fight, or whose goal pulls far harder than any
/// prey would.
bool heeds_prey(const Context& context, PieceId unit, const Pursuit& pursuit);

/// The nearest enemy is a unit's prey, and so are the next if both are close, and any quarry.
void add_prey(const Context& context, PieceId unit, const Neighbours& enemies, Outlook& outlook);

/// How much more danger the warlord would be in where he stands, if nobody guarded him.
class Exposure {
 public:
  float of_warlord(const Context& context);
  void forget() { known_.reset(); }

 private:
  std::optional<float> known_;
};

/// Draws the warlord and his guards together.
void add_company(const Context& context, PieceId unit, Exposure& exposure, Outlook& outlook);

}  // namespace evenfield::saga
