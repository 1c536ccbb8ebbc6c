// Sight, routing and the move kernel, on a table with fourteen units.

#include <benchmark/benchmark.h>

#include "agents/planner.hpp"
#include "sim/core/sight.hpp"

namespace evenfield {
namespace {

constexpr PieceId mover{6};
constexpr PieceId target{9};

Board two_battle_lines() {
  Board board({48, 36},
              {{.shape = Shape::circle({12, 18}, 4), .going = Going::Uneven, .high = true},
               {.shape = Shape::rectangle({{33, 17}, {38, 19}}), .going = Going::Impassable}});
  for (int file = 0; file < 7; ++file) {
    for (const Seat seat : IdRange<Seat>(2)) {
      const Point at{6.0F * static_cast<float>(file + 1), seat == Seat{0} ? 12.0F : 24.0F};
      board.place(board.add({.base_radius = 0.5F, .seat = seat, .strength = 8}), at, {0, 1});
    }
  }
  return board;
}

void figures_in_sight(benchmark::State& state) {
  const Board board = two_battle_lines();
  for ([[maybe_unused]] auto pass : state) {
    benchmark::DoNotOptimize(Sight(board, mover, board[mover], target).members_seeing(12));
  }
}
BENCHMARK(figures_in_sight);

void route_round_a_unit(benchmark::State& state) {
  const Board board = two_battle_lines();
  const RouteMap routes(board, 0.5F);
  for ([[maybe_unused]] auto pass : state) {
    benchmark::DoNotOptimize(Passage(board, mover, {14, 2, 2}).find({33, 14}, routes));
  }
}
BENCHMARK(route_round_a_unit);

void route_round_a_wall(benchmark::State& state) {
  const Board board = two_battle_lines();
  const RouteMap routes(board, 0.5F);
  for ([[maybe_unused]] auto pass : state) {
    benchmark::DoNotOptimize(routes.find(board, {{35, 14}, {36, 22}}, 0.5F));
  }
}
BENCHMARK(route_round_a_wall);

void survey_of_moves(benchmark::State& state) {
  const Board board = two_battle_lines();
  Outlook outlook;
  outlook.goals.push_back(
      {.area = &board.terrain()[0].shape, .peak = 10, .slope = 0.3F, .bonus = 2});
  for (const Piece& piece : board.pieces()) {
    if (piece.seat == Seat{1}) {
      outlook.dangers.push_back({piece.at, square(9), square(15), square(7), square(13), 1, 1});
    }
  }
  Judgement judgement(Dice(1), false);
  for ([[maybe_unused]] auto pass : state) {
    Survey survey(board, mover, {}, {6, 4, 2});
    survey.propose_moves(outlook, {}, judgement.dice());
    benchmark::DoNotOptimize(survey.take_best(judgement));
  }
}
BENCHMARK(survey_of_moves);

}  // namespace
}  // namespace evenfield
