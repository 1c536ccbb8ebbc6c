#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <utility>

#include "analysis/stats/distribution.hpp"

namespace evenfield::cli {

/// The bar and its figures, in fewer than `columns` characters so that it never wraps.
std::string progress_line(Count played, Count expected, double seconds, std::size_t columns);

inline constexpr double shortest_wait_told = 10;  ///< In seconds.

/// Works out how long a study will take, from the pace of its first games.
class TimeForecast {
 public:
  /// The seconds that are left, once, and only if they are enough to be worth saying.
  std::optional<double> update(Count played, Count expected, double seconds);

 private:
  /// The first games are left out of the pace, as agents may have to practise before them.
  std::optional<std::pair<Count, double>> start_;
  bool is_made_ = false;
};

/// Draws on standard error if that is a terminal, and wipes its line when it is destroyed.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void update(Count played, Count expected);
  /// Wipes the bar, so that something else can be said.
  void clear();
  void restart() { start_ = Time::now(); }
  [[nodiscard]] double seconds() const;

 private:
  using Time = std::chrono::steady_clock;

  bool on_terminal_;
  std::size_t drawn_width_ = 0;
  Time::time_point start_ = Time::now();
  Time::time_point drawn_at_ = start_;
};

}  // namespace evenfield::cli
