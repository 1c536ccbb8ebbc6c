#include <hwy/targets.h>

#include "agents/planner.hpp"
#include "agents/saga/odds.hpp"
#include "tests/support/catch.hpp"

namespace evenfield {
namespace {

constexpr PieceId mover{0};

Board crowded_board(Dice& dice) {
  const std::array<Point, 3> wedge{{{30, 10}, {36, 14}, {28, 20}}};
  const std::array<Point, 3> stream{{{10, 25}, {20, 24}, {26, 30}}};
  Board board({48, 36},
              {{.shape = Shape::circle({17, 15}, 3), .going = Going::Impassable},
               {.shape = Shape::rectangle({{26, 21}, {31, 23}}), .going = Going::Impassable},
               {.shape = Shape::polygon(wedge), .going = Going::Uneven, .cover = Cover::Soft},
               {.shape = Shape::path(stream, 2), .going = Going::Uneven}});
  board.place(board.add({.base_radius = 0.5F, .seat = Seat{0}, .strength = 8}), {24, 18}, {0, 1});
  for (std::uint8_t count = 0; count < 8; ++count) {
    const PieceId id = board.add(
        {.base_radius = 0.5F, .seat = Seat{static_cast<std::uint8_t>(count % 2)}, .strength = 4});
    const Point at{10 + 28 * dice.fraction(), 6 + 24 * dice.fraction()};
    if (board.has_room(id, at)) {
      board.place(id, at, {0, 1});
    }
  }
  return board;
}

Candidates scattered(Dice& dice) {
  Candidates candidates;
  for (int count = 0; count < 61; ++count) {
    candidates.add({12 + 24 * dice.fraction(), 6 + 24 * dice.fraction()});
  }
  return candidates;
}

TEST_CASE("The kernel and the board agree on which straight moves are open") {
  Dice dice(7);
  int open = 0;
  int passed_over = 0;
  for (int trial = 0; trial < 40; ++trial) {
    const Board board = crowded_board(dice);
    const Passage passage(board, mover, {10, 2, 2});
    Candidates candidates = scattered(dice);
    score_candidates({board, board[mover], passage.obstacles(), {}, 10, 10, 0}, candidates);
    for (std::size_t position = 0; position < candidates.count; ++position) {
      const bool clear = passage.is_clear({candidates.place(position)});
      const bool offered = candidates.open[position] == 1;
      REQUIRE((clear || !offered));
      open += offered ? 1 : 0;
      passed_over += clear && !offered ? 1 : 0;
    }
  }
  CHECK(open > 200);
  // Only the board forgives a thousandth of an inch, and cuts the corner of a box.
  CHECK(passed_over <= open / 30);
}

TEST_CASE("The kernel measures every kind of shape as the board does, at every vector width") {
  Dice dice(8);
  const Board board = crowded_board(dice);
  const Candidates places = scattered(dice);
  for (const Feature& feature : board.terrain()) {
    Outlook outlook;
    outlook.goals.push_back({.area = &feature.shape, .range = -20, .peak = 100, .slope = 1});
    std::vector<float> first_width;
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      Candidates candidates = places;
      score_candidates({board, board[mover], {}, outlook, 20, 4, 0}, candidates);
      const std::vector<float> values(candidates.goal.begin(), candidates.goal.begin() + 61);
      for (std::size_t position = 0; position < values.size(); ++position) {
        REQUIRE(values[position] ==
                Approx(80 - feature.shape.signed_distance(places.place(position))));
      }
      first_width = first_width.empty() ? values : first_width;
      CHECK(values == first_width);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST_CASE("A piece keeps out of a danger's reach unless an escort makes it safe") {
  Board board({48, 36}, {});
  board.place(board.add({.base_radius = 0.5F, .seat = Seat{0}}), {24, 18}, {0, 1});
  Outlook outlook;
  outlook.dangers.push_back({.at = {24, 24},
                             .near_squared = square(7),
                             .far_squared = square(10),
                             .loss = 5,
                             .escorted_loss = 1});
  outlook.escorts.push_back({{28, 22}, square(1)});
  Survey survey(board, mover, {{24, 15}, {24, 10}, {28, 22}}, {});
  survey.value_probes(outlook);
  CHECK(survey.here().risk == 5);
  CHECK(survey.probe(0).risk == Approx(5 * Danger::far_share));
  CHECK(survey.probe(1).risk == 0);
  CHECK(survey.probe(2).risk == 1);
}

TEST_CASE("Agents weigh attacks on their exact odds") {
  const saga::OddsTable& table = saga::OddsTable::shared();
  CHECK(table[{.dice = 8, .needs = 4, .save = 5}].mean_up_to(8) == Approx(8.0 / 3));
  CHECK(table[{.dice = 8, .needs = 4, .save = 5, .extra_defence = 2}].mean_up_to(8) ==
        Approx(2.047983454));
  CHECK(table[{.dice = 8, .needs = 4, .reroll_misses = true, .save = 5}].mean_up_to(8) ==
        Approx(4));
  CHECK(table[{.dice = 8, .needs = 5, .save = 5}].at_least(2) == Approx(0.559978355));
  CHECK(table[{.dice = 8, .needs = 7, .save = 5}].at_least(1) == 0);
}

}  // namespace
}  // namespace evenfield
