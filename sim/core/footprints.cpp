#include "sim/core/footprints.hpp"

#include <bit>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/core/footprints.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace evenfield::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::CappedTag<float, 8>;
using Floats = hn::Vec<Lanes>;

HWY_INLINE Floats all(float value) { return hn::Set(Lanes(), value); }
HWY_INLINE Floats load(const Length& first) { return hn::LoadU(Lanes(), &first); }

/// The bits of `among` for which a test holds. It is given the first position of each vector, from
/// the highest that `among` needs down to the lowest.
template <class Test>
HWY_INLINE std::uint64_t sift(std::uint64_t among, Test test) {
  const std::size_t lanes = hn::Lanes(Lanes());
  const std::size_t lowest = static_cast<std::size_t>(std::countr_zero(among)) / lanes * lanes;
  std::size_t first = (static_cast<std::size_t>(std::bit_width(among)) + lanes - 1) / lanes * lanes;
  std::uint64_t marks = 0;
  do {
    first -= lanes;
    std::array<std::uint8_t, 8> bits;
    hn::StoreMaskBits(Lanes(), test(first), bits.data());
    marks = marks << lanes | bits[0];
  } while (first != lowest);
  return marks << lowest & among;
}

}  // namespace

std::uint64_t discs_near(const Discs& discs, Point place, Length range, std::uint64_t among) {
  return sift(among, [&](std::size_t first) HWY_ATTR {
    const Floats east = hn::Sub(all(place.x), load(discs.x[first]));
    const Floats north = hn::Sub(all(place.y), load(discs.y[first]));
    const Floats limit = hn::Add(load(discs.radius[first]), all(range));
    return hn::Le(hn::Add(hn::Mul(east, east), hn::Mul(north, north)), hn::Mul(limit, limit));
  });
}

std::uint64_t discs_along(const Discs& discs, Segment line, Length range, std::uint64_t among) {
  const Point middle = (line.from + line.to) * 0.5F;
  const Length half_length = distance(line.from, middle);
  const Point way = heading(line.from, middle);
  return sift(among, [&](std::size_t first) HWY_ATTR {
    const Floats east = hn::Sub(all(middle.x), load(discs.x[first]));
    const Floats north = hn::Sub(all(middle.y), load(discs.y[first]));
    const Floats aside = hn::Abs(hn::Sub(hn::Mul(north, all(way.x)), hn::Mul(east, all(way.y))));
    const Floats ahead = hn::Abs(hn::Add(hn::Mul(east, all(way.x)), hn::Mul(north, all(way.y))));
    return hn::Le(hn::Max(aside, hn::Sub(ahead, all(half_length))),
                  hn::Add(load(discs.radius[first]), all(range)));
  });
}

/// A line meets a box if no axis parts them.
std::uint64_t boxes_along(const Outlines& boxes, Segment line, Length range, std::uint64_t among) {
  const Point half = (line.to - line.from) * 0.5F;
  const Point middle = line.from + half;
  const Floats run = hn::Abs(all(half.x));
  const Floats rise = hn::Abs(all(half.y));
  return sift(among, [&](std::size_t first) HWY_ATTR {
    const Floats east = hn::Sub(all(middle.x), load(boxes.x[first]));
    const Floats north = hn::Sub(all(middle.y), load(boxes.y[first]));
    const Floats width = hn::Add(load(boxes.half_width[first]), all(range));
    const Floats depth = hn::Add(load(boxes.half_depth[first]), all(range));
    const Floats aside = hn::Sub(hn::Mul(north, all(half.x)), hn::Mul(east, all(half.y)));
    return hn::And(hn::And(hn::Le(hn::Abs(east), hn::Add(width, run)),
                           hn::Le(hn::Abs(north), hn::Add(depth, rise))),
                   hn::Le(hn::Abs(aside), hn::Add(hn::Mul(width, rise), hn::Mul(depth, run))));
  });
}

}  // namespace evenfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evenfield {

HWY_EXPORT(discs_near);
HWY_EXPORT(discs_along);
HWY_EXPORT(boxes_along);

std::uint64_t Discs::near(Point place, Length range, std::uint64_t among) const {
  return HWY_DYNAMIC_DISPATCH(discs_near)(*this, place, range, among);
}

std::uint64_t Discs::along(Segment line, Length range, std::uint64_t among) const {
  return HWY_DYNAMIC_DISPATCH(discs_along)(*this, line, range, among);
}

IdSet<FeatureId> Outlines::along(Segment line, Length range, IdSet<FeatureId> among) const {
  return IdSet<FeatureId>::from_bits(
      among.empty() ? 0 : HWY_DYNAMIC_DISPATCH(boxes_along)(*this, line, range, among.bits()));
}

}  // namespace evenfield
#endif
