// Moving and fighting.

#include "sim/systems/warmachine/attack.hpp"
#include "tests/sim/warmachine/stage.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::warmachine::testing {
namespace {

const Settings with_legion{{"b.force", "legion"}};

int needed(const Stage& stage, PieceId attacker, PieceId target, std::size_t weapon) {
  return hit_roll(stage.view(), attack_by(stage.view(), attacker,
                                          stage.view().profile(attacker).weapons[weapon], target))
      .needed;
}

std::size_t damage_dice(const Stage& stage, std::size_t roll = 0) {
  return stage.rolls().of("damage").at(roll).faces.size();
}

TEST_CASE("A model advances its SPD and runs twice that, with rough ground costing double") {
  Stage stage;
  const std::string name = GENERATE("Juggernaut", "Kodiak");
  const PieceId jack = stage.id_of(a, name);
  // One inch of open ground, and then forest.
  stage.put(a, name, {13, 32 - stage.piece(jack).radius});
  stage.activate(jack, 1);
  const auto goes = [&](Verb verb, Point way) {
    return stage.allows({.verb = verb, .model = jack, .route = {stage.piece(jack).at + way}});
  };
  CHECK(goes(Verb::Advance, east * 4));
  CHECK_FALSE(goes(Verb::Advance, east * 4.1F));
  CHECK(goes(Verb::Run, east * 8));
  CHECK_FALSE(goes(Verb::Run, east * 8.1F));
  CHECK(goes(Verb::Advance, north * 2.5F));
  CHECK(goes(Verb::Advance, north * 2.6F) == (name == "Kodiak"));
  stage.put_by(a, "Manhunter", jack, south, 0.2F);
  CHECK_FALSE(goes(Verb::Advance, south * 4));
  stage.edit(jack).essence = 0;
  CHECK(goes(Verb::Run, east * 8) == (name == "Kodiak"));
}

TEST_CASE("A charge goes SPD and 3, and boosts damage only after 3") {
  Stage stage;
  const Length apart = GENERATE(2.9F, 7.4F, 7.6F);
  const PieceId jack = stage.put(a, "Juggernaut", {20, 14});
  const PieceId foe = stage.put_by(c, "Ironclad", jack, north, apart);
  stage.activate(jack, 1);
  stage.play(stage.charge(jack, foe));
  REQUIRE(stage.allows(Stage::attack(jack, foe)) == (apart < 7.5F));
  if (apart < 7.5F) {
    stage.rig({6, 5});
    stage.play(Stage::attack(jack, foe));
    CHECK(damage_dice(stage) == (apart > 3 ? 3 : 2));
    CHECK_FALSE(stage.allows(Stage::attack(jack, foe)));
  }
}

TEST_CASE("A charge needs sight of its target, and only a pathfinder takes it over a wall") {
  Stage stage;
  const std::string name = GENERATE("Juggernaut", "Kodiak");
  const PieceId jack = stage.put(a, name, {14, 9});
  const PieceId foe = stage.put(c, "Ironclad", {14, 15});
  const PieceId behind = stage.put(c, "Lancer", {14, 4});
  stage.activate(jack, 1);
  CHECK_FALSE(stage.allows(stage.charge(jack, behind)));
  stage.play(stage.charge(jack, foe));
  CHECK(stage.allows(Stage::attack(jack, foe)) == (name == "Kodiak"));
}

TEST_CASE("Leaving an enemy's melee range or front arc draws a free strike") {
  Stage stage;
  const PieceId foe = stage.put(c, "Lancer", {20, 20}, south);
  const PieceId jack = stage.put_by(a, "Juggernaut", foe, south, 1);
  stage.activate(jack);
  stage.rig({1, 2});
  SECTION("staying in range") {
    stage.advance(jack, stage.piece(jack).at + south * 0.9F);
    CHECK(stage.times("free strike") == 0);
  }
  SECTION("walking away") {
    stage.advance(jack, stage.piece(jack).at + south * 3);
    CHECK(stage.times("free strike") == 1);
    CHECK(stage.rolls().of("to hit").at(0).outcome.starts_with("needs 2 "));
    CHECK(damage_dice(stage) == 3);
  }
  SECTION("going behind it") {
    stage.move(jack, {22, 19});
    stage.advance(jack, {22, 21.5F});
    CHECK(stage.times("free strike") == 1);
  }
  SECTION("passing by") {
    stage.move(jack, {18, 16.7F});
    stage.advance(jack, {22, 16.7F});
    CHECK(stage.times("free strike") == 1);
  }
  SECTION("from one that is down") {
    stage.rules().knock_down(foe);
    stage.advance(jack, stage.piece(jack).at + south * 3);
    CHECK(stage.times("free strike") == 0);
  }
}

TEST_CASE("A whole activation in the back arc is 2 to hit, and gets round a shield") {
  Stage stage;
  const PieceId lancer = stage.put(c, "Lancer", {20, 20});
  const PieceId jack = stage.put_by(a, "Juggernaut", lancer, south);
  CHECK(needed(stage, jack, lancer, 0) == 5);
  CHECK(armour_against(stage.view(), lancer, {20, 18}) == 16);
  CHECK(armour_against(stage.view(), lancer, {20, 22}) == 18);
  stage.edit(jack).conduct.start = {23, 21};
  CHECK(needed(stage, jack, lancer, 0) == 7);
}

TEST_CASE("All ones miss and all sixes hit") {
  Stage stage(smash, {{"a.force", "cygnar"}, {"target_in_melee", "10"}});
  const PieceId gunner = stage.put(a, "Charger", {20, 14});
  const PieceId foe = stage.put(c, "Stryker", {20, 20}, south);
  stage.activate(gunner);
  SECTION("ones") {
    stage.rules().knock_down(foe);
    stage.rig({1, 1});
    stage.play(Stage::attack(gunner, foe, 1));
    CHECK(stage.rolls().of("damage").empty());
  }
  SECTION("sixes") {
    stage.put_by(b, "Feral Warpwolf", foe, east);
    stage.rig({6, 6});
    stage.play(Stage::attack(gunner, foe, 1));
    CHECK(stage.rolls().of("to hit").at(0).outcome == "needs 20 against Stryker: hit");
  }
}

TEST_CASE("Knights who touch each other have more ARM") {
  const auto bonus = [](Length apart, const Settings& settings = {}) {
    Stage stage(smash, settings);
    const PieceId knight = stage.put(c, "Sword Knight 1", {24, 30});
    stage.put_by(c, "Sword Knight 2", knight, east, apart);
    return armour_against(stage.view(), knight, {24, 20}) - stage.view().stat(knight, Stat::Armour);
  };
  CHECK(bonus(0) == 2);
  CHECK(bonus(1) == 0);
  CHECK(bonus(0, {{"defensive_line", "3"}}) == 3);
}

TEST_CASE("Forests, walls and hills protect from guns") {
  const auto bonus = [](const std::string& scenario, Point from, std::string_view name, Point at,
                        const Settings& settings = {}) {
    Stage stage(scenario, settings);
    const PieceId gunner = stage.put(c, "Charger", from);
    const PieceId target = stage.put(a, name, at, south);
    return needed(stage, gunner, target, 1) - stage.view().stat(target, Stat::Defence) + 6;
  };
  CHECK(bonus(smash, {13, 28}, "Butcher", {13, 34}) == 2);
  CHECK(bonus(smash, {13, 28}, "Widowmaker 1", {13, 34}) == 4);
  CHECK(bonus(smash, {13, 28}, "Widowmaker 1", {13, 34}, {{"camouflage", "1"}}) == 3);
  CHECK(bonus(smash, {14, 5}, "Butcher", {14, 13}) == 4);
  CHECK(bonus(smash, {14, 5}, "Butcher", {14, 13.3F}) == 0);
  CHECK(bonus(smash, {14, 5}, "Butcher", {14, 9.5F}) == 0);
  CHECK(bonus(hill, {24, 15}, "Butcher", {24, 21}) == 2);
  CHECK(bonus(hill, {24, 19}, "Butcher", {20, 25}) == 0);

  const auto needed_across_a_wall = [](const Settings& settings) {
    Stage stage(smash, settings);
    const PieceId butcher = stage.put(a, "Butcher", {14, 9.5F});
    return needed(stage, butcher, stage.put(c, "Lancer", {14, 12.5F}, south), 0);
  };
  CHECK(needed_across_a_wall({}) == 13 + 2 - 9);
  CHECK(needed_across_a_wall({{"wall_in_melee", "1"}}) == 13 + 1 - 9);
}

TEST_CASE("Sight is blocked by bases no smaller than the target's, and by 3 of forest") {
  Stage stage(smash, with_legion);
  const PieceId gunner = stage.put(c, "Charger", {20, 10});
  const PieceId screen = stage.put(a, "Butcher", {20, 18.3F});
  CHECK(stage.view().sees(gunner, stage.put(a, "Juggernaut", {20, 20.2F})));
  stage.move(stage.id_of(a, "Juggernaut"), {40, 20});
  const PieceId hidden = stage.put(a, "Manhunter", {20, 20});
  CHECK_FALSE(stage.view().sees(gunner, hidden));
  stage.rules().knock_down(screen);
  CHECK(stage.view().sees(gunner, hidden));

  stage.move(gunner, {13, 28});
  stage.move(hidden, {13, 36.5F});
  CHECK(stage.view().sees(gunner, hidden));
  stage.move(hidden, {13, 37});
  CHECK_FALSE(stage.view().sees(gunner, hidden));
  CHECK(stage.view().sees(stage.put(b, "Teraph", {13, 31}), hidden));
}

TEST_CASE("Stealth defeats guns from beyond 5, but not the eyeless") {
  Stage stage(smash, with_legion);
  const PieceId hunter = stage.put(a, "Manhunter", {20, 20});
  const auto misses = [&](Seat seat, std::string_view name, Point side, Length apart) {
    const PieceId id = stage.put_by(seat, name, hunter, side, apart);
    return hit_roll(stage.view(),
                    attack_by(stage.view(), id, stage.view().profile(id).weapons[1], hunter))
               .certainty == HitRoll::Certainty::Misses;
  };
  CHECK(misses(c, "Charger", south, 5.1F));
  CHECK_FALSE(misses(c, "Charger", south, 4.9F));
  CHECK_FALSE(misses(b, "Teraph", west, 8));
}

TEST_CASE("A shot into melee is 4 harder and may go astray, and the engaged cannot shoot") {
  Stage stage;
  const PieceId gunner = stage.put(c, "Charger", {20, 12});
  const PieceId target = stage.put(a, "Juggernaut", {20, 20}, south);
  const PieceId friendly = stage.put_by(c, "Ironclad", target, east);
  stage.activate(gunner);
  CHECK(needed(stage, gunner, target, 1) == 8);
  SECTION("astray") {
    stage.rig({3, 3, 1, 6, 5});
    stage.play(Stage::attack(gunner, target, 1));
    CHECK(stage.rolls().of("to hit").at(1).outcome.ends_with("against Ironclad: hit"));
    CHECK(stage.piece(friendly).on_table());
  }
  SECTION("not at a model that is down") {
    stage.rules().knock_down(target);
    CHECK(needed(stage, gunner, target, 1) == -1);
  }
  SECTION("engaged") {
    stage.put_by(a, "Manhunter", gunner, west);
    CHECK_FALSE(stage.allows(Stage::attack(gunner, target, 1)));
  }
}

TEST_CASE("A second shot costs focus, and one point boosts both rolls of a powerful gun") {
  Stage stage;
  const PieceId gunner = stage.put(c, "Charger", {20, 12});
  const PieceId target = stage.put(a, "Juggernaut", {20, 20}, south);
  stage.activate(gunner, 3);
  stage.rig({3, 3, 3});
  stage.play(Stage::attack(gunner, target, 1, {.hit = true}));
  CHECK(damage_dice(stage) == 3);
  CHECK(stage.model(gunner).essence == 2);
  stage.play(Stage::attack(gunner, target, 1));
  CHECK(stage.model(gunner).essence == 1);
  CHECK_FALSE(stage.allows(Stage::attack(gunner, target, 1)));
}

TEST_CASE("A sniper may deal 1 to a column of its choice") {
  Stage stage;
  const PieceId sniper = stage.put(a, "Widowmaker 1", {20, 12});
  const PieceId target = stage.put(c, "Ironclad", {20, 20}, south);
  stage.activate(sniper);
  stage.rig({3, 3});
  stage.play({.verb = Verb::Attack,
              .model = sniper,
              .target = target,
              .choice = 1,
              .column = 4,
              .flat = true});
  CHECK(stage.model(target).marked ==
        Boxes{*stage.view().profile(target).track.columns[4].begin()});
}

TEST_CASE("A blast does half POW to the rest, and deviates on a miss") {
  Stage stage(smash, with_legion);
  const PieceId teraph = stage.put(b, "Teraph", {20, 10});
  const PieceId target = stage.put(c, "Ironclad", {20, 18}, south);
  stage.put_by(c, "Lancer", target, east, 0.4F);
  stage.put(c, "Charger", {20, 23});
  stage.activate(teraph);
  SECTION("a hit") {
    stage.rig({6, 5});
    stage.play(Stage::attack(teraph, target, 1));
    REQUIRE(stage.rolls().of("damage").size() == 2);
    CHECK(stage.rolls().of("damage")[0].outcome.starts_with("+ 13 against Ironclad"));
    CHECK(stage.rolls().of("damage")[1].outcome.starts_with("+ 7 against Lancer"));
  }
  // A 6 would take it beyond the Charger, but it goes only half the range.
  SECTION("a miss") {
    stage.move(stage.id_of(c, "Charger"), {20, 20.5F});
    stage.rig({1, 1, 1, 6});
    stage.play(Stage::attack(teraph, target, 1));
    REQUIRE(stage.rolls().of("damage").size() == 1);
    CHECK(stage.rolls().of("damage")[0].outcome.starts_with("+ 7 against Charger"));
  }
}

TEST_CASE("A spray rolls against all in its wedge, and ignores cover and Stealth") {
  Stage stage(smash, with_legion);
  const PieceId beast = stage.put(b, "Carnivean", {13, 26});
  const PieceId hunter = stage.put(a, "Manhunter", {13, 34}, south);
  stage.put(a, "Kodiak", {14.5F, 36}, south);
  stage.put(a, "Juggernaut", {10.5F, 30}, south);
  stage.activate(beast);
  stage.play(Stage::attack(beast, hunter, 3));
  REQUIRE(stage.rolls().of("to hit").size() == 2);
  CHECK(stage.rolls().of("to hit")[0].outcome.starts_with("needs 10 against Manhunter"));
  CHECK(stage.rolls().of("to hit")[1].outcome.starts_with("needs 6 against Kodiak"));
}

TEST_CASE("Crippled systems hamper a warjack, and a full grid leaves a wreck") {
  Stage stage;
  const PieceId jack = stage.put(a, "Juggernaut", {20, 20});
  const PieceId foe = stage.put_by(c, "Ironclad", jack, north);
  stage.activate(jack, 2);
  SECTION("an arm") {
    stage.hurt(jack, 11, c, 4);
    stage.rig({6});
    stage.play(Stage::attack(jack, foe));
    CHECK(stage.rolls().of("to hit").at(0).faces.size() == 1);
    CHECK(damage_dice(stage) == 1);
  }
  SECTION("movement") {
    stage.hurt(jack, 12, c, 1);
    CHECK(stage.view().stat(jack, Stat::Defence) == 7);
    CHECK_FALSE(stage.allows({.verb = Verb::Run, .model = jack}));
  }
  SECTION("the cortex") {
    stage.hurt(jack, 12, c, 3);
    CHECK(stage.model(jack).essence == 0);
  }
  SECTION("all") {
    stage.kill(jack, c);
    CHECK(stage.field().board.touches(any_uneven, {20, 20}, 0.1F));
    CHECK(stage.field().board.terrain().back().cover == Cover::Hard);
  }
}

TEST_CASE("Grids and spirals have the printed boxes, and a spiral fills inwards") {
  const Stage stage;
  const auto track = [&](Seat seat, std::string_view name) {
    return stage.view().profile(stage.id_of(seat, name)).track;
  };
  CHECK(track(a, "Kodiak").all.size() == 34);
  CHECK(track(c, "Ironclad").all.size() == 30);
  CHECK(track(c, "Lancer").all.size() == 28);
  CHECK(track(c, "Charger").all.size() == 26);
  // Body has 11: five in branch 3, four in branch 4 and two that they share.
  const DamageTrack wolf = track(b, "Feral Warpwolf");
  CHECK(wolf.columns[2].size() == 7);
  CHECK(wolf.columns[3].size() == 6);
  CHECK(wolf.crippled(wolf.with_damage({}, 2, 10)).empty());
  CHECK(wolf.crippled(wolf.with_damage({}, 2, 11)) == Parts{Part::Body});
  CHECK(wolf.crippled(wolf.with_damage({}, 3, 15)) == Parts{Part::Spirit});
}

TEST_CASE("Power attacks") {
  Stage stage;
  const PieceId jack = stage.put(a, "Kodiak", {20, 12});
  const PieceId foe = stage.put_by(c, "Lancer", jack, north);
  const Point start = stage.piece(foe).at;
  stage.activate(jack, 2);
  const auto power = [&](Verb verb, bool both = false) {
    return Action{.verb = verb, .model = jack, .target = foe, .two_handed = both};
  };
  SECTION("a push wins a tie") {
    const int resistance = GENERATE(5, 6);
    stage.rig({1, resistance});
    stage.play(power(Verb::Push));
    CHECK(stage.piece(foe).at.y - start.y == Approx(resistance == 5 ? 1 : 0));
  }
  SECTION("a head-butt knocks down, and further attacks are bought") {
    stage.rig({6, 5});
    stage.play(power(Verb::HeadButt));
    CHECK(stage.model(foe).is_down);
    CHECK(stage.rolls().of("damage").at(0).outcome.starts_with("+ 12 "));
    stage.play(Stage::attack(jack, foe));
    CHECK(stage.rolls().of("to hit").size() == 1);
    CHECK(stage.model(jack).essence == 0);
  }
  SECTION("a throw goes half STR and deviates") {
    stage.rig({6, 5, 1, 1, 6, 4, 3});
    stage.play(power(Verb::Throw, true));
    CHECK(stage.piece(foe).at.y - start.y == Approx(6 - 2));
    CHECK(stage.model(foe).is_down);
  }
  SECTION("a slam needs 3, and bowls over smaller models") {
    CHECK_FALSE(stage.allows(power(Verb::Slam)));
    stage.put(a, "Kodiak", {20, 8});
    const PieceId smaller = stage.put_by(c, "Stryker", foe, north, 0.5F);
    const PieceId larger = stage.put_by(c, "Ironclad", foe, north, 5);
    stage.rig({6, 5, 6});
    stage.play(power(Verb::Slam));
    CHECK(gap(stage.piece(foe), stage.piece(larger)) == Approx(0).margin(0.01));
    CHECK(damage_dice(stage) == 3);
    CHECK(stage.model(smaller).is_down);
    CHECK(damage_dice(stage, 1) == 2);
    CHECK_FALSE(stage.model(larger).is_down);
  }
  SECTION("none without focus") {
    stage.edit(jack).essence = 0;
    CHECK_FALSE(stage.allows(power(Verb::Push)));
  }
}

TEST_CASE("A light warjack cannot throw or head-butt a heavy one, and slams it half as far") {
  Stage stage;
  const PieceId lancer = stage.put(c, "Lancer", {20, 12});
  const PieceId foe = stage.put_by(a, "Kodiak", lancer, north);
  const Point start = stage.piece(foe).at;
  stage.activate(lancer, 1);
  CHECK_FALSE(stage.allows({.verb = Verb::HeadButt, .model = lancer, .target = foe}));
  CHECK_FALSE(stage.allows({.verb = Verb::Throw, .model = lancer, .target = foe}));
  stage.put(c, "Lancer", {20, 8});
  stage.rig({3, 3, 4});
  stage.play({.verb = Verb::Slam, .model = lancer, .target = foe});
  CHECK(stage.rolls().of("to hit").at(0).outcome.starts_with("needs 6 "));
  CHECK(stage.piece(foe).at.y - start.y == Approx(2));
}

TEST_CASE(
    "A model that is down gives up its move or action to stand; a stationary one waits a round") {
  Stage stage;
  const PieceId jack = stage.put(a, "Juggernaut", {20, 12});
  const PieceId foe = stage.put_by(c, "Ironclad", jack, north);
  stage.activate(jack);
  SECTION("down") {
    stage.rules().knock_down(foe);
    CHECK(stage.view().stat(foe, Stat::Defence) == 5);
    stage.activate(foe);
    CHECK_FALSE(stage.allows(Stage::attack(foe, jack)));
    stage.play({.verb = Verb::StandUp, .model = foe});
    CHECK(stage.allows(Stage::attack(foe, jack)));
    CHECK_FALSE(stage.allows({.verb = Verb::Advance, .model = foe}));
  }
  SECTION("stationary") {
    stage.rig({4, 4});
    stage.play(Stage::attack(jack, foe));
    stage.activate(foe);
    CHECK_FALSE(stage.allows(Stage::attack(foe, jack)));
    stage.skip_to_round(2, a);
    CHECK_FALSE(stage.model(foe).is_stationary());
  }
}

}  // namespace
}  // namespace evenfield::warmachine::testing
