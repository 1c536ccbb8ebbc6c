// Chance Encounter, and its baggage.

#include "tests/sim/saga/stage.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::saga::testing {
namespace {

constexpr Point on_the_road{24, 8};
constexpr Point off_the_road{6, 4};

Stage chance(const Settings& settings = {}) {
  return Stage::in_play("saga/chance-encounter", settings);
}

int hits_through(const Stage& stage, PieceId attacker, PieceId victim) {
  return stage.roll_of(attacker, "to hit").successes() -
         stage.roll_of(victim, "to cancel").successes();
}

/// Baggage is asked nothing in a combat, so the luck must be chosen before that begins.
void attack_so_that(Stage& stage, PieceId unit, PieceId target,
                    const std::function<bool(const Stage&)>& wanted) {
  for (std::uint64_t luck = 0; luck < 5000; ++luck) {
    Stage trial = stage;
    trial.set_luck(luck);
    if (trial.view().profile(unit).range > 0) {
      trial.shoot(unit, target);
    } else {
      trial.charge(unit, target);
    }
    REQUIRE_FALSE(trial.asks(b, Question::Trade));
    REQUIRE_FALSE(trial.asks(b, Question::Sacrifice));
    trial.resolve();
    if (wanted(trial)) {
      stage = trial;
      return;
    }
  }
  FAIL("no luck gives the wanted outcome");
}

/// a's warriors charge b's baggage, and so many of their hits get through.
void strike_baggage(Stage& stage, Column attackers, int hits) {
  const PieceId target = stage.id(b, baggage);
  const PieceId unit =
      stage.put_near(a, attackers, target, 2.1F, {attackers == viking::warriors ? 1.0F : -1.0F, 0});
  attack_so_that(stage, unit, target, [&](const Stage& trial) {
    return hits_through(trial, unit, target) == hits && !trial.has_lost_a_melee(target);
  });
}

}  // namespace

TEST_CASE("each side has its six points and a baggage unit", "[CHANCE-1]") {
  const Stage stage = chance();
  for (const Seat seat : {a, b}) {
    CHECK(stage.figures_of(seat) == 41 + 1);
    CHECK(stage.piece(stage.id(seat, baggage)).name == "Baggage");
  }
}

TEST_CASE("units and baggage deploy in turn, more than M from the line", "[CHANCE-2]") {
  Stage stage = Stage::at_set_up("saga/chance-encounter");
  const Seat first = stage.decision().seat;
  stage.act({.verb = Verb::SetUp});
  CHECK(stage.may_deploy(stage.id(first, baggage), 6.05F));
  CHECK_FALSE(stage.may_deploy(stage.id(first, baggage), 6));
  CHECK(stage.deploy_all() == (first == a ? "abababababababab" : "babababababababa"));
}

TEST_CASE("baggage generates a Saga die, until it leaves", "[CHANCE-3][AG-15]") {
  const auto [kept, dice] = GENERATE(table<std::string, int>({{"false", 0}, {"true", 1}}));
  Stage stage = chance({{"die_kept", kept}});
  const PieceId unit = stage.put(a, baggage, {24, 33});
  CHECK(stage.view().saga_dice_generated(a) == 1);
  stage.move(unit, {0, 2});
  CHECK(stage.view().saga_dice_generated(a) == dice);
  CHECK_FALSE(stage.is_over());
}

TEST_CASE("baggage has armour 5 in melee and 6 when shot at, and three attack dice",
          "[CHANCE-4][CHANCE-6]") {
  Stage stage = chance();
  const PieceId target = stage.put(b, baggage, on_the_road);
  Stage shooting = stage;
  const PieceId archers = shooting.put_near(a, viking::archers, target, 4);
  shooting.shoot(archers, target);
  shooting.resolve();
  CHECK(shooting.attack_of(archers) == "6 on 6+");

  const PieceId warriors = stage.put_near(a, viking::warriors, target, 2.1F);
  stage.charge(warriors, target);
  stage.resolve();
  CHECK(stage.attack_of(warriors) == "8 on 5+");
  CHECK(stage.attack_of(target) == "3 on 4+");
}

TEST_CASE("destroyed baggage is worth 3 slaughter points", "[CHANCE-5]") {
  Stage stage = chance();
  stage.kill(stage.put(b, baggage), 1, Cause::Shooting);
  CHECK(stage.tally(a, "slaughter") == 3);
}

TEST_CASE("baggage adds up to three defence dice, fought or shot at", "[CHANCE-7][AG-14]") {
  const auto [hits, dice] = GENERATE(table<int, int>({{1, 2}, {2, 4}, {3, 6}, {4, 7}}));
  const bool shoots = GENERATE(false, true);
  Stage stage = chance();
  const PieceId target = stage.put(b, baggage, on_the_road);
  const PieceId unit = stage.put_near(a, shoots ? viking::archers : viking::warriors, target, 2.1F);
  attack_so_that(stage, unit, target, [&, wanted = hits](const Stage& trial) {
    return trial.roll_of(unit, "to hit").successes() == wanted;
  });
  CHECK(stage.roll_of(target, "to cancel").dice() == dice);
}

TEST_CASE("baggage survives one unsaved hit but not two, and nobody falls for it", "[CHANCE-8]") {
  const auto [hits, left] = GENERATE(table<int, int>({{1, 1}, {2, 0}}));
  Stage stage = chance();
  const PieceId target = stage.put(b, baggage, on_the_road);
  const PieceId escort = stage.put_near(b, viking::hearthguard, target, 0.5F);
  strike_baggage(stage, viking::warriors, hits);
  CHECK(stage.figures(target) == left);
  CHECK(stage.figures(escort) == 4);
}

TEST_CASE("baggage cancels a hit in every combat, unless that is ruled to be once",
          "[CHANCE-8][AG-12]") {
  const auto [ruling, left] = GENERATE(table<std::string, int>({{"each combat", 1}, {"once", 0}}));
  Stage stage = chance({{"hit_cancelled", ruling}});
  const PieceId target = stage.put(b, baggage, on_the_road);
  strike_baggage(stage, viking::warriors, 1);
  strike_baggage(stage, viking::more_warriors, 1);
  CHECK(stage.figures(target) == left);
}

TEST_CASE("baggage tires like hearthguard, and is exhausted at 4", "[CHANCE-9]") {
  Stage stage = chance();
  const PieceId unit = stage.put(a, baggage, off_the_road);
  for (int moves = 0; moves < 5; ++moves) {
    stage.move(unit, {0, 1});
    CHECK(stage.fatigue(unit) == moves);
  }
  CHECK_FALSE(stage.allows(stage.activation(unit)));
}

TEST_CASE("only the hearthguard's activation works on baggage, to move or rest", "[CHANCE-10]") {
  Stage stage = chance({{"a.force", "anglo-danes"}});
  const PieceId own = stage.put(a, baggage, off_the_road);
  const PieceId enemy = stage.put(b, baggage, {40, 30});
  const PieceId warriors = stage.put(b, viking::warriors, {20, 30});
  CHECK(stage.allows(stage.load(a, "Activate hearthguard", own)));
  CHECK(stage.allows(stage.activation(own, Order::Rest)));
  CHECK_FALSE(stage.allows(stage.activation(own, Order::Shoot)));
  CHECK_FALSE(stage.allows(stage.load(a, "Activate warriors", own)));

  stage.next_turn();
  Action trapped = stage.load(a, "Trapped");
  stage.pass();
  stage.run_to(Question::PlaceDice);
  trapped.targets = {warriors};
  CHECK(stage.allows(trapped));
  trapped.targets = {warriors, enemy};
  CHECK_FALSE(stage.allows(trapped));
}

TEST_CASE("those who attack baggage may use their abilities, and it may use none",
          "[CHANCE-10][CHANCE-11]") {
  Stage stage = chance();
  const PieceId target = stage.put(b, baggage, on_the_road);
  const PieceId unit = stage.put_near(a, viking::warriors, target, 2.1F);
  const Action heimdall = stage.load(a, "Heimdall", unit);
  const Action pool = stage.load(b, "Combat Pool", target);
  stage.charge(unit, target);
  stage.act(heimdall);
  CHECK_FALSE((stage.asks(b, Question::Boost) && stage.allows(pool)));
  stage.resolve();
  CHECK(stage.roll_of(unit, "to hit").dice() == 8 + 3);
}

TEST_CASE("no ability cancels the baggage's activation", "[CHANCE-12]") {
  const auto [column, cancellable] =
      GENERATE(table<Column, bool>({{baggage, false}, {viking::hearthguard, true}}));
  Stage stage = chance({{"b.force", "anglo-danes"}});
  const PieceId unit = stage.put(a, column, off_the_road);
  stage.put(b, dane::warriors, {40, 30});
  stage.load(b, "Intimidation");
  stage.act(stage.activation(unit));
  CHECK(stage.asks(b, Question::React) == cancellable);
}

TEST_CASE("baggage moves S, or M if all of the move is along the road", "[CHANCE-13][AG-16]") {
  const auto [ruling, x, longest] =
      GENERATE(table<std::string, Length, Length>({{"centre", 6, 4},
                                                   {"centre", 24, 6},
                                                   {"centre", 25.4F, 6},
                                                   {"centre", 25.6F, 4},
                                                   {"whole base", 24.4F, 6},
                                                   {"whole base", 24.6F, 4}}));
  Stage stage = chance({{"along_the_road", ruling}});
  stage.activate(stage.put(a, baggage, {x, 4}));
  CHECK(stage.longest_step() == longest);
  CHECK_FALSE(stage.allows(stage.step({3, 4})));
}

TEST_CASE("baggage never enters woods or rocks", "[CHANCE-14]") {
  const Point start = GENERATE(Point{13, 15}, Point{16, 5});
  Stage stage = chance();
  stage.activate(stage.put(a, baggage, start));
  CHECK(stage.longest_step() == 2);
}

TEST_CASE("baggage neither engages nor ends within VS of an enemy", "[CHANCE-15]") {
  Stage stage = chance();
  const PieceId unit = stage.put(a, baggage, on_the_road);
  const PieceId enemy = stage.put_near(b, viking::archers, unit, 3.2F);
  stage.activate(unit);
  CHECK_FALSE(stage.allows(stage.charge_at(enemy)));
  CHECK(stage.longest_step() == 1);
}

TEST_CASE("an enemy within VS holds baggage, and one within S stops its later moves",
          "[CHANCE-16]") {
  const auto [gap, moves] =
      GENERATE(table<Length, int>({{1.9F, 0}, {2.1F, 1}, {3.9F, 1}, {4.1F, 2}}));
  Stage stage = chance();
  const PieceId unit = stage.put(a, baggage, on_the_road);
  stage.put_near(b, viking::archers, unit, gap);
  int made = 0;
  for (int tried = 0; tried < 2; ++tried) {
    stage.activate(unit);
    if (stage.asks(a, Question::Move)) {
      stage.act(stage.step({0, -0.05F}));
      ++made;
    }
  }
  CHECK(made == moves);
}

TEST_CASE("rocky ground is low and uneven, with hard cover", "[CHANCE-17]") {
  Stage stage = chance();
  const PieceId inside = stage.put(b, viking::hearthguard, {32, 25});
  CHECK(stage.view().cover(inside) == Cover::Hard);

  const PieceId archers = stage.put(a, viking::archers, {16, 5.5F});
  const PieceId beyond = stage.put(b, viking::warriors, {16, 15.8F});
  Stage shooting = stage;
  shooting.shoot(archers, beyond);
  shooting.resolve();
  CHECK(shooting.roll_of(archers, "to hit").dice() == 6);

  stage.activate(stage.put(a, viking::hearthguard, {16, 10}));
  CHECK(stage.allows(stage.step({4, 0})));
  CHECK_FALSE(stage.allows(stage.step({4.5F, 0})));
}

TEST_CASE("the road is open ground, and speeds nobody but the baggage", "[CHANCE-18]") {
  Stage stage = chance();
  const PieceId unit = stage.put(a, viking::hearthguard, on_the_road);
  CHECK(stage.terrain("road").shape.contains(on_the_road));
  CHECK(stage.view().cover(unit) == Cover::None);
  stage.activate(unit);
  CHECK(stage.longest_step() == 6);

  Stage plodding = chance({{"warriors.move", "S"}});
  plodding.activate(plodding.put(a, viking::warriors, on_the_road));
  CHECK(plodding.longest_step() == 4);
}

TEST_CASE("baggage leaves as soon as it reaches the enemy's long edge, and by no other",
          "[CHANCE-19]") {
  const auto [from, by, out] = GENERATE(table<Point, Point, int>({{{6, 32}, {0, 3}, 1},
                                                                  {{6, 32}, {0, 2.9F}, 0},
                                                                  {{6, 4}, {0, -3}, 0},
                                                                  {{4, 18}, {-3, 0}, 0}}));
  Stage stage = chance();
  const PieceId unit = stage.put(a, baggage, from);
  stage.move(unit, by);
  CHECK(stage.tally(a, "baggage_out") == out);
  CHECK(stage.piece(unit).on_table() == (out == 0));

  const PieceId other = stage.put(a, warlord, {40, 33});
  stage.move(other, {0, 2.25F});
  CHECK(stage.piece(other).on_table());
}

TEST_CASE("We Obey moves baggage, unless that is ruled out", "[AG-13]") {
  const bool obeys = GENERATE(true, false);
  Stage stage = chance({{"baggage_obeys", obeys ? "true" : "false"}});
  const PieceId unit = stage.put(a, baggage, on_the_road);
  stage.put_near(a, warlord, unit, 1);
  CHECK(stage.allows({.verb = Verb::WeObey, .unit = unit}) == obeys);
}

TEST_CASE("baggage gives way to an attacker who has no room, unless it is ruled to stand",
          "[AG-14]") {
  const bool disengages = GENERATE(true, false);
  Stage stage = chance({{"baggage_disengages", disengages ? "true" : "false"}});
  const PieceId unit = stage.put(a, viking::warriors, {1.7F, 1.7F});
  const PieceId target = stage.put_near(b, baggage, unit, 0.01F, heading({0, 0}, {1, 1}));
  attack_so_that(stage, unit, target, [&](const Stage& trial) {
    return trial.figures(target) == 1 && trial.figures(unit) == 8;
  });
  CHECK((stage.gap(unit, target) > 2) == disengages);
}

TEST_CASE("both baggage trains out pays 2/2", "[CHANCE-20]") {
  CHECK(chance().with("baggage_out", 1, 1).vp() == "2/2");
}

TEST_CASE("one baggage train out wins 4/0, and none pays nothing", "[CHANCE-21][AG-11]") {
  CHECK(chance().with("baggage_out", 1, 0).vp() == "4/0");
  CHECK(chance().with("baggage_out", 0, 1).vp() == "0/4");
  CHECK(chance().vp() == "0/0");
  CHECK(chance({{"neither_out_vp", "2"}}).vp() == "2/2");
}

TEST_CASE("a slaughter lead of over 4 adds a VP to the baggage's result", "[CHANCE-22]") {
  const Stage stage = chance().with("baggage_out", 1, 0);
  CHECK(stage.with("slaughter", 6, 2).vp() == "4/0");
  CHECK(stage.with("slaughter", 7, 2).vp() == "5/0");
  CHECK(stage.with("slaughter", 0, 5).vp() == "4/1");
}

TEST_CASE("outliving the enemy warlord adds a VP to the baggage's result", "[CHANCE-23]") {
  Stage stage = chance().with("baggage_out", 1, 1);
  stage.kill(stage.put(b, warlord, {40, 30}), 1, Cause::Shooting);
  CHECK(stage.vp() == "3/2");
  stage.kill(stage.put(a, warlord), 1, Cause::Melee);
  CHECK(stage.vp() == "2/2");
}

}  // namespace evenfield::saga::testing
