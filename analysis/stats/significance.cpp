#include "analysis/stats/significance.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace evenfield {
namespace {

constexpr double allowed_error = 0.05;

}  // namespace

double normal_share_below(double errors) { return std::erfc(-errors / std::numbers::sqrt2) / 2; }

double errors_for_all_of(std::size_t intervals) {
  const double tail = allowed_error / 2 / static_cast<double>(intervals);
  double low = 0;
  double high = 10;
  while (high - low > 1e-9) {
    const double middle = std::midpoint(low, high);
    (normal_share_below(-middle) > tail ? low : high) = middle;
  }
  return high;
}

std::vector<bool> survivors_of(std::span<const double> p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t test) { return p_values[test]; });

  std::vector<bool> survives(p_values.size());
  std::size_t left = p_values.size();
  for (const std::size_t test : order) {
    if (p_values[test] * static_cast<double>(left--) > allowed_error) {
      break;
    }
    survives[test] = true;
  }
  return survives;
}

}  // namespace evenfield
