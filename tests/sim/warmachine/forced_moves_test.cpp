// Staggers, drags and the earthquake.

#include <set>

#include "tests/sim/warmachine/stage.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::warmachine::testing {
namespace {

constexpr double slack = 0.01;

/// Plays out the turn with each of many dice, and hands over the position after it.
template <class Check>
void after_the_turn(const Stage& stage, Check check) {
  for (std::uint64_t game = 0; game < 120; ++game) {
    Stage copy = stage;
    copy.reseed(game);
    copy.end_turn();
    check(copy);
  }
}

int face_of_roll(const Stage& stage, std::string_view purpose) {
  return stage.rolls().of(purpose).at(0).faces.at(0);
}

TEST_CASE("A carrier staggers south once, however many markers it has",
          "[MARKER-30][MARKER-31][MARKER-32]") {
  Stage stage(smash, {}, brought_by("Juggernaut", {3, 3}));
  const PieceId jack = stage.put(a, "Juggernaut", {20, 20}, east);
  stage.activate(jack);
  stage.play({});
  CHECK(stage.piece(jack).at == Point{20, 20});
  after_the_turn(stage, [&](const Stage& after) {
    REQUIRE(after.rolls().of("stagger").size() == 1);
    CHECK(after.piece(jack).at == Point{20, face_of_roll(after, "stagger") <= 3 ? 19.0F : 18.0F});
    CHECK(after.piece(jack).facing == east);
  });
}

TEST_CASE("A stagger is a push: it draws no free strike, and things stop or slow it",
          "[MARKER-31]") {
  Stage stage(smash, {}, brought_by("Kodiak", {3}));
  const PieceId jack = stage.put(a, "Kodiak", {20, 20});
  SECTION("a model") {
    const PieceId foe = stage.put_by(c, "Lancer", jack, south, 0.5F);
    stage.put_by(c, "Ironclad", jack, north, 0.2F);
    after_the_turn(stage, [&](const Stage& after) {
      CHECK(gap(after.piece(jack), after.piece(foe)) == Approx(0).margin(slack));
      CHECK(after.times("free strike") == 0);
    });
  }
  SECTION("a wall") {
    stage.move(jack, {14, 13});
    after_the_turn(stage, [&](const Stage& after) {
      CHECK(after.piece(jack).at.y - after.piece(jack).radius == Approx(11.375).margin(slack));
    });
  }
  SECTION("a marker") {
    stage.put_by(a, "Kodiak", stage.marker(), north, 0.4F);
    after_the_turn(stage, [&](const Stage& after) {
      CHECK(after.piece(jack).at.y == Approx(stage.piece(jack).at.y - 0.4));
    });
  }
  SECTION("a forest, even for a pathfinder") {
    stage.move(jack, {13, 37});
    after_the_turn(stage, [&](const Stage& after) {
      CHECK(37 - after.piece(jack).at.y == Approx(face_of_roll(after, "stagger") <= 3 ? 0.5 : 1));
    });
  }
}

TEST_CASE("Staggers and drags come only in the model's own turn", "[MARKER-33][MARKER-36]") {
  Stage stage(smash, {}, brought_by("Butcher", {3}));
  const PieceId butcher = stage.put_by(a, "Butcher", stage.marker(), east, 4);
  stage.end_turn();
  const Point place = stage.piece(butcher).at;
  stage.skip_to_round(2, a);
  CHECK(stage.piece(butcher).at == place);
  CHECK(stage.times("stagger") == 1);
  CHECK(stage.times("drag") == 1);
}

TEST_CASE("A caster within 6 of a loose marker is dragged straight at it",
          "[MARKER-34][MARKER-35]") {
  Stage stage;
  const Point bearing{0.6F, -0.8F};
  const Length apart = GENERATE(5.9F, 6.1F);
  const PieceId butcher = stage.put_by(a, "Butcher", stage.marker(), bearing, apart);
  const PieceId jack = stage.put_by(a, "Juggernaut", stage.marker(), north, 3);
  after_the_turn(stage, [&](const Stage& after) {
    const int inches = apart < 6 ? (face_of_roll(after, "drag") - 1) / 2 : 0;
    CHECK(distance(after.piece(butcher).at,
                   stage.piece(butcher).at - bearing * static_cast<Length>(inches)) < slack);
    CHECK(after.piece(jack).at == stage.piece(jack).at);
  });
}

TEST_CASE("Each loose marker drags, in random order", "[MARKER-37][MARKER-39]") {
  Stage stage(smash, {}, brought_by("Juggernaut", {3}));
  const PieceId jack = stage.put(a, "Juggernaut", {10, 20});
  const PieceId butcher = stage.put_by(a, "Butcher", stage.marker(), south, 5);
  const Point start = stage.piece(butcher).at;
  stage.activate(jack);
  stage.play(
      {.verb = Verb::Drop,
       .model = jack,
       .target = stage.marker(1),
       .at = stage.piece(jack).at +
             north * (stage.piece(jack).radius + stage.piece(stage.marker(1)).radius + tolerance)});
  stage.move(stage.marker(1), start + east * 6.5F);
  std::set<bool> north_came_first;
  after_the_turn(stage, [&](const Stage& after) {
    const std::vector<Rolls::Roll> drags = after.rolls().of("drag");
    REQUIRE(drags.size() == 2);
    // With only the first roll telling, the way that he went shows which marker it was for.
    if (drags[0].faces[0] > 2 && drags[1].faces[0] <= 2) {
      north_came_first.insert(after.piece(butcher).at.y > start.y + 0.5F);
    }
  });
  CHECK(north_came_first.size() == 2);
}

TEST_CASE("Staggers come before drags", "[MARKER-38]") {
  Stage stage(smash, {}, brought_by("Butcher", {3}));
  // Only a stagger brings him within reach of the drag.
  stage.put_by(a, "Butcher", stage.marker(), north, 6.5F);
  after_the_turn(stage, [&](const Stage& after) { CHECK(after.times("drag") == 1); });
}

TEST_CASE("The ruling moves staggers and drags to the end of each activation") {
  Stage stage(smash, {{"stagger_after", "own activation"}, {"drag_after", "each activation"}},
              brought_by("Juggernaut", {3}));
  const PieceId jack = stage.put(a, "Juggernaut", {10, 20});
  stage.put_by(a, "Butcher", stage.marker(), north, 5);
  stage.activate(jack);
  stage.play({});
  CHECK(stage.piece(jack).at.y < 20);
  CHECK(stage.times("drag") == 1);
  stage.end_turn();
  CHECK(stage.times("stagger") == 1);
  CHECK(stage.times("drag") == 2);
}

TEST_CASE("In Earthquake carriers stagger at the scenario marker, or its carrier",
          "[QUAKE-2][MARKER-4]") {
  const bool to_centre = GENERATE(false, true);
  Stage stage(quake, {{"carrier_staggers_to_centre", to_centre ? "true" : "false"}},
              brought_by("Juggernaut", {3}));
  const PieceId jack = stage.put(a, "Juggernaut", {10, 24});
  stage.go();
  const auto expect_way = [&](PieceId id, Point way) {
    after_the_turn(stage, [&](const Stage& after) {
      CHECK(distance(heading(stage.piece(id).at, after.piece(id).at, {}), way) < slack);
    });
  };
  SECTION("loose") { expect_way(jack, east); }
  SECTION("carried") {
    stage.give_marker(stage.put(b, "Kromac", {10, 40}));
    expect_way(jack, north);
  }
  SECTION("its own carrier") {
    stage.give_marker(jack);
    expect_way(jack, to_centre ? east : Point{});
  }
}

TEST_CASE("Lifting the scenario marker shakes all who are wholly in the pit",
          "[QUAKE-8][MARKER-4]") {
  const bool one_way = GENERATE(false, true);
  Stage stage(quake, {{"quake_direction", one_way ? "one random way" : "random"}},
              brought_by("Kodiak", {3}));
  const PieceId jack = stage.put_by(a, "Juggernaut", stage.marker(), south);
  const PieceId kodiak = stage.put(a, "Kodiak", {10, 10});
  const PieceId inside = stage.put(b, "Feral Warpwolf", {24, 28});
  const PieceId on_the_rim = stage.put(c, "Ironclad", {30.5F, 24});
  stage.activate(jack);
  std::set<int> ways;
  bool ways_differ = false;
  for (std::uint64_t game = 0; game < 60; ++game) {
    Stage after = stage;
    after.reseed(game);
    after.play(after.lift(jack));
    const Point shift = after.piece(inside).at - stage.piece(inside).at;
    const Point own_shift = after.piece(jack).at - stage.piece(jack).at;
    CHECK(distance({}, shift) == Approx(1));
    CHECK(distance({}, own_shift) == Approx(1));
    CHECK(after.piece(on_the_rim).at == stage.piece(on_the_rim).at);
    ways.insert(static_cast<int>(std::lround(10 * shift.x + 2 * shift.y)));
    ways_differ = ways_differ || distance(shift, own_shift) > slack;
  }
  CHECK(ways.size() == 6);
  CHECK(ways_differ != one_way);
  stage.give_marker(kodiak, 1);
  CHECK(stage.times("earthquake") == 0);
}

}  // namespace
}  // namespace evenfield::warmachine::testing
