// What Sacred Ground and Clash of Warlords share: scenery, deployment, first turn and length.

#include "tests/sim/saga/stage.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sample.hpp"

namespace evenfield::saga::testing {
namespace {

constexpr std::string_view sacred = "saga/sacred-ground";
constexpr std::string_view clash = "saga/clash-of-warlords";

const Action south_edge{.verb = Verb::SetUp, .setup = {.edge = Edge::South}};

std::vector<Point> feature_centres(const Stage& stage) {
  std::vector<Point> centres;
  for (const Feature& feature : stage.view().board().terrain()) {
    centres.push_back(feature.shape.centre());
  }
  return centres;
}

/// The order of deployment. Each unit is its seat, then W for the warlord, or 1 to 4 for foot
/// missiles, mounted missiles, other foot and other mounted.
std::string deployment_order(std::string_view scenario, const Settings& settings) {
  Stage stage = Stage::at_set_up(scenario, settings);
  for (std::uint64_t game = 1; stage.decision().seat != a; ++game) {
    stage = Stage::at_set_up(scenario, settings, game);
  }
  stage.act(south_edge);
  std::string order;
  while (stage.decision().topic == Topic::Deployment) {
    const PieceId unit = stage.deploy_one();
    const Profile& profile = stage.view().profile(unit);
    const int group = (profile.range > 0 ? 1 : 3) + (profile.move == Band::Long ? 1 : 0);
    order += fmt::format("{}{} ", letter_of(stage.piece(unit).seat),
                         profile.warlord ? "W" : std::to_string(group));
  }
  return order;
}

Seat starter_of(const Stage& stage) { return stage.view().field().seats[a].order == 0 ? a : b; }

}  // namespace

TEST_CASE("scenery is the same in every game unless it is jittered", "[BRITCON-1][AG-7]") {
  const std::string_view scenario = GENERATE(sacred, clash);
  const std::vector<Point> fixed = feature_centres(Stage::at_set_up(scenario));
  CHECK(feature_centres(Stage::at_set_up(scenario, {}, 1)) == fixed);

  const std::vector<Point> shifted = feature_centres(Stage::at_set_up(scenario, {{"jitter", "2"}}));
  CHECK(feature_centres(Stage::at_set_up(scenario, {{"jitter", "2"}}, 1)) != shifted);
  REQUIRE(shifted.size() == 3);
  for (std::size_t feature = 0; feature < 3; ++feature) {
    CHECK(distance(shifted[feature], fixed[feature]) > 0);
    CHECK(distance(shifted[feature], fixed[feature]) <= 2);
  }
}

TEST_CASE("both players have seven turns, unless time runs out", "[BRITCON-2][AG-2]") {
  const auto [settings, rounds] = GENERATE(table<Settings, int>(
      {{Settings{}, 7}, {Settings{{"rounds", "9"}}, 9}, {Settings{{"time_out", "4"}}, 4}}));
  Stage stage = Stage::at_set_up(GENERATE(sacred, clash), settings);
  stage.deploy_all();
  stage.play_out();
  for (const Seat seat : {a, b}) {
    CHECK(std::ranges::count_if(stage.record().events, [&](const Event& event) {
            return event.kind == EventKind::TurnEnd && event.actor == seat;
          }) == rounds);
  }
}

TEST_CASE("a roll-off's winner picks a long edge and deploys first", "[BRITCON-3]") {
  Stage stage = Stage::at_set_up(GENERATE(sacred, clash), {}, GENERATE(0U, 1U, 2U, 3U));
  const std::vector<int> faces = stage.record().rolls.back().faces;
  const Seat winner = faces[0] > faces[1] ? a : b;
  CHECK(faces[0] != faces[1]);
  REQUIRE(stage.decision().topic == Topic::Edge);
  CHECK(stage.decision().seat == winner);
  CHECK_FALSE(stage.allows({.verb = Verb::SetUp, .setup = {.edge = Edge::West}}));
  stage.act({.verb = Verb::SetUp, .setup = {.edge = Edge::North}});
  CHECK(stage.view().field().seats[winner].edge == Edge::North);
  CHECK(stage.view().field().seats[opponent_of(winner)].edge == Edge::South);
  CHECK(stage.decision().topic == Topic::Deployment);
  CHECK(stage.decision().seat == winner);
}

TEST_CASE("a second, fair roll-off after deployment decides who starts", "[BRITCON-4][AG-1]") {
  const std::string_view scenario = GENERATE(sacred, clash);
  evenfield::testing::Sample first_deployer_starts;
  for (std::uint64_t game = 0; game < 200; ++game) {
    Stage stage = Stage::at_set_up(scenario, {}, game);
    const Seat first_deployer = stage.decision().seat;
    stage.act(south_edge);
    while (stage.decision().topic == Topic::Deployment) {
      REQUIRE(stage.view().field().seats[a].order == -1);
      stage.deploy_one();
    }
    REQUIRE(stage.decision().seat == starter_of(stage));
    first_deployer_starts.add(starter_of(stage) == first_deployer ? 1 : 0);
  }
  CHECK(first_deployer_starts.errors_from(0.5) < 4);
}

TEST_CASE("the roll-off's winner may be left to choose who starts", "[AG-1]") {
  Stage stage = Stage::at_set_up(sacred, {{"first_turn", "winner chooses"}});
  stage.deploy_all();
  REQUIRE(stage.decision().topic == Topic::FirstTurn);
  const Seat winner = stage.decision().seat;
  const bool go_first = GENERATE(true, false);
  stage.act({.verb = Verb::SetUp, .setup = {.go_first = go_first}});
  CHECK((starter_of(stage) == winner) == go_first);
}

TEST_CASE("the second player may be given dice to place before the game", "[AG-1]") {
  Stage stage = Stage::at_set_up(sacred, {{"second_player_dice", "3"}, {"starts", "b"}});
  stage.deploy_all();
  REQUIRE(stage.asks(a, Question::PlaceDice));
  CHECK(stage.view().side(a).hand.size() == 3);
  stage.pass();
  CHECK(stage.asks(b, Question::PlaceDice));
  CHECK(stage.view().field().clock.round == 1);
}

TEST_CASE("a player with no Saga dice plays on, or loses 6/0", "[AG-4]") {
  const bool loses = GENERATE(false, true);
  Stage stage = Stage::at_set_up(sacred, {{"no_dice_loses", loses ? "true" : "false"}});
  stage.deploy_all();
  stage.resolve();
  for (Column column = 0; column < viking::archers; ++column) {
    REQUIRE_FALSE(stage.is_over());
    stage.kill(stage.id(b, column), max_figures, Cause::Shooting);
    stage.next_turn();
  }
  CHECK(stage.is_over() == loses);
  CHECK(stage.vp() == (loses ? "6/0" : "3/3"));
}

TEST_CASE("woods are high, soft and uneven; the hill is high, bare and open",
          "[BRITCON-5][BRITCON-6]") {
  const auto [scenario, centre, is_wood] =
      GENERATE(table<std::string_view, Point, bool>({{sacred, {8.5F, 18}, true},
                                                     {sacred, {39.5F, 18}, true},
                                                     {sacred, {24, 18}, false},
                                                     {clash, {10, 22}, true},
                                                     {clash, {38, 14}, true},
                                                     {clash, {24, 18}, false}}));
  Stage stage = Stage::in_play(scenario);
  const PieceId archers = stage.put(a, viking::archers, centre - Point{0, 7.5F});
  const PieceId behind = stage.put(b, warlord, centre + Point{0, 5.9F});
  Stage walking = stage;
  walking.activate(archers);
  CHECK(walking.longest_step() == (is_wood ? 4 : 6));

  stage.activate(archers, Order::Shoot);
  CHECK_FALSE(stage.allows({.verb = Verb::Shoot, .target = behind}));
  const PieceId inside = stage.put(b, viking::warriors, centre);
  CHECK(stage.allows({.verb = Verb::Shoot, .target = inside}));
  CHECK(stage.view().cover(inside) == (is_wood ? Cover::Soft : Cover::None));
}

TEST_CASE("warlords deploy first, then units, beyond L or M from the centre line",
          "[SACRED-2][CLASH-1][AG-30]") {
  const auto [scenario, limit] =
      GENERATE(table<std::string_view, Length>({{sacred, 12}, {clash, 6}}));
  Stage stage = Stage::at_set_up(scenario);
  const Seat winner = stage.decision().seat;
  stage.act(south_edge);
  for (const Column column : {warlord, viking::archers}) {
    for (const Seat seat : {winner, opponent_of(winner)}) {
      CHECK(stage.may_deploy(stage.id(seat, column), limit + 0.1F));
      CHECK_FALSE(stage.may_deploy(stage.id(seat, column), limit - 0.1F));
      CHECK_FALSE(stage.may_deploy(stage.id(seat, viking::warriors), limit + 0.1F));
      CHECK_FALSE(stage.may_deploy(stage.id(opponent_of(seat), column), limit + 0.1F));
      stage.deploy_one();
    }
  }
}

TEST_CASE("units alternate: foot missiles, mounted missiles, other foot, other mounted",
          "[SACRED-3][SACRED-4][CLASH-2][AG-30]") {
  CHECK(deployment_order(GENERATE(sacred, clash), {{"a.force", "welsh"}, {"b.force", "normans"}}) ==
        "aW bW a1 b1 a1 b1 a1 b3 a1 b4 a1 b4 a2 b4 ");
  CHECK(deployment_order(GENERATE(sacred, clash),
                         {{"force", EVENFIELD_SOURCE_DIR "/tests/sim/saga/all-arms.toml"}}) ==
        "aW bW a1 b1 a2 b2 a3 b3 a4 b4 ");
}

TEST_CASE("one order of deployment may bind both players", "[AG-30]") {
  CHECK(deployment_order(
            GENERATE(sacred, clash),
            {{"a.force", "welsh"}, {"b.force", "normans"}, {"shared_deployment_order", "true"}}) ==
        "aW bW a1 b1 a1 b1 a1 a1 a1 a2 b3 b4 b4 b4 ");
}

TEST_CASE("the larger warband deploys its last units in a row", "[AG-6]") {
  CHECK(deployment_order(sacred, {{"a.force", "normans-massed"}, {"b.force", "welsh"}}) ==
        "aW bW a1 b1 a1 b1 a3 b1 a4 b1 a4 b1 b2 ");
}

}  // namespace evenfield::saga::testing
