// Battle for the Hoard.

#include "tests/sim/saga/stage.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::saga::testing {
namespace {

constexpr Point middle{24, 18};

Settings full_warbands(Settings settings) {
  settings.insert(settings.end(), {{"a.bid", "6"}, {"b.bid", "6"}, {"role.low_bidder", "a"}});
  return settings;
}

Stage hoard(const Settings& settings = {}) {
  return Stage::in_play("saga/hoard", full_warbands(settings));
}

const Piece& token(const Stage& stage) {
  return stage.piece(stage.view().field().tokens.front().piece);
}

/// a's warriors have picked the hoard up, and it is b's turn.
Stage lifted(const Settings& settings = {}) {
  Stage stage = hoard(settings);
  stage.put(a, viking::warriors, middle);
  stage.next_turn();
  return stage;
}

/// The unit charges the other, and the melee is over with the wanted difference in losses.
void fight(Stage& stage, PieceId attacker, PieceId defender, int attackers_lead) {
  const int before = stage.figures(attacker) - stage.figures(defender);
  stage.charge(attacker, defender);
  stage.resolve_so_that([&](const Stage& trial) {
    return trial.asks(trial.piece(attacker).seat, Question::Activate) &&
           trial.figures(attacker) > 0 && trial.figures(defender) > 0 &&
           trial.figures(attacker) - trial.figures(defender) == before + attackers_lead;
  });
}

}  // namespace

TEST_CASE("the lower bidder starts with his bid, against six points", "[HOARD-1][AG-21]") {
  const auto [bid_of_a, bid_of_b, low, figures] =
      GENERATE(table<int, int, Seat, int>({{2, 5, a, 13}, {6, 4, b, 25}, {1, 2, a, 9}}));
  Stage stage = Stage::at_set_up("saga/hoard");
  for (const int bid : {bid_of_a, bid_of_b}) {
    REQUIRE(stage.decision().topic == Topic::Choice);
    CHECK(stage.tally(a, "bid") == 0);
    CHECK_FALSE(stage.allows({.verb = Verb::SetUp, .setup = {.value = 0}}));
    CHECK_FALSE(stage.allows({.verb = Verb::SetUp, .setup = {.value = 7}}));
    stage.act({.verb = Verb::SetUp, .setup = {.value = bid}});
  }
  CHECK(stage.seat_with("low_bidder") == low);
  CHECK(stage.figures_of(low) == figures);
  CHECK(stage.figures_of(opponent_of(low)) == 41);
  stage.deploy_all();
  CHECK(stage.view().field().seats[low].order == 0);
}

TEST_CASE("the higher die settles tied bids for the hoard", "[HOARD-2]") {
  Stage stage = Stage::at_set_up("saga/hoard", {{"a.bid", "3"}, {"b.bid", "3"}},
                                 GENERATE(0U, 1U, 2U, 3U, 4U, 5U));
  const std::vector<int> faces = stage.record().rolls.back().faces;
  const Seat winner = faces[0] > faces[1] ? a : b;
  CHECK(stage.figures_of(winner) == 21);
  CHECK(stage.figures_of(opponent_of(winner)) == 41);
  stage.deploy_all();
  CHECK(stage.view().field().seats[winner].order == 0);
}

TEST_CASE("the starter deploys everything and then the other, at least L from the line",
          "[HOARD-3][AG-21]") {
  Stage stage = Stage::at_set_up("saga/hoard", {{"a.bid", "5"}, {"b.bid", "2"}});
  CHECK(stage.decision().seat == b);
  stage.act({.verb = Verb::SetUp, .setup = {.edge = Edge::North}});
  CHECK(stage.view().field().seats[a].edge == Edge::South);
  CHECK(stage.may_deploy(stage.id(b, viking::warriors), 12));
  CHECK_FALSE(stage.may_deploy(stage.id(b, viking::warriors), 11.95F));
  CHECK(stage.deploy_all() == "bbbaaaaaaa");
}

TEST_CASE("a unit on the hoard picks it up as its own turn ends", "[HOARD-4][AG-23][AG-26]") {
  const auto [step, held] = GENERATE(table<Length, int>({{4, 1}, {1, 0}}));
  Stage stage = hoard();
  const PieceId unit = stage.put(a, viking::warriors, middle - Point{0, 5});
  stage.move(unit, {0, step});
  CHECK(stage.asks(a, Question::Activate));
  CHECK(stage.tally(a, "holds_hoard") == 0);
  stage.next_turn();
  CHECK(stage.tally(a, "holds_hoard") == held);

  Stage waiting = hoard();
  waiting.put(b, viking::warriors, middle);
  waiting.next_turn();
  CHECK(waiting.tally(b, "holds_hoard") == 0);
}

TEST_CASE("by the other ruling, touching the hoard lifts it and ends the turn",
          "[HOARD-4][AG-23]") {
  Stage stage = hoard({{"picked_up", "move end"}});
  stage.move(stage.put(a, viking::warriors, middle - Point{0, 5}), {0, 4});
  CHECK(stage.tally(a, "holds_hoard") == 1);
  CHECK(stage.view().field().clock.active == b);
}

TEST_CASE("the bearer moves S at most, even on horseback in the open", "[HOARD-5]") {
  Stage stage = hoard({{"a.force", "normans"}});
  const PieceId unit = stage.put(a, norman::knights, middle);
  stage.next_turn();
  stage.next_turn();
  stage.put(a, norman::knights, {24, 2});
  stage.activate(unit);
  CHECK(stage.longest_step() == 4);
}

TEST_CASE("a bearer that wins or draws its defence keeps the hoard", "[HOARD-6]") {
  Stage stage = lifted();
  const PieceId bearer = stage.id(a, viking::warriors);
  fight(stage, stage.put_near(b, viking::warriors, bearer, 2.1F), bearer, GENERATE(-1, 0));
  CHECK(token(stage).host == bearer);
}

TEST_CASE("a bearer that attacks keeps the hoard on a tie, but not in defeat", "[HOARD-6][AG-24]") {
  const auto [lost_on_tie, lead, keeps] = GENERATE(table<std::string, int, bool>(
      {{"false", 0, true}, {"true", 0, false}, {"false", -1, false}}));
  Stage stage = lifted({{"lost_on_tie", lost_on_tie}});
  stage.next_turn();
  const PieceId bearer = stage.id(a, viking::warriors);
  const PieceId enemy = stage.put_near(b, viking::warriors, bearer, 2.1F);
  fight(stage, bearer, enemy, lead);
  CHECK(token(stage).host == (keeps ? bearer : enemy));
}

TEST_CASE("the hoard stays with its unit through moves and losses, and passes to no friend",
          "[HOARD-7]") {
  Stage stage = lifted();
  stage.next_turn();
  const PieceId bearer = stage.id(a, viking::warriors);
  stage.move(bearer, {0, -4});
  stage.kill(bearer, 7, Cause::Shooting);
  stage.put_near(a, viking::hearthguard, bearer, 0);
  stage.put(a, viking::more_warriors, middle + Point{0, 1});
  stage.next_turn();
  CHECK(token(stage).host == bearer);
  CHECK(token(stage).at == middle - Point{0, 4});
}

TEST_CASE("the unit that beats the bearer takes the hoard, and is done for the turn",
          "[HOARD-8][HOARD-9]") {
  Stage stage = lifted();
  const PieceId bearer = stage.id(a, viking::warriors);
  const PieceId captor = stage.put_near(b, viking::hearthguard, bearer, 2.1F);
  if (GENERATE(false, true)) {
    stage.set_figures(bearer, 1);
    stage.charge(captor, bearer);
    stage.resolve_so_that([&](const Stage& trial) {
      return trial.asks(b, Question::Activate) && trial.figures(bearer) == 0;
    });
  } else {
    fight(stage, captor, bearer, 1);
  }
  CHECK(token(stage).host == captor);
  CHECK(std::ranges::count(stage.record().events, EventKind::TokenDropped, &Event::kind) == 0);
  CHECK(stage.tally(a, "holds_hoard") == 0);
  CHECK(stage.tally(b, "holds_hoard") == 1);
  CHECK_FALSE(stage.allows(stage.activation(captor)));
  CHECK(stage.allows(stage.activation(stage.put(b, viking::warriors, {8, 32}))));
  stage.next_turn();
  stage.next_turn();
  CHECK(stage.allows(stage.activation(captor)));
}

TEST_CASE("a bearer shot down leaves the hoard for anyone to pick up", "[HOARD-10]") {
  Stage stage = lifted();
  const PieceId bearer = stage.put(a, viking::warriors, {24, 8});
  stage.kill(bearer, 8, Cause::Shooting);
  CHECK(token(stage).on_table());
  CHECK(token(stage).at == Point{24, 8});
  CHECK(stage.tally(a, "holds_hoard") == 0);
  stage.put(b, viking::hearthguard, {24, 8});
  stage.next_turn();
  CHECK(stage.tally(b, "holds_hoard") == 1);
}

TEST_CASE("the hoard lies where it fell if both units die", "[AG-25]") {
  Stage stage = lifted();
  const PieceId bearer = stage.id(a, viking::warriors);
  const PieceId enemy = stage.put_near(b, viking::berserkers, bearer, 2.1F);
  stage.set_figures(bearer, 1);
  stage.set_figures(enemy, 1);
  stage.charge(enemy, bearer);
  stage.resolve_so_that(
      [&](const Stage& trial) { return trial.figures(bearer) + trial.figures(enemy) == 0; });
  stage.resolve();
  CHECK(token(stage).on_table());
  CHECK(stage.tally(a, "holds_hoard") == 0);
}

TEST_CASE("a bearer who falls for his warlord in another's fight leaves the hoard lying",
          "[AG-25]") {
  Stage stage = lifted();
  const PieceId bearer = stage.id(a, viking::warriors);
  stage.set_figures(bearer, 1);
  const PieceId leader = stage.put_near(a, warlord, bearer, 0.5F);
  stage.charge(stage.put_near(b, viking::hearthguard, leader, 2.1F), leader);
  stage.resolve_so_that([](const Stage& trial) { return trial.asks(a, Question::Sacrifice); });
  stage.act({.verb = Verb::Sacrifice, .unit = bearer});
  stage.resolve();
  CHECK(token(stage).on_table());
  CHECK(stage.tally(a, "holds_hoard") + stage.tally(b, "holds_hoard") == 0);
}

TEST_CASE("a bearer that steps back only because the loser cannot keeps the hoard", "[HOARD-6]") {
  Stage stage = lifted();
  stage.next_turn();
  const PieceId enemy = stage.put(b, viking::warriors, {1.7F, 1.7F});
  const PieceId bearer = stage.put_near(a, viking::warriors, enemy, 2.1F, heading({0, 0}, {1, 1}));
  fight(stage, bearer, enemy, 1);
  REQUIRE(stage.piece(enemy).at == Point{1.7F, 1.7F});
  CHECK(stage.gap(bearer, enemy) > 2);
  CHECK(token(stage).host == bearer);
}

TEST_CASE("the marsh's cover and the lowest bid are rulings", "[AG-21][AG-26]") {
  Stage stage = hoard({{"marsh_cover", "soft"}});
  CHECK(stage.view().cover(stage.put(a, viking::warriors, middle)) == Cover::Soft);
  CHECK_FALSE(Stage::at_set_up("saga/hoard", {{"lowest_bid", "2"}})
                  .allows({.verb = Verb::SetUp, .setup = {.value = 1}}));
}

TEST_CASE("the marsh is low and uneven, with no cover", "[HOARD-11][AG-26]") {
  Stage stage = hoard();
  const PieceId unit = stage.put(a, viking::warriors, middle);
  CHECK(stage.view().cover(unit) == Cover::None);
  CHECK_FALSE(stage.terrain("marsh").high);
  stage.activate(unit);
  CHECK(stage.longest_step() == 4);
}

TEST_CASE("an ability that ignores woods does nothing in the marsh", "[HOARD-12]") {
  const auto [place, longest] = GENERATE(table<Point, Length>({{middle, 4}, {{39, 14}, 6}}));
  Stage stage = hoard({{"a.force", "welsh"}});
  const PieceId unit = stage.put(a, welsh::warriors, place - Point{2.5F, 0});
  stage.next_turn();
  const Action children = stage.load(a, "Children of the Land");
  stage.pass();
  stage.run_to(Question::PlaceDice);
  stage.act(children);
  stage.resolve();
  stage.activate(unit);
  CHECK(stage.longest_step() == longest);
}

TEST_CASE("holding the hoard wins 6/0, or 6/2 if the other side once had it", "[HOARD-13]") {
  Stage stage = lifted();
  CHECK(stage.with("slaughter", 0, 9).vp() == "6/0");
  stage.kill(stage.id(a, viking::warriors), 8, Cause::Shooting);
  stage.put(b, viking::hearthguard, middle);
  stage.play_out();
  CHECK(stage.vp() == "2/6");
}

TEST_CASE("with the hoard unheld, a slaughter lead of over 4 wins 4/1", "[HOARD-14]") {
  CHECK(hoard().with("slaughter", 2, 7).vp() == "1/4");
}

TEST_CASE("with the hoard unheld, a smaller lead wins 2/1, and level is 1/1", "[HOARD-15][AG-22]") {
  CHECK(hoard().with("slaughter", 6, 2).vp() == "2/1");
  CHECK(hoard().with("slaughter", 2, 3).vp() == "1/2");
  CHECK(hoard().with("slaughter", 3, 3).vp() == "1/1");
}

}  // namespace evenfield::saga::testing
