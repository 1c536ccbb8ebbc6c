#include "sim/core/slide.hpp"

#include <algorithm>
#include <cmath>

namespace evenfield {
namespace {

constexpr int halvings = 14;

/// How far along the line a disc gets without overlapping the shape.
Length length_before(const Shape& shape, Segment line, Length radius) {
  if (shape.overlaps_disc(line.from, radius)) {
    return 0;
  }
  float clear = 0;
  float blocked = 1;
  for (int step = 0; step < halvings; ++step) {
    const float middle = (clear + blocked) / 2;
    const Segment part{line.from, line.from + (line.to - line.from) * middle};
    (shape.overlaps_sweep(part, radius) ? blocked : clear) = middle;
  }
  return clear * distance(line.from, line.to);
}

using Stretches = FixedList<Stretch, max_features>;

/// In order, and apart from one another.
Stretches uneven_stretches(const Board& board, Segment line, Length radius) {
  Stretches stretches;
  if (!board.crosses(any_uneven, line, radius)) {
    return stretches;
  }
  for (const Feature& feature : board.terrain()) {
    if (any_uneven.contains(feature.going)) {
      if (const std::optional<Stretch> stretch = stretch_within(feature.shape, line, radius)) {
        stretches.push_back(*stretch);
      }
    }
  }
  std::ranges::sort(stretches, {}, &Stretch::from);
  Length covered = 0;
  for (Stretch& stretch : stretches) {
    stretch = {std::max(stretch.from, covered), std::max(stretch.to, covered)};
    covered = stretch.to;
  }
  return stretches;
}

Length length_on_table(const Board& board, const Piece& piece, Point direction, Length length) {
  const Box room = board.table().shrunk(piece.radius);
  const auto limit = [&](Length at, float rate, Length low, Length high) {
    const Length overshoot = std::max(low - (at + rate * length), at + rate * length - high);
    if (overshoot > tolerance / 2 && rate != 0) {
      length = std::clamp(((rate > 0 ? high : low) - at) / rate, 0.0F, length);
    }
  };
  limit(piece.at.x, direction.x, room.low.x, room.high.x);
  limit(piece.at.y, direction.y, room.low.y, room.high.y);
  return length;
}

class Slider {
 public:
  Slider(const Board& board, PieceId id, Point direction, SlideTerms terms)
      : board_(board), id_(id), piece_(board[id]), direction_(direction), terms_(terms) {}

  Slide run() {
    slide_.length = length_on_table(board_, piece_, direction_, terms_.length);
    if (terms_.is_slowed) {
      slide_.length = length_afforded(board_, line(), piece_.radius, terms_.length);
    }
    const PieceSet others = board_.along(line(), piece_.radius, PieceSet::everything());
    for (const PieceId other : others) {
      if (other != id_ && board_[other].radius >= terms_.passes_below) {
        stop_at(other);
      }
    }
    const Goings barred = terms_.crosses_obstacles ? impassable : impassable | obstacle_going;
    if (board_.crosses(barred, line(), piece_.radius)) {
      for (const Feature& feature : board_.terrain()) {
        if (barred.contains(feature.going)) {
          stop_at(feature.shape);
        }
      }
    }
    while (backs_off(others)) {
    }
    slide_.end = line().to;
    return slide_;
  }

 private:
  [[nodiscard]] Segment line() const { return {piece_.at, piece_.at + direction_ * slide_.length}; }

  void stop_at(PieceId id) {
    const Piece& other = board_[id];
    const Length apart = piece_.radius + other.radius;
    // A graze is no contact, or a piece could not slide past one that it touches.
    if (dot(other.at - piece_.at, direction_) <= 0 ||
        line().distance_squared_to(other.at) >= square(apart - tolerance / 2)) {
      return;
    }
    const Length contact =
        stretch_near(piece_.at, direction_, other.at, apart).value_or(Stretch{}).from;
    slide_ = {.length = std::max(contact, 0.0F),
              .struck = other.solid ? id : PieceId::None,
              .obstructed = !other.solid};
  }

  void stop_at(const Shape& shape) {
    if (shape.overlaps_sweep(line(), piece_.radius)) {
      slide_ = {.length = length_before(shape, line(), piece_.radius + tolerance),
                .obstructed = true};
    }
  }

  /// Draws the end back from whatever may be crossed but not stood on. Returns whether it had to.
  bool backs_off(PieceSet others) {
    const Length before = slide_.length;
    const auto back_off_from = [&](PieceId id) {
      const Piece& other = board_[id];
      if (id != id_ && other.on_table() &&
          distance_squared(line().to, other.at) <
              square(piece_.radius + other.radius - tolerance / 2)) {
        stop_at(id);
      }
    };
    for (const PieceId id : others) {
      back_off_from(id);
    }
    std::ranges::for_each(board_.hurdles(), back_off_from);
    if (terms_.crosses_obstacles && board_.touches(obstacle_going, line().to, piece_.radius)) {
      for (const Feature& feature : board_.terrain()) {
        if (feature.going == Going::Obstacle &&
            feature.shape.overlaps_disc(line().to, piece_.radius)) {
          stop_at(feature.shape);
        }
      }
    }
    return slide_.length < before;
  }

  const Board& board_;
  PieceId id_;
  const Piece& piece_;
  Point direction_;
  SlideTerms terms_;
  Slide slide_;
};

}  // namespace

std::optional<Stretch> stretch_near(Point start, Point direction, Point centre, Length range) {
  const Length along = dot(centre - start, direction);
  const float half_squared = square(range) - square(cross(direction, centre - start));
  if (half_squared < 0) {
    return std::nullopt;
  }
  const Length half = std::sqrt(half_squared);
  return Stretch{along - half, along + half};
}

std::optional<Stretch> stretch_within(const Shape& shape, Segment line, Length radius) {
  if (!shape.overlaps_sweep(line, radius)) {
    return std::nullopt;
  }
  const Length length = distance(line.from, line.to);
  if (shape.kind() != Shape::Kind::Circle) {
    return Stretch{length_before(shape, line, radius),
                   length - length_before(shape, {line.to, line.from}, radius)};
  }
  const Stretch whole = stretch_near(line.from, heading(line.from, line.to), shape.centre(),
                                     shape.thickness() + radius)
                            .value_or(Stretch{});
  return Stretch{std::max(whole.from, 0.0F), std::min(whole.to, length)};
}

Length cost_of(const Board& board, Segment line, Length radius) {
  Length cost = distance(line.from, line.to);
  for (const Stretch stretch : uneven_stretches(board, line, radius)) {
    cost += stretch.to - stretch.from;
  }
  return cost;
}

Length length_afforded(const Board& board, Segment line, Length radius, Length allowance) {
  // What is left of the allowance is always how far along the line open ground would take it.
  for (const Stretch stretch : uneven_stretches(board, line, radius)) {
    allowance -=
        std::clamp((allowance - stretch.from) / 2, 0.0F, std::max(stretch.to - stretch.from, 0.0F));
  }
  return std::min(allowance, distance(line.from, line.to));
}

Slide slide(const Board& board, PieceId id, Point direction, SlideTerms terms) {
  return Slider(board, id, direction, terms).run();
}

Point nearest_room(const Board& board, PieceId id, Point wanted, Point first) {
  constexpr int bearings = 24;
  constexpr Point turn = direction(1.0 / bearings);
  constexpr Length step = 0.1F;
  const Box room = board.table().shrunk(board[id].radius);
  wanted = {std::clamp(wanted.x, room.low.x, room.high.x),
            std::clamp(wanted.y, room.low.y, room.high.y)};
  if (board.has_room(id, wanted)) {
    return wanted;
  }
  for (int ring = 1; static_cast<float>(ring) * step < distance(room.low, room.high); ++ring) {
    Point offset = first * (static_cast<float>(ring) * step);
    for (int bearing = 0; bearing < bearings; ++bearing, offset = rotated(offset, turn)) {
      if (board.has_room(id, wanted + offset)) {
        return wanted + offset;
      }
    }
  }
  return wanted;
}

}  // namespace evenfield
