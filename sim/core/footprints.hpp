#pragma once

// Where pieces and terrain are, by column, so that those near a place or a line are found eight at
// a time.

#include <array>

#include "sim/core/piece_set.hpp"
#include "sim/core/terrain.hpp"

namespace evenfield {

using PieceList = FixedList<PieceId, max_pieces>;

/// The discs of up to 64 pieces.
struct Discs {
  using Column = std::array<Length, PieceSet::word>;

  Column x{};
  Column y{};
  Column radius{};

  /// Those with any part within `range` of the place. `among` has a bit for each, and is not 0.
  [[nodiscard]] std::uint64_t near(Point place, Length range, std::uint64_t among) const;
  /// The same for a line, and perhaps a few more at the corners of its corridor.
  [[nodiscard]] std::uint64_t along(Segment line, Length range, std::uint64_t among) const;
};

class Footprints {
 public:
  void set(PieceId id, Point at, Length radius) {
    Discs& discs = discs_[index_of(id) / PieceSet::word];
    const std::size_t position = index_of(id) % PieceSet::word;
    discs.x[position] = at.x;
    discs.y[position] = at.y;
    discs.radius[position] = radius;
  }

  [[nodiscard]] PieceSet near(Point place, Length range, PieceSet among) const {
    return PieceSet::from_words(among.low() == 0 ? 0 : discs_[0].near(place, range, among.low()),
                                among.high() == 0 ? 0 : discs_[1].near(place, range, among.high()));
  }
  [[nodiscard]] PieceSet along(Segment line, Length range, PieceSet among) const {
    return PieceSet::from_words(among.low() == 0 ? 0 : discs_[0].along(line, range, among.low()),
                                among.high() == 0 ? 0 : discs_[1].along(line, range, among.high()));
  }

 private:
  std::array<Discs, 2> discs_;
};

/// The boxes that hold features of the terrain.
struct Outlines {
  using Column = std::array<Length, max_features>;

  Column x{};
  Column y{};
  Column half_width{};
  Column half_depth{};

  void set(FeatureId id, Box box) {
    x[index_of(id)] = box.centre().x;
    y[index_of(id)] = box.centre().y;
    half_width[index_of(id)] = box.high.x - box.centre().x + tolerance;
    half_depth[index_of(id)] = box.high.y - box.centre().y + tolerance;
  }

  /// All that come within `range` of the line, and perhaps a few more by their corners.
  [[nodiscard]] IdSet<FeatureId> along(Segment line, Length range, IdSet<FeatureId> among) const;
};

}  // namespace evenfield
