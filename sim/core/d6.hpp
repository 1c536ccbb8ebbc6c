#pragma once

#include <algorithm>

namespace evenfield {

/// A roll that a D6 cannot make.
inline constexpr int impossible = 7;

/// That a D6 shows at least so much.
constexpr float chance_of_roll(int need) {
  return static_cast<float>(std::clamp(impossible - need, 0, 6)) / 6;
}

}  // namespace evenfield
