#include <fmt/format.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "tests/cli/program.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

using Names = std::set<std::string>;

const std::string sacred = "run saga/sacred-ground ";

int number(const Row& row, const std::string& column) { return std::stoi(row.at(column)); }

/// Waits until a run has begun to stream its games. The deadline only keeps a failure from hanging.
void wait_for_games(const Terminal& terminal, pid_t process) {
  const std::string draft = terminal / fmt::format("out/.games.csv.{}.part", process);
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while ((!std::filesystem::exists(draft) || std::filesystem::is_empty(draft)) &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

TEST_CASE("CSV files are the same bytes at 1, 2 and 7 threads") {
  const std::string run = GENERATE("run saga/sacred-ground --games 310",
                                   "run saga/clash-of-warlords --games 310 --by order+edge",
                                   "run saga/sacred-ground --precision 0.025 --set rounds=3");
  const Terminal terminal;
  for (const int threads : {1, 2, 7}) {
    terminal.succeed(fmt::format("{0} --per-game --threads {1} --out {1}", run, threads));
  }
  CHECK(terminal.tables_in("1").size() == 5);
  CHECK(terminal.tables_in("1") == terminal.tables_in("2"));
  CHECK(terminal.tables_in("1") == terminal.tables_in("7"));
}

TEST_CASE("a replay ends as its row of games.csv does") {
  const std::string game = std::string(GENERATE("saga/sacred-ground", "saga/clash-of-warlords")) +
                           " --seed 5 --set b.force=normans --set b.agent=rush";
  const Terminal terminal;
  terminal.succeed("run " + game + " --games 50 --per-game --out out");
  const std::vector<Row> rows = terminal.rows("out/games.csv");
  for (const std::size_t index : {0U, 1U, 20U, 49U}) {
    const Row& row = rows.at(index);
    const std::string replay = terminal.succeed("replay " + game + " --game " + row.at("game"));
    const std::string result = replay.substr(replay.rfind("\nResult\n"));
    CAPTURE(index, result);
    for (const auto& [column, value] : row) {
      if (column == "ending" || column == "rounds" || column == "winner") {
        CHECK(has(result, fmt::format("  {}: {}\n", column, value)));
      } else if (column[1] == '_' && !value.empty()) {
        const std::size_t start = result.find(fmt::format("\n  {} (", column[0]));
        const std::string line = result.substr(start, result.find('\n', start + 1) - start) + ',';
        CHECK(has(line, fmt::format(" {} {},", column.substr(2), value)));
      }
    }
  }
}

TEST_CASE("games differ from each other") {
  const Terminal terminal;
  terminal.succeed(sacred + "--games 100 --per-game --out out");
  std::set<Row> distinct;
  for (Row row : terminal.rows("out/games.csv")) {
    row.erase("game");
    distinct.insert(row);
  }
  CHECK(distinct.size() > 50);
}

TEST_CASE("the order of the arguments changes nothing") {
  Words parts{"saga/sacred-ground", "--games 4e1",     "--seed=3",        "--set rounds=4",
              "--set area_cap=3",   "--by order+edge", "--by seat+order", "--per-game",
              "--csv-style excel",  "--threads 2",     "--quiet"};
  const Terminal terminal;
  terminal.succeed(fmt::format("run {} --out first", fmt::join(parts, " ")));
  std::ranges::reverse(parts);
  for (std::size_t turn = 0; turn < parts.size(); ++turn) {
    std::ranges::rotate(parts, parts.begin() + 1);
    terminal.succeed(fmt::format("--out {} run {}", turn, fmt::join(parts, " ")));
    CHECK(terminal.tables_in(std::to_string(turn)) == terminal.tables_in("first"));
  }
}

TEST_CASE("each option of run changes its files") {
  const Terminal terminal;
  std::set<std::map<std::string, std::string>> seen;
  for (const std::string options :
       {"--games 40", "--games 41", "--games 40 --seed 2", "--games 40 --set rounds=3",
        "--games 40 --per-game", "--games 40 --by seat+edge", "--games 40 --csv-style excel",
        "--games 40 --csv-style excel-eu", "--precision 0.1"}) {
    CAPTURE(options);
    terminal.succeed(fmt::format("{} {} --out out --overwrite", sacred, options));
    CHECK(seen.insert(terminal.tables_in("out")).second);
  }
}

TEST_CASE("the summary leads with the first turn, and --quiet prints nothing") {
  const Terminal terminal;
  const Outcome loud = terminal.evenfield(sacred + "--games 100 --set b.agent=random --out out");
  CHECK(loud.err.empty());  // No progress bar, as this is not a terminal.
  const std::vector<Row> rows = terminal.rows("out/outcomes.csv");
  const Row& first =
      *std::ranges::find(rows, "first", [](const Row& row) { return row.at("side"); });
  CHECK(loud.out.find("\n\nGoing first") == loud.out.find('\n'));
  CHECK(has(loud.out, fmt::format("player scores {:.1f}%", 100 * std::stod(first.at("score")))));
  for (const char* const part : {"Turn order", "Edge", "Agent ", "###", "conquest", "last round",
                                 "balanced (a), random (b)", "Rulings", "b.agent=random"}) {
    CAPTURE(part, loud.out);
    CHECK(has(loud.out, part));
  }
  CHECK_FALSE(has(loud.out, "Force "));

  const Outcome quiet = terminal.evenfield(sacred + "--games 10 --quiet");
  CHECK(quiet.code == 0);
  CHECK(quiet.out.empty());
  CHECK(quiet.err.empty());
}

TEST_CASE("the summary admits when going first cannot be told from the force") {
  const Terminal terminal;
  const std::string unequal = sacred + "--games 40 --set a.force=welsh";
  CHECK(has(terminal.succeed(unequal + " --set starts=a"), "the welsh force"));
  CHECK_FALSE(has(terminal.succeed(unequal), "the welsh force"));
}

TEST_CASE("the summary gives the tallies of forces that differ") {
  const Terminal terminal;
  const std::string summary = terminal.succeed(sacred + "--games 40 --set a.force=welsh");
  const std::size_t tallies = summary.find("Tallies");
  CHECK(has(summary.substr(tallies, summary.find("How games ended") - tallies), "welsh"));
}

TEST_CASE("a German locale changes no byte") {
  const Terminal terminal;
  const Outcome compiled =
      terminal.finish(terminal.start({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./de_DE"}));
  INFO("This test needs localedef and the de_DE source (the package `locales`). " << compiled.err);
  const auto in_german = [&](Words command) {
    command.insert(command.begin(), {"env", "LOCPATH=" + terminal.path(), "LC_ALL=de_DE"});
    return terminal.finish(terminal.start(command));
  };
  REQUIRE(in_german({"locale", "decimal_point"}).out == ",\n");

  const std::string run = sacred + "--precision 0.1 --set rounds=2 --per-game --out ";
  terminal.succeed(run + "plain");
  REQUIRE(in_german(command_line(run + "german")).code == 0);
  CHECK(terminal.tables_in("german") == terminal.tables_in("plain"));
}

TEST_CASE("every side has every row, and the counts add up") {
  constexpr int games = 120;
  const Terminal terminal;
  terminal.succeed(sacred + "--games 120 --set a.force=welsh --set b.agent=random --per-game " +
                   "--out out");
  std::map<std::string, int> wins_listed;
  for (const Row& row : terminal.rows("out/games.csv")) {
    ++wins_listed[row.at("winner")];
  }
  std::map<std::string, std::map<std::string, int>> games_scored;  // By side, then by tally.
  for (const Row& row : terminal.rows("out/scores.csv")) {
    games_scored[row.at("side")][row.at("tally")] += number(row, "games");
  }

  Words sides;
  for (const Row& row : terminal.rows("out/outcomes.csv")) {
    const std::string& side = sides.emplace_back(row.at("side"));
    CAPTURE(side);
    CHECK(number(row, "games") == games);
    CHECK(games == number(row, "wins") + number(row, "draws") + number(row, "losses") +
                       number(row, "unfinished"));
    for (const char* const tally : {"vp", "conquest", "slaughter", "warlord_alive"}) {
      CHECK(games_scored[side][tally] == games);
    }
    if (row.at("by") == "seat") {
      CHECK(number(row, "wins") == wins_listed[side]);
    }
  }
  CHECK(sides == Words{"a", "b", "first", "second", "south", "north", "vikings", "welsh",
                       "balanced", "random"});
  int ended = 0;
  for (const Row& row : terminal.rows("out/endings.csv")) {
    ended += number(row, "games");
  }
  CHECK(ended == games);
}

TEST_CASE("an interrupted run writes what it has, says so and exits with 130") {
  const Terminal terminal;
  const pid_t process = terminal.start(command_line(sacred + "--games 1e6 --per-game --out out"));
  wait_for_games(terminal, process);
  kill(process, GENERATE(SIGINT, SIGTERM));
  const Outcome outcome = terminal.finish(process);
  CHECK(outcome.code == 130);
  CHECK(has(outcome.err, "interrupted"));
  CHECK(has(terminal.read("out/run.json"), R"("complete": false)"));

  const std::size_t played = terminal.rows("out/games.csv").size();
  CHECK(has(terminal.read("out/run.json"), fmt::format(R"("games": {},)", played)));
  terminal.succeed(fmt::format("{} --games {} --per-game --out whole", sacred, played));
  CHECK(terminal.tables_in("out") == terminal.tables_in("whole"));
}

TEST_CASE("results are replaced only with --overwrite, and then all of them are") {
  const Terminal terminal;
  terminal.succeed(sacred + "--games 10 --per-game --out out");
  terminal.write("out/notes.txt", "mine");
  const auto earlier = terminal.tables_in("out");

  const Outcome refused = terminal.evenfield(sacred + "--games 20 --out out");
  CHECK(refused.code == 2);
  CHECK(has(refused.err, "--overwrite"));
  CHECK(terminal.tables_in("out") == earlier);

  terminal.succeed(sacred + "--games 20 --out out --overwrite");
  CHECK(terminal.rows("out/outcomes.csv").front().at("games") == "20");
  CHECK(terminal.files_in("out") == Names{"checkpoint", "endings.csv", "notes.txt", "outcomes.csv",
                                          "report.html", "rules.csv", "run.json", "scores.csv"});
}

TEST_CASE("a folder that cannot be made is refused as a bad argument") {
  const Terminal terminal;
  terminal.write("file", "");
  const Outcome outcome = terminal.evenfield(sacred + "--games 10 --out file/results");
  CHECK(outcome.code == 2);
  CHECK(has(outcome.err, "file/results"));
}

}  // namespace
}  // namespace evenfield::testing
