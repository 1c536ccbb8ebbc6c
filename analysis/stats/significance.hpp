#pragma once

// Guards against finding something only because many things were looked at.

#include <cstddef>
#include <span>
#include <vector>

namespace evenfield {

/// The chance that a standard normal variable is less.
double normal_share_below(double errors);

/// The standard errors in half of each of so many intervals, for all to hold together 95 times in
/// 100 (Bonferroni).
double errors_for_all_of(std::size_t intervals);

/// Which tests survive Holm's correction: the chance of even one false survivor is at most 5%,
/// however the tests depend on each other.
std::vector<bool> survivors_of(std::span<const double> p_values);

}  // namespace evenfield
