#include "sim/systems/flames/ground.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace evenfield::flames {
namespace {

constexpr float squares_to_the_inch = 2;

}  // namespace

void darken(GroundKind& kind, const GroundKind& veil) {
  kind.visibility = kind.visibility ? kind.visibility : veil.visibility;
  kind.longest_move = std::min(kind.longest_move, veil.longest_move);
  kind.conceals = std::max(kind.conceals, veil.conceals);
}

Ground::Ground(Point size, const Terrain& terrain, std::vector<GroundKind> kinds,
               const std::vector<std::uint8_t>& hosts)
    : size_(size),
      scale_(std::min(squares_to_the_inch,
                      static_cast<float>(most_squares_along) / std::max(size.x, size.y))),
      columns_(static_cast<int>(std::ceil(size.x * scale_))),
      rows_(static_cast<int>(std::ceil(size.y * scale_))),
      last_{static_cast<float>(columns_ - 1), static_cast<float>(rows_ - 1)},
      kinds_(std::move(kinds)),
      cells_(position_of(0, rows_)) {
  kinds_.insert(kinds_.begin(), GroundKind{});
  kinds_.resize(max_features + 1);
  for (const FeatureId id : IdRange<FeatureId>(terrain.size())) {
    if (terrain[index_of(id)].is_layer) {
      paint(terrain, id, hosts[index_of(id)]);
    }
  }
  for (int row = 0; row < rows_; ++row) {
    for (int column = 0; column < columns_; ++column) {
      if (cells_[position_of(column, row)].block == Cell::no_block) {
        grow_block(column, row);
      }
    }
  }
}

double Ground::canopy_share() const {
  const auto covered = std::ranges::count_if(
      cells_, [&](const Cell& cell) { return (*this)[cell.feature].has_canopy; });
  return static_cast<double>(covered) / static_cast<double>(cells_.size());
}

void Ground::paint(const Terrain& terrain, FeatureId id, std::uint8_t host) {
  const Feature& feature = terrain[index_of(id)];
  const Point low = feature.shape.bounds().low * scale_;
  const Point high = feature.shape.bounds().high * scale_;
  for (int row = row_of(low); row <= row_of(high); ++row) {
    for (int column = column_of(low); column <= column_of(high); ++column) {
      Cell& cell = cells_[position_of(column, row)];
      const Point middle =
          Point{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F} * (1 / scale_);
      const bool can_grow =
          cell.feature != FeatureId::None && terrain[index_of(cell.feature)].kind == host;
      if ((!feature.is_fringe || can_grow) && feature.shape.contains(middle)) {
        cell.feature = id;
      }
    }
  }
}

bool Ground::is_all(const Block& block, FeatureId feature) const {
  if (block.left < 0 || block.bottom < 0 || block.right > columns_ || block.top > rows_) {
    return false;
  }
  for (int row = block.bottom; row < block.top; ++row) {
    for (int column = block.left; column < block.right; ++column) {
      if (cells_[position_of(column, row)].feature != feature) {
        return false;
      }
    }
  }
  return true;
}

void Ground::grow_block(int column, int row) {
  const FeatureId feature = cells_[position_of(column, row)].feature;
  Block block{column, row, column + 1, row + 1};
  // Growing on each side in turn makes it fat, which serves lines in every direction.
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    const auto grow = [&](int& side, int step, const Block& strip) {
      if (is_all(strip, feature)) {
        side += step;
        has_grown = true;
      }
    };
    grow(block.right, 1, {block.right, block.bottom, block.right + 1, block.top});
    grow(block.top, 1, {block.left, block.top, block.right, block.top + 1});
    grow(block.left, -1, {block.left - 1, block.bottom, block.left, block.top});
    grow(block.bottom, -1, {block.left, block.bottom - 1, block.right, block.bottom});
  }
  for (row = block.bottom; row < block.top; ++row) {
    for (column = block.left; column < block.right; ++column) {
      std::uint16_t& own = cells_[position_of(column, row)].block;
      own = std::min(own, static_cast<std::uint16_t>(blocks_.size()));
    }
  }
  blocks_.push_back(block);
}

}  // namespace evenfield::flames
