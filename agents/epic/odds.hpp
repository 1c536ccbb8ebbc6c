#pragma once

// What shooting and fights are expected to do.

#include "agents/epic/reading.hpp"
#include "sim/systems/epic/shooting.hpp"

namespace evenfield::epic {

/// How a target stands.
struct Posture {
  Column column = Column::Open;
  float armour = 0;
};

/// If all its weapons were in range and sight, on Advance orders.
float hits_from(const Context& context, PieceId id, PieceId target, Posture posture);
/// As the target stands now.
Posture posture_of(const Context& context, PieceId target);

/// Of this very volley.
float hits_from(const Context& context, PieceId id, PieceId target, const Volley& volley);

/// Each of these is the expected gain to the attacker, whichever side that is. `share` of its units
/// get into the fight.
float worth_of_close_combat(const Context& context, PieceId attacker, PieceId defender,
                            float share);
float worth_of_firefight(const Context& context, PieceId attacker, PieceId defender, float share);

/// That it will pass a Leadership test, or need none.
float chance_to_obey(const Context& context, PieceId id);

}  // namespace evenfield::epic
