#pragma once

#include "sim/core/ids.hpp"

namespace evenfield {

inline constexpr Seat red{0};
inline constexpr Seat blue{1};

}  // namespace evenfield
