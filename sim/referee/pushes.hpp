#pragma once

#include "sim/referee/referee.hpp"

// Moves that pieces do not choose.

namespace evenfield {

/// Slides the piece, which keeps its facing. Uneven ground slows it, and whatever it meets stops
/// it.
void push_piece(Referee& referee, PieceId id, Point direction, Length length);

/// Whether the push has anywhere to send the piece.
bool has_bearing(const Push& push, const Field& field, PieceId id);
/// `name` is the rule's, for the replay. `id` is none where the push picks its own pieces.
void carry_out_push(Referee& referee, const Push& push, std::string_view name, PieceId id,
                    Dice dice);

}  // namespace evenfield
