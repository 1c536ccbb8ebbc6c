#include "sim/referee/referee.hpp"

#include "sim/referee/modifiers.hpp"
#include "sim/referee/verdict.hpp"
#include "tests/sim/seats.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/expressions.hpp"
#include "tests/support/sample.hpp"

namespace evenfield {
namespace {

using testing::combining;
using testing::number;
using testing::Operation;
using testing::reading;

constexpr PieceId reds{0};
constexpr PieceId blues{1};
constexpr TallyId points{0};
constexpr StatId speed{0};
constexpr Expression::Instruction own_points{Operation::Tally};

/// Two pieces of 20 members, and a scenario in which more points win 3 to 0.
struct Table {
  Table() {
    scenario.table_size = {48, 36};
    scenario.rounds = 3;
    scenario.tally_names = {"points"};
    scenario.rule_names = {{"a rule", ""}};
    scenario.results = {{{},
                         combining({Operation::EnemyTally}, Operation::Less, own_points),
                         Expression(3),
                         Expression(0)},
                        {{}, {}, Expression(1), Expression(1)}};
  }

  void start(std::uint64_t game = 0) {
    field = {};
    dice = {};
    referee.open({.game = game});
    for (const Seat seat : field.all_seats()) {
      const PieceId id =
          field.board.add({.base_radius = 0.5F, .seat = seat, .strength = 20, .worth = 0.5F});
      field.board.place(id, {8.0F + 12.0F * static_cast<float>(index_of(seat)), 18}, {0, 1});
    }
    referee.start_game(red);
  }
  /// Returns the number of turns that were begun.
  int play_out() {
    int turns = 0;
    for (; !field.is_over(); ++turns) {
      referee.begin_turn();
      referee.end_turn();
    }
    return turns;
  }
  int points_of(Seat seat) const { return field.seats[seat].tally(points); }
  float speed_of(PieceId id) const { return stat_value(scenario, field, id, speed, 6); }

  Scenario scenario;
  Field field;
  RuleDice dice;
  Referee referee{scenario, field, dice, nullptr};
};

Trigger scoring(EventKind event, Expression amount) {
  return {.when = {event}, .score = Trigger::Score{points, std::move(amount)}};
}

}  // namespace

TEST_CASE_METHOD(Table, "any two modifiers combine in one order, whichever came first") {
  struct Pair {
    StatChange first;
    StatChange second;
    float result;
  };
  const Pair pair = GENERATE(Pair{{speed, Change::Set, 4}, {speed, Change::Add, 1}, 5},
                             Pair{{speed, Change::Set, 4}, {speed, Change::AtLeast, 5}, 5},
                             Pair{{speed, Change::Set, 9}, {speed, Change::AtMost, 7}, 7},
                             Pair{{speed, Change::Add, 2}, {speed, Change::Add, -3}, 5},
                             Pair{{speed, Change::Add, -4}, {speed, Change::AtLeast, 3}, 3},
                             Pair{{speed, Change::Add, 4}, {speed, Change::AtMost, 8}, 8},
                             Pair{{speed, Change::AtLeast, 8}, {speed, Change::AtMost, 2}, 2},
                             Pair{{speed, Change::Add, 1}, {StatId{1}, Change::Add, 5}, 7});
  start();
  scenario.modifiers = {{{}, pair.first}, {{}, pair.second}};
  CHECK(speed_of(reds) == pair.result);
  scenario.modifiers = {{{}, pair.second}, {{}, pair.first}};
  CHECK(speed_of(reds) == pair.result);
}

TEST_CASE_METHOD(Table, "a bonus neither hides a penalty nor lifts a prohibition") {
  scenario.modifiers = {{{}, {speed, Change::Add, -1}}, {{}, {speed, Change::Add, 1}}};
  start();
  CHECK(modified_stat(scenario, field, reds, speed, 6).penalised);
  CHECK(stat_value(scenario, field, reds, speed, 1) == 1);
  scenario.modifiers.front().change = {speed, Change::AtMost, 0};
  CHECK(stat_value(scenario, field, reds, speed, 1) == 0);
}

TEST_CASE_METHOD(Table, "a laid modifier stacks on its own piece until its time is up") {
  scenario.triggers = {{.when = {EventKind::MoveEnd},
                        .modify = StatChange{speed, Change::Add, -1},
                        .modify_until = EventKind::TurnEnd}};
  start();
  referee.begin_turn();
  referee.report({EventKind::MoveEnd, reds});
  referee.report({EventKind::MoveEnd, reds});
  CHECK(speed_of(reds) == 4);
  CHECK(speed_of(blues) == 6);
  referee.end_turn();
  CHECK(speed_of(reds) == 6);
}

TEST_CASE_METHOD(Table, "triggers fire in file order") {
  const Trigger add_three = scoring(EventKind::GameStart, Expression(3));
  const Trigger double_up = scoring(EventKind::GameStart, reading(Operation::Tally));
  scenario.triggers = {add_three, double_up};
  start();
  CHECK(points_of(red) == 6);
  scenario.triggers = {double_up, add_three};
  start();
  CHECK(points_of(red) == 3);
}

TEST_CASE_METHOD(Table, "a trigger keeps to its turns, its rounds and its one use a side") {
  Trigger& trigger = scenario.triggers.emplace_back(scoring(EventKind::TurnEnd, Expression(1)));
  int expected = 6;
  SECTION("every turn") {}
  SECTION("own turns from round 2") {
    trigger.when = {EventKind::TurnEnd, Moment::Whose::Own, 2};
    expected = 2;
  }
  SECTION("once") {
    trigger.once = true;
    expected = 1;
  }
  start();
  play_out();
  CHECK(points_of(red) == expected);
  CHECK(points_of(blue) == expected);
}

TEST_CASE_METHOD(Table, "a trigger rolls its own dice, whatever else is rolled") {
  Trigger lucky = scoring(EventKind::TurnEnd, Expression(1));
  lucky.needs = 5;
  lucky.dice_label = hash_text("lucky");
  const Trigger idle{.dice_label = hash_text("idle"), .when = {EventKind::TurnEnd}, .needs = 4};
  testing::Sample successes;
  for (std::uint64_t game = 0; game < 400; ++game) {
    scenario.triggers = {lucky};
    start(game);
    play_out();
    const int alone = points_of(red);
    successes.add(alone);

    scenario.triggers = {idle, lucky};
    start(game);
    const RuleDice before = dice;
    referee.report({.kind = EventKind::RoundEnd});
    REQUIRE(dice.combat == before.combat);
    play_out();
    REQUIRE(points_of(red) == alone);
  }
  CHECK(successes.errors_from(6.0 / 3) < 4);
}

TEST_CASE_METHOD(Table, "a runaway chain of triggers is an error that names them") {
  scenario.rule_names = {{"panic"}};
  scenario.triggers = {{.when = {EventKind::Loss}, .remove = Expression(1)}};
  start();
  CHECK_THROWS_WITH(referee.remove_members(reds, 1, blue, Cause::Melee),
                    Catch::Contains("set each other off") && Catch::Contains("panic"));
}

TEST_CASE_METHOD(Table, "a game ends after its last round, or unfinished at the round cap") {
  start();
  CHECK(play_out() == 6);
  CHECK(field.clock.ending == EndingId::LastRound);
  CHECK_FALSE(is_unfinished(field.clock.ending));

  scenario.rounds.reset();
  scenario.round_cap = 9;
  start();
  CHECK(play_out() == 18);
  CHECK(field.clock.ending == EndingId::RoundCap);
  CHECK(is_unfinished(field.clock.ending));
}

TEST_CASE_METHOD(Table, "a score that no result covers leaves the game unfinished") {
  scenario.results.pop_back();
  start();
  play_out();
  CHECK(field.clock.ending == EndingId::NoResult);
}

TEST_CASE_METHOD(Table, "sudden death is judged once simultaneous effects are in") {
  scenario.objectives = {{points, {}, Survive{}}};
  scenario.endings = {{EndingId::FirstNamed, combining(own_points, Operation::Equal, number(0))}};
  start();
  referee.remove_members(reds, 20, blue, Cause::Melee);
  CHECK(judge(scenario, field)->leaders == SeatSet{blue});
  CHECK(judge(scenario, field)->margin(field, red) == -3);
  referee.remove_members(blues, 20, red, Cause::Melee);
  CHECK_FALSE(field.is_over());
  referee.settle();
  CHECK(field.clock.ending == EndingId::FirstNamed);
  CHECK(judge(scenario, field)->leaders == SeatSet{red, blue});
}

TEST_CASE_METHOD(Table, "a timed ending waits for its moment") {
  scenario.endings = {{EndingId::FirstNamed, {}, Moment{EventKind::RoundEnd, {}, 2}}};
  start();
  CHECK(play_out() == 4);
  CHECK(field.clock.ending == EndingId::FirstNamed);
}

TEST_CASE_METHOD(Table, "among three seats a loss is credited to whoever inflicted it") {
  scenario.seat_count = 3;
  scenario.objectives = {{points, {}, Destroy{}}};
  start();
  referee.remove_members(reds, 3, Seat{2}, Cause::Shooting);
  referee.remove_members(reds, 4, Seat::None, Cause::Scenario);
  CHECK(points_of(Seat{2}) == 2);
  CHECK(points_of(blue) == 0);
}

TEST_CASE_METHOD(Table, "head starts go by seat and by turn order") {
  scenario.seat_head_starts[blue][points] = 2;
  scenario.order_head_starts[1][points] = 5;
  start();
  CHECK(points_of(red) == 0);
  CHECK(points_of(blue) == 7);
}

TEST_CASE_METHOD(Table, "each turn's dice are the same however many were rolled before") {
  const auto second_turn_dice = [&](std::uint64_t earlier_draws) {
    start();
    referee.begin_turn();
    const Dice first_turn = dice.combat;
    dice.combat.discard(earlier_draws);
    referee.end_turn();
    referee.begin_turn();
    CHECK(dice.combat != first_turn);
    return dice.combat;
  };
  CHECK(second_turn_dice(0) == second_turn_dice(17));
}

TEST_CASE("an expression that goes wrong in play is a fault") {
  CHECK(combining(number(7), Operation::Divide, number(2)).whole({}) == 4);
  CHECK_THROWS_AS(combining(number(1), Operation::Divide, number(0)).value({}), ScenarioFault);
  CHECK_THROWS_AS(Expression(1e7).whole({}), ScenarioFault);
}

}  // namespace evenfield
