// Homeland.

#include "tests/sim/saga/stage.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::saga::testing {
namespace {

/// a defends with all six points.
Stage homeland(Settings settings = {}) {
  settings.insert(settings.end(), {{"a.bid", "6"}, {"b.bid", "6"}, {"role.defender", "a"}});
  return Stage::in_play("saga/homeland", settings);
}

Stage homeland_set_up(Settings settings = {}) {
  settings.insert(settings.end(), {{"a.bid", "3"}, {"b.bid", "5"}});
  return Stage::at_set_up("saga/homeland", settings);
}

bool may_deploy_at(const Stage& stage, PieceId unit, Point at) {
  return stage.allows({.verb = Verb::SetUp, .setup = {.piece = unit, .at = at}});
}

}  // namespace

TEST_CASE("three buildings stand M from the line on the defender's side", "[HOMELAND-1]") {
  const Stage stage =
      Stage::at_set_up("saga/homeland", {{"a.bid", GENERATE("2", "6")}, {"b.bid", "4"}});
  CHECK(stage.view().field().seats[stage.seat_with("defender")].edge == Edge::South);
  REQUIRE(stage.view().board().terrain().size() == 3);
  for (const Feature& building : stage.view().board().terrain()) {
    CHECK(building.shape.bounds().high.y == 18 - 6);
  }
}

TEST_CASE("one building holds 12 figures and two hold 8", "[HOMELAND-2]") {
  const auto [building, capacity] = GENERATE(table<std::string, int>(
      {{"large building", 12}, {"west building", 8}, {"east building", 8}}));
  Stage stage = homeland();
  const PieceId levy = stage.id(a, viking::archers);
  for (int figures = 12; figures >= 8; --figures) {
    stage.set_figures(levy, figures);
    CHECK(stage.view().board().can_house(levy, stage.feature(building)) == (figures <= capacity));
  }
  CHECK(stage.terrain(building).capacity == capacity);
}

TEST_CASE("bids run from 2 to 6, and the lower defends on foot with his bid", "[HOMELAND-3]") {
  Stage stage = Stage::at_set_up("saga/homeland", {{"force", "normans"}});
  CHECK_FALSE(stage.allows({.verb = Verb::SetUp, .setup = {.value = 1}}));
  CHECK_FALSE(stage.allows({.verb = Verb::SetUp, .setup = {.value = 7}}));
  stage.act({.verb = Verb::SetUp, .setup = {.value = 6}});
  stage.act({.verb = Verb::SetUp, .setup = {.value = 2}});
  CHECK(stage.seat_with("defender") == b);
  CHECK(stage.figures_of(b) == 1 + 4 + 8);
  CHECK(stage.view().profile(stage.id(b, norman::knights)).move == Band::Medium);
  CHECK(stage.view().profile(stage.id(a, norman::knights)).move == Band::Long);
}

TEST_CASE("the higher die defends when bids tie", "[HOMELAND-4]") {
  const Stage stage = Stage::at_set_up("saga/homeland", {{"a.bid", "4"}, {"b.bid", "4"}},
                                       GENERATE(0U, 1U, 2U, 3U, 4U, 5U));
  const std::vector<int> faces = stage.record().rolls.back().faces;
  CHECK(stage.seat_with("defender") == (faces[0] > faces[1] ? a : b));
}

TEST_CASE("the defender deploys first, more than M from the line, indoors or out",
          "[HOMELAND-5][AG-35]") {
  Stage stage = homeland_set_up();
  const PieceId unit = stage.id(a, viking::warriors);
  CHECK(stage.may_deploy(unit, 6.05F, 5));
  CHECK_FALSE(stage.may_deploy(unit, 6, 5));
  stage.act(
      {.verb = Verb::SetUp, .setup = {.piece = unit, .building = stage.feature("west building")}});
  CHECK(stage.deploy_all() == "aaabbbbbbb");
  CHECK(stage.tally(a, "buildings") == 1);
}

TEST_CASE("six points attack from more than L beyond every building and defender",
          "[HOMELAND-6][AG-34]") {
  const bool anywhere = GENERATE(false, true);
  Stage stage = homeland_set_up({{"attacker_zone", anywhere ? "anywhere" : "own half"}});
  CHECK(stage.figures_of(b) == 41);
  stage.act({.verb = Verb::SetUp, .setup = {.piece = stage.id(a, warlord), .at = {1, 11}}});
  while (stage.decision().seat == a) {
    stage.deploy_one();
  }
  const PieceId unit = stage.id(b, warlord);
  CHECK(may_deploy_at(stage, unit, {24, 24.8F}));
  CHECK_FALSE(may_deploy_at(stage, unit, {24, 24.75F}));
  CHECK(may_deploy_at(stage, unit, {47, 21}));
  CHECK_FALSE(may_deploy_at(stage, unit, {1, 21}));
  CHECK(may_deploy_at(stage, unit, {47.2F, 19.8F}));
  CHECK(current_zone(stage.view().scenario(), stage.view().field()).bounds.low.y ==
        (anywhere ? 0 : 18));
}

TEST_CASE("the attacking warlord's death ends the game, and the defender's does not",
          "[HOMELAND-7][AG-33]") {
  const auto [loses, vp] =
      GENERATE(table<std::string, std::string>({{"false", "3/4"}, {"true", "6/0"}}));
  Stage stage = homeland({{"death_loses", loses}});
  stage.put_in(a, viking::warriors, "west building");
  stage.kill(stage.put(a, warlord, {24, 3}), 1, Cause::Melee);
  stage.next_turn();
  CHECK_FALSE(stage.is_over());
  stage.kill(stage.put(b, warlord, {24, 30}), 1, Cause::Shooting);
  stage.pass();
  CHECK(stage.is_over());
  CHECK(stage.vp() == vp);
}

TEST_CASE("Homeland lasts six turns", "[BRITCON-2]") {
  Stage stage = homeland();
  stage.play_out();
  CHECK(stage.view().field().clock.round == 6);
}

TEST_CASE("a building is the defender's only while one of his figures is inside", "[HOMELAND-8]") {
  Stage stage = homeland();
  stage.put(a, viking::hearthguard, {13, 6});
  CHECK(stage.tally(b, "buildings") == 3);
  const PieceId garrison = stage.put_in(a, viking::warriors, "large building");
  stage.kill(garrison, 7, Cause::Melee);
  CHECK(stage.tally(a, "buildings") == 1);
  CHECK(stage.tally(b, "buildings") == 2);
  if (GENERATE(false, true)) {
    stage.kill(garrison, 1, Cause::Melee);
  } else {
    stage.move(garrison, {0, 4});
  }
  CHECK(stage.tally(a, "buildings") == 0);
  CHECK(stage.tally(b, "buildings") == 3);
}

TEST_CASE("a building pays the attacker 2 VP, and the defender 3 up to 6",
          "[HOMELAND-9][HOMELAND-10]") {
  Stage stage = homeland();
  CHECK(stage.vp() == "0/6");
  stage.put_in(a, viking::warriors, "west building");
  CHECK(stage.vp() == "3/4");
  stage.put_in(a, viking::more_warriors, "east building");
  CHECK(stage.vp() == "6/2");
  stage.put_in(a, warlord, "large building");
  CHECK(stage.vp() == "6/0");
}

}  // namespace evenfield::saga::testing
