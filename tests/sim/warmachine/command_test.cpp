// Focus, fury, spells, feats and units.

#include "sim/systems/warmachine/attack.hpp"
#include "tests/sim/warmachine/stage.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::warmachine::testing {
namespace {

Action allot(std::initializer_list<std::pair<PieceId, int>> points) {
  Action action{.verb = Verb::Control};
  for (const auto& [id, amount] : points) {
    action.allotment.points[id] = static_cast<std::uint8_t>(amount);
  }
  return action;
}

Action cast(PieceId caster, std::size_t spell, PieceId target) {
  return {.verb = Verb::Cast, .model = caster, .target = target, .choice = spell};
}

TEST_CASE("A warcaster gives up to 3 focus to warjacks in control, and camps the rest") {
  Stage stage;
  const PieceId butcher = stage.put(a, "Butcher", {20, 20});
  const PieceId near = stage.put_by(a, "Juggernaut", butcher, east, 11.9F);
  const PieceId far = stage.put_by(a, "Kodiak", butcher, west, 12.1F);
  stage.go();
  CHECK_FALSE(stage.allows(allot({{near, 4}})));
  CHECK_FALSE(stage.allows(allot({{far, 1}})));
  stage.play(allot({{near, 2}}));
  CHECK(stage.model(near).essence == 2);
  CHECK(armour_against(stage.view(), butcher, centre) == 18 + 4);
  stage.skip_to_round(2, a);
  CHECK(stage.model(near).essence == 0);
  CHECK(stage.model(butcher).essence == 6);
}

TEST_CASE("A point of focus stands a warjack up in the Control phase") {
  Stage stage;
  const PieceId jack = stage.put(c, "Ironclad", {40, 42});
  stage.go().rules().knock_down(jack);
  stage.skip_to(c, Question::Control);
  Action action = allot({});
  action.allotment.rising.insert(jack);
  CHECK_FALSE(stage.allows(action));
  action.allotment.points[jack] = 2;
  stage.play(action);
  CHECK_FALSE(stage.model(jack).is_down);
  CHECK(stage.model(jack).essence == 1);
}

TEST_CASE("An upkeep spell is on one target at a time, and ends unless it is paid for") {
  Stage stage;
  const PieceId butcher = stage.put(a, "Butcher", {20, 18});
  const PieceId jack = stage.put(a, "Juggernaut", {18, 22});
  const PieceId kodiak = stage.put(a, "Kodiak", {22, 22});
  stage.activate(butcher);
  stage.play(cast(butcher, 0, kodiak));
  stage.play(cast(butcher, 0, jack));
  CHECK(stage.view().stat(kodiak, Stat::Defence) == 10);
  CHECK(stage.view().stat(jack, Stat::Defence) == 9);
  CHECK(damage_roll(stage.view(),
                    attack_by(stage.view(), jack, stage.view().profile(jack).weapons[0], kodiak))
            .power == 22);
  CHECK_FALSE(stage.allows(cast(butcher, 1, jack)));
  CHECK_FALSE(stage.allows({.verb = Verb::Run, .model = butcher}));
  stage.skip_to_round(2, a);
  const bool pays = GENERATE(true, false);
  stage.play({.verb = Verb::Control,
              .allotment = {.upkept = pays ? IdSet<SpellId>{SpellId{0}} : IdSet<SpellId>{}}});
  CHECK(stage.view().stat(jack, Stat::Defence) == (pays ? 9 : 10));
  CHECK(stage.model(butcher).essence == (pays ? 5 : 6));
}

TEST_CASE("An arc node channels a spell, unless it is engaged") {
  Stage stage;
  const PieceId stryker = stage.put(c, "Stryker", {20, 4});
  const PieceId lancer = stage.put(c, "Lancer", {20, 15});
  const PieceId foe = stage.put(a, "Juggernaut", {20, 27}, south);
  stage.activate(stryker);
  Action bolt = cast(stryker, 0, foe);
  CHECK_FALSE(stage.allows(bolt));
  bolt.channeler = lancer;
  stage.play(bolt);
  CHECK(stage.rolls().of("to hit").at(0).outcome.starts_with("needs 4 "));
  stage.put_by(a, "Manhunter", lancer, west);
  CHECK_FALSE(stage.allows(bolt));
}

TEST_CASE("Each feat works once") {
  Stage stage(smash, {{"a.force", GENERATE("khador", "cygnar", "legion", "circle")}});
  const PieceId caster = stage.view().side(a).caster;
  const auto minion = static_cast<PieceId>(1);
  stage.move(caster, {20, 18});
  stage.put(a, stage.piece(minion).name, {20, 28});
  stage.activate(caster);
  const auto dice = [&] {
    return damage_roll(stage.view(), attack_by(stage.view(), minion,
                                               stage.view().profile(minion).weapons[0], caster))
        .dice;
  };
  Action feat{.verb = Verb::Feat, .model = caster, .target = minion, .at = {20, 21}, .amount = 4};
  switch (stage.view().profile(caster).feat.effect) {
    case Feat::Effect::DamageDice:
      stage.play(feat);
      CHECK(dice() == 3);
      stage.end_turn();
      CHECK(dice() == 2);
      break;
    case Feat::Effect::Armour:
      stage.play(feat);
      stage.skip_to(c);
      CHECK(armour_against(stage.view(), minion, centre) == 23);
      stage.skip_to(a);
      CHECK(armour_against(stage.view(), minion, centre) == 18);
      break;
    case Feat::Effect::Revive:
      CHECK_FALSE(stage.allows(feat));
      stage.kill(minion, b);
      stage.play(feat);
      stage.play({});
      stage.activate(minion);
      CHECK(stage.piece(minion).wounds_left == 30);
      CHECK(stage.allows({.verb = Verb::Advance, .model = minion}));
      CHECK_FALSE(stage.allows(Stage::attack(minion, caster, 3)));
      stage.kill(minion, b);
      break;
    default:
      stage.edit(caster).essence = 1;
      stage.play(feat);
      CHECK(stage.model(caster).essence == 5);
      CHECK(stage.damage(caster) == 4);
  }
  stage.skip_to_round(3, a);
  stage.activate(caster);
  CHECK_FALSE(stage.allows(feat));
}

/// Kromac with a Warpwolf beside him.
struct Pack {
  Stage stage;
  PieceId kromac = stage.put(b, "Kromac", {20, 10});
  PieceId wolf = stage.put(b, "Feral Warpwolf", {20, 16});
};

TEST_CASE("A beast in control is forced up to its FURY") {
  auto [stage, kromac, wolf] = Pack();
  const PieceId foe = stage.put_by(a, "Juggernaut", wolf, north);
  stage.activate(wolf, 3);
  CHECK_FALSE(stage.allows(Stage::attack(wolf, foe, 0, {true, true})));
  SECTION("in control") {
    stage.play(Stage::attack(wolf, foe, 0, {.hit = true}));
    CHECK(stage.model(wolf).essence == 4);
  }
  SECTION("out of control") {
    stage.move(kromac, {2, 2});
    CHECK_FALSE(stage.allows({.verb = Verb::Rile, .model = wolf, .amount = 1}));
  }
  SECTION("without spirit") {
    stage.hurt(wolf, 9, a, 4);
    CHECK_FALSE(stage.allows({.verb = Verb::Rile, .model = wolf, .amount = 1}));
  }
}

TEST_CASE("A warlock leaches up to his FURY, and a beast with fury left may frenzy") {
  auto [stage, kromac, wolf] = Pack();
  const PieceId friendly = stage.put_by(b, "Warpwolf Stalker", wolf, north, 3);
  stage.put_by(a, "Juggernaut", wolf, east, 4);
  stage.skip_to(b, Question::Control);
  stage.edit(kromac).essence = 5;
  stage.edit(wolf).essence = 4;
  CHECK_FALSE(stage.allows(allot({{wolf, 3}})));
  SECTION("for wounds") {
    stage.play(allot({{kromac, 2}}));
    CHECK(stage.damage(kromac) == 2);
    CHECK(stage.model(kromac).essence == 7);
  }
  SECTION("level with its threshold") {
    stage.rig({3, 4});
    stage.play(allot({{wolf, 2}}));
    CHECK(stage.times("frenzy") == 0);
    CHECK(stage.model(wolf).essence == 2);
  }
  SECTION("over it") {
    stage.rig({4, 4, 5, 5, 5});
    stage.play(allot({{wolf, 2}}));
    CHECK(stage.damage(friendly) > 0);
    CHECK(stage.rolls().of("damage").at(0).faces.size() == 3);
    CHECK(stage.model(wolf).essence == 0);
    CHECK_FALSE(stage.allows({.verb = Verb::Activate, .model = wolf}));
  }
}

TEST_CASE("A warlock transfers damage, and what the beast cannot take comes back") {
  auto [stage, kromac, wolf] = Pack();
  const PieceId jack = stage.put_by(a, "Juggernaut", kromac, east);
  stage.activate(jack);
  stage.hurt(wolf, 24, a);
  const int fury = GENERATE(0, 4);
  stage.edit(wolf).essence = fury;
  stage.rig({6, 5, 3, 3});
  stage.play(Stage::attack(jack, kromac));
  REQUIRE((stage.prompt().question == Question::Transfer) == (fury == 0));
  if (fury == 0) {
    stage.play({.verb = Verb::Transfer, .target = wolf});
    CHECK_FALSE(stage.view().is_alive(wolf));
    CHECK(stage.model(kromac).essence == 6);
  }
  CHECK(stage.damage(kromac) == (fury == 0 ? 11 - 4 : 11));
}

TEST_CASE("A warlock reaves and heals") {
  auto [stage, kromac, wolf] = Pack();
  stage.activate(kromac);
  stage.edit(kromac).essence = 2;
  stage.edit(wolf).essence = 3;
  SECTION("reaves") {
    stage.kill(wolf, a);
    CHECK(stage.model(kromac).essence == 5);
  }
  SECTION("heals") {
    stage.hurt(wolf, 8, a);
    REQUIRE(stage.model(wolf).crippled == Parts{Part::Mind});
    CHECK_FALSE(stage.allows({.verb = Verb::Push, .model = wolf, .target = kromac}));
    stage.play({.verb = Verb::Heal, .model = kromac, .target = wolf, .amount = 1});
    CHECK(stage.model(wolf).crippled.empty());
    CHECK(stage.piece(wolf).wounds_left == 21);
  }
}

TEST_CASE("A warp lasts a round, and is chosen before anything else") {
  auto [stage, kromac, wolf] = Pack();
  const Action warp{.verb = Verb::Surge, .model = wolf, .choice = 2};
  stage.activate(wolf);
  stage.play(warp);
  CHECK_FALSE(stage.allows(warp));
  stage.skip_to(a);
  CHECK(stage.view().stat(wolf, Stat::Armour) == 18);
  stage.skip_to(b);
  CHECK(stage.view().stat(wolf, Stat::Armour) == 16);
}

TEST_CASE("A rabid Shredder boosts every roll, and a Shepherd takes its fury") {
  Stage stage(smash, {{"a.force", "legion"}});
  stage.put(a, "Thagrosh", {20, 10});
  const PieceId shredder = stage.put(a, "Shredder", {20, 16});
  const PieceId shepherd = stage.put(a, "Shepherd 1", {17, 16});
  const PieceId foe = stage.put_by(c, "Lancer", shredder, north);
  stage.activate(shredder);
  stage.play({.verb = Verb::Surge, .model = shredder});
  stage.rig({5, 5, 5});
  stage.play(Stage::attack(shredder, foe));
  CHECK(stage.rolls().of("damage").at(0).faces.size() == 3);
  CHECK(stage.model(shredder).essence == 1);
  stage.activate(shepherd);
  stage.play({.verb = Verb::Tend, .model = shepherd, .target = shredder, .amount = -1});
  CHECK(stage.model(shredder).essence == 0);
}

TEST_CASE("A dead caster leaves its battlegroup standing helpless, and its spells end") {
  auto [stage, kromac, wolf] = Pack();
  stage.activate(kromac);
  stage.play(cast(kromac, 1, wolf));
  stage.edit(wolf).essence = 2;
  stage.kill(kromac, a);
  CHECK(stage.view().stat(wolf, Stat::Armour) == 16);
  CHECK(stage.view().stat(wolf, Stat::Defence) == 5);
  CHECK(stage.model(wolf).essence == 0);
  CHECK(stage.field().clock.active == c);
}

/// Four Sword Knights in a row, and a Juggernaut to the north.
struct Knights {
  Knights() {
    for (int number = 1; number <= 4; ++number) {
      all.push_back(stage.put(c, "Sword Knight " + std::to_string(number),
                              {16 + 1.5F * static_cast<Length>(number), 14}));
    }
  }

  Stage stage;
  std::vector<PieceId> all;
  PieceId foe = stage.put(a, "Juggernaut", {19, 19}, south);
};

TEST_CASE("A unit runs and charges only on orders, and moves before it fights") {
  auto [stage, knights, foe] = Knights();
  const bool pressed = GENERATE(true, false);
  stage.activate(knights[0], 0, pressed);
  CHECK(stage.allows(stage.charge(knights[1], foe)) == pressed);
  CHECK(stage.allows({.verb = Verb::Advance, .model = knights[1]}) != pressed);
  pressed ? stage.play(stage.charge(knights[1], foe)) : stage.advance(knights[1], {19, 17.2F});
  stage.play(Stage::attack(knights[1], foe));
  CHECK_FALSE(stage.allows({.verb = pressed ? Verb::Run : Verb::Advance, .model = knights[2]}));
}

TEST_CASE("A trooper beyond its leader's CMD cannot act, until another leads") {
  auto [stage, knights, foe] = Knights();
  stage.put_by(c, "Sword Knight 2", foe, south);
  stage.move(knights[0], {5, 5});
  stage.move(knights[3], {12, 12});
  stage.activate(knights[0]);
  CHECK_FALSE(stage.allows(Stage::attack(knights[1], foe)));
  stage.kill(knights[0], a);
  CHECK(stage.view().squad_of(knights[1]).leader == knights[3]);
  CHECK(stage.allows(Stage::attack(knights[1], foe)));
}

TEST_CASE("Sword Knights are tougher side by side, and deadlier beside a warjack") {
  auto [stage, knights, foe] = Knights();
  CHECK(armour_against(stage.view(), knights[0], centre) == 14);
  stage.put_by(c, "Sword Knight 1", foe, south);
  stage.put_by(c, "Sword Knight 2", knights[0], west);
  CHECK(armour_against(stage.view(), knights[0], centre) == 16);
  const Attack blow =
      attack_by(stage.view(), knights[0], stage.view().profile(knights[0]).weapons[0], foe);
  CHECK(hit_roll(stage.view(), blow).needed == 4);
  stage.put_by(c, "Ironclad", foe, east);
  CHECK(hit_roll(stage.view(), blow).needed == 2);
  CHECK(damage_roll(stage.view(), blow).dice == 3);
}

TEST_CASE("A unit that loses half in a turn may flee, and can rally after its activation") {
  auto [stage, knights, foe] = Knights();
  stage.go().kill(knights[3], a);
  CHECK(stage.rolls().of("heavy losses").empty());
  stage.rig({5, 5});
  stage.kill(knights[2], a);
  stage.put_by(c, "Sword Knight 2", foe, south);
  stage.activate(knights[0]);
  CHECK_FALSE(stage.allows(Stage::attack(knights[1], foe)));
  CHECK_FALSE(stage.allows({.verb = Verb::Advance, .model = knights[0], .route = {{17.5F, 15}}}));
  CHECK(stage.allows({.verb = Verb::Run, .model = knights[0], .route = {{17.5F, 3}}}));
  stage.rig({5, 4});
  stage.play({});
  CHECK_FALSE(stage.view().squad_of(knights[0]).is_fleeing);
}

TEST_CASE("Coming into melee with Terror is a check, except for the fearless") {
  auto [stage, knights, foe] = Knights();
  const PieceId butcher = stage.put(a, "Butcher", {20, 8});
  SECTION("it comes to them") {
    stage.activate(butcher);
    stage.rig({6, 6});
    stage.advance(butcher, {20, 12});
    CHECK(stage.rolls().of("terror").size() == 1);
    CHECK(stage.view().squad_of(knights[0]).is_fleeing);
  }
  SECTION("they go to it, and cannot rally at once") {
    stage.activate(knights[0]);
    stage.rig({6, 6, 1, 1});
    stage.advance(knights[0], {19, 10});
    stage.play({});
    CHECK(stage.view().squad_of(knights[0]).is_fleeing);
  }
  SECTION("a warjack") {
    stage.put(c, "Lancer", {26, 8});
    stage.activate(butcher);
    stage.advance(butcher, {24, 8});
    CHECK(stage.rolls().of("terror").empty());
  }
}

}  // namespace
}  // namespace evenfield::warmachine::testing
