#pragma once

#include <cstdint>
#include <string_view>

#include "sim/core/fixed_list.hpp"
#include "sim/core/id_set.hpp"
#include "sim/core/shape.hpp"

namespace evenfield {

inline constexpr std::size_t max_features = 32;

enum class FeatureId : std::uint8_t {};  ///< A position in the terrain.
enum class Going : std::uint8_t { Open, Uneven, Impassable };
enum class Cover : std::uint8_t { None, Soft, Hard };

struct Feature {
  Shape shape;
  Going going = Going::Open;
  Cover cover = Cover::None;
  bool high = false;  ///< Sight goes into or out of it, never through.
  Length jitter = 0;  ///< How far each game may shift it.
  TagSet tags;
  std::string_view name;  ///< Owned by the scenario.
};

using Terrain = FixedList<Feature, max_features>;

}  // namespace evenfield
