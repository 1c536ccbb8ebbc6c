#pragma once

#include <array>
#include <cstddef>

#include "sim/core/geometry.hpp"

namespace evenfield {

inline constexpr int max_members = 32;

/// Round bases of radius 1, packed in rings and symmetric about the x axis, which is the front.
struct Formation {
  float radius = 0;
  std::array<Point, max_members> places{};
};

const Formation& formation_of(int members);

}  // namespace evenfield
