// Markers: on the ground, in hand, dropped and thrown.

#include <map>
#include <set>
#include "sim/systems/warmachine/attack.hpp"
#include "sim/systems/warmachine/tokens.hpp"
#include "tests/sim/warmachine/stage.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::warmachine::testing {
namespace {

constexpr double close = 0.01;

/// A Juggernaut that touches the marker from the south, in its activation.
struct Lifter {
  explicit Lifter(Settings settings = {}, int focus = 0)
      : stage(smash, std::move(settings)),
        jack(stage.put_by(a, "Juggernaut", stage.marker(), south)) {
    stage.activate(jack, focus);
  }

  [[nodiscard]] Action step() const {
    return {.verb = Verb::Advance, .model = jack, .route = {stage.piece(jack).at + south}};
  }

  Stage stage;
  PieceId jack;
};

TEST_CASE("The marker is a 40 mm base at the centre of every table",
          "[MARKER-1][SMASH-2][HILL-2][QUAKE-1]") {
  const Stage stage(GENERATE(smash, hill, quake));
  CHECK(stage.piece(stage.marker()).radius * 2 * 25.4 == Approx(40));
  CHECK(stage.piece(stage.marker()).at == centre);
  CHECK(stage.field().board.table().centre() == centre);
}

TEST_CASE("A model may cross a marker for nothing, but not stop on it", "[MARKER-2][MARKER-3]") {
  Stage stage;
  const PieceId hunter = stage.put(a, "Manhunter", {24, 21});
  stage.activate(hunter);
  const auto advance = [&](Length y) {
    return stage.allows({.verb = Verb::Advance, .model = hunter, .route = {{24, y}}});
  };
  CHECK(advance(22.6F));
  CHECK_FALSE(advance(22.7F));
  CHECK_FALSE(advance(25.3F));
  CHECK(advance(27));
}

TEST_CASE("A charge that would end on a marker stops short of it", "[MARKER-2]") {
  Stage stage;
  const PieceId hunter = stage.put(a, "Manhunter", {24, 18});
  const PieceId knight = stage.put_by(c, "Sword Knight 1", stage.marker(), north, 0.5F);
  stage.activate(hunter);
  stage.play(stage.charge(hunter, knight));
  CHECK(gap(stage.piece(hunter), stage.piece(stage.marker())) == Approx(0).margin(close));
  CHECK(stage.piece(hunter).at.y < 24);
}

TEST_CASE("A slammed model passes over a marker if it can clear it", "[MARKER-5][MARKER-6]") {
  Stage stage;
  const PieceId target = stage.put_by(c, "Lancer", stage.marker(), south, 0.5F);
  const PieceId jack = stage.put_by(a, "Juggernaut", target, south, 4);
  const Length start = stage.piece(target).at.y;
  const int inches = GENERATE(2, 5);
  stage.activate(jack, 1);
  stage.rig({6, 5, inches});
  stage.play({.verb = Verb::Slam, .model = jack, .target = target});
  CHECK(stage.piece(target).at.y - start == Approx(inches == 5 ? 5 : 0.5).margin(close));
  // As at any obstruction, being stopped adds a die.
  CHECK(stage.rolls().of("damage").front().faces.size() == (inches == 5 ? 2 : 3));
}

TEST_CASE("A thrown model passes over a marker too", "[MARKER-5]") {
  Stage stage;
  const PieceId target = stage.put_by(c, "Lancer", stage.marker(), south, 0.5F);
  const PieceId jack = stage.put_by(a, "Juggernaut", target, south);
  stage.activate(jack, 1);
  stage.rig({6, 5, 6, 1, 1, 1});
  stage.play({.verb = Verb::Throw, .model = jack, .target = target});
  CHECK(stage.piece(target).at.y > 26);
}

TEST_CASE("A marker is no target, and hides nobody", "[MARKER-7][MARKER-8]") {
  Stage stage;
  const PieceId butcher = stage.put_by(a, "Butcher", stage.marker(), south);
  const PieceId knight = stage.put_by(c, "Sword Knight 1", stage.marker(), north, 1);
  stage.activate(butcher);
  CHECK_FALSE(stage.allows(Stage::attack(butcher, stage.marker(), 0)));
  CHECK_FALSE(stage.allows(Stage::attack(butcher, stage.marker(), 1)));
  CHECK_FALSE(stage.allows(stage.charge(butcher, stage.marker())));
  CHECK_FALSE(
      stage.allows({.verb = Verb::Cast, .model = butcher, .target = stage.marker(), .choice = 1}));
  CHECK(stage.allows(Stage::attack(butcher, knight, 1)));
}

TEST_CASE("Only casters, and large warjacks and warbeasts with a fist, can lift it", "[MARKER-9]") {
  const auto can_lift = [](Seat seat, std::string_view name, const Settings& settings = {}) {
    Stage stage(smash, settings);
    const PieceId id = stage.put_by(seat, name, stage.marker(), south);
    stage.activate(id);
    return stage.allows(stage.lift(id));
  };
  CHECK(can_lift(c, "Stryker"));
  CHECK(can_lift(b, "Kromac"));
  CHECK(can_lift(a, "Juggernaut"));
  CHECK(can_lift(b, "Warpwolf Stalker"));
  CHECK_FALSE(can_lift(c, "Lancer"));
  CHECK_FALSE(can_lift(a, "Manhunter"));
  CHECK_FALSE(can_lift(a, "Widowmaker 1"));
  CHECK_FALSE(can_lift(a, "Juggernaut", {{"fists_needed", "2"}}));
  CHECK(can_lift(a, "Kodiak", {{"fists_needed", "2"}}));

  Lifter lifter;
  lifter.stage.hurt(lifter.jack, 11, b);
  REQUIRE(lifter.stage.model(lifter.jack).crippled == Parts{Part::Left});
  CHECK_FALSE(lifter.stage.allows(lifter.stage.lift(lifter.jack)));
}

TEST_CASE("Lifting needs contact, and costs the movement or the action", "[MARKER-10]") {
  Lifter lifter({}, 1);
  Stage& stage = lifter.stage;
  const PieceId jack = lifter.jack;
  const PieceId foe = stage.put_by(c, "Lancer", jack, east);
  SECTION("the action") {
    stage.play(stage.lift(jack, Forfeit::Action));
    CHECK_FALSE(stage.allows(Stage::attack(jack, foe)));
    CHECK(stage.allows(lifter.step()));
    CHECK_FALSE(stage.allows({.verb = Verb::Run, .model = jack}));
  }
  SECTION("the movement") {
    stage.play(stage.lift(jack, Forfeit::Movement));
    CHECK(stage.allows(Stage::attack(jack, foe)));
    CHECK_FALSE(stage.allows(lifter.step()));
  }
  SECTION("not what is already spent") {
    stage.play({.verb = Verb::Advance, .model = jack});
    CHECK_FALSE(stage.allows(stage.lift(jack, Forfeit::Movement)));
    CHECK(stage.allows(stage.lift(jack, Forfeit::Action)));
  }
  SECTION("not from afar") {
    stage.move(stage.marker(), centre + north * 0.1F);
    CHECK_FALSE(stage.allows(stage.lift(jack)));
  }
}

TEST_CASE("A runner cannot lift it, unless the ruling is switched") {
  const bool switched = GENERATE(false, true);
  Lifter lifter(Settings{{"pick_up_after_run", switched ? "true" : "false"}}, 1);
  lifter.stage.play({.verb = Verb::Run, .model = lifter.jack});
  CHECK(lifter.stage.allows(lifter.stage.lift(lifter.jack)) == switched);
}

TEST_CASE("A carried marker is not on the table", "[MARKER-11]") {
  Lifter lifter;
  Stage& stage = lifter.stage;
  const PieceId butcher = stage.put_by(a, "Butcher", lifter.jack, west);
  const PieceId stryker = stage.put_by(c, "Stryker", stage.marker(), north, 1);
  stage.play(stage.lift(lifter.jack));
  stage.play({});
  stage.activate(butcher);
  CHECK_FALSE(stage.allows(stage.lift(butcher)));
  stage.activate(stryker);
  CHECK(stage.times("drag") == 0);
  CHECK(stage.allows({.verb = Verb::Advance, .model = stryker, .route = {centre}}));
}

TEST_CASE("A destroyed carrier drops every marker, and its killer places them",
          "[MARKER-12][MARKER-14]") {
  Stage stage(smash, {{"a.force", "cygnar"}, {"drop_share", "1"}}, brought_by("Stryker", {1}));
  const PieceId stryker = stage.put(a, "Stryker", {24, 18});
  stage.give_marker(stryker);
  stage.go();
  stage.kill(stryker, c);
  for (const Point side : {east, west}) {
    REQUIRE(stage.prompt().question == Question::Place);
    CHECK(stage.prompt().seat == c);
    const PieceId marker = std::get<Placement>(stage.state().work.back()).token;
    stage.move(marker == stage.marker() ? stage.marker(1) : stage.marker(), {40, 20 + 2 * side.x});
    const Point touching_place = place_beside(stage.view(), marker, stryker, side);
    CHECK_FALSE(stage.allows({.verb = Verb::Place, .at = touching_place + side * 0.1F}));
    CHECK_FALSE(stage.allows({.verb = Verb::Place, .at = touching_place - side * 0.1F}));
    stage.play({.verb = Verb::Place, .at = touching_place});
    CHECK(stage.piece(marker).on_table());
    CHECK(stage.piece(marker).at == touching_place);
  }
}

TEST_CASE("More than half its boxes in one turn makes a carrier drop it",
          "[MARKER-13][MARKER-14]") {
  const bool by_round = GENERATE(false, true);
  Lifter lifter(Settings{{"drop_counts", by_round ? "round" : "turn"}});
  Stage& stage = lifter.stage;
  stage.play(stage.lift(lifter.jack));
  stage.skip_to(b);
  stage.hurt(lifter.jack, 10, b);
  stage.hurt(lifter.jack, 7, b);
  REQUIRE(stage.view().is_carrier(lifter.jack));
  SECTION("in the same turn") {
    stage.hurt(lifter.jack, 1, b);
    CHECK_FALSE(stage.view().is_carrier(lifter.jack));
    CHECK(stage.prompt().question == Question::Place);
    CHECK(stage.prompt().seat == b);
  }
  SECTION("in the next") {
    stage.skip_to(c);
    stage.hurt(lifter.jack, 1, c);
    CHECK(stage.view().is_carrier(lifter.jack) != by_round);
  }
}

TEST_CASE("A carrier can throw it, and it harms nobody", "[MARKER-15][MARKER-16][MARKER-17]") {
  Lifter lifter({}, 1);
  Stage& stage = lifter.stage;
  const PieceId jack = lifter.jack;
  stage.play(stage.lift(jack, Forfeit::Movement));
  // STR 12 throws it 6 from the base, and it deviates 2 straight on.
  const Point landing = centre + north * 8;
  const Action toss{
      .verb = Verb::ThrowToken, .model = jack, .target = stage.marker(), .facing = north};
  SECTION("on open ground") {
    stage.rig({1, 3});
    stage.play(toss);
    CHECK(distance(stage.piece(stage.marker()).at, landing) < close);
    CHECK(stage.model(jack).essence == 0);
    CHECK_FALSE(stage.view().is_carrier(jack));
  }
  SECTION("on a model") {
    const PieceId knight = stage.put(c, "Sword Knight 1", landing + east * 0.5F);
    stage.rig({1, 3});
    stage.play(toss);
    CHECK(stage.piece(knight).at == landing + east * 0.5F);
    CHECK_FALSE(stage.model(knight).is_down);
    CHECK(stage.rolls().of("damage").empty());
    CHECK(stage.piece(stage.marker()).on_table());
    CHECK(gap(stage.piece(knight), stage.piece(stage.marker())) == Approx(0.05).margin(0.06));
    CHECK(distance(stage.piece(stage.marker()).at, landing) < 1);
  }
  SECTION("not without focus") {
    stage.edit(jack).essence = 0;
    CHECK_FALSE(stage.allows(toss));
  }
}

TEST_CASE("Who may throw a marker is a ruling") {
  const std::string throwers = GENERATE("fists", "any carrier", "nobody");
  const std::string name = GENERATE("Butcher", "Juggernaut");
  Stage stage(smash, {{"throwers", throwers}});
  const PieceId id = stage.put(a, name, {24, 18});
  stage.give_marker(id);
  stage.activate(id, name == "Butcher" ? 0 : 1);
  CHECK(stage.allows({.verb = Verb::ThrowToken, .model = id, .target = stage.marker()}) ==
        (throwers == "any carrier" || (throwers == "fists" && name == "Juggernaut")));
}

TEST_CASE("Setting it down takes the whole activation, and ends its effect",
          "[MARKER-25][MARKER-26][MARKER-27]") {
  Stage stage(smash, {{"marker_roll", "2"}});
  const PieceId jack = stage.put(a, "Juggernaut", {24, 18});
  const PieceId foe = stage.put_by(c, "Lancer", jack, north);
  stage.give_marker(jack);
  stage.activate(jack);
  Action drop{.verb = Verb::Drop,
              .model = jack,
              .target = stage.marker(),
              .at = place_beside(stage.view(), stage.marker(), jack, west)};
  REQUIRE(stage.view().stat(jack, Stat::Armour) == 19);
  SECTION("with both in hand") {
    stage.play(drop);
    CHECK(stage.piece(stage.marker()).at == drop.at);
    CHECK(stage.view().stat(jack, Stat::Armour) == 20);
    CHECK_FALSE(stage.allows(Stage::attack(jack, foe)));
    CHECK_FALSE(stage.allows({.verb = Verb::Advance, .model = jack}));
  }
  SECTION("not after moving") {
    stage.play({.verb = Verb::Advance, .model = jack});
    CHECK_FALSE(stage.allows(drop));
  }
  SECTION("not after attacking") {
    stage.play(Stage::attack(jack, foe));
    CHECK_FALSE(stage.allows(drop));
  }
  SECTION("not at a distance") {
    drop.at = drop.at + west;
    CHECK_FALSE(stage.allows(drop));
  }
}

TEST_CASE("An inert carrier keeps its marker, unless the ruling is switched") {
  const bool switched = GENERATE(false, true);
  Lifter lifter(Settings{{"inert_carriers_drop", switched ? "true" : "false"}});
  lifter.stage.play(lifter.stage.lift(lifter.jack));
  lifter.stage.kill(lifter.stage.id_of(a, "Butcher"), b);
  CHECK(lifter.stage.view().is_carrier(lifter.jack) != switched);
  lifter.stage.end_turn();
  CHECK(lifter.stage.times("stagger") == 0);
}

TEST_CASE("The table is rolled at once on picking up", "[MARKER-18]") {
  std::set<int> seen;
  for (std::uint64_t game = 0; game < 40; ++game) {
    Lifter lifter;
    lifter.stage.reseed(game);
    lifter.stage.play(lifter.stage.lift(lifter.jack));
    const int face = lifter.stage.rolls().of("marker_roll").at(0).faces.at(0);
    CHECK(lifter.stage.field().tokens[0].face == face);
    CHECK(lifter.stage.times("marker_roll", std::to_string(face)) == 1);
    seen.insert(face);
  }
  CHECK(seen.size() == 6);
}

TEST_CASE("Each face changes its own stats",
          "[MARKER-19][MARKER-20][MARKER-21][MARKER-22][MARKER-23][MARKER-24]") {
  // SPD, STR, MAT, RAT, DEF and ARM.
  const std::map<std::string, std::vector<int>> lines{
      {"off", {4, 12, 6, 4, 10, 20}}, {"1", {5, 12, 6, 4, 10, 20}}, {"2", {4, 12, 6, 4, 10, 19}},
      {"3", {4, 12, 6, 4, 11, 20}},   {"4", {4, 12, 5, 3, 10, 20}}, {"5", {4, 12, 7, 4, 10, 20}},
      {"6", {3, 12, 6, 4, 10, 20}}};
  for (const auto& [face, line] : lines) {
    Lifter lifter(Settings{{"marker_roll", face}});
    lifter.stage.play(lifter.stage.lift(lifter.jack));
    const auto& stats = lifter.stage.model(lifter.jack).stats.items;
    CHECK(std::vector(stats.begin(), stats.begin() + 6) == line);
  }
}

TEST_CASE("Effects from an earlier game go on, and add up", "[MARKER-28][MARKER-29]") {
  Stage stage(hill, {}, brought_by("Juggernaut", {1, 1, 2}));
  const PieceId jack = stage.put(a, "Juggernaut", {24, 16});
  stage.go();
  CHECK(stage.view().stat(jack, Stat::Speed) == 6);
  CHECK(stage.view().stat(jack, Stat::Armour) == 19);
  CHECK(stage.rolls().of("marker_roll").empty());
}

TEST_CASE("Slow Down bars a charge even where Speed Up offsets it") {
  const bool bars = GENERATE(true, false);
  Stage stage(smash, {{"slow_down_bars_charge", bars ? "true" : "false"}},
              brought_by("Juggernaut", {1, 6}));
  const PieceId jack = stage.put(a, "Juggernaut", {20, 16});
  const PieceId foe = stage.put_by(c, "Lancer", jack, north, 4);
  stage.activate(jack, 1);
  CHECK(stage.view().stat(jack, Stat::Speed) == 4);
  CHECK(stage.allows(stage.charge(jack, foe)) != bars);
  CHECK(stage.allows({.verb = Verb::Slam, .model = jack, .target = foe}) != bars);
}

TEST_CASE("A forced roll is for its seat alone, and uses up its die") {
  for (std::uint64_t game = 0; game < 12; ++game) {
    const auto faces = [&](const Settings& settings) {
      Stage stage(smash, settings);
      stage.reseed(game);
      stage.give_marker(stage.id_of(a, "Butcher"));
      const int first = stage.field().tokens[0].face;
      stage.give_marker(stage.id_of(b, "Kromac"));
      return std::pair(first, stage.field().tokens[0].face);
    };
    const auto [first, second] = faces({});
    CHECK(faces({{"a.marker_roll", "3"}}) == std::pair(3, second));
    CHECK(faces({{"a.marker_roll", "off"}}) == std::pair(0, second));
    CHECK(faces({{"first_carrier.marker_roll", "6"}}) == std::pair(6, second));
    CHECK(faces({{"second.marker_roll", "2"}}) == std::pair(first, 2));
    CHECK(faces({{"roll_sticks", "true"}}) == std::pair(first, first));
  }
}

TEST_CASE("A forced roll covers the markers that were brought") {
  Stage stage(quake, {{"marker_roll", "off"}}, brought_by("Butcher", {6}));
  stage.go();
  CHECK(stage.view().stat(stage.id_of(a, "Butcher"), Stat::Speed) == 5);
}

}  // namespace
}  // namespace evenfield::warmachine::testing
