#pragma once

// What harm to each detachment is worth.

#include "agents/epic/reading.hpp"

namespace evenfield::epic {

/// For every detachment, as the position and the clock now stand. Once a round is enough.
void set_prices(const Context& context);

/// Of so many hits on a detachment, after its saves. `extra` is what the hitter's mission adds to
/// halving it.
float worth_of_hits(const Context& context, PieceId id, float hits, bool are_shielded,
                    float extra = 0);

/// What the hitter's mission adds to halving the target.
float mission_extra(const Context& context, PieceId hitter, PieceId target, bool in_assault);

/// Of breaking it, and leaving it with so many more blast markers.
float worth_of_breaking(const Context& context, PieceId id, int blasts);

}  // namespace evenfield::epic
