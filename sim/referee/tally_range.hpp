#pragma once

#include "sim/referee/scenario.hpp"

namespace evenfield {

/// The values that a seat can earn in a tally, head starts aside. It may be wider than play allows,
/// and is never narrower.
struct TallyRange {
  /// Stands for a side on which there is no known limit.
  static constexpr int boundless = 1'000'000;

  int least = 0;
  int most = 0;
  int start = 0;
};

/// `field` holds the forces, at full strength.
TallyRange range_of(const Scenario& scenario, const Field& field, Seat seat, TallyId tally);

}  // namespace evenfield
