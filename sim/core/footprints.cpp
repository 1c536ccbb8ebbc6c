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

/// Writes the ids that it finds, and returns their end.
PieceId* find_near(const Footprints& discs, Point place, Length range, PieceId* found) {
  const hn::CappedTag<float, Footprints::batch> lanes;
  const std::size_t count = discs.count;
  for (std::size_t first = 0; first < count; first += hn::Lanes(lanes)) {
    const auto east = hn::Sub(hn::LoadU(lanes, &discs.x[first]), hn::Set(lanes, place.x));
    const auto north = hn::Sub(hn::LoadU(lanes, &discs.y[first]), hn::Set(lanes, place.y));
    const auto limit = hn::Add(hn::LoadU(lanes, &discs.radius[first]), hn::Set(lanes, range));
    const auto is_near =
        hn::Le(hn::Add(hn::Mul(east, east), hn::Mul(north, north)), hn::Mul(limit, limit));
    std::array<std::uint8_t, 8> bits;
    hn::StoreMaskBits(lanes, is_near, bits.data());
    for (unsigned rest = bits[0]; rest != 0; rest &= rest - 1) {
      *found++ = static_cast<PieceId>(first + static_cast<std::size_t>(std::countr_zero(rest)));
    }
  }
  return found;
}

}  // namespace evenfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evenfield {

HWY_EXPORT(find_near);

PieceList Footprints::near(Point place, Length range) const {
  PieceList pieces;
  pieces.set_end(HWY_DYNAMIC_DISPATCH(find_near)(*this, place, range, pieces.begin()));
  return pieces;
}

}  // namespace evenfield
#endif
