// Set-up, and each way of winning the three games.

#include <map>
#include <set>

#include "sim/referee/setup.hpp"
#include "tests/sim/warmachine/stage.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::warmachine::testing {
namespace {

const Scenario& scenario_named(const std::string& name) { return system_for(name, {}).scenario(); }

/// Deploys each model at the first free place that a search of the table finds.
void deploy_anywhere(const System& system, Game<State>& game, std::vector<Seat>& order) {
  for (Decision decision = system.advance(game, nullptr); decision.topic == Topic::Deployment;
       decision = system.advance(game, nullptr)) {
    Action action{.verb = Verb::SetUp,
                  .setup = {.piece = game.state.field.setup.deployable.front()}};
    const Box zone = current_zone(system.scenario(), game.state.field).bounds;
    for (int cell = 0; !system.allows(game.state, action); ++cell) {
      const int row = cell / 20;
      action.setup.at = zone.low + Point{static_cast<Length>(cell % 20), static_cast<Length>(row)};
    }
    system.apply(game, action, nullptr);
    if (order.empty() || order.back() != decision.seat) {
      order.push_back(decision.seat);
    }
  }
}

TEST_CASE("Three players field 15 points each", "[SBCAMP-1]") {
  const std::string name = GENERATE(smash, hill, quake);
  CHECK(scenario_named(name).seat_count == 3);
  for (const char* force : {"khador", "cygnar", "legion", "circle"}) {
    CHECK(system_for(name, {{"force", force}}).rules().armies[c][0][0]->points == 15);
  }
  CHECK_THROWS_WITH(load_variant(name, {{"points", "14"}}),
                    Catch::Matchers::EndsWith("has 15 points, and the scenario allows 14"));
}

TEST_CASE("Smash and Grab has a square at every edge but the south", "[SMASH-1][SMASH-3]") {
  const Deployment& deployment = scenario_named(smash).deployment;
  CHECK(deployment.edges == std::vector{Edge::West, Edge::North, Edge::East});
  CHECK(scenario_named(smash).south == Edge::South);
  for (const auto& [edge, middle] : std::map<Edge, Point>{
           {Edge::West, {5, 24}}, {Edge::North, {24, 43}}, {Edge::East, {43, 24}}}) {
    const Zone& zone = deployment.zones[edge];
    CHECK(zone.holds(middle + Point{4, 4}, 1));
    CHECK(zone.holds(middle - Point{4, 4}, 1));
    CHECK_FALSE(zone.holds(middle, 5.01F));
  }
}

TEST_CASE("The other games have three discs, evenly spaced", "[HILL-3]") {
  const Deployment& deployment = scenario_named(GENERATE(hill, quake)).deployment;
  for (const Edge edge : deployment.edges) {
    const Zone& zone = deployment.zones[edge];
    const Point middle = zone.bounds.centre();
    CHECK(distance(middle, centre) == Approx(19).margin(0.01));
    CHECK(zone.holds(middle + zone.facing * 3.99F, 1));
    CHECK_FALSE(zone.holds(middle + Point{3, 3}, 1));
    CHECK(distance(
              middle,
              deployment.zones[edge == Edge::North ? Edge::West : Edge::North].bounds.centre()) ==
          Approx(32.9).margin(0.02));
  }
}

TEST_CASE("Advance Deployment reaches 4 on the hill, and 6 elsewhere", "[HILL-4]") {
  const std::string name = GENERATE(smash, hill, quake);
  const System& system = system_for(name, {{"starts", "a"}, {"a.edge", "north"}});
  Game<State> game = system.start({}, nullptr);
  game.state.field.setup.step = 1;
  system.advance(game, nullptr);
  const PieceId scout = game.state.field.setup.deployable.front();
  REQUIRE(game.state.field.board[scout].name == "Widowmaker 1");
  const auto fits = [&](Length beyond) {
    return system.allows(
        game.state, {.verb = Verb::SetUp,
                     .setup = {.piece = scout,
                               .at = {24, 38 - beyond + game.state.field.board[scout].radius}}});
  };
  CHECK(fits(name == hill ? 4 : 6));
  CHECK_FALSE(fits(name == hill ? 4.1F : 6.1F));
}

TEST_CASE("The winner of the roll deploys and plays first, and play goes clockwise",
          "[SMASH-4][HILL-5]") {
  const System& system = system_for(GENERATE(smash, hill, quake), {});
  std::set<std::pair<Seat, Edge>> starters;
  for (std::uint64_t number = 0; number < 60; ++number) {
    Rolls rolls;
    Game<State> game = system.start({.game = number}, &rolls);
    std::vector<Seat> order;
    deploy_anywhere(system, game, order);
    const Field& field = game.state.field;
    const Seat first = field.clock.active;
    CHECK(rolls.of("roll-off for the first turn").back().outcome ==
          std::string{letter_of(first)} + " wins");
    CHECK(std::vector(order.begin(), order.begin() + 3) ==
          std::vector{first, field.seat_after(first), field.seat_after(field.seat_after(first))});
    for (const Seat seat : field.all_seats()) {
      CHECK(index_of(field.seats[field.seat_after(seat)].edge) ==
            index_of(field.seats[seat].edge) % 3 + 1);
    }
    starters.insert({first, field.seats[first].edge});
  }
  CHECK(starters.size() == 9);
}

TEST_CASE("Carrying the scenario marker to the south edge wins", "[SMASH-6][HILL-10][MARKER-4]") {
  Stage stage(GENERATE(smash, hill), {}, brought_by("Kodiak", {3}));
  const PieceId jack = stage.put(a, "Juggernaut", {18, 3.5F});
  const PieceId kodiak = stage.put(a, "Kodiak", {30, 3.5F});
  const Length edge = stage.piece(jack).radius;
  stage.give_marker(jack);
  stage.activate(kodiak);
  stage.advance(kodiak, {30, edge});
  stage.play({});
  CHECK(stage.ending().empty());
  stage.activate(jack);
  SECTION("touching it") {
    stage.advance(jack, {18, edge});
    CHECK(stage.ending() == "marker carried off");
    CHECK(stage.leaders() == SeatSet{a});
  }
  SECTION("not short of it") {
    stage.advance(jack, {18, edge + 0.1F});
    CHECK(stage.ending().empty());
  }
}

TEST_CASE("A stagger to the edge wins, unless the ruling is switched") {
  const bool switched = GENERATE(false, true);
  Stage stage(smash, {{"escape_by", switched ? "own move" : "any move"}});
  stage.give_marker(stage.put(a, "Juggernaut", {18, 1.5F}));
  stage.end_turn();
  CHECK(stage.leaders() == (switched ? SeatSet{} : SeatSet{a}));
}

TEST_CASE("The last side with a caster wins", "[SMASH-7][HILL-11][QUAKE-10]") {
  Stage stage(GENERATE(smash, hill, quake));
  stage.go().kill(stage.id_of(b, "Kromac"), a);
  CHECK(stage.ending().empty());
  stage.kill(stage.id_of(a, "Butcher"), b);
  CHECK(stage.ending() == "last caster");
  CHECK(stage.leaders() == SeatSet{c});
}

TEST_CASE("A side with no caster plays on, and can win", "[SMASH-5][HILL-8]") {
  Stage stage(GENERATE(smash, hill, quake));
  const PieceId hunter = stage.put(a, "Manhunter", {20, 22});
  stage.go().kill(stage.id_of(a, "Butcher"), b);
  stage.skip_to_round(2, a);
  stage.activate(hunter);
  stage.advance(hunter, {20, 24});
  CHECK(stage.ending().empty());
  stage.skip_to_round(4, a);
  CHECK(stage.leaders() ==
        (stage.view().scenario().tally_names[1] == "pit_held" ? SeatSet{a} : SeatSet{}));
}

TEST_CASE("The ruling puts a side with no caster out of Earthquake") {
  Stage stage(quake, {{"casterless_play_on", "false"}});
  const PieceId hunter = stage.put(a, "Manhunter", {20, 24});
  stage.go().kill(stage.id_of(a, "Butcher"), b);
  stage.skip_to_round(2, a);
  CHECK_FALSE(stage.view().is_alive(hunter));
}

TEST_CASE("When the last casters die together it is a draw, or the active side's win") {
  const bool switched = GENERATE(false, true);
  Stage stage(smash, {{"last_casters_together", switched ? "active player wins" : "draw"}});
  const PieceId butcher = stage.put(a, "Butcher", {20, 20});
  const PieceId stryker = stage.put_by(c, "Stryker", butcher, north);
  stage.go().kill(stage.id_of(b, "Kromac"), a);
  stage.hurt(butcher, 19, b);
  stage.hurt(stryker, 16, b);
  stage.activate(butcher);
  stage.edit(butcher).essence = 4;
  stage.edit(stryker).essence = 0;
  stage.rig({6, 5, 6, 6, 6, 6});
  stage.play({.verb = Verb::Cast, .model = butcher, .target = stryker, .choice = 1});
  CHECK(stage.ending() == "no caster left");
  CHECK(stage.leaders() == (switched ? SeatSet{a} : SeatSet{a, b, c}));
}

TEST_CASE("After 12 rounds a game is unfinished, or the carrier's") {
  const bool switched = GENERATE(false, true);
  Stage stage(smash, {{"at_the_limit", switched ? "carrier wins" : "unfinished"}});
  stage.give_marker(stage.id_of(b, "Kromac"));
  stage.skip_to_round(13, a);
  CHECK(stage.field().clock.round == 12);
  CHECK(stage.leaders() == (switched ? SeatSet{b} : SeatSet{}));
  CHECK(stage.tally(b, "markers") == 1);
}

TEST_CASE("On the hill, south is an edge drawn at random", "[HILL-1]") {
  std::set<Edge> drawn;
  for (std::uint64_t game = 0; game < 30; ++game) {
    drawn.insert(system_for(hill, {}).start({.game = game}, nullptr).state.field.south);
  }
  CHECK(drawn.size() == 4);

  Stage stage(hill, {{"south_edge", "east"}});
  const PieceId jack = stage.put(a, "Juggernaut", {44.5F, 1});
  stage.give_marker(jack);
  stage.end_turn();
  CHECK(stage.piece(jack).at.x >= 45.5F);
  CHECK(stage.ending().empty());
  stage.skip_to_round(4, a);
  CHECK(stage.leaders() == SeatSet{a});
}

TEST_CASE("A caster on the hill scores from round 2, and three points win",
          "[HILL-6][HILL-7][HILL-9]") {
  Stage stage(hill, {{"drag_range", "0"}});
  stage.put(a, "Butcher", {24, 18.8F});
  stage.put(b, "Kromac", {24, 29.3F});
  stage.put(b, "Feral Warpwolf", {27, 24});
  stage.put(c, "Stryker", {20, 24});
  stage.skip_to_round(2, a);
  CHECK(stage.tally(a, "control_points") == 0);
  stage.end_turn();
  CHECK(stage.tally(a, "control_points") == 1);
  CHECK(stage.tally(c, "control_points") == 0);
  stage.skip_to_round(4, a);
  CHECK(stage.tally(b, "control_points") == 0);
  CHECK(stage.tally(c, "control_points") == 2);
  CHECK(stage.ending().empty());
  stage.end_turn();
  CHECK(stage.ending() == "hill held");
  CHECK(stage.leaders() == SeatSet{a});
  CHECK(stage.field().board.terrain().front().raised);
}

TEST_CASE("The rulings on who is on the hill") {
  const auto points = [](const Setting& setting, Seat seat) {
    Stage stage(hill, {{"drag_range", "0"}, setting});
    stage.put(a, "Butcher", {24, 20});
    stage.put(b, "Kromac", {24, 30.5F});
    stage.put(c, "Stryker", {20, 24});
    stage.skip_to_round(3, a);
    return stage.tally(seat, "control_points");
  };
  CHECK(points({"on_the_hill", "inside"}, b) == 1);
  CHECK(points({"rivals_contest", "true"}, a) == 0);
  CHECK(points({"rivals_contest", "false"}, a) == 1);
}

/// Seat a has a warjack in the pit.
struct Pit {
  explicit Pit(Settings settings = {})
      : stage(quake, std::move(settings)), jack(stage.put(a, "Juggernaut", {21, 24})) {}

  bool is_won() {
    stage.skip_to_round(3, b);
    return stage.ending() == "pit held" && stage.leaders() == SeatSet{a};
  }

  Stage stage;
  PieceId jack;
};

TEST_CASE("The pit is won from the first player's third turn", "[QUAKE-9]") {
  Pit pit;
  pit.stage.skip_to_round(3, a);
  CHECK(pit.stage.ending().empty());
  CHECK(pit.is_won());
}

TEST_CASE("The pit is 14 across, and a base must be wholly in it", "[QUAKE-3][QUAKE-4]") {
  Pit pit;
  const Length limit = 7 - pit.stage.piece(pit.jack).radius;
  const Length beyond = GENERATE(-0.02F, 0.02F);
  SECTION("to hold it") {
    pit.stage.move(pit.jack, centre + west * (limit + beyond));
    CHECK(pit.is_won() == (beyond < 0));
  }
  SECTION("to contest it, for either rival") {
    const bool is_b = GENERATE(true, false);
    pit.stage.put(is_b ? b : c, is_b ? "Feral Warpwolf" : "Ironclad",
                  centre + east * (limit + beyond));
    CHECK(pit.is_won() == (beyond > 0));
  }
}

TEST_CASE("A unit counts only if it is all in the pit", "[QUAKE-5]") {
  const bool all_in = GENERATE(true, false);
  const bool switched = GENERATE(false, true);
  Pit pit(Settings{{"any_trooper_contests", switched ? "true" : "false"}});
  const Point second{all_in ? 29.0F : 32.0F, 24};
  SECTION("to hold it") {
    pit.stage.move(pit.jack, {8, 24});
    pit.stage.put(a, "Widowmaker 1", {27, 24});
    pit.stage.put(a, "Widowmaker 2", second);
    CHECK(pit.is_won() == all_in);
  }
  SECTION("to contest it") {
    pit.stage.put(c, "Sword Knight 1", {27, 24});
    pit.stage.put(c, "Sword Knight 2", second);
    CHECK(pit.is_won() == (!all_in && !switched));
  }
}

TEST_CASE("A warrior with CMD 1 does not count in the pit", "[QUAKE-6]") {
  const std::string force = EVENFIELD_SOURCE_DIR "/tests/sim/warmachine/leaderless.toml";
  SECTION("to hold it") {
    Pit pit(Settings{{"a.force", force}});
    pit.stage.move(pit.jack, {8, 24});
    pit.stage.put(a, "Manhunter", {27, 24});
    CHECK_FALSE(pit.is_won());
  }
  SECTION("to contest it") {
    const bool is_leaderless = GENERATE(true, false);
    Pit pit(Settings{{"b.force", is_leaderless ? force : "khador"}});
    pit.stage.put(b, "Manhunter", {27, 24});
    CHECK(pit.is_won() == is_leaderless);
  }
}

TEST_CASE("Wrecked, inert, wild and fleeing models do not count in the pit", "[QUAKE-7]") {
  Pit pit;
  Stage& stage = pit.stage;
  SECTION("wrecked") {
    const PieceId wreck = stage.put(c, "Ironclad", {27, 24});
    stage.go().kill(wreck, a);
    CHECK(pit.is_won());
  }
  SECTION("inert") {
    stage.put(c, "Ironclad", {27, 24});
    stage.go().kill(stage.id_of(c, "Stryker"), a);
    CHECK(pit.is_won());
  }
  SECTION("wild") {
    stage.put(b, "Feral Warpwolf", {27, 24});
    stage.go().kill(stage.id_of(b, "Kromac"), a);
    CHECK(pit.is_won());
  }
  SECTION("one's own inert") {
    stage.go().kill(stage.id_of(a, "Butcher"), b);
    CHECK_FALSE(pit.is_won());
  }
  SECTION("fleeing") {
    const PieceId first = stage.put(c, "Sword Knight 1", {27, 24});
    stage.put(c, "Sword Knight 2", {27, 26});
    stage.skip_to_round(3, a);
    const bool flees = GENERATE(true, false);
    stage.rig({flees ? 6 : 1, 6});
    stage.kill(first, a);
    CHECK(pit.is_won() == flees);
  }
}

TEST_CASE("The scenario marker must be in the pit too", "[QUAKE-9]") {
  const bool must_carry = GENERATE(false, true);
  Pit pit(Settings{{"must_carry", must_carry ? "true" : "false"}, {"quake_distance", "0"}});
  Stage& stage = pit.stage;
  SECTION("partly in") {
    stage.move(stage.marker(), {31.7F, 24});
    CHECK(pit.is_won() != must_carry);
  }
  SECTION("outside") {
    stage.move(stage.marker(), {31.9F, 24});
    CHECK_FALSE(pit.is_won());
  }
  SECTION("on the holder") {
    stage.give_marker(pit.jack);
    CHECK(pit.is_won());
  }
  SECTION("on a rival at the rim") {
    stage.give_marker(stage.put(c, "Ironclad", {31.5F, 24}));
    CHECK(pit.is_won() != must_carry);
  }
  SECTION("on a rival outside") {
    stage.give_marker(stage.id_of(b, "Kromac"));
    CHECK_FALSE(pit.is_won());
  }
}

/// What the sides take away when c wins, with a's Juggernaut inert and holding an old marker.
Legacy spoils_with(const Settings& settings, bool winner_carries) {
  Stage stage(smash, settings, {{a, "Juggernaut", 2}, {b, "Kromac", 4}, {c, "Stryker", 5}});
  stage.put(a, "Juggernaut", {10, 20});
  stage.go();
  stage.give_marker(winner_carries ? stage.put(c, "Ironclad", {30, 20})
                                   : stage.id_of(a, "Juggernaut"));
  stage.kill(stage.id_of(a, "Butcher"), c);
  stage.kill(stage.id_of(b, "Kromac"), c);
  stage.end_turn();
  REQUIRE(stage.leaders() == SeatSet{c});
  CHECK(stage.tally(c, "markers") == std::ranges::count(stage.field().legacy, c, &Heirloom::seat));
  return stage.field().legacy;
}

TEST_CASE("The winner takes the new marker and the loose ones, and carriers keep the rest",
          "[MARKER-28]") {
  const auto holders = [](const Legacy& legacy) {
    std::string text;
    for (const Heirloom& heirloom : legacy) {
      text += letter_of(heirloom.seat) + std::string(":") + std::string(heirloom.bearer) + ' ';
    }
    return text;
  };
  CHECK(holders(spoils_with({}, true)) == "c:Ironclad c: c: c:Stryker ");
  CHECK(spoils_with({}, true).back().face == 5);
  CHECK(holders(spoils_with({{"winner_takes_loose", "false"}}, false)) ==
        "c: a:Juggernaut c:Stryker ");
  CHECK(holders(spoils_with(
            {{"winner_takes_loose", "false"}, {"winner_takes_scenario_marker", "false"}}, false)) ==
        "a:Juggernaut a:Juggernaut c:Stryker ");
}

TEST_CASE("An awarded marker goes to the caster, who rolls for it") {
  const Legacy awarded{{.seat = b, .face = 2}};
  const auto start = [&](const Settings& settings) {
    Stage stage(hill, settings, awarded);
    stage.put(b, "Feral Warpwolf", {20, 40});
    return stage.go();
  };
  const Stage usual = start({});
  CHECK(usual.view().is_carrier(usual.id_of(b, "Kromac")));
  CHECK(usual.rolls().of("marker_roll").size() == 1);
  CHECK(usual.field().seats[b].role == RoleId::None);
  CHECK(start({{"new_carriers_roll", "false"}}).field().tokens[1].face == 0);
  const Stage sticking = start({{"roll_sticks", "true"}});
  CHECK(sticking.field().tokens[1].face == 2);
  CHECK(sticking.rolls().of("marker_roll").empty());
  Stage choosing = start({{"owner_reassigns", "true"}});
  const PieceId wolf = choosing.id_of(b, "Feral Warpwolf");
  CHECK_FALSE(choosing.allows({.verb = Verb::Assign, .model = choosing.id_of(a, "Butcher")}));
  choosing.play({.verb = Verb::Assign, .model = wolf});
  CHECK(choosing.view().is_carrier(wolf));
}

TEST_CASE("Incursion scores flags from the second player's second turn") {
  Stage stage(EVENFIELD_SOURCE_DIR "/examples/incursion.toml");
  stage.skip_to_round(2, a);
  std::vector<PieceId> flags;
  for (const TokenState& token : stage.field().tokens) {
    if (stage.piece(token.piece).on_table()) {
      flags.push_back(token.piece);
    }
  }
  REQUIRE(flags.size() == 2);
  stage.put_by(a, "Butcher", flags[0], south);
  stage.put_by(b, "Kromac", flags[0], north, 1);
  stage.put_by(a, "Juggernaut", flags[1], south);
  const PieceId wolf = stage.put_by(b, "Feral Warpwolf", flags[1], north, 3.9F);
  stage.end_turn();
  CHECK(stage.tally(a, "control_points") == 0);
  stage.end_turn();
  CHECK(stage.tally(a, "control_points") == 2);
  stage.move(wolf, stage.piece(wolf).at + north * 0.2F);
  stage.end_turn();
  CHECK(stage.tally(a, "control_points") == 5);
  CHECK(stage.leaders() == SeatSet{a});
}

}  // namespace
}  // namespace evenfield::warmachine::testing
