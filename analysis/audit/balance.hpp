#pragma once

// Edges for a turn order, a table side, a role or a force, and whether they survive other play.

#include "analysis/audit/plans.hpp"

namespace evenfield::audit {

struct Imbalance {
  Party party;      ///< The side that is furthest from a fair score.
  Party strongest;  ///< Of the same trait.
  Party weakest;    ///< Likewise, or else its seat, as no force or edge can have a head start.
  Estimate score;
};

/// Those beyond the tolerance and beyond chance, from the largest. Of two traits that always go
/// together, only the first is given.
std::vector<Imbalance> imbalances_in(const Totals& totals, double tolerance);

/// A finding for each, with no example.
Findings weigh_imbalances(Trials& trials, const Tournament& styles,
                          const std::vector<Imbalance>& imbalances);

}  // namespace evenfield::audit
