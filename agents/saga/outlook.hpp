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

/// Adds what enemies could do to the unit anywhere within `reach` of where it stands.
void add_dangers(const Context& context, PieceId unit, Length reach, Outlook& outlook);

/// How much more danger the warlord would be in where he stands, if nobody guarded him.
float warlord_exposure(const Context& context);

void build_outlook(const Context& context, PieceId unit, Length reach, float exposure,
                   Outlook& outlook);

}  // namespace evenfield::saga
