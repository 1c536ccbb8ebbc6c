#pragma once

#include <chrono>
#include <string>

#include "analysis/stats/distribution.hpp"

namespace evenfield::cli {

/// The bar and its figures, in fewer than `columns` characters so that it never wraps.
std::string progress_line(Count played, Count expected, double seconds, std::size_t columns);

/// Draws on standard error if that is a terminal, and wipes its line when it is destroyed.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void update(Count played, Count expected);

 private:
  using Time = std::chrono::steady_clock;

  bool on_terminal_;
  std::size_t drawn_width_ = 0;
  Time::time_point start_ = Time::now();
  Time::time_point drawn_at_ = start_;
};

}  // namespace evenfield::cli
