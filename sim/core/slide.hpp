#pragma once

#include <optional>

#include "sim/core/board.hpp"

// Straight moves that go on until something stops them, and what uneven ground adds to a move.

namespace evenfield {

/// Part of a line, in lengths from its start.
struct Stretch {
  Length from = 0;
  Length to = 0;
};

/// Where a point that sets out in a direction is within `range` of a centre. It may start behind.
std::optional<Stretch> stretch_near(Point start, Point direction, Point centre, Length range);
/// From where a disc that slides along the line first overlaps the shape to where it last does.
std::optional<Stretch> stretch_within(const Shape& shape, Segment line, Length radius);

/// What a line costs, where every length with part of the disc in uneven ground counts twice.
Length cost_of(const Board& board, Segment line, Length radius);
/// How much of the line an allowance pays for, at the same rates.
Length length_afforded(const Board& board, Segment line, Length radius, Length allowance);

struct SlideTerms {
  Length length = 0;
  bool is_slowed = true;  ///< By uneven ground.
  bool crosses_obstacles = false;
  Length passes_below = 0;  ///< It goes over pieces of less than this radius.
};

struct Slide {
  Point end;
  Length length = 0;
  PieceId struck = PieceId::None;  ///< The piece that stopped it.
  bool obstructed = false;         ///< Terrain or a hurdle stopped it.
};

/// Where a piece would come to rest. It stops short of whatever it cannot wholly cross.
Slide slide(const Board& board, PieceId id, Point direction, SlideTerms terms);

/// The place nearest to `wanted` with room for the piece. Among equals, it tries `first` first.
Point nearest_room(const Board& board, PieceId id, Point wanted, Point first);

}  // namespace evenfield
