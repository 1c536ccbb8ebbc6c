#pragma once

#include <array>
#include <cstdint>

#include "sim/core/ids.hpp"

namespace evenfield {

/// The pieces that changed lately, so that a cache can catch up without looking at them all.
class ChangeLog {
 public:
  /// Rises with every change.
  [[nodiscard]] std::uint32_t revision() const { return count_; }
  void note(PieceId id) { recent_[count_++ % capacity] = id; }

  /// A set of the pieces changed since a revision: all of `everyone`, if that is too long ago.
  template <class Set>
  [[nodiscard]] Set since(std::uint32_t revision, Set everyone) const {
    if (count_ - revision > capacity) {
      return everyone;
    }
    Set changed;
    for (; revision != count_; ++revision) {
      changed.insert(recent_[revision % capacity]);
    }
    return changed;
  }

 private:
  static constexpr std::uint32_t capacity = 128;

  std::uint32_t count_ = 0;
  std::array<PieceId, capacity> recent_{};
};

}  // namespace evenfield
