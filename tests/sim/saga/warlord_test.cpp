// The warlord in combat: Resilience and Side by Side.

#include "tests/sim/saga/stage.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::saga::testing {
namespace {

/// a's berserkers are about to charge b's warlord.
struct Assault {
  /// Fights with luck that leaves so many hits on him, and costs the berserkers one at most.
  void land(int unsaved) {
    stage.charge(berserkers, lord);
    stage.resolve_so_that([&](const Stage& trial) {
      return trial.figures(berserkers) >= 3 &&
             trial.roll_of(berserkers, "to hit").successes() -
                     trial.roll_of(lord, "to cancel").successes() ==
                 unsaved;
    });
  }

  Stage stage = Stage::field();
  PieceId berserkers = stage.put(a, viking::berserkers);
  PieceId lord = stage.put_near(b, warlord, berserkers, 3);
};

/// a's warlord and hearthguard are just beyond VS of b's warriors, and within S of each other.
struct Alliance {
  void charge_together() {
    stage.act({.verb = Verb::Determination});
    stage.act(lead(guard));
  }
  [[nodiscard]] Action lead(PieceId partner) const {
    Action charge = stage.charge_at(enemy);
    charge.partner = partner;
    return charge;
  }

  Stage stage = Stage::field("vikings", "anglo-danes");
  PieceId enemy = stage.put(b, dane::warriors, {24, 18});
  PieceId lord = stage.put_near(a, warlord, enemy, 2.1F, {0, -1});
  PieceId guard = stage.put_near(a, viking::hearthguard, enemy, 2.1F, direction(-1.0 / 16));
};

}  // namespace

TEST_CASE_METHOD(Assault, "a lone warlord ignores one unsaved hit and dies of the second") {
  const int unsaved = GENERATE(1, 2);
  land(unsaved);
  CHECK(stage.figures(lord) == 2 - unsaved);
}

TEST_CASE_METHOD(Assault, "hearthguard and warriors within VS may fall in the warlord's place") {
  const PieceId warriors = stage.put_near(b, viking::warriors, lord, 0.1F);
  const PieceId levy = stage.put_near(b, viking::archers, lord, 1.5F, {1, 0});
  const PieceId distant = stage.put_near(b, viking::hearthguard, lord, 2.1F, {-1, 0});
  land(3);
  REQUIRE(stage.asks(b, Question::Sacrifice));
  CHECK_FALSE(stage.allows({.verb = Verb::Sacrifice, .unit = levy}));
  CHECK_FALSE(stage.allows({.verb = Verb::Sacrifice, .unit = distant}));
  stage.act({.verb = Verb::Sacrifice, .unit = warriors});
  SECTION("each hit needs a figure") {
    stage.pass();
    CHECK(stage.figures(lord) == 0);
  }
  SECTION("they count as his losses") {
    stage.act({.verb = Verb::Sacrifice, .unit = warriors});
    CHECK(stage.figures(lord) == 1);
    CHECK(stage.figures(warriors) == 6);
    CHECK(stage.has_lost_a_melee(lord));
  }
}

TEST_CASE_METHOD(Assault, "only those figures of a unit that are within VS can be given up") {
  const PieceId warriors = stage.put_near(b, viking::warriors, lord, 1.99F);
  land(3);
  stage.act({.verb = Verb::Sacrifice, .unit = warriors});
  CHECK(stage.figures(lord) == 0);
}

TEST_CASE_METHOD(Alliance, "Side by Side sends both into one melee, the enemy's dice divided") {
  charge_together();
  CHECK_FALSE(stage.allows({}));
  stage.act(stage.charge_at(enemy));
  stage.run_to(Question::Divide);
  REQUIRE(stage.asks(b, Question::Divide));
  CHECK_FALSE(stage.allows({.verb = Verb::Divide, .amount = 9}));
  stage.act({.verb = Verb::Divide, .amount = 6});

  std::vector<int> pools;
  for (const Record::Roll& roll : stage.record().rolls) {
    if (roll.purpose.find("to hit") != std::string::npos) {
      pools.push_back(roll.dice());
    }
  }
  CHECK(pools == std::vector{5, 8, 2, 6});
  CHECK(stage.roll_of(enemy, "to cancel").dice() ==
        stage.roll_of(lord, "to hit").successes() + stage.roll_of(guard, "to hit").successes());
}

TEST_CASE_METHOD(Alliance, "beaten side by side, both units tire and fall back") {
  charge_together();
  stage.act(stage.charge_at(enemy));
  stage.set_figures(guard, 2);
  stage.run_to(Question::Trade);
  stage.resolve_so_that([&](const Stage& trial) {
    return trial.asks(a, Question::Disengage) && trial.figures(lord) == 1;
  });
  stage.resolve();
  for (const PieceId unit : {lord, guard}) {
    CHECK(stage.gap(unit, enemy) > 2);
    CHECK(stage.fatigue(unit) == 1);
  }
}

TEST_CASE_METHOD(Alliance, "Side by Side is the turn's We Obey move, and only a warlord leads it") {
  SECTION("it spends We Obey, even if the partner is stopped") {
    stage.act({.verb = Verb::Determination});
    const Action intimidation = stage.load(b, "Intimidation");
    stage.act(lead(guard));
    stage.act(intimidation);
    stage.resolve();
    CHECK(stage.attack_of(lord) == "5 on 4+");
    CHECK(stage.attack_of(guard) == "none");
    CHECK(stage.view().side(a).we_obey_used);
  }
  SECTION("it needs We Obey") {
    stage.act({.verb = Verb::WeObey, .unit = guard});
    stage.pass();
    stage.activate(lord);
    CHECK(stage.allows(lead(PieceId::None)));
    CHECK_FALSE(stage.allows(lead(guard)));
  }
  SECTION("others cannot lead") {
    const PieceId archers = stage.put_near(a, viking::archers, lord, 1, {0, -1});
    stage.activate(guard);
    CHECK_FALSE(stage.allows(lead(archers)));
  }
}

}  // namespace evenfield::saga::testing
