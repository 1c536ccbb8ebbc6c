#pragma once

#include "analysis/stats/distribution.hpp"

namespace evenfield {

/// The standard errors in half a 95% interval.
inline constexpr double errors_in_95 = 1.959963984540054;

/// An estimate with its 95% interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;

  [[nodiscard]] double half_width() const { return (high - low) / 2; }
  [[nodiscard]] bool covers(double truth) const { return low <= truth && truth <= high; }
};

/// The least and the most that one observation can be.
struct Bounds {
  int least = 0;
  int most = 0;
};

/// Wilson's score interval. With no trials it runs from 0 to 1.
Estimate wilson(Count successes, Count trials);

/// The mean, with Agresti and Coull's interval carried over to any bounded quantity: about two
/// imagined observations are added at each bound. A plain normal interval would have no width
/// until a rare outcome first came up. Equal bounds are each moved out by one.
Estimate bounded_mean(const Distribution& values, Bounds bounds);

}  // namespace evenfield
