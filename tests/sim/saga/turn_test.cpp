// Orders, activations, fatigue and movement, and the warlord's part in them.

#include "tests/sim/saga/stage.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::saga::testing {
namespace {

/// Puts b's first units, the warlord included, along the north edge.
void line_up(Stage& stage, Column units) {
  for (Column column = 0; column < units; ++column) {
    stage.put(b, column, {4 + 6 * static_cast<Length>(column), 32});
  }
}

int hand_of(const Stage& stage) { return stage.view().side(b).hand.size(); }

Action with_verb(Action action, Verb verb) {
  action.verb = verb;
  return action;
}

}  // namespace

TEST_CASE("a warband rolls the Saga dice that it generates, six at most") {
  constexpr std::array<int, 7> dice_by_points{2, 3, 4, 5, 6, 6, 6};
  const Column points = GENERATE(range<Column>(0, 7));
  Stage stage = Stage::field();
  line_up(stage, points + 1);
  stage.pass();
  CHECK(stage.asks(b, Question::PlaceDice));
  CHECK(hand_of(stage) == dice_by_points.at(points));
}

TEST_CASE("levy and destroyed units generate no Saga dice") {
  Stage stage = Stage::field();
  line_up(stage, 3);
  stage.put(b, viking::archers);
  stage.kill(stage.id(b, viking::warriors), 8, Cause::Shooting);
  stage.kill(stage.id(b, viking::hearthguard), 3, Cause::Shooting);
  stage.pass();
  CHECK(hand_of(stage) == 3);
}

TEST_CASE("dice left on the battle board come off the capped roll, unless they are lifted") {
  Stage stage = Stage::field();
  line_up(stage, 7);
  const Action ullr = stage.load(b, "Ullr");
  stage.pass();
  REQUIRE(stage.asks(b, Question::LiftDice));
  SECTION("left") {
    stage.pass();
    CHECK(hand_of(stage) == 4);
  }
  SECTION("lifted") {
    stage.act(with_verb(ullr, Verb::Lift));
    CHECK(hand_of(stage) == 6);
  }
}

TEST_CASE("only rolled dice that pay an ability's cost go on it, and they stay until spent") {
  Stage stage = Stage::field();
  line_up(stage, 7);
  const Stage before = stage;
  for (std::uint64_t luck = 0; stage.view().side(b).hand[Face::Common] < 6; ++luck) {
    REQUIRE(luck < 1000);
    stage = before;
    stage.set_luck(luck);
    stage.pass();
  }
  const auto placing = [&](std::string_view name, Faces dice) {
    return Action{Verb::Place, stage.ability(b, name), dice};
  };
  CHECK_FALSE(stage.allows(placing("Combat Pool", rare)));
  CHECK_FALSE(stage.allows(placing("Ullr", common)));
  stage.act(placing("Asgard", common));
  CHECK_FALSE(stage.allows(placing("Asgard", common)));
  stage.act(placing("Combat Pool", common));
  stage.act(placing("Combat Pool", common));
  CHECK(hand_of(stage) == 3);
  stage.resolve();
  stage.next_turn();
  CHECK(stage.view().side(b).dice_on_board == 3);
  CHECK(hand_of(stage) == 0);
}

TEST_CASE("a unit tires from its second move or shot of a turn") {
  Stage stage = Stage::field();
  const PieceId archers = stage.put(a, viking::archers);
  const PieceId target = stage.put_near(b, viking::warriors, archers, 11);
  stage.move(archers, {0, 1});
  CHECK(stage.fatigue(archers) == 0);
  stage.move(archers, {0, 1});
  CHECK(stage.fatigue(archers) == 1);
  stage.shoot(archers, target);
  CHECK(stage.fatigue(archers) == 1);
  stage.resolve();
  CHECK(stage.fatigue(archers) == 2);
}

TEST_CASE("a rest sheds one fatigue, must come first, and leaves the first move free") {
  Stage stage = Stage::field();
  const PieceId unit = stage.put(a, viking::hearthguard);
  stage.set_fatigue(unit, 3);
  stage.activate(unit, Order::Rest);
  CHECK(stage.fatigue(unit) == 2);
  CHECK_FALSE(stage.allows(stage.activation(unit, Order::Rest)));
  stage.move(unit, {0, 1});
  CHECK(stage.fatigue(unit) == 2);

  stage.next_turn();
  stage.next_turn();
  CHECK(stage.allows(stage.activation(unit, Order::Rest)));
  stage.move(unit, {0, 1});
  CHECK(stage.fatigue(unit) == 2);
  CHECK_FALSE(stage.allows(stage.activation(unit, Order::Rest)));
}

TEST_CASE("at its fatigue limit a unit can only rest") {
  const auto [column, limit] = GENERATE(table<Column, int>(
      {{warlord, 4}, {welsh::hearthguard, 4}, {welsh::warriors, 3}, {welsh::archers, 2}}));
  Stage stage = Stage::field("welsh");
  const PieceId unit = stage.put(a, column);
  for (const Order order : {Order::Move, Order::Shoot, Order::Rest}) {
    const Action activation = stage.activation(unit, order);
    stage.set_fatigue(unit, limit - 1);
    CHECK(stage.allows(activation));
    stage.set_fatigue(unit, limit);
    CHECK(stage.allows(activation) == (order == Order::Rest));
  }
}

TEST_CASE("foot move M, horses L, both S in uneven ground, and spent fatigue costs a band") {
  const auto [column, uneven, full, shortened] =
      GENERATE(table<Column, bool, Length, Length>({{norman::warriors, false, 6, 4},
                                                    {norman::knights, false, 12, 6},
                                                    {norman::warriors, true, 4, 2},
                                                    {norman::knights, true, 4, 2}}));
  Stage stage = Stage::field("normans", "vikings", {wood({10, 8}, 2)});
  const PieceId unit = stage.put(a, column, {uneven ? 10.0F : 24.0F, 8});
  stage.set_fatigue(unit, 2);
  stage.act(stage.activation(unit));
  REQUIRE(stage.asks(b, Question::React));
  SECTION("unhindered") {
    stage.pass();
    CHECK(stage.longest_step() == full);
  }
  SECTION("shortened, which the opponent may do once") {
    stage.act({.verb = Verb::ShortenMove});
    REQUIRE(stage.asks(a, Question::Move));
    CHECK(stage.longest_step() == shortened);
    CHECK(stage.fatigue(unit) == 1);
  }
}

TEST_CASE("uneven ground slows a move that only crosses it") {
  Stage stage = Stage::field("normans", "vikings", {wood({24, 14}, 1)});
  stage.activate(stage.put(a, norman::knights));
  CHECK(stage.longest_step() == 4);
  CHECK(stage.allows(stage.step({12, 0})));
}

TEST_CASE("horses tire when they end a move in uneven ground") {
  const Column column = GENERATE(norman::knights, norman::warriors);
  Stage stage = Stage::field("normans", "vikings", {wood({24, 14}, 3)});
  const PieceId unit = stage.put(a, column);
  stage.move(unit, {0, 4});
  CHECK(stage.fatigue(unit) == (column == norman::knights ? 1 : 0));
}

TEST_CASE("a move comes within VS of an enemy only to engage it") {
  Stage stage = Stage::field("normans");
  const PieceId knights = stage.put(a, norman::knights);
  const PieceId enemy = stage.put_near(b, viking::warriors, knights, 3.2F);
  stage.activate(knights);
  CHECK(stage.longest_step() == 1);
  Action charge = stage.charge_at(enemy);
  CHECK(stage.allows(charge));
  charge.route = stage.step({0, 3}).route;
  CHECK_FALSE(stage.allows(charge));
}

TEST_CASE("friends and impassable ground bar the way, but a path may bend round them") {
  Stage stage = Stage::field("normans", "vikings", {wall({{28, 4}, {29, 12}})});
  const PieceId knights = stage.put(a, norman::knights);
  stage.put(a, norman::warriors, {24, 13});
  stage.activate(knights);
  CHECK_FALSE(stage.allows(stage.step({8, 0})));
  CHECK_FALSE(stage.allows(stage.step({0, -7.5F})));
  CHECK_FALSE(stage.allows(stage.step({0, 10})));
  CHECK(stage.allows({.verb = Verb::Move, .route = {{21, 13}, {24, 18}}}));
  CHECK_FALSE(stage.allows({.verb = Verb::Move, .route = {{20, 13}, {24, 18}}}));
}

TEST_CASE("a later move begun within S of an enemy must engage, within S") {
  Stage stage = Stage::field();
  const PieceId unit = stage.put(a, viking::hearthguard);
  const PieceId near = stage.put_near(b, viking::warriors, unit, 3.5F);
  const PieceId far = stage.put_near(b, viking::archers, unit, 5, {1, 0});
  stage.activate(unit);
  CHECK(stage.allows(stage.step({0, -6})));
  CHECK(stage.allows(stage.charge_at(far)));
  stage.pass();

  stage.activate(unit);
  CHECK_FALSE(stage.allows({}));
  CHECK_FALSE(stage.allows(stage.step({0, -1})));
  CHECK_FALSE(stage.allows(stage.charge_at(far)));
  CHECK(stage.allows(stage.charge_at(near)));
}

TEST_CASE("a move that must engage and cannot is cancelled, for its die but no fatigue") {
  Stage stage = Stage::field("vikings", "vikings", {wall({{0, 10}, {48, 11}})});
  const PieceId unit = stage.put(a, viking::hearthguard);
  stage.put_near(b, viking::warriors, unit, 3.5F);
  stage.move(unit, {0.1F, 0});
  stage.activate(unit);
  CHECK(stage.asks(a, Question::Activate));
  CHECK(stage.fatigue(unit) == 0);
  CHECK(stage.view().side(a).dice_on_board == 0);
}

TEST_CASE("Determination is one free activation a turn, which tires as usual") {
  Stage stage = Stage::field();
  const PieceId lord = stage.put(a, warlord);
  const Action determination{.verb = Verb::Determination};
  stage.move(lord, {0, 1});
  stage.act(determination);
  stage.act(stage.step({0, 6}));
  CHECK(stage.fatigue(lord) == 1);
  CHECK_FALSE(stage.allows(determination));
  stage.next_turn();
  stage.next_turn();
  CHECK(stage.allows(determination));
}

TEST_CASE("We Obey is one free move a turn for a friend within S of the warlord") {
  Stage stage = Stage::field();
  const PieceId lord = stage.put(a, warlord);
  const PieceId near = stage.put_near(a, viking::archers, lord, 3.9F);
  const PieceId far = stage.put_near(a, viking::warriors, lord, 4.1F, {1, 0});
  const PieceId enemy = stage.put_near(b, viking::warriors, lord, 3, {-1, 0});
  for (const PieceId unit : {lord, far, enemy}) {
    CHECK_FALSE(stage.allows({.verb = Verb::WeObey, .unit = unit}));
  }
  stage.act({.verb = Verb::WeObey, .unit = near});
  stage.act(stage.step({0, -1}));
  CHECK_FALSE(stage.allows({.verb = Verb::WeObey, .unit = near}));
}

TEST_CASE("Pride binds a moving warlord to attack a rival whom he can reach") {
  const Length apart = GENERATE(5.9F, 6.1F);
  const bool bound = apart < 6;
  Stage stage = Stage::field();
  const PieceId lord = stage.put(a, warlord);
  const PieceId rival = stage.put_near(b, warlord, lord, apart);
  const PieceId levy = stage.put_near(b, viking::archers, lord, 3, {1, 0});
  CHECK(stage.allows(stage.activation(lord, Order::Rest)));
  stage.activate(lord);
  CHECK(stage.allows(stage.charge_at(rival)) == bound);
  CHECK(stage.allows(stage.charge_at(levy)) != bound);
  CHECK(stage.allows(stage.step({0, -1})) != bound);
  CHECK(stage.allows({}) != bound);
}

}  // namespace evenfield::saga::testing
