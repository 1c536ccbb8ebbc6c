#include "tests/sim/relic_hunt.hpp"

#include "sim/core/passage.hpp"
#include "tests/support/expressions.hpp"

namespace evenfield::testing {
namespace {

constexpr Length ambush_range = 4;

bool carries_relic(const Board& board, PieceId band) {
  return board[RelicHunt::relic].status == Status::Linked && board[RelicHunt::relic].host == band;
}

void move(Referee& referee, RelicHunt::State& state, const Route& route) {
  Board& board = state.field.board;
  const Seat seat = state.field.clock.active;
  const PieceId band = RelicHunt::band_of(seat);
  referee.move(band, route);
  if (board[RelicHunt::relic].on_table() && within(board[band], board[RelicHunt::relic], 0)) {
    board.link(RelicHunt::relic, Link::CarriedBy, band);
  }
  referee.report({EventKind::MoveEnd, band, seat});
  for (const Seat rival : state.field.all_seats()) {
    if (rival == seat) {
      continue;
    }
    const PieceId snare = RelicHunt::snare_of(rival);
    if (!board[snare].seen_by.contains(seat) && within(board[band], board[snare], 0)) {
      board.show_to(snare, SeatSet::everything());
      referee.remove_members(band, 1, rival, Cause::Ability);
    }
    const Piece& lurker = board[RelicHunt::band_of(rival)];
    if (lurker.on_table() && within(lurker, board[band], ambush_range)) {
      state.may_ambush.insert(rival);
    }
  }
}

}  // namespace

RelicHunt::RelicHunt() {
  scenario_.seat_count = seat_count;
  scenario_.table_size = {24, 24};
  scenario_.terrain = {{.shape = Shape::circle({12, 17}, 2), .going = Going::Impassable}};
  scenario_.routes = RouteMap(Board(scenario_.table_size, scenario_.terrain), 0.5F);
  scenario_.rounds = 8;
  scenario_.tally_names = {"glory"};
  scenario_.rule_names = {{"result", ""}};
  scenario_.ending_names.emplace_back("six points");

  Deployment& deployment = scenario_.deployment;
  deployment.edges = {Edge::South, Edge::West, Edge::East};
  deployment.zones[Edge::South] = {{{6, 0}, {18, 6}}, 0, inwards_from(Edge::South)};
  deployment.zones[Edge::West] = {{{0, 6}, {6, 18}}, 0, inwards_from(Edge::West)};
  deployment.zones[Edge::East] = {{{18, 6}, {24, 18}}, 0, inwards_from(Edge::East)};
  deployment.steps = {{.classes = {Expression()}}};
  deployment.roll_winner_chooses_starter = true;

  scenario_.objectives = {{glory, {}, Destroy{}}};
  scenario_.endings = {
      {EndingId::FirstNamed, combining(number(6), Operation::LessOrEqual, {Operation::Tally})}};
  scenario_.awards_vp = false;
  scenario_.results = {
      {{},
       combining({Operation::EnemyTally}, Operation::LessOrEqual, {Operation::Tally}),
       Expression(1),
       Expression(0)}};
}

Game<RelicHunt::State> RelicHunt::start(GameKey key, Observer* observer) const {
  Game<State> game;
  Field& field = game.state.field;
  Referee(scenario_, field, game.dice, observer).open(key);
  for (const Seat seat : field.all_seats()) {
    field.board.add({.base_radius = 0.5F, .seat = seat, .strength = 3, .worth = 1, .name = "band"});
  }
  for (const Seat seat : field.all_seats()) {
    field.board.add(
        {.base_radius = 1, .seat = seat, .solid = false, .seen_by = {seat}, .name = "snare"});
  }
  field.board.add({.base_radius = 1, .solid = false, .name = "relic"});
  field.board.place(relic, {12, 11}, {0, 1});
  return game;
}

Decision RelicHunt::advance(Game<State>& game, Observer* observer) const {
  State& state = game.state;
  Referee referee(scenario_, state.field, game.dice, observer);
  if (is_setting_up(state.field)) {
    if (const std::optional<Decision> decision = advance_setup(referee)) {
      return *decision;
    }
  }
  while (!state.field.is_over()) {
    if (!std::exchange(state.in_turn, true)) {
      state.has_moved = false;
      referee.begin_turn();
      continue;
    }
    const Seat seat = state.field.clock.active;
    if (state.field.board[band_of(seat)].on_table()) {
      if (!state.has_moved) {
        return {seat, Topic::Play};
      }
      if (!state.may_ambush.empty()) {
        return {*state.may_ambush.begin(), Topic::Play};
      }
    }
    if (carries_relic(state.field.board, band_of(seat))) {
      referee.score(seat, glory, 1);
    }
    state.may_ambush = {};
    state.in_turn = false;
    referee.end_turn();
  }
  return {};
}

bool RelicHunt::allows(const State& state, const Action& action) const {
  if (is_setting_up(state.field)) {
    return allows_setup(scenario_, state.field, action.setup);
  }
  if (state.has_moved || action.route.empty()) {
    return action.route.empty() && (state.has_moved || !action.ambush);
  }
  const PieceId band = band_of(state.field.clock.active);
  return !action.ambush && Passage(state.field.board, band, {stride}).is_clear(action.route);
}

void RelicHunt::apply(Game<State>& game, const Action& action, Observer* observer) const {
  State& state = game.state;
  Referee referee(scenario_, state.field, game.dice, observer);
  if (is_setting_up(state.field)) {
    apply_setup(referee, action.setup);
    return;
  }
  if (std::exchange(state.has_moved, true)) {
    const Seat lurker = *state.may_ambush.begin();
    state.may_ambush.erase(lurker);
    if (action.ambush && game.dice.combat.d6() >= 4) {
      referee.remove_members(band_of(state.field.clock.active), 1, lurker, Cause::Melee);
    }
  } else if (!action.route.empty()) {
    move(referee, state, action.route);
  }
  referee.settle();
}

std::string RelicHunt::describe(const State& state, const Action& action) const {
  if (is_setting_up(state.field)) {
    return describe_setup(scenario(), state.field, action.setup);
  }
  if (state.has_moved) {
    return action.ambush ? "ambushes" : "lies low";
  }
  return action.route.empty() ? "stands still" : "moves";
}

std::string RelicHunt::broken_invariant(const State& state) {
  const Board& board = state.field.board;
  if (board[relic].status == Status::Linked && !board[board[relic].host].on_table()) {
    return "the relic is carried by the dead";
  }
  for (const Seat seat : state.field.all_seats()) {
    if (!board[snare_of(seat)].seen_by.contains(seat)) {
      return "a snare is hidden from its owner";
    }
  }
  return board.broken_invariant();
}

}  // namespace evenfield::testing
