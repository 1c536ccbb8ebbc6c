#pragma once

#include "sim/systems/mordheim/play.hpp"

namespace evenfield::mordheim {

struct Opening {
  Point at;
  Point facing;
};

inline constexpr std::size_t most_openings = 16;
using Openings = FixedList<Opening, most_openings>;

/// Each is just outside its wall, and has half a circle of sight.
Openings openings_of(const Board& board, const Volley& volley);

/// From the nearest opening that has the base in range and in sight. A hidden warrior is found only
/// by one that has a clear view. What was known before is returned, if it still holds.
KnownAim aim_at(const View& view, const Volley& volley, const Openings& openings, Point at,
                PieceId id, bool is_hidden, const KnownAim& before);

void fire_volley(Play& play, const Volley& volley);

}  // namespace evenfield::mordheim
