// Values worked out by exact enumeration, reproduced by sampling the code that games use.

#include "tests/sim/saga/stage.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sample.hpp"

namespace evenfield::saga::testing {
namespace {

constexpr std::uint64_t trials = 20'000;

/// Two units 3" apart, and what many combats between them come to.
struct Trial {
  Trial(Column attacking, Column defending, Stage field = Stage::field())
      : stage(std::move(field)),
        attacker(stage.put(a, attacking)),
        defender(stage.put_near(b, defending, attacker, 3)) {
    stage.stop_recording();
  }

  void charge() { stage.charge(attacker, defender); }
  [[nodiscard]] Action take_aim() {
    stage.activate(attacker, Order::Shoot);
    return {.verb = Verb::Shoot, .target = defender};
  }

  /// Takes the last action before the dice are rolled, many times over.
  template <class Measure>
  void expect(const Action& last, double exact, Measure measure) const {
    evenfield::testing::Sample sample;
    for (std::uint64_t luck = 0; luck < trials; ++luck) {
      Stage outcome = stage;
      outcome.set_luck(luck);
      outcome.act(last);
      sample.add(measure(outcome));
    }
    CAPTURE(sample.mean(), exact);
    CHECK(sample.errors_from(exact) < 4);
  }
  void expect_losses(const Action& last, double exact) const {
    expect(last, exact, [&](const Stage& outcome) {
      return stage.figures(defender) - outcome.figures(defender);
    });
  }
  void expect_chance_of_death(const Action& last, PieceId unit, double exact) const {
    expect(last, exact, [&](const Stage& outcome) { return outcome.figures(unit) == 0; });
  }

  Stage stage;
  PieceId attacker;
  PieceId defender;
};

const Action decline{};

}  // namespace

TEST_CASE("exact: hearthguard charge warriors") {
  Trial trial(viking::hearthguard, viking::warriors);
  trial.charge();
  trial.expect_losses(decline, 8.0 / 3);
  trial.expect(decline, 0.3379405692662774,
               [](const Stage& outcome) { return outcome.asks(a, Question::Disengage); });
  trial.expect_losses({.verb = Verb::Trade}, 2.047983454419211);
}

TEST_CASE("exact: hearthguard spend the warriors' fatigue") {
  Trial trial(viking::hearthguard, viking::warriors);
  trial.stage.set_fatigue(trial.defender, 1);
  trial.charge();
  trial.stage.run_to(Question::Boost);
  trial.expect_losses({.verb = Verb::LowerArmour, .target = trial.defender}, 32.0 / 9);
}

TEST_CASE("exact: berserkers are wiped out") {
  Trial trial(viking::berserkers, viking::warriors);
  trial.charge();
  trial.expect_chance_of_death(decline, trial.attacker, 0.5100526936767147);
}

TEST_CASE("exact: five added dice are capped at twice the pool, and misses re-rolled") {
  Trial trial(viking::hearthguard, viking::warriors);
  Stage& stage = trial.stage;
  stage.set_figures(trial.attacker, 2);
  const Action three_dice = stage.load(a, "Heimdall", trial.attacker, common);
  const Action two_dice = stage.load(a, "Combat Pool", trial.attacker, rare);
  const Action ullr = stage.load(a, "Ullr", trial.attacker);
  trial.charge();
  stage.run_to(Question::Boost);
  stage.act(three_dice);
  stage.act(two_dice);
  trial.expect_losses(ullr, 4);
}

TEST_CASE("exact: a lone warlord is charged") {
  Trial trial(viking::hearthguard, warlord);
  trial.charge();
  trial.expect_chance_of_death(decline, trial.defender, 0.5599783546811846);
}

TEST_CASE("exact: a lone warlord is shot at") {
  Trial trial(viking::archers, warlord);
  trial.expect_chance_of_death(trial.take_aim(), trial.defender, 0.08309388128000686);
}

TEST_CASE("exact: bows shoot at warriors in the open") {
  Trial trial(viking::archers, viking::warriors);
  trial.expect_losses(trial.take_aim(), 1.5);
}

TEST_CASE("exact: bows shoot at warriors in hard cover") {
  Trial trial(viking::archers, viking::warriors,
              Stage::field("vikings", "vikings", {rocks({24, 15}, 4)}));
  trial.expect(trial.take_aim(), 0.5067298157274279,
               [&](const Stage& outcome) { return outcome.figures(trial.defender) < 8; });
}

TEST_CASE("exact: crossbows shoot at knights") {
  Trial trial(norman::crossbows, norman::knights, Stage::field("normans", "normans"));
  trial.expect_losses(trial.take_aim(), 4.0 / 3);
}

TEST_CASE("exact: six Saga dice show a rare and an uncommon face") {
  Stage stage = Stage::field();
  stage.stop_recording();
  for (Column column = 0; column < 5; ++column) {
    stage.put(b, column, {4 + 6 * static_cast<Length>(column), 32});
  }
  evenfield::testing::Sample both;
  for (std::uint64_t luck = 0; luck < trials; ++luck) {
    Stage outcome = stage;
    outcome.set_luck(luck);
    outcome.pass();
    const Faces hand = outcome.view().side(b).hand;
    both.add(hand.includes(rare) && hand.includes(uncommon) ? 1 : 0);
  }
  CHECK(both.errors_from(0.5929355281207133) < 4);
}

}  // namespace evenfield::saga::testing
