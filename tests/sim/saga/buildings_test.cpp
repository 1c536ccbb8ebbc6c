// Our rules for buildings, on Homeland's table.

#include "sim/systems/saga/combat.hpp"
#include "sim/systems/saga/movement.hpp"
#include "tests/sim/saga/stage.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::saga::testing {
namespace {

/// a defends with all six points.
Stage village_under_attack(Settings settings = {}) {
  settings.insert(settings.end(), {{"a.bid", "6"}, {"b.bid", "6"}, {"role.defender", "a"}});
  return Stage::in_play("saga/homeland", settings);
}

/// The middle of the large building's north wall.
constexpr Point front_door{24, 12};

PieceId put_outside(Stage& stage, Seat seat, Column column, Length gap) {
  return stage.put(seat, column,
                   front_door + Point{0, stage.piece(stage.id(seat, column)).radius + gap});
}

bool may_enter(Stage stage, PieceId unit) {
  stage.activate(unit);
  return stage.allows({.verb = Verb::Enter, .building = stage.feature("large building")});
}

}  // namespace

TEST_CASE("a unit enters a building if every figure is within S of it", "[AG-35]") {
  const auto [gap, allowed] = GENERATE(table<Length, bool>({{1, true}, {3.5F, false}}));
  Stage stage = village_under_attack();
  CHECK(may_enter(stage, put_outside(stage, a, viking::warriors, gap)) == allowed);
}

TEST_CASE("an enemy within VS of the walls bars the door", "[AG-35]") {
  const auto [gap, allowed] = GENERATE(table<Length, bool>({{1.9F, false}, {2.1F, true}}));
  Stage stage = village_under_attack();
  put_outside(stage, b, warlord, gap);
  CHECK(may_enter(stage, stage.put(a, viking::hearthguard, {24, 6.5F})) == allowed);
}

TEST_CASE("a garrison can charge out, and so gives up its building", "[AG-35]") {
  Stage stage = village_under_attack();
  const PieceId garrison = stage.put_in(a, viking::hearthguard, "large building");
  const PieceId enemy = put_outside(stage, b, viking::archers, 3);
  stage.activate(garrison);
  const std::optional<Route> route =
      find_charge(stage.view(), garrison, reach_of(stage.view(), garrison), enemy);
  REQUIRE(route.has_value());
  stage.act({.verb = Verb::Charge, .target = enemy, .route = route.value_or(Route())});
  CHECK(stage.tally(a, "buildings") == 0);
}

TEST_CASE("a building takes one unit on foot, and a warlord who counts towards its capacity",
          "[AG-35]") {
  Stage stage = village_under_attack({{"b.force", "normans"}});
  Stage mounted = stage;
  mounted.next_turn();
  CHECK_FALSE(may_enter(mounted, put_outside(mounted, b, norman::knights, 0.5F)));

  Stage full = stage;
  full.put_in(a, viking::archers, "large building");
  CHECK_FALSE(may_enter(full, put_outside(full, a, warlord, 0.5F)));

  stage.put_in(a, viking::hearthguard, "large building");
  CHECK_FALSE(may_enter(stage, stage.put(a, viking::more_hearthguard, {24, 6.5F})));
  CHECK(may_enter(stage, put_outside(stage, a, warlord, 0.5F)));
}

TEST_CASE("a garrison shoots and is shot at from its walls, in hard cover", "[AG-35]") {
  const auto [gap, reaches] = GENERATE(table<Length, bool>({{11.9F, true}, {12.1F, false}}));
  Stage stage = village_under_attack();
  const PieceId garrison = stage.put_in(a, viking::archers, "large building");
  const PieceId enemy = put_outside(stage, b, viking::archers, gap);
  CHECK(shooting_pool(stage.view(), garrison, enemy) == (reaches ? 6 : 0));
  CHECK((shooting_pool(stage.view(), enemy, garrison) > 0) == reaches);
  CHECK(stage.view().cover(garrison) == Cover::Hard);
}

TEST_CASE("a garrison leaves by a move of S from its walls", "[AG-35]") {
  Stage stage = village_under_attack();
  const PieceId garrison = stage.put_in(a, warlord, "large building");
  stage.activate(garrison);
  // The wall is 2 from the middle, and the near edge of his base must be within S of it.
  CHECK(stage.longest_step() == 6.5F);
  stage.act(stage.step({0, 4}));
  CHECK(stage.piece(garrison).building == FeatureId::None);
}

TEST_CASE("a beaten garrison stays, unless it is ruled to be driven out", "[AG-35]") {
  const bool driven_out = GENERATE(false, true);
  Stage stage = village_under_attack({{"driven_out", driven_out ? "true" : "false"}});
  const PieceId garrison = stage.put_in(a, viking::warriors, "large building");
  const PieceId attacker = put_outside(stage, b, viking::hearthguard, 3);
  stage.next_turn();
  stage.charge(attacker, garrison);
  stage.resolve_so_that([&](const Stage& trial) {
    return trial.asks(b, Question::Activate) && trial.has_lost_a_melee(garrison);
  });
  CHECK(stage.roll_of(garrison, "to hit").dice() == 8);
  CHECK(stage.roll_of(garrison, "to cancel").needs() == 4);
  CHECK(stage.tally(a, "buildings") == (driven_out ? 0 : 1));
  CHECK(stage.gap(attacker, garrison) > 2);
  CHECK(stage.piece(attacker).building == FeatureId::None);
}

TEST_CASE("a warlord who shares a building adds his dice, and is fought only when alone",
          "[AG-35]") {
  Stage stage = village_under_attack();
  const PieceId garrison = stage.put_in(a, viking::hearthguard, "large building");
  const PieceId lodger = stage.put_in(a, warlord, "large building");
  const PieceId attacker = put_outside(stage, b, viking::warriors, 3);
  stage.next_turn();
  Stage alone = stage;
  alone.kill(garrison, 4, Cause::Shooting);
  alone.activate(attacker);
  CHECK(alone.allows(alone.charge_at(lodger)));

  stage.activate(attacker);
  CHECK_FALSE(stage.allows(stage.charge_at(lodger)));
  stage.act(stage.charge_at(garrison));
  stage.resolve();
  CHECK(stage.roll_of(garrison, "to hit").dice() == 8 + 5);
  CHECK(stage.fatigue(lodger) > 0);
}

}  // namespace evenfield::saga::testing
