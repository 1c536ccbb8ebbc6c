#pragma once

#include <span>
#include <string_view>

#include "sim/referee/commentary.hpp"
#include "sim/referee/observer.hpp"

namespace evenfield {

/// Watches a game for a replay, and is told everything in words. Batches play without one.
class Journal : public Observer {
 public:
  Journal() : Observer(true) {}

  /// Comes before each decision of an agent's, and before the end.
  virtual void scene(const Field& /*field*/, const Remarks& /*remarks*/) {}
  virtual void decision(Seat seat, std::string_view text) = 0;
  /// Follows each decision of an agent's.
  virtual void grounds(const Focus& /*focus*/, std::span<const Deliberation> /*deliberations*/) {}
  virtual void roll(std::string_view purpose, std::span<const int> faces,
                    std::string_view outcome) = 0;
  virtual void note(std::string_view text) = 0;
};

/// Null unless the observer is one.
inline Journal* as_journal(Observer* observer) {
  return observer != nullptr && observer->is_journal() ? static_cast<Journal*>(observer) : nullptr;
}

}  // namespace evenfield
