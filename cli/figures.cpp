#include "cli/figures.hpp"

#include <fmt/format.h>

#include <cmath>

namespace evenfield::cli {
namespace {

/// Whether ± would misplace the interval by enough to show, as it does near the end of a range.
bool is_lopsided(const Estimate& estimate, double last_digit) {
  const double offset = std::abs(estimate.value - (estimate.low + estimate.high) / 2);
  return offset > last_digit && offset > estimate.half_width() / 3;
}

}  // namespace

double share_of(Count part, Count whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

std::string with_doubt(const Estimate& mean) {
  if (is_lopsided(mean, 0.01)) {
    return fmt::format("{} ({})", amount(mean.value, true), interval(mean, true));
  }
  const int decimals = mean.half_width() < 0.02 ? 3 : 2;
  return fmt::format("{0:.{2}f} ± {1:.{2}f}", mean.value, mean.half_width(), decimals);
}

std::string frequency(Count part, Count whole) {
  if (part == 0) {
    return "never";
  }
  return part * 1000 < whole ? "<0.1%" : percent(share_of(part, whole));
}

std::string percent_with_doubt(const Estimate& rate) {
  if (is_lopsided(rate, 0.001)) {
    return fmt::format("{} ({:.1f} to {:.1f})", percent(rate.value), 100 * rate.low,
                       100 * rate.high);
  }
  return fmt::format("{} ± {:.1f}", percent(rate.value), 100 * rate.half_width());
}

std::string percent_with_interval(const Estimate& rate) {
  return fmt::format("{} (95% interval {})", percent(rate.value), interval(rate, false));
}

std::string amount(double value, bool is_vp) {
  return is_vp ? fmt::format("{:.2f}", std::abs(value) < 0.005 ? 0 : value) : percent(value);
}

std::string change(double value, bool is_vp) {
  if (value == 0) {
    return "0";
  }
  return is_vp ? fmt::format("{:+.2f}", value) : fmt::format("{:+.1f}", 100 * value);
}

std::string interval(const Estimate& estimate, bool is_vp) {
  return fmt::format("{} to {}", amount(estimate.low, is_vp), amount(estimate.high, is_vp));
}

}  // namespace evenfield::cli
