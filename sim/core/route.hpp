#pragma once

#include "sim/core/fixed_list.hpp"
#include "sim/core/geometry.hpp"

namespace evenfield {

/// The bends of a path and then its end. The start is wherever the piece stands.
using Route = FixedList<Point, 8>;

inline Length length_of(Point start, const Route& route) {
  Length length = 0;
  for (const Point point : route) {
    length += distance(start, point);
    start = point;
  }
  return length;
}

/// The first `length` of a route.
inline Route cut_short(Point start, const Route& route, Length length) {
  Route part;
  for (const Point point : route) {
    const Length leg = distance(start, point);
    if (leg >= length) {
      part.push_back(start + heading(start, point) * length);
      break;
    }
    part.push_back(point);
    length -= leg;
    start = point;
  }
  return part;
}

}  // namespace evenfield
