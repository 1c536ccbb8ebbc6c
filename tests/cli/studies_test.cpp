// compare, sweep, solve and tune, through the real program.

#include "cli/progress.hpp"
#include "tests/cli/program.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

std::vector<Row> rows_with(std::vector<Row> rows, const Row& wanted) {
  std::erase_if(rows, [&](const Row& row) {
    return std::ranges::any_of(wanted,
                               [&](const auto& cell) { return row.at(cell.first) != cell.second; });
  });
  return rows;
}

Row row_with(const std::vector<Row>& rows, const Row& wanted) {
  const std::vector<Row> found = rows_with(rows, wanted);
  REQUIRE(found.size() == 1);
  return found.front();
}

/// With its lines joined.
std::string last_paragraph(std::string text) {
  text.erase(0, text.rfind("\n\n") + 2);
  std::ranges::replace(text, '\n', ' ');
  return text;
}

TEST_CASE("A variant against itself differs by exactly 0") {
  const auto [scenario, same] = GENERATE(
      table<std::string, std::string>({{"saga/hoard", "agent=balanced"},
                                       {"saga/britcon", "force=vikings"},
                                       {"warmachine/scourge-bringer", "marker_roll=roll"}}));
  const Terminal terminal;
  const std::string summary =
      terminal.succeed("compare " + scenario + " --vs " + same + " --games 30 --out r");
  CHECK(has(last_paragraph(summary), "no game changes winner"));
  const std::vector<Row> rows = terminal.rows("r/differences.csv");
  CHECK(rows.size() > 10);
  for (const Row& row : rows) {
    CHECK(row.at("difference") + row.at("winner_changed") + row.at("survives") == "0.0000000false");
  }
}

TEST_CASE("compare plays the games that run would, and pairs them") {
  const Terminal terminal;
  const std::string change = "second.head_start.conquest=12";
  const std::string summary = terminal.succeed("compare saga/sacred-ground --vs " + change +
                                               " --games 300 --seed 4 --out c --per-game");
  terminal.succeed("run saga/sacred-ground --set " + change + " --games 300 --seed 4 --out r");
  CHECK(has(last_paragraph(summary), "raises the score of the second player"));

  const Row difference =
      row_with(terminal.rows("c/differences.csv"), {{"side", "second"}, {"metric", "score"}});
  CHECK(difference.at("value") ==
        row_with(terminal.rows("r/outcomes.csv"), {{"side", "second"}}).at("score"));
  const Row base =
      row_with(terminal.rows("c/outcomes.csv"), {{"side", "second"}, {"variant", "base"}});
  CHECK(difference.at("base") == base.at("score"));
  CHECK(base.at("set.second.head_start.conquest") == "0");
  CHECK(difference.at("survives") == "true");

  const std::vector<Row> games = terminal.rows("c/games.csv");
  int changed = 0;
  for (std::size_t row = 0; row < games.size(); row += 2) {
    changed += games[row].at("winner") == games[row + 1].at("winner") ? 0 : 1;
  }
  CHECK(difference.at("winner_changed") == std::to_string(changed));
}

TEST_CASE("compare takes an edited file, and fills a column for what it changed") {
  const Terminal terminal;
  terminal.write("short.toml", "format = 1\nextends = 'saga/sacred-ground'\n[set]\nrounds = 3\n");
  terminal.succeed("compare saga/sacred-ground --vs short.toml --vs rounds=3 --games 50 --out r");
  const std::vector<Row> rows = rows_with(terminal.rows("r/outcomes.csv"), {{"side", "first"}});
  REQUIRE(rows.size() == 3);
  CHECK(rows[1].at("variant") == "short");
  CHECK(rows[0].at("set.rounds") + rows[1].at("set.rounds") == "73");
  CHECK(rows[1].at("mean_vp") == rows[2].at("mean_vp"));
}

TEST_CASE("sweep makes a grid, whose files no thread count changes") {
  const Terminal terminal;
  const std::string sweep =
      "sweep saga/sacred-ground --vary first.head_start.conquest=-2..2:2 --vary rounds=2,3 --games "
      "30 --per-game ";
  terminal.succeed(sweep + "--threads 1 --out one");
  terminal.succeed(sweep + "--threads 7 --out seven");
  CHECK(terminal.tables_in("one") == terminal.tables_in("seven"));
  for (const auto& [name, text] : terminal.tables_in("one")) {
    CHECK(has(text, ",set.first.head_start.conquest,set.rounds\r\n"));
  }
  CHECK(rows_with(terminal.rows("one/outcomes.csv"),
                  {{"side", "a"}, {"set.first.head_start.conquest", "-2"}})
            .size() == 2);
  CHECK(rows_with(terminal.rows("one/differences.csv"), {{"side", "a"}, {"metric", "score"}})
            .size() == 5);
}

TEST_CASE("sweep finds where a scenario breaks even, and makes a matchup table of two forces") {
  const Terminal terminal;
  CHECK(has(last_paragraph(terminal.succeed(
                "sweep saga/sacred-ground --vary second.head_start.conquest=0,12 --games 400")),
            "breaks even at about second.head_start.conquest="));
  const std::string matchups = terminal.succeed(
      "sweep saga/ford --vary a.force=normans,welsh --vary b.force=normans,welsh --games 20");
  CHECK(has(matchups, "a.force \\ b.force"));
  CHECK(has(last_paragraph(matchups), "Against the other forces"));
}

TEST_CASE("A break-even in the thousands is written without an exponent") {
  const Terminal terminal;
  const std::string answer = last_paragraph(terminal.succeed(
      "sweep flames-of-war/forest --vary attacker_points=600,3000 --set turn_limit=30 --games 30"));
  CHECK(has(answer, "breaks even at about attacker_points="));
  CHECK_FALSE(has(answer, "e+"));
}

TEST_CASE("A bare key is swept over all its values, in every stage of a campaign") {
  const Terminal terminal;
  terminal.succeed("sweep warmachine/scourge-bringer --vary roll_sticks --games 4 --out r");
  CHECK(row_with(terminal.rows("r/outcomes.csv"),
                 {{"stage", "earthquake"}, {"side", "a"}, {"variant", "roll_sticks=true"}})
            .at("set.roll_sticks") == "true");
}

TEST_CASE("A comparison admits what would mislead, and can show one stage of a campaign") {
  const auto [arguments, admission] = GENERATE(table<std::string, std::string>(
      {{"warmachine/earthquake --vs first_carrier.marker_roll=6", "games had the first_carrier"},
       {"saga/ford --set a.force=normans --set b.force=normans --vs force=welsh",
        "Setting force changes nothing"},
       {"saga/britcon --vs hoard.rounds=2 --side hoard.first",
        "How the first player in hoard fares"}}));
  CHECK(has(Terminal().succeed("compare " + arguments + " --games 200"), admission));
}

TEST_CASE("solve finds that nobody should play at random") {
  const Terminal terminal;
  const std::string summary = terminal.succeed(
      "solve saga/sacred-ground --choice agent=random,balanced --games 100 --metric vp_margin "
      "--metric score --out r");
  CHECK(has(last_paragraph(summary), "both seats should choose agent balanced"));
  const Row payoff =
      row_with(terminal.rows("r/payoffs.csv"),
               {{"metric", "score"}, {"a_choice", "random"}, {"b_choice", "balanced"}});
  const std::vector<Row> mixes = terminal.rows("r/equilibrium.csv");
  const Row for_a = row_with(mixes, {{"metric", "score"}, {"seat", "a"}, {"choice", "random"}});
  CHECK(for_a.at("probability") == "0.000000");
  CHECK(for_a.at("value") == payoff.at("value"));
  // Each seat's values are its own.
  CHECK(std::stod(row_with(mixes, {{"metric", "vp_margin"}, {"seat", "b"}, {"choice", "random"}})
                      .at("high")) < 0);
}

TEST_CASE("solve gives best responses for a player's own VP, and for three seats") {
  const auto [arguments, responses] = GENERATE(table<std::string, std::size_t>(
      {{"saga/homeland --choice bid --metric vp", 10},
       {"warmachine/earthquake --choice agent=random,balanced", 12}}));
  const Terminal terminal;
  CHECK(has(last_paragraph(terminal.succeed("solve " + arguments + " --games 10 --out r")),
            "best responses and no equilibrium"));
  CHECK(terminal.rows("r/best_responses.csv").size() == responses);
  CHECK(terminal.rows("r/equilibrium.csv").empty());
}

TEST_CASE("Agents follow the block that solve prints, and a run says when it no longer applies") {
  const Terminal terminal;
  const std::string own = "format = 1\nextends = 'saga/homeland'\n[set]\nrounds = 5\n";
  const std::string stale = "solved for other settings";
  terminal.write("mine.toml", own);
  CHECK_FALSE(has(terminal.succeed("run saga/homeland --games 5"), stale));
  CHECK(has(terminal.succeed("run mine.toml --games 5"), stale));

  const std::string summary =
      terminal.succeed("solve mine.toml --choice bid=2,6 --games 100 --set agent=rush");
  const std::size_t start = summary.find("[[solved]]");
  terminal.write("mine.toml", own + summary.substr(start, summary.find("\n\n", start) - start));
  const std::string followed = terminal.succeed("run mine.toml --games 20 --set agent=rush");
  CHECK(has(followed, "6 in 100.0%"));
  CHECK_FALSE(has(followed, stale));
  CHECK(has(terminal.succeed("run mine.toml --games 5"), stale));
  CHECK_FALSE(has(terminal.succeed("run mine.toml --games 5 --set a.bid=3 --set b.bid=4"), stale));
}

TEST_CASE("tune's --set line gives what it says it does") {
  const Terminal terminal;
  const std::string summary = terminal.succeed(
      "tune saga/sacred-ground --vary second.head_start.conquest=0..18:6 --target "
      "first.score=0.5~0.07 --games 1000 --out t");
  CHECK(has(summary, "\n  --set second.head_start.conquest=6\n"));
  terminal.succeed(
      "run saga/sacred-ground --set second.head_start.conquest=6 --games 1000 --out r");
  const Row tuned =
      row_with(terminal.rows("t/tuning.csv"), {{"default", "0"}, {"value", "6"}, {"met", "true"}});
  CHECK(tuned.at("achieved") ==
        row_with(terminal.rows("r/outcomes.csv"), {{"side", "first"}}).at("score"));
}

TEST_CASE("tune says when no setting in range meets the target") {
  const Terminal terminal;
  CHECK(has(last_paragraph(terminal.succeed("tune saga/sacred-ground --vary area_cap=5..6 --target "
                                            "first.score=0.1 --games 200 --out t")),
            "No setting in range meets the target"));
  CHECK(terminal.rows("t/tuning.csv").at(0).at("met") == "false");
}

TEST_CASE("A bad study is refused before any game, with its cause") {
  const auto [arguments, cause] = GENERATE(table<std::string, std::string>({
      {"compare saga/ford", "compare needs --vs"},
      {"compare saga/ford --vs ronds=5", "--vs ronds=5: unknown parameter"},
      {"compare saga/ford --vs rounds=5 --side frist", "did you mean \"first\""},
      {"sweep saga/ford --vary rounds=1..11 --vary a.head_start.across=1..100",
       "1100 cells (11 x 100), and the limit is 1000"},
      {"sweep saga/ford --vary rounds=4..5 --set rounds=6", "both give rounds"},
      {"sweep saga/ford --vary rounds=5..9999:9000", "--vary rounds=9005"},
      {"solve saga/ford --choice bid", "no choice called \"bid\""},
      {"solve warmachine/earthquake --choice agent --metric vp", "awards no VP"},
      {"tune saga/ford --vary rounds=4..8 --target first.scor=0.5", "did you mean \"score\""},
      {"tune saga/ford --vary rounds=4..8 --target first.score=50", "a fraction"},
      {"tune saga/ford --vary rounds=4..8 --target defender.score=0.5", "unknown side"},
      {"tune saga/ford --target a.score=0.5 --vary a=1 --vary b=1 --vary c=1 --vary d=1 --vary e=1 "
       "--vary f=1 --vary g=1",
       "at most 6"},
  }));
  const Terminal terminal;
  const Outcome outcome = terminal.evenfield(arguments + " --out r");
  CAPTURE(arguments, outcome.err);
  CHECK(outcome.code == 2);
  CHECK(has(outcome.err, cause));
  CHECK_FALSE(terminal.files_in(".").contains("r"));
}

TEST_CASE("A game that fails in a study comes with the command that replays its own variant") {
  const Terminal terminal;
  terminal.write("mine.toml", R"toml(format = 1
extends = "saga/sacred-ground"
parameters = { lives = { default = 9, min = 0, max = 9 } }
trigger = [{ name = "slip", when = "turn end", score = { tally = "conquest", amount = "1 / (lives - round)" } }]
)toml");
  const Outcome outcome = terminal.evenfield("compare mine.toml --vs lives=2 --games 10");
  CAPTURE(outcome.err);
  CHECK(outcome.code == 2);
  CHECK(has(outcome.err, "replay mine.toml --game 0 --seed 1 --set lives=2"));
}

TEST_CASE("A long study's time is forecast once, leaving out its slow start") {
  cli::TimeForecast forecast;
  CHECK_FALSE(forecast.update(100, 102'100, 5));
  CHECK_FALSE(forecast.update(200, 102'100, 5.1));
  CHECK(forecast.update(2100, 102'100, 6) == 50);
  CHECK_FALSE(forecast.update(4100, 102'100, 7));

  cli::TimeForecast brief;
  brief.update(100, 3000, 0);
  CHECK_FALSE(brief.update(2100, 3000, 1));
}

}  // namespace
}  // namespace evenfield::testing
