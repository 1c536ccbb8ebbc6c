#pragma once

#include <vector>

namespace evenfield {

/// What the row player gains and the column player loses, by row and then column.
using Matrix = std::vector<std::vector<double>>;

/// The chance of each choice.
using Mix = std::vector<double>;

struct Equilibrium {
  Mix rows;
  Mix columns;
  double value = 0;  ///< To the row player.
  double gap =
      0;  ///< What the two could gain together, each by its best answer to the other's mix.
};

/// Solves a zero-sum game by linear programming. Throws `std::runtime_error` rather than return
/// mixes whose gap is more than rounding explains.
Equilibrium solve_zero_sum(const Matrix& payoffs);

/// Each row's worth against the column player's mix.
std::vector<double> worth_of_rows(const Matrix& payoffs, const Mix& columns);

/// The game as the column player sees it, but for the sign.
Matrix transposed(const Matrix& payoffs);

}  // namespace evenfield
