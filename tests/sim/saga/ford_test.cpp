// Battle at the Ford.

#include "tests/sim/saga/stage.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::saga::testing {
namespace {

constexpr Point west_ford{12, 18};

Stage ford(const Settings& settings = {}) { return Stage::in_play("saga/ford", settings); }

int across_at_the_end(Stage stage, Seat seat) {
  stage.play_out();
  return stage.tally(seat, "across");
}

}  // namespace

TEST_CASE("the first player deploys half his figures, the second all, and the first the rest",
          "[FORD-1][AG-8]") {
  Stage stage = Stage::at_set_up("saga/ford");
  const Seat first = stage.decision().seat;
  // Of 41 figures, the first four units in the list are 21.
  CHECK(stage.deploy_all() == (first == a ? "aaaabbbbbbbaaa" : "bbbbaaaaaaabbb"));

  // The levy and the first warriors are 20, which is under half.
  stage = Stage::at_set_up("saga/ford");
  stage.act({.verb = Verb::SetUp});
  stage.act(
      {.verb = Verb::SetUp, .setup = {.piece = stage.id(first, viking::archers), .at = {5, 4}}});
  stage.act(
      {.verb = Verb::SetUp, .setup = {.piece = stage.id(first, viking::warriors), .at = {15, 4}}});
  CHECK(stage.decision().seat == first);
  stage.act({.verb = Verb::SetUp, .setup = {.piece = stage.id(first, warlord), .at = {25, 4}}});
  CHECK(stage.decision().seat == opponent_of(first));
}

TEST_CASE("at the ford everyone deploys more than M from the line", "[FORD-2]") {
  Stage stage = Stage::at_set_up("saga/ford");
  stage.act({.verb = Verb::SetUp});
  while (stage.decision().topic == Topic::Deployment) {
    const PieceId unit = stage.view().field().setup.deployable.front();
    CHECK(stage.may_deploy(unit, 6.05F));
    CHECK_FALSE(stage.may_deploy(unit, 6));
    stage.deploy_one();
  }
}

TEST_CASE("the river cannot be crossed, and hides nobody", "[FORD-3]") {
  Stage stage = ford({{"a.force", "normans"}});
  const PieceId knights = stage.put(a, norman::knights, {28, 14});
  const PieceId archers = stage.put(a, norman::archers, {20, 13.5F});
  const PieceId target = stage.put(b, viking::warriors, {19, 22});
  Stage shooting = stage;
  shooting.shoot(archers, target);
  shooting.resolve();
  CHECK(shooting.attack_of(archers) == "6 on 4+");
  CHECK(stage.terrain("middle river").cover == Cover::None);

  stage.activate(knights);
  CHECK(stage.longest_step() < 1);
  CHECK_FALSE(stage.allows(stage.step({0, 9})));
}

TEST_CASE("a ford is open ground with no cover", "[FORD-4]") {
  Stage stage = ford();
  const PieceId unit = stage.put(a, viking::hearthguard, {GENERATE(12.0F, 36.0F), 14});
  stage.activate(unit);
  CHECK(stage.longest_step() == 6);
  stage.act(stage.step({0, 4}));
  CHECK(stage.view().cover(unit) == Cover::None);
}

TEST_CASE("even horse and large units can stand in a ford, and fight there three abreast",
          "[FORD-5][AG-10]") {
  const auto [width, attack, reply] =
      GENERATE(table<std::string, int, int>({{"3", 6, 3}, {"4", 8, 4}}));
  Stage stage = ford({{"a.force", "normans"}, {"ford_width", width}});
  const PieceId levy = stage.put(b, viking::archers, west_ford);
  const PieceId horse = stage.put_near(a, norman::sergeants, levy, 2.1F, {0, -1});
  stage.charge(horse, levy);
  stage.resolve();
  // Horse fight two deep and foot three deep; levy have a die for three figures.
  CHECK(stage.roll_of(horse, "to hit").dice() == attack);
  CHECK(stage.roll_of(levy, "to hit").dice() == reply);

  Stage crossing = ford({{"a.force", "normans"}});
  const PieceId riders = crossing.put(a, norman::sergeants, {12, 12});
  crossing.move(riders, {0, 6});
  CHECK(crossing.piece(riders).at == west_ford);
}

TEST_CASE("figures count only when they are clear of the river on the enemy's side",
          "[FORD-6][AG-9]") {
  // The middle of a unit of four is 0.71 from the middle of each of its bases, which are 1 across.
  const auto [y, points] =
      GENERATE(table<Length, int>({{10, 0}, {18, 0}, {19.7F, 0}, {21.3F, 4}, {33, 4}}));
  Stage stage = ford();
  stage.put(a, viking::hearthguard, {12, y});
  stage.put(b, viking::hearthguard, {36, 36 - y});
  CHECK(across_at_the_end(stage, a) == points);
  CHECK(across_at_the_end(stage, b) == points);

  Stage straddling = ford();
  straddling.put(a, viking::hearthguard, {12, 20.6F});
  CHECK(across_at_the_end(straddling, a) > 0);
  CHECK(across_at_the_end(straddling, a) < 4);
}

TEST_CASE("troop points are 3, 1, a half and a third, rounded up", "[FORD-7][AG-3]") {
  const auto [column, figures, points] =
      GENERATE(table<Column, int, int>({{warlord, 1, 3},
                                        {viking::hearthguard, 3, 3},
                                        {viking::warriors, 8, 4},
                                        {viking::warriors, 5, 3},
                                        {viking::archers, 12, 4},
                                        {viking::archers, 7, 3}}));
  Stage stage = ford();
  stage.set_figures(stage.put(a, column, {8, 30}), figures);
  CHECK(across_at_the_end(stage, a) == points);
}

TEST_CASE("odd warriors in two units make one troop point, unless each unit is rounded",
          "[FORD-7][AG-3]") {
  const auto [rounding, points] = GENERATE(table<std::string, int>({{"class", 5}, {"unit", 6}}));
  Stage stage = ford({{"slaughter_rounding", rounding}});
  stage.set_figures(stage.put(a, viking::warriors, {8, 30}), 5);
  stage.set_figures(stage.put(a, viking::more_warriors, {16, 30}), 5);
  CHECK(across_at_the_end(stage, a) == points);
}

TEST_CASE("a lead of over 4 troop points wins 6/0", "[FORD-8]") {
  CHECK(ford().with("across", 7, 2).vp() == "6/0");
  CHECK(ford().with("across", 0, 5).vp() == "0/6");
}

TEST_CASE("a lead of 1 to 4 troop points wins 4/2", "[FORD-9]") {
  CHECK(ford().with("across", 6, 2).vp() == "4/2");
  CHECK(ford().with("across", 0, 1).vp() == "2/4");
}

TEST_CASE("a level game with troops across pays 3/3", "[FORD-10]") {
  CHECK(ford().with("across", 1, 1).vp() == "3/3");
}

TEST_CASE("a level game with nobody across pays 1/1, even if somebody once was",
          "[FORD-11][AG-9]") {
  const auto [past_counts, vp] =
      GENERATE(table<std::string, std::string>({{"false", "1/1"}, {"true", "3/3"}}));
  Stage stage = ford({{"past_crossings_count", past_counts}});
  const PieceId unit = stage.put(a, viking::hearthguard, west_ford);
  stage.move(unit, {0, 5});
  stage.kill(unit, 4, Cause::Shooting);
  stage.play_out();
  CHECK(stage.vp() == vp);
}

}  // namespace evenfield::saga::testing
