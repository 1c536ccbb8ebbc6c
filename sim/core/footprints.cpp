#include "sim/core/footprints.hpp"

#include <bit>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/core/footprints.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace evenfield::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Discs = hn::CappedTag<float, Footprints::batch>;

/// A bit for each of the discs in one vector.
HWY_INLINE unsigned near_bits(const Footprints& discs, std::size_t first, Point place,
                              Length range) {
  const Discs lanes;
  const auto east = hn::Sub(hn::LoadU(lanes, &discs.x[first]), hn::Set(lanes, place.x));
  const auto north = hn::Sub(hn::LoadU(lanes, &discs.y[first]), hn::Set(lanes, place.y));
  const auto limit = hn::Add(hn::LoadU(lanes, &discs.radius[first]), hn::Set(lanes, range));
  const auto is_near =
      hn::Le(hn::Add(hn::Mul(east, east), hn::Mul(north, north)), hn::Mul(limit, limit));
  std::array<std::uint8_t, 8> bits;
  hn::StoreMaskBits(lanes, is_near, bits.data());
  return bits[0];
}

/// Writes the ids that it finds, and returns their end.
PieceId* find_near(const Footprints& discs, Point place, Length range, PieceId* found) {
  const std::size_t count = discs.count;
  for (std::size_t first = 0; first < count; first += hn::Lanes(Discs())) {
    for (unsigned rest = near_bits(discs, first, place, range); rest != 0; rest &= rest - 1) {
      *found++ = static_cast<PieceId>(first + static_cast<std::size_t>(std::countr_zero(rest)));
    }
  }
  return found;
}

std::uint64_t mark_near(const Footprints& discs, Point place, Length range) {
  const std::size_t count = std::min<std::size_t>(discs.count, 64);
  std::uint64_t marks = 0;
  for (std::size_t first = 0; first < count; first += hn::Lanes(Discs())) {
    marks |= std::uint64_t{near_bits(discs, first, place, range)} << first;
  }
  return marks;
}

}  // namespace evenfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evenfield {

HWY_EXPORT(find_near);
HWY_EXPORT(mark_near);

PieceList Footprints::near(Point place, Length range) const {
  PieceList pieces;
  pieces.set_end(HWY_DYNAMIC_DISPATCH(find_near)(*this, place, range, pieces.begin()));
  return pieces;
}

IdSet<PieceId> Footprints::near_set(Point place, Length range) const {
  return IdSet<PieceId>::from_bits(HWY_DYNAMIC_DISPATCH(mark_near)(*this, place, range));
}

}  // namespace evenfield
#endif
