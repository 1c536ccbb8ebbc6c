#include "agents/epic/outlook_kernel.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "agents/epic/outlook_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace evenfield::epic::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::CappedTag<float, RivalColumns::batch>;
using Floats = hn::Vec<Lanes>;
using Flags = hn::Mask<Lanes>;

HWY_INLINE Floats all(float value) { return hn::Set(Lanes(), value); }
HWY_INLINE Floats load(const float& first) { return hn::LoadU(Lanes(), &first); }
HWY_INLINE Floats length_squared(Floats x, Floats y) {
  return hn::Add(hn::Mul(x, x), hn::Mul(y, y));
}

/// Lines of sight from one place.
struct Gazes {
  Floats east;
  Floats north;
  Floats length_squared;
};

/// How much of each line is in a disc at this offset, multiplied by the line's length.
HWY_INLINE Floats chords_through(const Gazes& gazes, Point offset, Length radius) {
  const Floats aside =
      hn::Sub(hn::Mul(gazes.east, all(offset.y)), hn::Mul(gazes.north, all(offset.x)));
  const Floats slack =
      hn::Sub(hn::Mul(all(square(radius)), gazes.length_squared), hn::Mul(aside, aside));
  const Floats half = hn::Sqrt(hn::Max(slack, all(0)));
  const Floats middle =
      hn::Add(hn::Mul(gazes.east, all(offset.x)), hn::Mul(gazes.north, all(offset.y)));
  return hn::Max(hn::Sub(hn::Min(hn::Add(middle, half), gazes.length_squared),
                         hn::Max(hn::Sub(middle, half), all(0))),
                 all(0));
}

/// By too much wood, or by a hill that neither end is on.
HWY_INLINE Flags seem_hidden(const Lookout& lookout, const Gazes& gazes, Floats lengths) {
  Floats obscured = all(0);
  for (const Blot& wood : lookout.woods) {
    obscured = hn::Add(obscured, chords_through(gazes, wood.at - lookout.at, wood.radius));
  }
  Flags hidden = hn::Gt(obscured, hn::Mul(lengths, all(lookout.sight_depth)));
  for (const Blot& hill : lookout.hills) {
    if (const Point offset = hill.at - lookout.at; dot(offset, offset) > square(hill.radius)) {
      const Floats from_far_end =
          length_squared(hn::Sub(gazes.east, all(offset.x)), hn::Sub(gazes.north, all(offset.y)));
      hidden = hn::Or(hidden, hn::And(hn::Gt(from_far_end, all(square(hill.radius))),
                                      hn::Gt(chords_through(gazes, offset, hill.radius), all(0))));
    }
  }
  return hidden;
}

/// The share of a detachment that is within range, from how far its middle is inside that.
HWY_INLINE Floats share_within(Floats slack, Floats spread) {
  return hn::Min(hn::Max(hn::Add(all(0.5F), hn::Div(slack, hn::Add(spread, spread))), all(0)),
                 all(1));
}

}  // namespace

void look_at_all(const Lookout& lookout, const RivalColumns& rivals, Prospects& prospects) {
  for (std::size_t first = 0; first < rivals.count; first += hn::Lanes(Lanes())) {
    const Floats east = hn::Sub(load(rivals.x[first]), all(lookout.at.x));
    const Floats north = hn::Sub(load(rivals.y[first]), all(lookout.at.y));
    const Gazes gazes{east, north, length_squared(east, north)};
    const Floats apart = hn::Sqrt(gazes.length_squared);
    const Flags hidden = seem_hidden(lookout, gazes, apart);
    const Floats own =
        share_within(hn::Sub(load(rivals.own_reach[first]), apart), all(lookout.spread));
    const Floats theirs =
        share_within(hn::Sub(load(rivals.their_reach[first]), apart), load(rivals.spread[first]));
    hn::StoreU(apart, Lanes(), &prospects.apart[first]);
    hn::StoreU(hn::IfThenElse(hidden, hn::Mul(own, load(rivals.own_if_hidden[first])), own),
               Lanes(), &prospects.own_fire[first]);
    hn::StoreU(
        hn::IfThenElse(hidden, hn::Mul(theirs, load(rivals.theirs_if_hidden[first])), theirs),
        Lanes(), &prospects.their_fire[first]);
  }
}

}  // namespace evenfield::epic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evenfield::epic {

HWY_EXPORT(look_at_all);

void look_round(const Lookout& lookout, const RivalColumns& rivals, Prospects& prospects) {
  HWY_DYNAMIC_DISPATCH(look_at_all)(lookout, rivals, prospects);
}

}  // namespace evenfield::epic
#endif
