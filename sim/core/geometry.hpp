#pragma once

// Play uses only + - * / and sqrt, which every platform rounds alike.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace evenfield {

/// A distance in the game's own unit (inches for Saga).
using Length = float;

/// Rounding error that a measurement forgives.
inline constexpr Length tolerance = 0.001F;
/// Things this close are touching.
inline constexpr Length touching = 5 * tolerance;

/// A place or a displacement. The origin is the table's south-west corner.
struct Point {
  Length x = 0;
  Length y = 0;

  constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  constexpr Point operator*(float factor) const { return {x * factor, y * factor}; }
  constexpr bool operator==(const Point&) const = default;
};

struct Box {
  Point low;
  Point high;

  [[nodiscard]] constexpr Box shrunk(Length margin) const {
    return {low + Point{margin, margin}, high - Point{margin, margin}};
  }
  [[nodiscard]] constexpr bool contains(Point point) const {
    return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
  }
  [[nodiscard]] constexpr bool overlaps(const Box& other) const {
    return low.y <= other.high.y && other.low.y <= high.y && low.x <= other.high.x &&
           other.low.x <= high.x;
  }
  [[nodiscard]] constexpr Point centre() const { return (low + high) * 0.5F; }
};

/// The nearest place in the box.
constexpr Point clamped(Point at, const Box& box) {
  return {std::max(std::min(at.x, box.high.x), box.low.x),
          std::max(std::min(at.y, box.high.y), box.low.y)};
}

constexpr float square(float value) { return value * value; }
constexpr float dot(Point left, Point right) { return left.x * right.x + left.y * right.y; }
constexpr float cross(Point left, Point right) { return left.x * right.y - left.y * right.x; }
constexpr float distance_squared(Point from, Point to) { return dot(to - from, to - from); }
inline Length distance(Point from, Point to) { return std::sqrt(distance_squared(from, to)); }

/// The unit vector from one point to another, or `fallback` where they coincide.
inline Point heading(Point from, Point to, Point fallback = {0, 1}) {
  const Length length = distance(from, to);
  return length < tolerance ? fallback : (to - from) * (1 / length);
}

/// Turns a vector anticlockwise by the angle of the unit vector `turn`.
constexpr Point rotated(Point vector, Point turn) {
  return {vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x};
}
constexpr Point left_of(Point vector) { return {-vector.y, vector.x}; }

/// The unit vector at an angle of -1 to 1 full turns. A series, as sine differs between libraries.
constexpr Point direction(double turns) {
  const double angle = 2 * std::numbers::pi * turns;
  double cosine = 0;
  double sine = 0;
  double term = 1;
  for (int power = 0; power < 40; power += 2) {
    cosine += term;
    term *= angle / (power + 1);
    sine += term;
    term *= -angle / (power + 2);
  }
  return {static_cast<float>(cosine), static_cast<float>(sine)};
}

/// So many directions evenly spaced, going round as many times as `Laps`.
template <std::size_t Points, std::size_t Laps = 1>
constexpr std::array<Point, Points * Laps> compass_of() {
  std::array<Point, Points * Laps> ways{};
  for (std::size_t way = 0; way < ways.size(); ++way) {
    ways[way] = direction(static_cast<double>(way % Points) / Points);
  }
  return ways;
}

/// The turns by which a D6 picks one of six directions: none for a 1, then clockwise.
inline constexpr std::array<Point, 6> sixths{direction(0),        direction(-1.0 / 6),
                                             direction(-2.0 / 6), direction(-0.5),
                                             direction(2.0 / 6),  direction(1.0 / 6)};

struct Segment {
  Point from;
  Point to;

  [[nodiscard]] constexpr Box bounds() const {
    return {{std::min(from.x, to.x), std::min(from.y, to.y)},
            {std::max(from.x, to.x), std::max(from.y, to.y)}};
  }
  [[nodiscard]] constexpr Point nearest_to(Point point) const {
    const Point along = to - from;
    const float share = dot(point - from, along) / std::max(dot(along, along), 1e-12F);
    return from + along * std::min(std::max(share, 0.0F), 1.0F);
  }
  [[nodiscard]] constexpr float distance_squared_to(Point point) const {
    return distance_squared(point, nearest_to(point));
  }
  [[nodiscard]] constexpr bool crosses(Segment other) const {
    return straddles(other) && other.straddles(*this);
  }

 private:
  [[nodiscard]] constexpr bool straddles(Segment other) const {
    return cross(to - from, other.from - from) * cross(to - from, other.to - from) < 0;
  }
};

}  // namespace evenfield
