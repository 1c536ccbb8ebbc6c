#include "sim/systems/epic/view.hpp"

#include <fmt/format.h>

#include <limits>

namespace evenfield::epic {

UnitSet View::in_command(PieceId id) const {
  const UnitSet present = units(id);
  const Piece& whole = piece(id);
  if (present.empty() || 2 * whole.radius <= numbers().command) {
    return present;
  }
  const Point headquarters = place({id, *present.begin()});
  const float reach = square(numbers().command + 2 * whole.base_radius);
  return present.where([&](MemberId member) {
    return distance_squared(place({id, member}), headquarters) <= reach;
  });
}

int View::size(PieceId id) const {
  if (!is(id, Mark::Engine)) {
    return piece(id).strength;
  }
  int capacity = 0;
  for (const MemberId member : piece(id).members) {
    capacity += unit({id, member}).capacity;
  }
  return capacity;
}

bool View::is_stubborn(PieceId id) const {
  const UnitSet stubborn = piece(id).members.where([&](MemberId member) {
    return type({id, member}).is_stubborn;
  });
  return 2 * stubborn.size() > piece(id).strength;
}

Length View::speed(PieceId id) const {
  Length slowest = std::numeric_limits<Length>::max();
  for (const MemberId member : piece(id).members) {
    slowest = std::min(slowest, type({id, member}).speed);
  }
  return stat(id, Stat::Speed, slowest);
}

Length View::gap_to(PieceId id, Point at) const {
  return distance(place({id, nearest(id, units(id), at)}), at) - piece(id).base_radius;
}

bool View::are_within(PieceId first, PieceId second, Length range) const {
  if (!within(piece(first), piece(second), range)) {
    return false;
  }
  const float reach = square(range + piece(first).base_radius + piece(second).base_radius);
  const float near = square(range + piece(first).base_radius + piece(second).radius + tolerance);
  const UnitSet others = units(second);
  return units(first).any_of([&](MemberId member) {
    const Point at = place({first, member});
    return distance_squared(at, piece(second).at) <= near && others.any_of([&](MemberId other) {
      return distance_squared(at, place({second, other})) <= reach;
    });
  });
}

UnitSet View::units_within(PieceId id, DetachmentSet others, Length range) const {
  const UnitSet present = units(id);
  UnitSet found;
  for (const PieceId other : others) {
    if (!within(piece(id), piece(other), range)) {
      continue;
    }
    const float reach = square(range + piece(id).base_radius + piece(other).base_radius);
    const float near = square(range + piece(id).base_radius + piece(other).radius + tolerance);
    const UnitSet theirs = units(other);
    found = found | (present - found).where([&](MemberId member) {
      const Point at = place({id, member});
      return distance_squared(at, piece(other).at) <= near && theirs.any_of([&](MemberId each) {
        return distance_squared(at, place({other, each})) <= reach;
      });
    });
  }
  return found;
}

FixedList<MemberId, max_members> View::nearest_first(PieceId id, UnitSet among, Point at) const {
  FixedList<MemberId, max_members> order;
  FixedList<float, max_members> distances;
  for (const MemberId member : among) {
    const float own = distance_squared(place({id, member}), at);
    std::size_t slot = order.size();
    order.push_back(member);
    distances.push_back(own);
    for (; slot > 0 && distances[slot - 1] > own; --slot) {
      order[slot] = order[slot - 1];
      distances[slot] = distances[slot - 1];
    }
    order[slot] = member;
    distances[slot] = own;
  }
  return order;
}

MemberId View::nearest(PieceId id, UnitSet among, Point at) const {
  MemberId best{};
  float least = std::numeric_limits<float>::max();
  for (const MemberId member : among) {
    if (const float own = distance_squared(place({id, member}), at); own < least) {
      least = own;
      best = member;
    }
  }
  return best;
}

bool View::has_unit_in(PieceId id, const Box& area) const {
  return distance_to(area, piece(id).at) <= piece(id).radius &&
         units(id).any_of([&](MemberId member) {
           return distance_to(area, place({id, member})) < piece(id).base_radius;
         });
}

Box View::half(Seat seat) const {
  const Box line = line_of(edge(seat));
  const Point middle = board().table().centre();
  return {{std::min(line.low.x, middle.x), std::min(line.low.y, middle.y)},
          {std::max(line.high.x, middle.x), std::max(line.high.y, middle.y)}};
}

Box View::line_of(Edge which) const {
  const Point size = board().table().high;
  switch (which) {
    case Edge::South:
      return {{0, 0}, {size.x, 0}};
    case Edge::West:
      return {{0, 0}, {0, size.y}};
    case Edge::North:
      return {{0, size.y}, size};
    default:
      return {{size.x, 0}, size};
  }
}

std::string View::name_of(UnitId id) const {
  return piece(id.detachment).full_strength == 1
             ? name_of(id.detachment)
             : fmt::format("{}, unit {} ({})", name_of(id.detachment), index_of(id.member) + 1,
                           type(id).name);
}

}  // namespace evenfield::epic
