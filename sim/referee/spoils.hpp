#pragma once

#include "sim/referee/referee.hpp"

// Tokens that outlast a game.

namespace evenfield {

/// Fills in the field's legacy and the tally of spoils. There may be no winner.
void share_spoils(Referee& referee, Seat winner);

/// Adds the tokens that the sides have brought, off the table.
void add_heirlooms(Referee& referee);
/// What was said of a token that was brought, by its position in the field's.
const Heirloom& heirloom_at(const Referee& referee, std::size_t position);
/// The piece that carried it last time, or else its side's heir, or else anyone who could.
PieceId rightful_bearer(const Referee& referee, std::size_t position);
/// A piece that carried it last time keeps its face; any other may have to roll.
void inherit(Referee& referee, std::size_t position, PieceId bearer);

}  // namespace evenfield
