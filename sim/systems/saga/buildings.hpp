#pragma once

// Going into and out of buildings. Either is a whole move, and is measured from the walls.

#include "sim/core/passage.hpp"
#include "sim/systems/saga/view.hpp"

namespace evenfield::saga {

/// Whether every figure is within reach of the walls, there is room, and no enemy is at them.
bool can_enter(const View& view, PieceId unit, Length reach, FeatureId building);

/// Whether a garrison could form up there, with every figure within reach of its walls and a berth
/// left to every enemy.
bool is_legal_exit(const View& view, PieceId unit, Length reach, Point place, Length berth);

inline constexpr std::size_t most_exits = 7;

/// Legal places all round the building, as far out as they can be.
FixedList<Point, most_exits> exits_of(const View& view, PieceId unit, Length reach, Length berth);

}  // namespace evenfield::saga
