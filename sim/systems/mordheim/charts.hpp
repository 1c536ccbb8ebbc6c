#pragma once

// What a D6 needs. Above 6 is beyond it.

#include <algorithm>

#include "sim/core/d6.hpp"

namespace evenfield::mordheim {

constexpr int need_to_hit(int skill, int foes_skill) {
  if (skill > foes_skill) {
    return 3;
  }
  return foes_skill > 2 * skill ? 5 : 4;
}

constexpr int need_to_wound(int strength, int toughness) {
  return toughness - strength >= 4 ? impossible : std::clamp(4 + toughness - strength, 2, 6);
}

constexpr int need_to_save(int save, int strength, int modifier) {
  return std::max(save + std::max(strength - 3, 0) + modifier, 2);
}

}  // namespace evenfield::mordheim
