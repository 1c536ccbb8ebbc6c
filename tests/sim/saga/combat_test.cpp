// Shooting, melee and disengaging, and the warlord's part in them.

#include "tests/sim/saga/stage.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::saga::testing {
namespace {

/// Two units 3" apart, a's to the south.
struct Duel {
  Duel(Column attacking, Column defending, Stage field = Stage::field())
      : stage(std::move(field)),
        attacker(stage.put(a, attacking)),
        defender(stage.put_near(b, defending, attacker, 3)) {}

  void charge() { stage.charge(attacker, defender); }
  void shoot() { stage.shoot(attacker, defender); }
  /// Shoots with luck that makes the target roll to cancel.
  void shoot_and_hit() {
    stage.activate(attacker, Order::Shoot);
    Stage trial = stage;
    for (std::uint64_t luck = 0; trial.roll_of(defender, "to cancel").dice() == 0; ++luck) {
      REQUIRE(luck < 100);
      trial = stage;
      trial.set_luck(luck);
      trial.act({.verb = Verb::Shoot, .target = defender});
      trial.resolve();
    }
    stage = trial;
  }
  void resolve_with_hits_on_both() {
    stage.resolve_so_that([&](const Stage& trial) {
      return trial.roll_of(attacker, "to cancel").dice() > 0 &&
             trial.roll_of(defender, "to cancel").dice() > 0;
    });
  }
  /// Stops as soon as the losses are off the table.
  void resolve_with_losses(int of_attacker, int of_defender) {
    stage.resolve_so_that([&](const Stage& trial) {
      return trial.attack_of(attacker) != "none" &&
             trial.figures(attacker) == stage.figures(attacker) - of_attacker &&
             trial.figures(defender) == stage.figures(defender) - of_defender;
    });
  }

  Stage stage;
  PieceId attacker;
  PieceId defender;
};

int unsaved_hits(const Stage& stage, PieceId striker, PieceId victim) {
  return stage.roll_of(striker, "to hit").successes() -
         stage.roll_of(victim, "to cancel").successes();
}

}  // namespace

TEST_CASE("classes and equipment give their dice and armour in melee") {
  // What the unit rolls against Viking warriors, and what they roll against it.
  const auto [force, column, own, enemy] =
      GENERATE(table<std::string, Column, std::string, std::string>(
          {{"vikings", warlord, "5 on 4+", "8 on 5+"},
           {"vikings", viking::hearthguard, "8 on 4+", "8 on 5+"},
           {"vikings", viking::warriors, "8 on 4+", "8 on 4+"},
           {"vikings", viking::archers, "4 on 4+", "8 on 3+"},
           {"vikings", viking::berserkers, "16 on 4+", "8 on 3+"},
           {"anglo-danes", warlord, "5 on 3+", "8 on 4+"},
           {"anglo-danes", dane::axemen, "8 on 3+", "8 on 4+"},
           {"normans", norman::knights, "8 on 4+", "8 on 5+"},
           {"normans", norman::crossbows, "8 on 4+", "8 on 3+"},
           {"welsh", welsh::hearthguard, "8 on 4+", "8 on 5+"}}));
  CAPTURE(force, column);
  Duel duel(column, viking::warriors, Stage::field(force));
  duel.charge();
  duel.stage.resolve();
  CHECK(duel.stage.attack_of(duel.attacker) == own);
  CHECK(duel.stage.attack_of(duel.defender) == enemy);
}

TEST_CASE("classes and equipment give their armour against shooting") {
  const auto [force, column, volley] =
      GENERATE(table<std::string, Column, std::string>({{"vikings", warlord, "6 on 6+"},
                                                        {"vikings", viking::hearthguard, "6 on 5+"},
                                                        {"vikings", viking::warriors, "6 on 4+"},
                                                        {"vikings", viking::archers, "6 on 3+"},
                                                        {"vikings", viking::berserkers, "6 on 3+"},
                                                        {"anglo-danes", dane::axemen, "6 on 5+"},
                                                        {"normans", warlord, "6 on 5+"},
                                                        {"normans", norman::knights, "6 on 4+"},
                                                        {"normans", norman::crossbows, "6 on 3+"},
                                                        {"welsh", warlord, "6 on 6+"},
                                                        {"welsh", welsh::warriors, "6 on 3+"},
                                                        {"welsh", welsh::hearthguard, "6 on 4+"},
                                                        {"welsh", welsh::riders, "6 on 3+"}}));
  CAPTURE(force, column);
  Duel duel(viking::archers, column, Stage::field("vikings", force));
  duel.shoot();
  CHECK(duel.stage.attack_of(duel.attacker) == volley);
}

TEST_CASE("missile weapons have their range and dice") {
  const auto [force, column, range, volley] =
      GENERATE(table<std::string, Column, Length, std::string>(
          {{"vikings", viking::archers, 12, "6 on 4+"},
           {"anglo-danes", dane::slingers, 12, "6 on 4+"},
           {"normans", norman::crossbows, 12, "4 on 3+"},
           {"welsh", warlord, 6, "2 on 4+"},
           {"welsh", welsh::hearthguard, 6, "4 on 4+"},
           {"welsh", welsh::warriors, 6, "4 on 4+"}}));
  CAPTURE(force, column);
  Duel duel(column, viking::warriors, Stage::field(force));
  Stage& stage = duel.stage;
  const PieceId beyond = stage.put_near(b, warlord, duel.attacker, range + 0.1F, {1, 0});
  const PieceId inside =
      stage.put_near(b, viking::berserkers, duel.attacker, range - 0.6F, {-1, 0});
  stage.activate(duel.attacker, Order::Shoot);
  CHECK_FALSE(stage.allows({.verb = Verb::Shoot, .target = beyond}));
  CHECK(stage.allows({.verb = Verb::Shoot, .target = inside}));
  stage.act({.verb = Verb::Shoot, .target = duel.defender});
  CHECK(stage.attack_of(duel.attacker) == volley);
}

TEST_CASE("only figures with a weapon, in range and in sight shoot, their dice rounded up") {
  Stage stage = Stage::field("vikings", "vikings", {wood({30, 8}, 3), rocks({18, 8}, 3)});
  const PieceId archers = stage.put(a, viking::archers);
  const PieceId behind_wood = stage.put(b, viking::warriors, {36, 8});
  const PieceId behind_rocks = stage.put(b, viking::more_warriors, {12, 8});
  const PieceId behind_friends = stage.put(b, warlord, {24, 20});
  const PieceId friends = stage.put(a, viking::warriors, {24, 17});
  CHECK_FALSE(stage.allows(stage.activation(friends, Order::Shoot)));
  stage.activate(archers, Order::Shoot);
  CHECK_FALSE(stage.allows({.verb = Verb::Shoot, .target = behind_wood}));
  CHECK_FALSE(stage.allows({.verb = Verb::Shoot, .target = behind_friends}));
  CHECK(stage.allows({.verb = Verb::Shoot, .target = behind_rocks}));

  stage.put(a, viking::warriors, {40, 30});
  stage.put_near(b, warlord, archers, 11.99F);
  stage.act({.verb = Verb::Shoot, .target = behind_friends});
  CHECK(stage.attack_of(archers) == "1 on 6+");
}

TEST_CASE("cover helps against shooting when two thirds of the unit are in it") {
  const auto [terrain, volley, save] =
      GENERATE(table<Feature, std::string, int>({{wood({24, 15}, 4), "6 on 4+", 3},
                                                 {rocks({24, 15}, 4), "6 on 5+", 3},
                                                 {rocks({24, 24.4F}, 10), "6 on 4+", 4},
                                                 {rocks({24, 23.5F}, 10), "6 on 5+", 3}}));
  Duel duel(viking::archers, viking::warriors, Stage::field("vikings", "vikings", {terrain}));
  duel.stage.put(b, viking::warriors, {24, 14.5F});
  duel.shoot_and_hit();
  CHECK(duel.stage.attack_of(duel.attacker) == volley);
  CHECK(duel.stage.roll_of(duel.defender, "to cancel").needs() == save);
  CHECK(duel.stage.figures(duel.defender) ==
        8 - unsaved_hits(duel.stage, duel.attacker, duel.defender));
}

TEST_CASE("the target may spend one of the shooter's fatigue for armour") {
  Duel duel(norman::crossbows, viking::hearthguard, Stage::field("normans"));
  duel.stage.set_fatigue(duel.attacker, 2);
  duel.stage.set_fatigue(duel.defender, 2);
  duel.shoot();
  REQUIRE(duel.stage.asks(b, Question::Boost));
  CHECK_FALSE(duel.stage.allows({.verb = Verb::LowerArmour, .target = duel.attacker}));
  duel.stage.act({.verb = Verb::RaiseArmour, .unit = duel.defender, .target = duel.attacker});
  CHECK(duel.stage.attack_of(duel.attacker) == "4 on 5+");
  CHECK(duel.stage.fatigue(duel.attacker) == 1);
}

TEST_CASE("javelins are thrown free after a move, unless it engaged or exhausted the unit") {
  Duel duel(welsh::warriors, viking::warriors, Stage::field("welsh"));
  Stage& stage = duel.stage;
  SECTION("after a move") {
    stage.move(duel.attacker, {0, 0.5F});
    stage.act({.verb = Verb::Shoot, .target = duel.defender});
    CHECK(stage.attack_of(duel.attacker) == "4 on 4+");
    CHECK(stage.fatigue(duel.attacker) == 0);
  }
  SECTION("not after a charge") {
    duel.charge();
    stage.run_to(Question::Target);
    CHECK(stage.is_over());
  }
  SECTION("not once exhausted") {
    stage.move(duel.attacker, {0, -2});
    stage.pass();
    stage.set_fatigue(duel.attacker, 2);
    stage.move(duel.attacker, {0, 1});
    CHECK(stage.asks(a, Question::Activate));
  }
}

TEST_CASE("a melee removes both sides' unsaved hits together, and tires both") {
  Duel duel(viking::hearthguard, viking::warriors);
  duel.charge();
  duel.resolve_with_losses(4, 3);
  const Stage& stage = duel.stage;
  CHECK(stage.attack_of(duel.attacker) == "8 on 4+");
  CHECK(unsaved_hits(stage, duel.attacker, duel.defender) == 3);
  CHECK(stage.roll_of(duel.defender, "to cancel").dice() ==
        stage.roll_of(duel.attacker, "to hit").successes());
  CHECK(stage.fatigue(duel.defender) == 1);
  CHECK(stage.asks(a, Question::Activate));
}

TEST_CASE("in melee only a defender in hard cover cancels better than 5+") {
  const auto [terrain, save] =
      GENERATE(table<Feature, int>({{wood({24, 12}, 8), 5}, {rocks({24, 12}, 8), 4}}));
  Duel duel(viking::hearthguard, viking::warriors, Stage::field("vikings", "vikings", {terrain}));
  duel.charge();
  duel.resolve_with_hits_on_both();
  CHECK(duel.stage.attack_of(duel.attacker) == "8 on 4+");
  CHECK(duel.stage.roll_of(duel.attacker, "to cancel").needs() == 5);
  CHECK(duel.stage.roll_of(duel.defender, "to cancel").needs() == save);
}

TEST_CASE("a unit that its charge exhausts fights with half its dice, rounded up") {
  Duel duel(warlord, viking::warriors);
  duel.stage.move(duel.attacker, {0, -2});
  duel.stage.set_fatigue(duel.attacker, 3);
  duel.charge();
  duel.stage.resolve();
  CHECK(duel.stage.attack_of(duel.attacker) == "3 on 4+");
  CHECK(duel.stage.fatigue(duel.attacker) == 5);
}

TEST_CASE("figures fight only if they could get within VS of the enemy") {
  Duel duel(viking::warriors, viking::more_warriors);
  duel.stage.put_near(b, viking::more_warriors, duel.attacker, 6);
  duel.charge();
  duel.stage.resolve();
  CHECK(duel.stage.attack_of(duel.attacker) == "6 on 4+");
  CHECK(duel.stage.attack_of(duel.defender) == "8 on 4+");

  Duel narrow(norman::sergeants, warlord, Stage::field("normans"));
  narrow.charge();
  narrow.stage.resolve();
  CHECK(narrow.stage.attack_of(narrow.attacker) == "6 on 5+");
}

TEST_CASE("the defender may trade half its dice for defence, with at most two dice a hit") {
  Duel duel(viking::hearthguard, viking::warriors);
  duel.stage.set_figures(duel.defender, 5);
  duel.stage.set_fatigue(duel.attacker, 1);  // So that a question comes before the roll.
  duel.charge();
  REQUIRE(duel.stage.asks(b, Question::Trade));
  duel.stage.act({.verb = Verb::Trade});
  const auto [hits, defence_dice] = GENERATE(table<int, int>({{1, 2}, {4, 6}}));
  duel.stage.resolve_so_that([&duel, wanted = hits](const Stage& trial) {
    return trial.roll_of(duel.attacker, "to hit").successes() == wanted;
  });
  CHECK(duel.stage.attack_of(duel.defender) == "2 on 5+");
  CHECK(duel.stage.roll_of(duel.defender, "to cancel").dice() == defence_dice);
}

TEST_CASE("in melee each side may spend enemy fatigue once each way, the attacker first") {
  Duel duel(viking::hearthguard, viking::more_hearthguard);
  Stage& stage = duel.stage;
  stage.set_fatigue(duel.defender, 3);
  stage.set_fatigue(duel.attacker, 1);
  duel.charge();
  stage.run_to(Question::Boost);
  REQUIRE(stage.asks(a, Question::Boost));
  const Action lower{.verb = Verb::LowerArmour, .target = duel.defender};
  stage.act(lower);
  CHECK_FALSE(stage.allows(lower));
  stage.act({.verb = Verb::RaiseArmour, .unit = duel.attacker, .target = duel.defender});
  REQUIRE(stage.asks(b, Question::Boost));
  stage.resolve();
  CHECK(stage.attack_of(duel.attacker) == "8 on 4+");
  CHECK(stage.attack_of(duel.defender) == "8 on 6+");
  CHECK(stage.fatigue(duel.defender) == 3 - 2 + 1);
}

TEST_CASE("armour is held to 2-6 only after every modifier") {
  Duel shot(viking::archers, warlord);
  const Action asgard = shot.stage.load(b, "Asgard", shot.defender);
  shot.shoot();
  shot.stage.act(asgard);
  CHECK(shot.stage.attack_of(shot.attacker) == "6 on 6+");

  // Armour 3, less 1 for Heimdall and 1 for fatigue, and perhaps plus 1 for the enemy's.
  Duel duel(viking::berserkers, viking::warriors);
  duel.stage.set_fatigue(duel.attacker, 1);
  duel.stage.set_fatigue(duel.defender, 1);
  const Action heimdall = duel.stage.load(a, "Heimdall", duel.attacker);
  duel.charge();
  duel.stage.run_to(Question::Boost);
  duel.stage.act(heimdall);
  duel.stage.act({.verb = GENERATE(Verb::Pass, Verb::RaiseArmour),
                  .unit = duel.attacker,
                  .target = duel.defender});
  duel.stage.act({.verb = Verb::LowerArmour, .target = duel.attacker});
  CHECK(duel.stage.attack_of(duel.defender) == "8 on 2+");
}

TEST_CASE("a unit's death tires friends within S, but only in melee") {
  Duel duel(welsh::warriors, viking::warriors, Stage::field("welsh"));
  Stage& stage = duel.stage;
  stage.set_figures(duel.defender, 1);
  const PieceId near = stage.put_near(b, viking::archers, duel.defender, 3.9F, {1, 0});
  const PieceId far = stage.put_near(b, viking::hearthguard, duel.defender, 4.1F, {-1, 0});
  const bool in_melee = GENERATE(true, false);
  stage.set_fatigue(duel.attacker, 1);
  in_melee ? duel.charge() : duel.shoot();
  duel.resolve_with_losses(0, 1);
  CHECK(stage.fatigue(near) == (in_melee ? 1 : 0));
  CHECK(stage.fatigue(far) == 0);
}

TEST_CASE("the side that lost more falls back S, and a tied attacker withdraws unbeaten") {
  const auto [of_attacker, of_defender] = GENERATE(table<int, int>({{1, 2}, {2, 1}, {1, 1}}));
  Duel duel(viking::hearthguard, viking::warriors);
  duel.charge();
  duel.resolve_with_losses(of_attacker, of_defender);
  const PieceId yielding = of_defender > of_attacker ? duel.defender : duel.attacker;
  REQUIRE(duel.stage.asks(duel.stage.piece(yielding).seat, Question::Disengage));
  CHECK_FALSE(duel.stage.allows({}));
  const Point before = duel.stage.piece(yielding).at;
  duel.stage.resolve();
  CHECK(distance(before, duel.stage.piece(yielding).at) == Approx(4));
  CHECK(duel.stage.gap(duel.attacker, duel.defender) > 2);
  CHECK(duel.stage.has_lost_a_melee(yielding) == (of_attacker != of_defender));
}

TEST_CASE("a hemmed-in loser falls back as far as it can, or else the winner does") {
  const auto [room, retreat] = GENERATE(table<Length, Length>({{3.1F, 3}, {1, 0}}));
  Stage stage =
      Stage::field("vikings", "vikings", {wall({{0, 0}, {22, 36}}), wall({{26, 0}, {48, 36}})});
  const PieceId defender = stage.id(b, viking::hearthguard);
  const Point start{24, 36 - stage.piece(defender).radius - room};
  stage.put(b, viking::hearthguard, start);
  const PieceId attacker = stage.put_near(a, viking::hearthguard, defender, 3, {0, -1});
  stage.charge(attacker, defender);
  stage.resolve_so_that([&](const Stage& trial) {
    return trial.figures(defender) == 3 && trial.figures(attacker) == 4;
  });
  stage.resolve();
  CHECK(distance(start, stage.piece(defender).at) == Approx(retreat));
  CHECK(stage.gap(attacker, defender) > 2);
}

TEST_CASE("where neither side has room to fall back, both stay") {
  Stage stage = Stage::field(
      "vikings", "vikings",
      {wall({{0, 0}, {22.5F, 36}}), wall({{25.5F, 0}, {48, 36}}), wall({{22, 0}, {26, 30.5F}})});
  const PieceId defender = stage.put(b, viking::hearthguard, {24, 34.7F});
  const PieceId attacker = stage.put_near(a, viking::hearthguard, defender, 0.3F, {0, -1});
  stage.charge(attacker, defender);
  const Point contact = stage.piece(attacker).at;
  stage.resolve_so_that([&](const Stage& trial) {
    return trial.figures(defender) == 3 && trial.figures(attacker) == 4;
  });
  CHECK(stage.piece(attacker).at == contact);
  CHECK(stage.piece(defender).at == Point{24, 34.7F});
  CHECK(stage.asks(a, Question::Activate));
}

}  // namespace evenfield::saga::testing
