#include "sim/systems/flames/landscape.hpp"

#include <algorithm>
#include <cmath>

namespace evenfield::flames {
namespace {

struct Span {
  Length from;
  Length to;
};

/// Narrows the span to where the line is between two bounds on one axis.
Span clipped_to(Span span, Length start, float pace, Length low, Length high) {
  if (std::abs(pace) < 1e-6F) {
    return start < low || start > high ? Span{1, 0} : span;
  }
  const Length first = (low - start) / pace;
  const Length second = (high - start) / pace;
  return {std::max(span.from, std::min(first, second)), std::min(span.to, std::max(first, second))};
}

}  // namespace

void Landscape::start_from(const Ground& ground) {
  fixed_ = &ground;
  if (ground.is_uniform()) {
    everywhere_ = ground.feature_in({0, 0});
  }
  kinds_.push_back(ground[FeatureId::None]);
  for (const FeatureId id : IdRange<FeatureId>(max_features)) {
    kinds_.push_back(ground[id]);
  }
}

void Landscape::add(FeatureId id, const Shape& shape, GroundKind kind) {
  if (const GroundKind& below = fixed_->at(shape.centre()); below.veils) {
    darken(kind, below);
  }
  kinds_[slot_of(id)] = kind;
  added_.insert(id);
  outlines_.set(id, shape.bounds());
  const bool is_round = shape.kind() == Shape::Kind::Circle;
  patches_[id] = {shape.bounds(), shape.centre(), shape.extent(), is_round};
  const Ground::Square low = fixed_->square_at(shape.bounds().low);
  const Ground::Square high = fixed_->square_at(shape.bounds().high);
  for (int column = low.column; column <= high.column; ++column) {
    in_column_[static_cast<std::size_t>(column)].insert(id);
  }
  for (int row = low.row; row <= high.row; ++row) {
    in_row_[static_cast<std::size_t>(row)].insert(id);
  }
}

Landscape::Cuts Landscape::cuts_along(Patches near, Point from, Point way, Length length) const {
  Cuts cuts;
  for (const FeatureId id : near) {
    const Patch& patch = patches_[id];
    const Point offset = patch.centre - from;
    const float spare = square(patch.radius) - square(cross(offset, way));
    if (spare < 0) {
      continue;
    }
    Span span{0, length};
    if (patch.is_round) {
      const Length nearest = dot(offset, way);
      span = {std::max(nearest - std::sqrt(spare), 0.0F),
              std::min(nearest + std::sqrt(spare), length)};
    } else {
      const Box& box = patch.bounds;
      span = clipped_to(clipped_to(span, from.x, way.x, box.low.x, box.high.x), from.y, way.y,
                        box.low.y, box.high.y);
    }
    if (span.from <= span.to) {
      Cut* place = &cuts.push_back({span.from, span.to, id});
      for (; place != cuts.begin() && (place - 1)->from > place->from; --place) {
        std::swap(*place, *(place - 1));
      }
    }
  }
  return cuts;
}

}  // namespace evenfield::flames
