// Values worked out by exact enumeration, reproduced by sampling the code that games use.

#include "sim/systems/warmachine/harm.hpp"
#include "sim/systems/warmachine/movement.hpp"
#include "tests/sim/warmachine/stage.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sample.hpp"

namespace evenfield::warmachine::testing {
namespace {

constexpr std::uint64_t trials = 20'000;
const Settings no_table{{"marker_roll", "off"}};

/// Measures many copies of the position, each with dice of its own.
template <class Measure>
void expect(Stage stage, double exact, Measure measure) {
  evenfield::testing::Sample sample;
  stage.stop_recording();
  for (std::uint64_t trial = 0; trial < trials; ++trial) {
    Stage copy = stage;
    copy.reseed(trial);
    sample.add(measure(copy));
  }
  CAPTURE(sample.mean(), exact);
  CHECK(sample.errors_from(exact) < 4);
}

/// For an attack that always does damage when it hits.
void expect_hit(const Stage& stage, const Action& attack, double exact) {
  expect(stage, exact, [&](Stage& copy) {
    copy.play(attack);
    return copy.damage(attack.target) > 0;
  });
}

TEST_CASE("MAT 6 hits DEF 13", "[WM-HIT-PLAIN]") {
  Stage stage;
  const PieceId jack = stage.put(a, "Juggernaut", {24, 18});
  const PieceId target = stage.put_by(c, "Charger", jack, north);
  stage.activate(jack);
  expect_hit(stage, Stage::attack(jack, target), 0.583333333333);
}

TEST_CASE("RAT 6, aiming, hits DEF 14", "[WM-HIT-AIMED]") {
  Stage stage;
  const PieceId jack = stage.put(c, "Charger", {24, 18});
  const PieceId target = stage.put_by(a, "Widowmaker 1", jack, north, 1.5F);
  stage.activate(jack);
  stage.play({.verb = Verb::Aim, .model = jack});
  expect_hit(stage, Stage::attack(jack, target, 1), 0.722222222222);
}

TEST_CASE("MAT 6 with the Shakes hits DEF 14", "[WM-HIT-SHAKES]") {
  Stage stage(smash, {{"marker_roll", "4"}});
  const PieceId jack = stage.put(a, "Juggernaut", {24, 18});
  const PieceId target = stage.put_by(b, "Feral Warpwolf", jack, north);
  stage.give_marker(jack);
  stage.activate(jack);
  expect_hit(stage, Stage::attack(jack, target), 0.277777777778);
}

TEST_CASE("MAT 7, boosted, scores a critical hit on DEF 14", "[WM-CRIT-BOOSTED]") {
  Stage stage;
  const PieceId jack = stage.put(c, "Ironclad", {24, 18});
  const PieceId target = stage.put_by(b, "Feral Warpwolf", jack, north);
  stage.activate(jack, 1);
  expect(stage, 0.37962962963, [&](Stage& copy) {
    copy.play(Stage::attack(jack, target, 0, {.hit = true}));
    return copy.model(target).is_down;
  });
}

TEST_CASE("P+S 18, boosted, against ARM 18", "[WM-DMG-BOOSTED]") {
  Stage stage(smash, {{"a.force", "cygnar"}});
  const PieceId jack = stage.put(a, "Ironclad", {24, 18});
  const PieceId target = stage.put_by(c, "Ironclad", jack, north);
  stage.activate(jack, 1);
  stage.rules().knock_down(target);
  expect(stage, 10.5, [&](Stage& copy) {
    copy.play(Stage::attack(jack, target, 0, {.damage = true}));
    return copy.damage(target);
  });
}

TEST_CASE("A Juggernaut's charge makes a Warpwolf drop the marker",
          "[SB-DROP-NEUTRAL][SB-DROP-DECAY]") {
  const auto [face, exact] =
      GENERATE(std::pair{"5", 0.570290235486}, std::pair{"2", 0.612580602087});
  Stage stage(smash, {{"marker_roll", face}});
  const PieceId jack = stage.put(a, "Juggernaut", {24, 16});
  const PieceId wolf = stage.put_by(b, "Feral Warpwolf", jack, north, 4);
  stage.give_marker(wolf);
  stage.activate(jack, 3);
  stage.play(stage.charge(jack, wolf));
  expect(stage, exact, [&](Stage& copy) {
    for (const std::size_t weapon : {0U, 1U, 0U, 0U}) {
      if (copy.view().is_carrier(wolf)) {
        copy.play(Stage::attack(jack, wolf, weapon));
      }
    }
    return !copy.view().is_carrier(wolf);
  });
}

TEST_CASE("The Butcher kills a camping Stryker", "[WM-KILL-CASTER]") {
  Stage stage;
  const PieceId butcher = stage.put(a, "Butcher", {24, 14});
  const PieceId stryker = stage.put_by(c, "Stryker", butcher, north, 4);
  stage.activate(butcher);
  stage.play(stage.charge(butcher, stryker));
  expect(stage, 0.612740760899, [&](Stage& copy) {
    for (int blow = 0; blow < 3 && copy.view().is_alive(stryker); ++blow) {
      copy.play(Stage::attack(butcher, stryker, 0, {.hit = true}));
    }
    return !copy.view().is_alive(stryker);
  });
}

TEST_CASE("Eighteen damage cripples a heavy warjack's cortex", "[WM-GRID-CORTEX]") {
  Stage stage;
  const PieceId jack = stage.put(a, "Juggernaut", {24, 18});
  expect(stage, 1.0 / 3, [&](Stage& copy) {
    Play play = copy.rules();
    suffer(play, jack, {18, b});
    return copy.model(jack).crippled.contains(Part::Cortex);
  });
}

TEST_CASE("A carrier of two markers staggers", "[SB-STAGGER]") {
  Stage stage(smash, no_table, brought_by("Juggernaut", {0}));
  const PieceId jack = stage.put(a, "Juggernaut", {24, 18});
  stage.give_marker(jack);
  stage.activate(jack);
  expect(stage, 1.5, [&](Stage& copy) {
    copy.end_turn();
    return 18 - copy.piece(jack).at.y;
  });
}

TEST_CASE("A caster is dragged", "[SB-DRAG]") {
  Stage stage;
  const PieceId butcher = stage.put_by(a, "Butcher", stage.marker(), west, 1.5F);
  stage.activate(butcher);
  expect(stage, 0.833333333333, [&](Stage& copy) {
    copy.end_turn();
    return copy.piece(butcher).at.x - stage.piece(butcher).at.x;
  });
}

TEST_CASE("A slow warjack carries the marker off", "[SB-ESCAPE]") {
  Stage stage;
  const PieceId jack = stage.id_of(a, "Kodiak");
  stage.put(a, "Kodiak", {24, 21.5F + stage.piece(jack).radius});
  stage.move(stage.marker(), stage.piece(jack).at + north * (stage.piece(jack).radius +
                                                             stage.piece(stage.marker()).radius));
  stage.activate(jack);
  expect(stage, 2.75, [&](Stage& copy) {
    copy.play(copy.lift(jack));
    copy.end_turn();
    while (!copy.field().is_over()) {
      copy.activate(jack);
      const Piece& piece = copy.piece(jack);
      copy.play(
          {.verb = Verb::Run,
           .model = jack,
           .route = {{24, std::max(piece.at.y - run_allowance(copy.view(), jack), piece.radius)}}});
      copy.end_turn();
    }
    return copy.field().clock.round - 1;
  });
}

}  // namespace
}  // namespace evenfield::warmachine::testing
