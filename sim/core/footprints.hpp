#pragma once

#include <array>

#include "sim/core/fixed_list.hpp"
#include "sim/core/geometry.hpp"
#include "sim/core/id_set.hpp"
#include "sim/core/ids.hpp"

namespace evenfield {

using PieceList = FixedList<PieceId, max_pieces>;

/// The discs that pieces take up, by column, so that those near a place are found eight at a time.
struct Footprints {
  static constexpr std::size_t batch = 8;
  /// The place of a piece that takes up no room.
  static constexpr Length nowhere = 1e12F;

  std::size_t count = 0;  ///< A whole number of batches.
  std::array<Length, max_pieces> x;
  std::array<Length, max_pieces> y;
  std::array<Length, max_pieces> radius;

  void set(PieceId id, Point at, Length disc_radius) {
    for (; count <= index_of(id) || count % batch != 0; ++count) {
      x[count] = nowhere;
      y[count] = nowhere;
      radius[count] = 0;
    }
    x[index_of(id)] = at.x;
    y[index_of(id)] = at.y;
    radius[index_of(id)] = disc_radius;
  }

  /// The pieces with any part within `range` of the place, in order of their ids.
  [[nodiscard]] PieceList near(Point place, Length range) const;
  /// The same among the first 64 pieces, which is quicker.
  [[nodiscard]] IdSet<PieceId> near_set(Point place, Length range) const;
};

}  // namespace evenfield
