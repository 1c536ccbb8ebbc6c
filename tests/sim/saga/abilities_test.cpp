// The battle boards: the common abilities, and four of each faction's own.

#include "tests/sim/saga/stage.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::saga::testing {
namespace {

/// Every set of one or two dice that pays for the ability, as "c u cr".
std::string prices_of(const Stage& stage, AbilityId id) {
  std::string prices;
  const auto try_price = [&](Faces dice, const std::string& name) {
    if (pays_for(stage.view().ability(a, id), dice)) {
      prices += (prices.empty() ? "" : " ") + name;
    }
  };
  for (const Face first : all_faces) {
    const std::string initial{face_names[index_of(first)].front()};
    try_price(Faces(first), initial);
    for (const Face second : std::span(all_faces).subspan(index_of(first))) {
      Faces pair(first);
      pair += Faces(second);
      try_price(pair, initial + face_names[index_of(second)].front());
    }
  }
  return prices;
}

/// Charges, plays the ability at the first chance, and resolves the melee.
void fight_with(Stage& stage, PieceId attacker, PieceId defender, const Action& ability) {
  stage.charge(attacker, defender);
  stage.run_to(Question::Boost);
  stage.act(ability);
  stage.resolve();
}

/// Passes to b's orders phase, with the dice still on the battle board.
void reach_orders(Stage& stage) {
  stage.pass();
  stage.run_to(Question::PlaceDice);
}

}  // namespace

TEST_CASE("each class is activated by its own faces") {
  const auto [force, column, prices] =
      GENERATE(table<std::string, Column, std::string>({{"vikings", warlord, "c u r"},
                                                        {"vikings", viking::berserkers, "c u r"},
                                                        {"vikings", viking::warriors, "c u"},
                                                        {"vikings", viking::archers, "u r"},
                                                        {"anglo-danes", dane::warriors, "c u"},
                                                        {"welsh", welsh::warriors, "c u"},
                                                        {"normans", norman::warriors, "c r"}}));
  Stage stage = Stage::field(force);
  const PieceId unit = stage.put(a, column);
  Action activation = stage.activation(unit);
  CHECK(prices_of(stage, activation.ability) == prices);
  activation.unit = stage.put(a, column == viking::archers ? warlord : 6, {10, 10});
  CHECK(stage.allows(activation) == (force == "normans"));
}

TEST_CASE("abilities have their costs, and a faction's own are once a turn") {
  const auto [force, name, prices] = GENERATE(
      table<std::string, std::string, std::string>({{"vikings", "Activation Pool", "r"},
                                                    {"vikings", "Combat Pool", "c u r"},
                                                    {"vikings", "Heimdall", "c r"},
                                                    {"vikings", "Ullr", "cu"},
                                                    {"vikings", "Asgard", "c"},
                                                    {"vikings", "Njord", "uu"},
                                                    {"anglo-danes", "Shieldwall", "cu"},
                                                    {"anglo-danes", "Intimidation", "u"},
                                                    {"anglo-danes", "Trapped", "uu"},
                                                    {"anglo-danes", "Exhaustion", "r"},
                                                    {"normans", "Charge!", "c u r"},
                                                    {"normans", "Terrified", "cu"},
                                                    {"normans", "Massed Volley", "u"},
                                                    {"normans", "Storm of Arrows", "ur"},
                                                    {"welsh", "Holy Ground", "u"},
                                                    {"welsh", "Hit and Run", "r"},
                                                    {"welsh", "Deadly Strike", "cu"},
                                                    {"welsh", "Children of the Land", "c"}}));
  CAPTURE(name);
  const Stage stage = Stage::field(force);
  const AbilityId id = stage.ability(a, name);
  CHECK(prices_of(stage, id) == prices);
  CHECK(stage.view().ability(a, id).repeatable == name.ends_with("Pool"));
}

TEST_CASE("Activation Pool rolls two more dice, within the eight") {
  const auto [stored, hand] = GENERATE(table<int, int>({{0, 3}, {7, 1}}));
  Stage stage = Stage::field();
  stage.put(b, warlord);
  const Action pool = stage.load(b, "Activation Pool");
  for (int die = 0; die < stored; ++die) {
    stage.load(b, "Combat Pool");
  }
  reach_orders(stage);
  stage.act(pool);
  CHECK(stage.view().side(b).hand.size() == hand);
}

TEST_CASE("Combat Pool adds attack or defence dice, but not when shot at") {
  Stage stage = Stage::field();
  const PieceId archers = stage.put(a, viking::archers);
  const PieceId enemy = stage.put_near(b, viking::warriors, archers, 3);
  Action defence = stage.load(b, "Combat Pool", enemy, rare);
  defence.for_defence = true;
  SECTION("shooting") {
    const Action one = stage.load(a, "Combat Pool", archers, common);
    const Action two = stage.load(a, "Combat Pool", archers, rare);
    stage.shoot(archers, enemy);
    stage.act(one);
    stage.act(two);
    CHECK(stage.attack_of(archers) == "9 on 4+");
    CHECK(stage.asks(a, Question::Activate));
  }
  SECTION("melee") {
    stage.charge(archers, enemy);
    stage.run_to(Question::Boost);
    stage.load(b, "Combat Pool", enemy, common);
    stage.act(defence);
    stage.resolve_so_that(
        [&](const Stage& trial) { return trial.roll_of(archers, "to hit").successes() == 3; });
    CHECK(stage.roll_of(enemy, "to cancel").dice() == 5);
    CHECK(stage.attack_of(enemy) == "8 on 3+");
  }
}

TEST_CASE("Heimdall trades armour for attack dice, once a turn") {
  const auto [dice, attack] =
      GENERATE(table<Faces, std::string>({{common, "11 on 4+"}, {rare, "12 on 4+"}}));
  Stage stage = Stage::field();
  const PieceId guard = stage.put(a, viking::hearthguard);
  const PieceId enemy = stage.put_near(b, viking::warriors, guard, 3);
  fight_with(stage, guard, enemy, stage.load(a, "Heimdall", guard, dice));
  CHECK(stage.attack_of(guard) == attack);
  CHECK(stage.attack_of(enemy) == "8 on 4+");

  const PieceId others = stage.put(a, viking::warriors, {8, 8});
  stage.load(a, "Heimdall", others);
  stage.charge(others, stage.put_near(b, viking::archers, others, 3));
  stage.pass();
  CHECK(stage.attack_of(others) == "8 on 3+");
}

TEST_CASE("Ullr re-rolls misses, for a defender too") {
  Stage stage = Stage::field();
  const PieceId guard = stage.put(a, viking::hearthguard);
  const PieceId enemy = stage.put_near(b, viking::warriors, guard, 3);
  fight_with(stage, guard, enemy, stage.load(b, "Ullr", enemy));
  CHECK(stage.roll_of(enemy, "re-rolling").dice() ==
        8 - stage.roll_of(enemy, "to hit").successes());
  CHECK(stage.roll_of(guard, "re-rolling").dice() == 0);
}

TEST_CASE("Asgard and Shieldwall add armour against a shot, and Shieldwall against a charge") {
  const auto [force, name] = GENERATE(
      table<std::string, std::string>({{"vikings", "Asgard"}, {"anglo-danes", "Shieldwall"}}));
  Stage stage = Stage::field("vikings", force);
  const PieceId archers = stage.put(a, viking::archers);
  const PieceId enemy = stage.put_near(b, viking::warriors, archers, 3);
  const Action ability = stage.load(b, name, enemy);
  SECTION("shot at") {
    stage.shoot(archers, enemy);
    stage.act(ability);
    CHECK(stage.attack_of(archers) == "6 on 5+");
  }
  SECTION("charged") {
    stage.charge(archers, enemy);
    stage.pass();
    if (stage.allows(ability)) {
      stage.act(ability);
    }
    CHECK(stage.attack_of(archers) == (name == "Shieldwall" ? "4 on 5+" : "4 on 4+"));
  }
  SECTION("charging") {
    stage.next_turn();
    stage.charge(enemy, archers);
    stage.pass();
    CHECK(stage.attack_of(archers) == "4 on 4+");
  }
}

TEST_CASE("Njord rests the warlord and his friends within M") {
  Stage stage = Stage::field();
  const PieceId lord = stage.put(b, warlord);
  const PieceId near = stage.put_near(b, viking::archers, lord, 5.9F);
  const PieceId far = stage.put_near(b, viking::warriors, lord, 6.1F, {1, 0});
  const PieceId enemy = stage.put_near(a, viking::warriors, lord, 3, {-1, 0});
  for (const PieceId unit : {lord, near, far, enemy}) {
    stage.set_fatigue(unit, 2);
  }
  const Action njord = stage.load(b, "Njord");
  reach_orders(stage);
  stage.act(njord);
  CHECK(std::vector{stage.fatigue(lord), stage.fatigue(near), stage.fatigue(far),
                    stage.fatigue(enemy)} == std::vector{1, 1, 2, 2});
}

TEST_CASE("Intimidation cancels an activation, which costs its die but no fatigue") {
  Stage stage = Stage::field("vikings", "anglo-danes");
  const PieceId archers = stage.put(a, viking::archers);
  stage.put_near(b, dane::warriors, archers, 10);
  stage.move(archers, {0, 1});
  const Action intimidation = stage.load(b, "Intimidation");
  stage.act(stage.activation(archers, GENERATE(Order::Move, Order::Shoot)));
  stage.act(intimidation);
  CHECK(stage.asks(a, Question::Activate));
  CHECK(stage.fatigue(archers) == 0);
  CHECK(stage.view().side(a).dice_on_board == 0);
}

TEST_CASE("Trapped tires three enemy units, and Exhaustion culls an exhausted one") {
  Stage stage = Stage::field("vikings", "anglo-danes");
  const PieceId lord = stage.put(a, warlord);
  const PieceId archers = stage.put(a, viking::archers, {10, 8});
  const PieceId warriors = stage.put(a, viking::warriors, {16, 8});
  const PieceId guard = stage.put(a, viking::hearthguard, {30, 8});
  stage.set_fatigue(lord, 3);
  stage.set_fatigue(archers, 1);
  Action trapped = stage.load(b, "Trapped");
  Action exhaustion = stage.load(b, "Exhaustion");
  reach_orders(stage);

  trapped.targets = {lord, archers, warriors, guard};
  CHECK_FALSE(stage.allows(trapped));
  trapped.targets.erase(guard);
  stage.act(trapped);
  CHECK(stage.fatigue(warriors) == 1);
  for (const PieceId spared : {lord, warriors}) {
    exhaustion.targets = {spared};
    CHECK_FALSE(stage.allows(exhaustion));
  }
  exhaustion.targets = {archers};
  stage.act(exhaustion);
  CHECK(stage.figures(archers) == 10);
}

TEST_CASE("Charge! gives horsemen attack dice, and then fatigue") {
  const auto [dice, attack] =
      GENERATE(table<Faces, std::string>({{uncommon, "11 on 4+"}, {rare, "12 on 4+"}}));
  Stage stage = Stage::field("normans");
  const PieceId knights = stage.put(a, norman::knights);
  const PieceId enemy = stage.put_near(b, viking::warriors, knights, 3);
  SECTION("mounted") {
    fight_with(stage, knights, enemy, stage.load(a, "Charge!", knights, dice));
    CHECK(stage.attack_of(knights) == attack);
    CHECK(stage.fatigue(knights) == 2);
  }
  SECTION("on foot") {
    const PieceId foot = stage.put_near(a, norman::warriors, enemy, 3);
    const Action charge = stage.load(a, "Charge!", foot, dice);
    stage.charge(foot, enemy);
    stage.pass();
    CHECK_FALSE(stage.allows(charge));
  }
}

TEST_CASE("Terrified activates horsemen, whose victim tires before the dice are pooled") {
  Stage stage = Stage::field("normans");
  const PieceId knights = stage.put(a, norman::knights);
  const PieceId enemy = stage.put_near(b, viking::warriors, knights, 3);
  stage.set_fatigue(enemy, 2);
  Action terrified = stage.load(a, "Terrified", stage.put(a, norman::warriors, {8, 8}));
  CHECK_FALSE(stage.allows(terrified));
  terrified.unit = knights;
  stage.act(terrified);
  stage.act(stage.charge_at(enemy));
  CHECK(stage.fatigue(enemy) == 3);
  stage.resolve();
  CHECK(stage.attack_of(enemy) == "4 on 5+");
}

TEST_CASE("Massed Volley doubles the range of bows alone, for one turn") {
  Stage stage = Stage::field("vikings", "normans");
  const PieceId archers = stage.put(b, norman::archers);
  const PieceId crossbows = stage.put(b, norman::crossbows, {10, 8});
  const PieceId enemy = stage.put_near(a, viking::warriors, archers, 19);
  const Action volley = stage.load(b, "Massed Volley");
  reach_orders(stage);
  stage.act(volley);
  stage.resolve();
  CHECK(stage.view().shooting_range(archers) == 24);
  CHECK(stage.view().shooting_range(crossbows) == 12);
  stage.shoot(archers, enemy);
  CHECK(stage.attack_of(archers) == "6 on 4+");
  stage.next_turn();
  CHECK(stage.view().shooting_range(archers) == 12);
}

TEST_CASE("Storm of Arrows lets every missile unit shoot, without fatigue") {
  Stage stage = Stage::field("normans");
  const PieceId enemy = stage.put(b, viking::archers, {24, 18});
  const PieceId archers = stage.put_near(a, norman::archers, enemy, 6, {0, -1});
  const PieceId crossbows = stage.put_near(a, norman::crossbows, enemy, 6, {1, 0});
  stage.put_near(a, norman::warriors, enemy, 6, {-1, 0});
  stage.move(archers, {0, 1});
  stage.act(stage.load(a, "Storm of Arrows"));
  stage.act({.verb = Verb::Shoot, .target = enemy});
  stage.act({.verb = Verb::Shoot, .target = enemy});
  CHECK(stage.asks(a, Question::Activate));
  CHECK(stage.attack_of(crossbows) == "4 on 2+");
  CHECK(stage.attack_of(archers) == "6 on 3+");
  CHECK(stage.fatigue(archers) == 0);
}

TEST_CASE("Holy Ground shortens an enemy move by a band, on top of spent fatigue") {
  Stage stage = Stage::field("normans", "welsh");
  const PieceId knights = stage.put(a, norman::knights);
  const int fatigue = GENERATE(0, 1);
  stage.set_fatigue(knights, fatigue);
  const Action holy_ground = stage.load(b, "Holy Ground");
  stage.act(stage.activation(knights));
  stage.act(holy_ground);
  if (fatigue > 0) {
    stage.act({.verb = Verb::ShortenMove});
  }
  CHECK(stage.longest_step() == (fatigue > 0 ? 4 : 6));
}

TEST_CASE("Hit and Run activates a unit within M before the enemy acts, but not to engage") {
  Stage stage = Stage::field("vikings", "welsh");
  const PieceId guard = stage.put(a, viking::hearthguard);
  const PieceId near = stage.put_near(b, welsh::warriors, guard, 5);
  const PieceId far = stage.put_near(b, welsh::hearthguard, guard, 6.1F, {1, 0});
  Action hit_and_run = stage.load(b, "Hit and Run", far);
  stage.act(stage.activation(guard));
  CHECK_FALSE(stage.allows(hit_and_run));
  hit_and_run.unit = near;
  stage.act(hit_and_run);
  REQUIRE(stage.asks(b, Question::Move));
  CHECK_FALSE(stage.allows(stage.charge_at(guard)));
  stage.act(stage.step({0, 3}));
  REQUIRE(stage.asks(a, Question::Move));
  CHECK_FALSE(stage.allows(stage.charge_at(near)));
}

TEST_CASE("Hit and Run cannot take a unit out of a Side by Side charge") {
  Stage stage = Stage::field("vikings", "welsh");
  const PieceId target = stage.put(b, welsh::warriors, {24, 18});
  const PieceId leader = stage.put_near(a, warlord, target, 3, {0, -1});
  const PieceId partner = stage.put_near(a, viking::hearthguard, leader, 2, {1, 0});
  const PieceId bystander = stage.put_near(b, welsh::hearthguard, partner, 4, {1, 0});
  stage.activate(leader);
  Action hit_and_run = stage.load(b, "Hit and Run", bystander);
  Action charge = stage.charge_at(target);
  charge.partner = partner;
  stage.act(charge);
  REQUIRE(stage.asks(b, Question::React));
  CHECK(stage.allows(hit_and_run));
  REQUIRE(stage.gap(partner, target) < 6);
  hit_and_run.unit = target;
  CHECK_FALSE(stage.allows(hit_and_run));
}

TEST_CASE("Deadly Strike sharpens javelins, not bows") {
  const Column column = GENERATE(welsh::warriors, welsh::archers);
  Stage stage = Stage::field("welsh");
  const PieceId shooter = stage.put(a, column);
  const Action strike = stage.load(a, "Deadly Strike", shooter);
  stage.shoot(shooter, stage.put_near(b, warlord, shooter, 2.5F));
  REQUIRE(stage.allows(strike) == (column == welsh::warriors));
  if (column == welsh::warriors) {
    stage.act(strike);
    CHECK(stage.attack_of(shooter) == "4 on 5+");
    CHECK(stage.roll_of(shooter, "re-rolling").dice() ==
          4 - stage.roll_of(shooter, "to hit").successes());
  }
}

TEST_CASE("Children of the Land frees foot from uneven ground, for one turn") {
  Stage stage = Stage::field("vikings", "welsh", {wood({24, 8}, 10)});
  const PieceId foot = stage.put(b, welsh::warriors);
  const PieceId riders = stage.put(b, welsh::riders, {18, 8});
  const Action children = stage.load(b, "Children of the Land");
  reach_orders(stage);
  stage.act(children);
  stage.resolve();
  const auto pace = [&](PieceId unit) {
    stage.activate(unit);
    const Length longest = stage.longest_step();
    stage.resolve();
    return longest;
  };
  CHECK(pace(foot) == 6);
  CHECK(pace(riders) == 4);
  stage.next_turn();
  stage.next_turn();
  CHECK(pace(foot) == 4);
}

}  // namespace evenfield::saga::testing
