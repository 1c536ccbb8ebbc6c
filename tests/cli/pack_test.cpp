// Roles, campaigns and `check`, through the real program.

#include <set>

#include "tests/cli/program.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {

TEST_CASE("Reports split by role, and a fixed bid decides it") {
  const Terminal terminal;
  const std::string summary = terminal.succeed(
      "run saga/homeland --games 60 --set a.bid=3 --set b.bid=5 --by role+order --out r "
      "--per-game");
  CHECK(has(summary, "The defender scores"));
  CHECK(has(summary, "3 in 100.0%"));
  std::map<std::string, std::string> wins;
  for (const Row& row : terminal.rows("r/outcomes.csv")) {
    wins[row.at("by") + ' ' + row.at("side")] = row.at("wins");
  }
  CHECK(wins.at("role defender") == wins.at("seat a"));
  CHECK(wins.contains("role+order attacker+second"));
  for (const Row& row : terminal.rows("r/games.csv")) {
    CHECK(row.at("a_role") + row.at("a_bid") + row.at("b_role") == "defender3attacker");
  }
}

TEST_CASE("A campaign reports each stage, and its rows add up") {
  const Terminal terminal;
  const std::string bids = " --set a.bid=4 --set b.bid=4 --set hoard.a.bid=2";
  const std::string summary =
      terminal.succeed("run saga/britcon --games 10 --out r --per-game" + bids);
  CHECK(has(summary, "10 campaigns"));
  CHECK(has(summary, "village-pillage"));

  std::map<std::string, int> remainders;
  std::string order;
  for (const Row& row : terminal.rows("r/games.csv")) {
    const std::string& stage = row.at("stage");
    remainders[row.at("game")] += std::stoi(row.at("a_vp")) * (stage == "all" ? 1 : -1);
    order += row.at("game") == "0" ? stage + ' ' : "";
    CHECK(row.at("a_bid") == (stage == "hoard" ? "2" : stage == "homeland" ? "4" : ""));
  }
  CHECK(
      order ==
      "all ford chance-encounter village-pillage hoard sacred-ground clash-of-warlords homeland ");
  REQUIRE(remainders.size() == 10);
  for (const auto& [game, remainder] : remainders) {
    CHECK(remainder == 0);
  }

  for (const std::string file : {"outcomes", "scores", "endings"}) {
    std::set<std::string> stages;
    for (const Row& row : terminal.rows("r/" + file + ".csv")) {
      stages.insert(row.at("stage"));
    }
    CHECK(stages.size() == 8);
  }

  const std::size_t rows_a_game = 8;
  const Row whole = terminal.rows("r/games.csv").at(3 * rows_a_game);
  const std::string replay = terminal.succeed("replay saga/britcon --game 3" + bids);
  CHECK(has(replay, "Stage 7 of 7, homeland"));
  CHECK(has(replay, "vp " + whole.at("a_vp") + ", stages_won " + whole.at("a_stages_won")));
}

TEST_CASE("Threads change no byte of a run in which agents practise their bids") {
  const Terminal terminal;
  const std::string run = "run saga/hoard --set a.bid=practice --games 200 --per-game ";
  terminal.succeed(run + "--threads 1 --out one");
  terminal.succeed(run + "--threads 4 --out four");
  CHECK(terminal.tables_in("one") == terminal.tables_in("four"));
}

TEST_CASE("check lists holes, and fails for them only if it is strict") {
  const Terminal terminal;
  const std::string published = "check saga/sacred-ground --set lead_of_eight=3/3";
  CHECK(has(terminal.succeed(published), "Example: a: conquest 8; b: conquest 0"));
  CHECK(terminal.evenfield(published + " --strict").code == 3);
  CHECK(has(terminal.succeed("check saga/sacred-ground --strict"), "no holes"));

  const Outcome series = terminal.evenfield(
      "check saga/britcon --strict --set lead_of_eight=3/3 --set a.bid=4 --set b.bid=4");
  CHECK(series.code == 3);
  CHECK(has(series.out, "has 1 hole:"));
  CHECK(has(series.out, "Stage sacred-ground"));
}

TEST_CASE("check counts a trial game with no result as a hole, and survives a division by zero") {
  const Terminal terminal;
  terminal.write("early.toml", R"(format = 1
extends = "saga/ford"
ending = [{ name = "dusk", if = "round >= 2" }]
result = [{ name = "nobody across", if = "round == 7" }]
)");
  const Outcome early = terminal.evenfield("check early.toml --strict");
  CHECK(early.code == 3);
  CHECK(has(early.out, "a trial game ended"));

  terminal.write("ratio.toml", R"toml(format = 1
extends = "saga/ford"
result = [{ name = "lead over 4", if = "across / enemy(across) >= 2" }]
)toml");
  const Outcome ratio = terminal.evenfield("check ratio.toml --strict");
  CHECK(ratio.code == 3);
  CHECK(has(ratio.out, "Example: a: across 0; b: across 0"));
}

TEST_CASE("show lists roles and stages, and draws only a single table") {
  const Terminal terminal;
  CHECK(
      has(terminal.succeed("show saga/hoard"), "Won by the lowest bid; deploys first; goes first"));
  CHECK(has(terminal.succeed("show saga/britcon"), "campaign of 7 stages"));
  CHECK(terminal.evenfield("show saga/britcon --out t.svg").code == 2);
  terminal.succeed("show saga/hoard --out t.svg");
  CHECK(has(terminal.read("t.svg"), "token: hoard"));
}

}  // namespace evenfield::testing
