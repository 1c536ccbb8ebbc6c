#pragma once

// The verdict on a proposal, from games that the search never saw.

#include <optional>
#include <string>
#include <vector>

#include "analysis/tune/search.hpp"

namespace evenfield {

struct Attainment {
  Target target;
  double aim = 0;  ///< The target's value, or what its other metric came to.
  Estimate achieved;
  Estimate miss;
  bool is_met = false;
};

struct Tuning {
  Proposal proposal;
  std::vector<Attainment> attainments;  ///< Empty if a side never came up.
  double unfinished = 0;

  [[nodiscard]] bool is_met() const;
};

/// The gauge and the result are of the same games.
Tuning confirm(const Proposal& proposal, const std::vector<Target>& targets, const Gauge& gauge,
               const RunResult& result);

}  // namespace evenfield
