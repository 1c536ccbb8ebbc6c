// How Sacred Ground and Clash of Warlords are scored and won.

#include "tests/sim/saga/stage.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::saga::testing {
namespace {

constexpr Point hill{24, 18};
constexpr Point west_wood{8.5F, 18};
constexpr Point east_wood{39.5F, 18};

Stage sacred_ground(const Settings& settings = {}) {
  return Stage::in_play("saga/sacred-ground", settings);
}

Stage clash_stage(const Settings& settings = {}) {
  return Stage::in_play("saga/clash-of-warlords", settings);
}

/// What the position is worth to a when it is first counted.
int first_count(Stage stage) {
  for (int turn = 0; turn < 4; ++turn) {
    stage.next_turn();
  }
  return stage.tally(a, "conquest");
}

/// The VP when a leads by so much, having checked that b's lead pays the same.
std::string vp_for_lead(const Stage& start, std::string_view tally, int lead) {
  BySeat<std::string> vp;
  for (const Seat leader : {a, b}) {
    Stage stage = start;
    stage.set_tally(leader, tally, 10 + lead);
    stage.set_tally(opponent_of(leader), tally, 10);
    stage.play_out();
    vp[leader] = stage.vp();
  }
  CHECK(vp[b] == std::string(vp[a].rbegin(), vp[a].rend()));
  return vp[a];
}

}  // namespace

TEST_CASE("the hill and two woods M from it are sacred, and nowhere else", "[SACRED-1]") {
  const auto [place, points] = GENERATE(
      table<Point, int>({{hill, 2}, {west_wood, 2}, {east_wood, 2}, {{16, 18}, 0}, {{24, 8}, 0}}));
  Stage stage = sacred_ground();
  stage.put(a, viking::warriors, place);
  CHECK(first_count(stage) == points);

  const Terrain& terrain = stage.view().board().terrain();
  for (const Feature& feature : terrain) {
    if (feature.going == Going::Uneven) {
      CHECK(feature.shape.signed_distance(hill) == Approx(5 + 6));
    }
  }
}

TEST_CASE("the waiting player counts at the end of each enemy turn but the first, and it adds up",
          "[SACRED-5][SACRED-11][AG-28]") {
  const auto [settings, counts] = GENERATE(table<Settings, std::string>(
      {{Settings{}, "0/0 0/0 0/3 2/3 2/6 4/6 "},
       {Settings{{"conquest_counted", "own turn end"}}, "0/0 0/0 2/0 2/3 4/3 4/6 "}}));
  Stage stage = sacred_ground(settings);
  stage.put(a, viking::warriors, hill - Point{2.8F, 0});
  stage.put(b, viking::hearthguard, hill + Point{2.8F, 0});
  std::string seen;
  for (int turn = 0; turn < 6; ++turn) {
    stage.next_turn();
    seen += fmt::format("{}/{} ", stage.tally(a, "conquest"), stage.tally(b, "conquest"));
  }
  CHECK(seen == counts);
  stage.play_out();
  CHECK(stage.tally(a, "conquest") == 6 * 2);
  CHECK(stage.tally(b, "conquest") == 6 * 3);
}

TEST_CASE("a unit scores only when it is wholly within an area", "[SACRED-6]") {
  const auto [overhang, points] = GENERATE(table<Length, int>({{-0.1F, 2}, {0.1F, 0}}));
  Stage stage = sacred_ground();
  const Length radius = stage.piece(stage.id(a, viking::warriors)).radius;
  stage.put(a, viking::warriors, hill + Point{0, 5 - radius + overhang});
  CHECK(first_count(stage) == points);
}

TEST_CASE("hearthguard score 3, warriors 2 and levy 1", "[SACRED-7]") {
  const auto [column, points] = GENERATE(
      table<Column, int>({{viking::hearthguard, 3}, {viking::warriors, 2}, {viking::archers, 1}}));
  Stage stage = sacred_ground();
  stage.put(a, column, hill);
  CHECK(first_count(stage) == points);
}

TEST_CASE("special troops score as the class that they count as", "[SACRED-8]") {
  Stage stage = sacred_ground();
  stage.put(a, viking::berserkers, hill);
  CHECK(first_count(stage) == 3);
}

TEST_CASE("units of three figures or fewer score nothing, nor do warlords", "[SACRED-9]") {
  const auto [column, figures, points] =
      GENERATE(table<Column, int, int>({{viking::warriors, 4, 2},
                                        {viking::warriors, 3, 0},
                                        {viking::hearthguard, 3, 0},
                                        {warlord, 1, 0}}));
  Stage stage = sacred_ground();
  stage.set_figures(stage.put(a, column, hill), figures);
  CHECK(first_count(stage) == points);
}

TEST_CASE("each area gives a player at most 6 a turn", "[SACRED-10]") {
  const auto [settings, from_hill] =
      GENERATE(table<Settings, int>({{Settings{}, 6}, {Settings{{"area_cap", "8"}}, 8}}));
  Stage stage = sacred_ground(settings);
  stage.put(a, viking::hearthguard, hill - Point{3, 0});
  stage.put(a, viking::more_hearthguard, hill);
  stage.put(a, viking::berserkers, hill + Point{3, 0});
  stage.put(a, viking::warriors, west_wood);
  CHECK(first_count(stage) == from_hill + 2);
}

TEST_CASE("a conquest lead over 8 wins 6/0", "[SACRED-12]") {
  CHECK(vp_for_lead(sacred_ground(), "conquest", GENERATE(9, 40)) == "6/0");
}

TEST_CASE("a conquest lead of 5 to 7 wins 4/1", "[SACRED-13]") {
  CHECK(vp_for_lead(sacred_ground({{"lead_of_eight", GENERATE("6/0", "4/1", "3/3")}}), "conquest",
                    GENERATE(5, 7)) == "4/1");
}

TEST_CASE("a conquest lead of 1 to 4 wins 3/1", "[SACRED-14]") {
  CHECK(vp_for_lead(sacred_ground(), "conquest", GENERATE(1, 4)) == "3/1");
}

TEST_CASE("level conquest is a 3/3 draw", "[SACRED-15][AG-29]") {
  CHECK(vp_for_lead(sacred_ground(), "conquest", 0) == "3/3");
  CHECK(vp_for_lead(sacred_ground({{"draw_vp", "2"}}), "conquest", 0) == "2/2");
}

TEST_CASE("a conquest lead of exactly 8 pays what the ruling says", "[AG-27]") {
  CHECK(vp_for_lead(sacred_ground(), "conquest", 8) == "4/1");
  for (const std::string award : {"6/0", "3/3"}) {
    CHECK(vp_for_lead(sacred_ground({{"lead_of_eight", award}}), "conquest", 8) == award);
  }
}

TEST_CASE("slaughter points go by class, rounded up over the warband or by unit", "[AG-3]") {
  const auto [settings, for_two_warriors] = GENERATE(
      table<Settings, int>({{Settings{}, 1}, {Settings{{"slaughter_rounding", "unit"}}, 2}}));
  Stage stage = GENERATE(true, false) ? clash_stage(settings) : sacred_ground(settings);
  const auto gain = [&](Column column, int figures) {
    const int before = stage.tally(a, "slaughter");
    stage.kill(stage.put(b, column, {4 + 6 * static_cast<Length>(column), 32}), figures,
               Cause::Melee);
    return stage.tally(a, "slaughter") - before;
  };
  CHECK(gain(viking::warriors, 1) + gain(viking::more_warriors, 1) == for_two_warriors);
  CHECK(gain(viking::archers, 4) == 2);
  CHECK(gain(viking::archers, 2) == 0);
  CHECK(gain(viking::hearthguard, 2) == 2);
  CHECK(gain(warlord, 1) == 3);
}

TEST_CASE("in Clash only figures that fall in melee are slaughtered", "[CLASH-3]") {
  Stage stage = clash_stage({{"a.force", "anglo-danes"}});
  const PieceId slingers = stage.put(a, dane::slingers, {24, 3});
  const PieceId enemy = stage.put_near(b, viking::hearthguard, slingers, 3);
  const auto lost_one = [&](const Stage& trial) { return trial.figures(enemy) == 3; };
  SECTION("melee") {
    stage.charge(slingers, enemy);
    stage.resolve_so_that(lost_one);
    CHECK(stage.tally(a, "slaughter") == 1);
  }
  SECTION("shooting") {
    stage.set_fatigue(slingers, 1);  // So that a question comes before the roll.
    stage.shoot(slingers, enemy);
    stage.resolve_so_that(lost_one);
    CHECK(stage.tally(a, "slaughter") == 0);
  }
  SECTION("an ability") {
    stage.set_fatigue(enemy, 4);
    stage.next_turn();
    Action exhaustion = stage.load(a, "Exhaustion");
    exhaustion.targets = {enemy};
    stage.pass();
    stage.run_to(Question::PlaceDice);
    stage.act(exhaustion);
    CHECK(stage.figures(enemy) == 2);
    CHECK(stage.tally(a, "slaughter") == 0);
  }
}

TEST_CASE("a warlord's death ends Clash: 6/0, or on slaughter if both fall",
          "[CLASH-4][CLASH-5][CLASH-6][CLASH-7]") {
  const auto [a_alive, b_alive, b_lead, vp] = GENERATE(table<int, int, int, std::string>(
      {{1, 0, 20, "6/0"}, {0, 1, 0, "0/6"}, {0, 0, 5, "1/4"}, {0, 0, 4, "1/2"}, {0, 0, 0, "1/1"}}));
  Stage stage = clash_stage();
  stage.set_tally(b, "slaughter", b_lead);
  const PieceId ours = stage.put(a, warlord);
  const PieceId theirs = stage.put_near(b, warlord, ours, 3);
  stage.charge(ours, theirs);
  stage.resolve_so_that([&, wanted = std::pair(a_alive, b_alive)](const Stage& trial) {
    return std::pair(trial.figures(ours), trial.figures(theirs)) == wanted;
  });
  CHECK(stage.is_over());
  CHECK(stage.vp() == vp);
}

TEST_CASE("Sacred Ground goes on without a warlord") {
  Stage stage = sacred_ground();
  stage.kill(stage.put(b, warlord), 1, Cause::Melee);
  stage.play_out();
  CHECK(stage.view().field().clock.round == 7);
  CHECK(stage.vp() == "3/3");
}

TEST_CASE("a warlord who is shot dead ends Clash, and loses it unless the ruling spares him",
          "[AG-5][AG-32]") {
  const auto [settings, vp] = GENERATE(table<Settings, std::string>(
      {{Settings{}, "6/0"}, {Settings{{"any_death_wins", "false"}}, "1/2"}}));
  Stage stage = clash_stage(settings);
  stage.set_tally(b, "slaughter", 2);
  const PieceId archers = stage.put(a, viking::archers, {24, 3});
  const PieceId victim = stage.put_near(b, warlord, archers, 3);
  stage.set_fatigue(archers, 1);  // So that a question comes before the roll.
  stage.shoot(archers, victim);
  stage.resolve_so_that([&](const Stage& trial) { return trial.figures(victim) == 0; });
  CHECK(stage.is_over());
  CHECK(stage.vp() == vp);
}

TEST_CASE("a warlord killed in melee loses Clash under either ruling", "[AG-32]") {
  Stage stage = clash_stage({{"any_death_wins", "false"}});
  stage.kill(stage.put(b, warlord), 1, Cause::Melee);
  stage.play_out();
  CHECK(stage.vp() == "6/0");
}

TEST_CASE("with both warlords alive, a slaughter lead over 4 wins Clash 4/1", "[CLASH-6]") {
  CHECK(vp_for_lead(clash_stage(), "slaughter", GENERATE(5, 20)) == "4/1");
}

TEST_CASE("with both warlords alive, a slaughter lead of 1 to 4 wins Clash 2/1", "[CLASH-7]") {
  CHECK(vp_for_lead(clash_stage(), "slaughter", GENERATE(1, 4)) == "2/1");
}

TEST_CASE("level slaughter in Clash pays what the ruling says", "[AG-31]") {
  CHECK(vp_for_lead(clash_stage(), "slaughter", 0) == "1/1");
  CHECK(vp_for_lead(clash_stage({{"level_vp", "2"}}), "slaughter", 0) == "2/2");
  CHECK(vp_for_lead(clash_stage({{"level_vp", "0"}}), "slaughter", 0) == "0/0");
}

}  // namespace evenfield::saga::testing
