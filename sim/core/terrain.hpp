#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "sim/core/fixed_list.hpp"
#include "sim/core/id_set.hpp"
#include "sim/core/shape.hpp"

namespace evenfield {

inline constexpr std::size_t max_features = 32;

enum class FeatureId : std::uint8_t { None = 0xFF };  ///< A position in the terrain.

/// Where a side deploys. Most rules name only the four edges of the table. A large game halves the
/// south and north edges, and a side that is surrounded has the centre.
enum class Edge : std::uint8_t {
  South,
  West,
  North,
  East,
  SouthWest,
  NorthWest,
  NorthEast,
  SouthEast,
  Centre
};
inline constexpr std::size_t edge_count = 9;

enum class Going : std::uint8_t {
  Open,
  Uneven,
  Impassable,
  AlwaysUneven,  ///< Even for a piece whose abilities let it ignore uneven ground.
  Road,          ///< Open, and quicker for some.
  Obstacle,  ///< Such as a low wall: pieces cross it, but cannot stand on it or be pushed over it.
};
using Goings = IdSet<Going>;
inline constexpr Goings any_uneven{Going::Uneven, Going::AlwaysUneven};
inline constexpr Goings impassable{Going::Impassable};
inline constexpr Goings obstacle_going{Going::Obstacle};
inline constexpr std::array<std::string_view, 6> going_names{
    "open", "uneven", "impassable", "always uneven", "road", "obstacle"};

enum class Cover : std::uint8_t { None, Soft, Hard };

struct Feature {
  Shape shape;
  Going going = Going::Open;
  Cover cover = Cover::None;
  bool high = false;       ///< Sight goes into or out of it, never through.
  bool is_layer = false;   ///< It hides the layers before it, where they overlap.
  bool is_fringe = false;  ///< The loader has drawn it round another, and pictures do not name it.
  std::uint8_t kind = 0;   ///< Its position among the kinds of terrain.
  bool raised = false;     ///< A piece on it stands above those that are not.
  Length jitter = 0;       ///< How far each game may shift it.
  TagSet tags;
  std::string_view name;     ///< Owned by the scenario.
  std::optional<Edge> side;  ///< It belongs to whoever deploys at this edge.
  /// Above 0 for a crossing, such as a ford: a piece there stands in a column this many wide.
  int frontage = 0;
  int capacity = 0;  ///< Above 0 for a building, which holds a garrison of this many members.
  TagSet admits = TagSet::everything();  ///< A garrison needs one of these tags.
  std::optional<std::uint32_t> colour;   ///< For pictures, as 0xRRGGBB.

  [[nodiscard]] bool hinders() const { return going != Going::Open && going != Going::Road; }
};

using Terrain = FixedList<Feature, max_features>;

}  // namespace evenfield
