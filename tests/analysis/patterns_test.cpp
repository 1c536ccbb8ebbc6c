#include "analysis/batch/highlights.hpp"
#include "tests/analysis/scripted_match.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

void lay_out_for_two(Scenario& scenario) {
  scenario.table_size = {48, 36};
  scenario.deployment.edges = {Edge::South, Edge::West};
}

GameRecord game_scored(int for_a, int for_b, int rounds = 3) {
  GameRecord game = game_led_by(for_a == for_b ? SeatSet{seat_a, seat_b}
                                               : SeatSet{for_a > for_b ? seat_a : seat_b});
  game.seats[seat_a].points = for_a;
  game.seats[seat_b].points = for_b;
  game.rounds = rounds;
  return game;
}

GameRecord with_leaders(GameRecord game, const std::vector<Seat>& on_score) {
  for (const Seat leader : on_score) {
    game.course.leaders.push_back({leader, Seat::None});
  }
  return game;
}

TEST_CASE("leads and results are counted by turn order, whichever seat goes first") {
  Scenario scenario;
  lay_out_for_two(scenario);
  Patterns patterns(scenario);
  patterns.add(with_leaders(game_scored(6, 0), {Seat::None, seat_a}));
  patterns.add(with_leaders(game_scored(3, 3), {seat_b, seat_a}));
  GameRecord b_starts = with_leaders(game_scored(0, 6), {seat_a, seat_b});
  std::swap(b_starts.seats[seat_a].order, b_starts.seats[seat_b].order);
  patterns.add(b_starts);
  patterns.add(with_leaders(game_led_by({}), {Seat::None, seat_a}));

  const Patterns::Conversions& rounds = patterns.conversions(Lead::OnScore);
  REQUIRE(rounds.size() == 2);
  CHECK(rounds[0][0].ahead == 0);
  CHECK(rounds[0][1].ahead == 2);
  CHECK(rounds[0][1].won == 0);
  CHECK(rounds[1][0].ahead == 4);
  CHECK(rounds[1][0].won == 2);
  CHECK(patterns.results() == std::map<Patterns::Points, Count>{{{3, 3}, 1}, {{6, 0}, 2}});
  CHECK(patterns.winners().at({Patterns::drawn, EndingId::LastRound}) == 1);
  CHECK(patterns.winners().at({Patterns::unfinished, EndingId::RoundCap}) == 1);
}

TEST_CASE("a lead in each tally is counted apart from the others") {
  Scenario scenario;
  lay_out_for_two(scenario);
  scenario.tally_names = {"ground", "loot"};
  Patterns patterns(scenario);
  GameRecord game = game_scored(6, 0);
  game.course.tally_leaders = {{seat_a, seat_b}};
  patterns.add(game);

  const auto& ground = patterns.conversions(TallyId{0}).at(0);
  const auto& loot = patterns.conversions(TallyId{1}).at(0);
  CHECK(ground[0].won == 1);
  CHECK(ground[1].ahead == 0);
  CHECK(loot[1].ahead == 1);
  CHECK(loot[1].won == 0);
}

TEST_CASE("heat is kept by the edge at which a piece deployed") {
  Scenario scenario;
  lay_out_for_two(scenario);
  Patterns patterns(scenario);
  GameRecord game = game_scored(1, 0);
  game.course.stands = {{7, seat_a, 8}, {7, seat_b, 1}};
  game.course.falls = {{9, seat_a, 2}};
  patterns.add(game);
  std::swap(game.seats[seat_a].edge, game.seats[seat_b].edge);
  game.course.falls.clear();
  patterns.add(game);
  CHECK(patterns.heat(Edge::South).stands[7] == 9);
  CHECK(patterns.heat(Edge::South).falls[9] == 2);
  CHECK(patterns.heat(Edge::West).falls[9] == 0);
  CHECK(patterns.heat(Edge::North).stands.empty());
}

TEST_CASE("the joint table does not grow without end, and counts what it leaves out") {
  Scenario scenario;
  lay_out_for_two(scenario);
  Patterns patterns(scenario);
  for (int points = 0; points < 25'000; ++points) {
    patterns.add(game_scored(points, 0));
  }
  CHECK(patterns.unlisted_results() > 0);
  CHECK(patterns.results().size() + patterns.unlisted_results() == 25'000);
}

TEST_CASE("a campaign is led on the VP of its stages so far") {
  const Scenario scenario;
  GameRecord campaign;
  campaign.stages = {game_scored(1, 4), game_scored(3, 0), game_scored(2, 1), game_scored(0, 9)};
  CHECK(leaders_by_stage(scenario, campaign) == std::vector{seat_b, Seat::None, seat_a});
}

TEST_CASE("the highlights are the typical game, the most lopsided and the closest") {
  Scenario scenario;
  lay_out_for_two(scenario);
  GameRecord rout = game_scored(0, 6);
  rout.course.troops_left[seat_b] = 0.9F;
  const std::vector games{game_led_by({}),
                          game_scored(0, 6),
                          game_scored(3, 3),
                          game_scored(4, 1, 5),
                          game_scored(4, 1, 7),
                          game_scored(3, 1, 5),
                          game_scored(4, 1, 7),
                          rout,
                          with_leaders(game_scored(3, 3), {seat_a, Seat::None, seat_b}),
                          rout};
  Highlights highlights(scenario);
  highlights.add(0, games.front());
  CHECK(highlights.typical() == 0);
  CHECK_FALSE(highlights.closest());
  for (Count game = 1; game < games.size(); ++game) {
    highlights.add(game, games[game]);
  }
  CHECK(highlights.typical() == 4);
  CHECK(highlights.most_lopsided() == 7);
  CHECK(highlights.closest() == 8);
}

TEST_CASE("the typical game may be unfinished, and wide margins are not taken for one") {
  Scenario scenario;
  lay_out_for_two(scenario);
  Highlights highlights(scenario);
  Count number = 0;
  for (const int margin : {300, 400, 500, 2, 2}) {
    highlights.add(number++, game_scored(margin, 0));
  }
  CHECK(highlights.typical() == 3);
  while (number < 11) {
    highlights.add(number++, game_led_by({}));
  }
  CHECK(highlights.typical() == 5);
}

}  // namespace
}  // namespace evenfield::testing
