#pragma once

// Tokens that lie on the table, are picked up, and change hands.

#include "sim/referee/referee.hpp"

namespace evenfield {

/// Puts the scenario's tokens on the table, after every other piece has been added.
void lay_tokens(Referee& referee);

/// Picks up and drops tokens as the event requires.
void handle_tokens(Referee& referee, const Event& event);

/// A piece has been destroyed in a melee, or has had to give way.
struct Defeat {
  PieceId loser;
  PieceId victor;
  bool was_a_tie = false;
};

/// Hands the loser's tokens to the victor. Returns whether that ends the victor's turn.
bool capture_tokens(Referee& referee, const Defeat& defeat);

/// Once a melee is over: drops the tokens of those who fell in it, where nobody has captured them.
void drop_unclaimed_tokens(Referee& referee);

}  // namespace evenfield
