#pragma once

#include <span>
#include <string_view>

#include "sim/core/board.hpp"
#include "sim/core/event.hpp"

namespace evenfield {

/// Watches a game for a replay. Batches play without one.
class Journal {
 public:
  virtual ~Journal() = default;

  virtual void event(const Event& event, const Board& board) = 0;
  virtual void decision(Seat seat, std::string_view text) = 0;
  virtual void roll(std::string_view purpose, std::span<const int> faces,
                    std::string_view outcome) = 0;
  virtual void note(std::string_view text) = 0;
};

}  // namespace evenfield
