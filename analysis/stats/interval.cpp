#include "analysis/stats/interval.hpp"

#include <algorithm>
#include <cmath>

namespace evenfield {
namespace {

constexpr double z = errors_in_95;
constexpr double z_squared = z * z;

double squared(double value) { return value * value; }

}  // namespace

Estimate wilson(Count successes, Count trials) {
  if (trials == 0) {
    return {0, 0, 1};
  }
  const auto hits = static_cast<double>(successes);
  const auto size = static_cast<double>(trials);
  const double rate = hits / size;
  const double centre = (hits + z_squared / 2) / (size + z_squared);
  const double reach = z * std::sqrt(hits * (1 - rate) + z_squared / 4) / (size + z_squared);
  // Rounding must not push an end past the rate itself when that is 0 or 1.
  return {rate, std::clamp(centre - reach, 0.0, rate), std::clamp(centre + reach, rate, 1.0)};
}

Estimate bounded_mean(const Distribution& values, Bounds bounds) {
  const double widening = bounds.least == bounds.most ? 1 : 0;
  const double least = bounds.least - widening;
  const double most = bounds.most + widening;
  const double imagined = z_squared / 2;

  const double mean = values.mean();
  const auto observed = static_cast<double>(values.total());
  const double size = observed + 2 * imagined;
  const double centre = (mean * observed + imagined * (least + most)) / size;
  double squares = imagined * (squared(least - centre) + squared(most - centre));
  for (const Distribution::Bin& bin : values.bins()) {
    squares += static_cast<double>(bin.count) * squared(bin.value - centre);
  }
  const double reach = z * std::sqrt(squares) / size;
  return {mean, std::max(centre - reach, least), std::min(centre + reach, most)};
}

}  // namespace evenfield
