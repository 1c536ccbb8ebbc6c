#include "cli/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "cli/terminal.hpp"
#include "cli/text.hpp"

namespace evenfield::cli {
namespace {

constexpr std::chrono::milliseconds redraw_interval{100};

std::size_t line_width() { return terminal_columns(stderr).value_or(80); }

// A terminal that has gone away is no reason to stop a run, so errors are ignored.
void draw(const std::string& text) { std::fputs(text.c_str(), stderr); }

}  // namespace

std::string progress_line(Count played, Count expected, double seconds, std::size_t columns) {
  constexpr std::size_t bar_width = 24;
  const Count total = std::max({expected, played, Count{1}});
  const double share = static_cast<double>(played) / static_cast<double>(total);
  const auto filled = static_cast<std::size_t>(share * bar_width);

  const std::string bar = fmt::format("[{:.<{}}] ", std::string(filled, '#'), bar_width);
  const std::string percent = fmt::format("{:3}%", static_cast<int>(share * 100));
  const std::string games = fmt::format("  {} of {}", with_commas(played), counted(total, "game"));
  const std::string left =
      played == 0 ? "" : fmt::format("  {} left", duration_text(seconds * (1 - share) / share));
  const std::array<std::string, 2> longest_first{bar + percent + games + left,
                                                 bar + percent + left};
  for (const std::string& line : longest_first) {
    if (line.size() < columns) {
      return line;
    }
  }
  return (percent + left).substr(0, columns - 1);
}

std::optional<double> TimeForecast::update(Count played, Count expected, double seconds) {
  constexpr double seconds_to_judge = 0.5;

  if (!start_) {
    start_.emplace(played, seconds);
  }
  const double timed = seconds - start_->second;
  if (timed < seconds_to_judge || std::exchange(is_made_, true)) {
    return std::nullopt;
  }
  const double left = timed * static_cast<double>(expected - std::min(played, expected)) /
                      static_cast<double>(played - start_->first);
  return left >= shortest_wait_told ? std::optional(left) : std::nullopt;
}

ProgressBar::ProgressBar() : on_terminal_(is_terminal(stderr)) {}

ProgressBar::~ProgressBar() { clear(); }

double ProgressBar::seconds() const {
  return std::chrono::duration<double>(Time::now() - start_).count();
}

void ProgressBar::clear() {
  if (drawn_width_ > 0) {
    // Two more for the "^C" that a terminal echoes.
    draw('\r' + std::string(std::min(drawn_width_ + 2, line_width() - 1), ' ') + '\r');
    drawn_width_ = 0;
  }
}

void ProgressBar::update(Count played, Count expected) {
  if (!on_terminal_ || Time::now() - drawn_at_ < redraw_interval) {
    return;
  }
  drawn_at_ = Time::now();

  const std::size_t columns = line_width();
  const std::string line = progress_line(played, expected, seconds(), columns);
  drawn_width_ = std::min(std::max(drawn_width_, line.size()), columns - 1);
  draw(fmt::format("\r{:{}}", line, drawn_width_));
}

}  // namespace evenfield::cli
