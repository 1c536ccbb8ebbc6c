#pragma once

#include <array>
#include <cstdint>

#include "sim/core/id_set.hpp"

namespace evenfield::warmachine {

/// A warjack's system or a warbeast's aspect.
enum class Part : std::uint8_t { Left, Right, Movement, Cortex, ArcNode, Mind, Body, Spirit, None };
inline constexpr std::size_t part_count = 8;
using Parts = IdSet<Part>;

enum class BoxId : std::uint8_t {};
using Boxes = IdSet<BoxId>;

/// A damage grid, a life spiral or a plain row. Within a column, boxes fill in order of their ids.
struct DamageTrack {
  static constexpr int most_boxes = 64;
  static constexpr int column_count = 6;

  std::array<Boxes, column_count> columns;  ///< Two branches of a spiral share their inner boxes.
  ById<Part, Boxes, part_count> parts;
  Boxes all;
  bool is_plain = false;  ///< No column is rolled.

  static DamageTrack row(int boxes);
  /// The boxes of Mind, Body and Spirit, at least 2 each.
  static DamageTrack spiral(std::array<int, 3> aspects);
  /// Builds a grid, from the top of each column down. Columns count from 0.
  void add_box(int column, Part part);

  /// Fills the column and then those to its right, going round from the last to the first.
  [[nodiscard]] Boxes with_damage(Boxes marked, int column, int points) const;
  /// Clears one box: in a crippled part, if there is one.
  [[nodiscard]] Boxes with_one_healed(Boxes marked) const;
  [[nodiscard]] Parts crippled(Boxes marked) const;
};

}  // namespace evenfield::warmachine
