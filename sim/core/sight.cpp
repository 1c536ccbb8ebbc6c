#include "sim/core/sight.hpp"
#include "sim/core/slide.hpp"

#include <algorithm>

namespace evenfield {

namespace {

Point eye_of(const Piece& piece, Point towards) {
  return piece.walls != nullptr ? piece.walls->beside(towards, 0) : piece.at;
}

/// One of `asked` members, spread through the formation.
Point sampled_member(const Piece& piece, int position, int asked) {
  return member_place(piece, (2 * position + 1) * piece.strength / (2 * asked));
}

}  // namespace

Sight::Sight(const Board& board, PieceId viewer_id, const Piece& viewer, PieceId target,
             SightTerms terms)
    : viewer_(viewer), target_(board[target]), depth_(terms.depth) {
  // Every line between members lies in this corridor, so nothing outside it can block one.
  const Segment axis{eye_of(viewer, target_.at), eye_of(target_, viewer.at)};
  const Length half_width = std::max(viewer.radius, target_.radius);
  for (const PieceId id :
       board.along(axis, half_width, PieceSet::everything() - PieceSet{viewer_id, target})) {
    const Piece& piece = board[id];
    if (piece.radius >= terms.smallest_screen && !piece.prone) {
      screens_.push_back({piece.at, square(piece.radius)});
    }
  }
  const Box corridor = axis.bounds().shrunk(-half_width);
  for (const FeatureId id : board.high_features()) {
    if (const Feature& feature = board[id];
        feature.shape.bounds().overlaps(corridor) &&
        (!terms.ignores_woods || feature.going == Going::Impassable) &&
        feature.shape.overlaps_sweep(axis, half_width)) {
      heights_.push_back(&feature.shape);
    }
  }
}

bool Sight::is_clear(Segment line) const {
  const auto screens = [&](const Screen& screen) {
    return line.distance_squared_to(screen.at) < screen.radius_squared;
  };
  const auto hides = [&](const Shape* shape) {
    return !shape->overlaps_disc(line.from, viewer_.base_radius) &&
           !shape->overlaps_disc(line.to, target_.base_radius) && shape->overlaps_sweep(line, 0);
  };
  return std::ranges::none_of(screens_, screens) && std::ranges::none_of(heights_, hides);
}

bool Sight::sees_any_part() const {
  if (screens_.empty() && heights_.empty()) {
    return true;
  }
  const Point ahead = heading(viewer_.at, target_.at);
  const auto is_open = [&](Point from_viewer, Point from_target) {
    const Segment line{viewer_.at + from_viewer * viewer_.radius,
                       target_.at + from_target * target_.radius};
    const auto is_too_deep = [&](const Shape* shape) {
      const std::optional<Stretch> inside = stretch_within(*shape, line, 0);
      return inside && inside->to - inside->from > *depth_;
    };
    return is_clear(line) && !(depth_ && std::ranges::any_of(heights_, is_too_deep));
  };
  const Point left = left_of(ahead);
  const Point right = left * -1;
  return is_open(ahead, ahead * -1) || is_open(left, left) || is_open(right, right);
}

Sight::Sample Sight::sample_by_walls(Length range, int most) const {
  Sample sample{.asked = std::min(most, viewer_.strength)};
  const auto sees = [&](Segment line, Length bases) {
    return distance(line.from, line.to) <= range + bases + tolerance && is_clear(line);
  };
  if (viewer_.walls == nullptr) {
    for (int asked = 0; asked < sample.asked; ++asked) {
      const Point eye = sampled_member(viewer_, asked, sample.asked);
      sample.seeing += sees({eye, eye_of(target_, eye)}, viewer_.base_radius) ? 1 : 0;
    }
    return sample;
  }
  const bool in_the_open = target_.walls == nullptr;
  const Places marks =
      in_the_open ? member_places(target_) : Places{eye_of(target_, eye_of(viewer_, target_.at))};
  const bool seen = std::ranges::any_of(marks, [&](Point mark) {
    return sees({eye_of(viewer_, mark), mark}, in_the_open ? target_.base_radius : 0);
  });
  sample.seeing = seen ? sample.asked : 0;
  return sample;
}

Sight::Sample Sight::sample(Length range, int most) const {
  if (viewer_.walls != nullptr || target_.walls != nullptr) {
    return sample_by_walls(range, most);
  }
  const float limit = square(range + viewer_.base_radius + target_.base_radius + tolerance);
  const float outer_limit = square(range + viewer_.base_radius + target_.radius + tolerance);
  const Places targets = member_places(target_);
  const auto sees_one = [&](Point eye) {
    return distance_squared(eye, target_.at) <= outer_limit &&
           std::ranges::any_of(targets, [&](Point place) {
             return distance_squared(eye, place) <= limit && is_clear({eye, place});
           });
  };
  Sample sample{.asked = std::min(most, viewer_.strength)};
  for (int asked = 0; asked < sample.asked; ++asked) {
    sample.seeing += sees_one(sampled_member(viewer_, asked, sample.asked)) ? 1 : 0;
  }
  return sample;
}

}  // namespace evenfield
