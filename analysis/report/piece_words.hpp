#pragma once

// The words for pieces and what happens to them, which both kinds of replay use.

#include <string>

#include "sim/core/board.hpp"
#include "sim/core/event.hpp"

namespace evenfield {

/// `at (3.0, 4.5), partly in wood`, or `destroyed`.
std::string whereabouts(const Piece& piece, const Board& board);
/// Each begins with a comma: `, carrying 2, knocked down`.
std::string burdens(const Piece& piece);
/// Empty if the clock, a decision or the referee tells it already.
std::string words_for(const Event& event, const Board& board);

}  // namespace evenfield
