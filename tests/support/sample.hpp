#pragma once

#include <cmath>

namespace evenfield::testing {

/// The mean of many trials, to compare with an exact value.
class Sample {
 public:
  void add(double value) {
    ++count_;
    sum_ += value;
    sum_of_squares_ += value * value;
  }

  [[nodiscard]] double mean() const { return sum_ / count_; }
  [[nodiscard]] double standard_error() const {
    return std::sqrt((sum_of_squares_ / count_ - mean() * mean()) / (count_ - 1));
  }
  /// How many standard errors the mean lies from a value.
  [[nodiscard]] double errors_from(double exact) const {
    return std::abs(mean() - exact) / standard_error();
  }

 private:
  double count_ = 0;
  double sum_ = 0;
  double sum_of_squares_ = 0;
};

}  // namespace evenfield::testing
