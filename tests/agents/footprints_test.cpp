// The filters that spare the rules from looking at everything must never leave out what matters.

#include "sim/core/footprints.hpp"

#include <hwy/targets.h>

#include "sim/core/bases.hpp"
#include "sim/core/dice.hpp"
#include "tests/support/catch.hpp"

namespace evenfield {
namespace {

Point somewhere(Dice& dice) { return {48 * dice.fraction(), 36 * dice.fraction()}; }

/// One in ten has no length.
Segment some_line(Dice& dice) {
  const Point from = somewhere(dice);
  return {from, dice.below(10) == 0 ? from : somewhere(dice)};
}

/// The least of a measure over points along the line, which is never below the true least.
template <class Measure>
Length least_along(Segment line, Measure measure) {
  Length least = measure(line.from);
  for (int step = 1; step <= 100; ++step) {
    const float share = static_cast<float>(step) / 100;
    least = std::min(least, measure(line.from + (line.to - line.from) * share));
  }
  return least;
}

TEST_CASE("The pieces along a line are all that come near it and few more, at every vector width") {
  Dice dice(3);
  Footprints footprints;
  std::vector<Point> places;
  PieceSet among;
  for (const PieceId id : IdRange<PieceId>(max_pieces)) {
    footprints.set(id, places.emplace_back(somewhere(dice)), 1);
    among.set(id, dice.below(4) != 0);
  }
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (int trial = 0; trial < 40; ++trial) {
      const Segment line = some_line(dice);
      const auto within = [&](Length range) {
        return among.where([&](PieceId id) {
          const Point place = places[index_of(id)];
          return least_along(line, [place](Point at) { return distance(at, place); }) < range;
        });
      };
      const PieceSet found = footprints.along(line, 2, among);
      CHECK((within(2.99F) - found).empty());
      CHECK((found - within(4.6F)).empty());
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("The features along a line include all that come near it, at every vector width") {
  Dice dice(4);
  Outlines outlines;
  std::vector<Shape> shapes;
  IdSet<FeatureId> all;
  for (const FeatureId id : IdRange<FeatureId>(max_features)) {
    const Point corner = somewhere(dice);
    const Box box{corner, corner + Point{0.2F + 5 * dice.fraction(), 0.2F + 5 * dice.fraction()}};
    outlines.set(id, box);
    shapes.push_back(Shape::rectangle(box));
    all.insert(id);
  }
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    int left_out = 0;
    for (int trial = 0; trial < 40; ++trial) {
      const Segment line = some_line(dice);
      for (const FeatureId id : all - outlines.along(line, 1, all)) {
        const Shape& shape = shapes[index_of(id)];
        CHECK(least_along(line, [&](Point at) { return shape.signed_distance(at); }) > 0.99F);
        ++left_out;
      }
    }
    CHECK(left_out > 40 * 16);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("A member has room where no base but its own is in the way") {
  Bases bases;
  for (int file = 0; file < 5; ++file) {
    bases.add({3 * static_cast<float>(file), 0}, 2);
  }
  CHECK(bases.have_room_for(0, {0.5F, 0}));
  CHECK(bases.have_room_for(0, {12, 2}));
  CHECK_FALSE(bases.have_room_for(0, {1.5F, 0}));
  CHECK_FALSE(bases.have_room_for(0, {12, 1.9F}));
  bases.move(4, {20, 20});
  CHECK(bases.have_room_for(0, {12, 1.9F}));
}

}  // namespace
}  // namespace evenfield
