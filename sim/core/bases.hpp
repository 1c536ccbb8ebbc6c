#pragma once

#include <array>
#include <cassert>

#include "sim/core/board.hpp"

namespace evenfield {

/// The bases that a member of a spread piece must not end its move on. They are kept by column, in
/// whole blocks, so that a compiler can test several at a time.
class Bases {
 public:
  static constexpr Point nowhere{1e6F, 1e6F};

  /// `clearance` is from centre to centre.
  void add(Point at, Length clearance) {
    assert(count_ < capacity);
    for (std::size_t spare = count_; count_ % block == 0 && spare < count_ + block; ++spare) {
      move(spare, nowhere);
      clearance_squared_[spare] = 0;
    }
    move(count_, at);
    clearance_squared_[count_++] = square(clearance - tolerance);
  }
  /// They are numbered from 0, as they were added.
  void move(std::size_t position, Point at) {
    x_[position] = at.x;
    y_[position] = at.y;
  }

  /// Whether one that is among them could stand there.
  [[nodiscard]] bool have_room_for(std::size_t position, Point at) const {
    const std::size_t end = (count_ + block - 1) / block * block;
    int overlaps = 0;
#pragma omp simd reduction(+ : overlaps)
    for (std::size_t other = 0; other < end; ++other) {
      overlaps += is_on(other, at) ? 1 : 0;
    }
    return overlaps == (is_on(position, at) ? 1 : 0);
  }

 private:
  static constexpr std::size_t block = 4;
  static constexpr std::size_t capacity = max_members + max_spread_members;
  static_assert(capacity % block == 0);

  [[nodiscard]] bool is_on(std::size_t position, Point at) const {
    return square(x_[position] - at.x) + square(y_[position] - at.y) < clearance_squared_[position];
  }

  std::size_t count_ = 0;
  std::array<float, capacity> x_;
  std::array<float, capacity> y_;
  std::array<float, capacity> clearance_squared_;
};

}  // namespace evenfield
