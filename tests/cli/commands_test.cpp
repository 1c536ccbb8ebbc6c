#include <fmt/format.h>

#include "cli/arguments.hpp"
#include "cli/progress.hpp"
#include "tests/cli/program.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

void check_has_all(const std::string& text, const Words& parts) {
  for (const std::string& part : parts) {
    CAPTURE(part, text);
    CHECK(has(text, part));
  }
}

/// Writes mine.toml: Sacred Ground with one passage changed.
void write_edited_copy(const Terminal& terminal, const std::string& from, const std::string& to) {
  terminal.succeed("new saga/sacred-ground mine.toml");
  std::string text = terminal.read("mine.toml");
  terminal.write("mine.toml", text.replace(text.find(from), from.size(), to));
}

TEST_CASE("counts are read exactly, or not at all") {
  for (const char* const million : {"1000000", "1_000_000", "1e6", "1E+6", "0.1e7", "1.000e6"}) {
    CHECK(cli::parse_count(million) == 1'000'000U);
  }
  CHECK(cli::parse_count("18446744073709551615") == 18'446'744'073'709'551'615U);
  for (const char* const bad : {"", "e6", "1e", "1.5", "1.000", "1,000", "1.25e1", "-1", "1e-1",
                                "1e20", "1.2.3e5", "0x10", "10k", "nan"}) {
    CAPTURE(bad);
    CHECK_FALSE(cli::parse_count(bad));
  }
}

TEST_CASE("the progress line gives the time left and never wraps") {
  CHECK(cli::progress_line(250'000, 1'000'000, 25, 80) ==
        "[######..................]  25%  250,000 of 1,000,000 games  1 min 15 s left");
  for (std::size_t columns = 1; columns < 100; ++columns) {
    CHECK(cli::progress_line(250'000, 1'000'000, 25, columns).size() < columns);
  }
}

TEST_CASE("a bad argument exits with 2 and says what to type instead") {
  const Terminal terminal;
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"", "Usage"},
      {"rnu saga/sacred-ground", R"(did you mean "run")"},
      {"run", "SCENARIO is missing"},
      {"run saga/sacred-grund", R"(did you mean "saga/sacred-ground")"},
      {"run saga/sacred-ground 100", R"(unexpected "100")"},
      {"run saga/sacred-ground --gmaes 10", R"(did you mean "--games")"},
      {"--thread=2 run saga/sacred-ground", R"(did you mean "--threads")"},
      {"run saga/sacred-ground --games", "--games needs a value"},
      {"run saga/sacred-ground --out --quiet", "--out needs a value"},
      {"run saga/sacred-ground --games 0", "from 1 to"},
      {"run saga/sacred-ground --games -5", R"(not "-5")"},
      {"run saga/sacred-ground --games 1 --games 2", "more than once"},
      {"run saga/sacred-ground --games 1 --precision 0.1", "give one of them"},
      {"run saga/sacred-ground --precision nan", "--precision must be a fraction"},
      {"run saga/sacred-ground --threads 0", "--threads must be"},
      {"run saga/sacred-ground --quiet=no", "takes no value"},
      {"run saga/sacred-ground --per-game", "without --out"},
      {"run saga/sacred-ground --by order+egde", R"(did you mean "edge")"},
      {"run saga/sacred-ground --out x --csv-style exel", R"(did you mean "excel")"},
      {"run saga/sacred-ground --set rounds", "NAME=VALUE"},
      {"run saga/sacred-ground --set rounds=3 --set rounds=4", "two values"},
      {"run saga/sacred-ground --out x --set runds=3", R"(did you mean "rounds")"},
      {"replay saga/sacred-ground", "--game K"},
      {"replay saga/sacred-ground --games 3", R"(did you mean "--game")"},
      {"show saga/sacred-ground --out table.png", "must end in .svg"},
      {"new vikngs mine.toml", R"(did you mean "vikings")"},
      {"check missing.toml", "missing.toml"},
  };
  for (const auto& [arguments, advice] : mistakes) {
    const Outcome outcome = terminal.evenfield(arguments);
    CAPTURE(arguments, outcome.err);
    CHECK(outcome.code == 2);
    CHECK(outcome.out.empty());
    CHECK(has(outcome.err, advice));
  }
  CHECK(terminal.files_in(".") == std::set<std::string>{"stderr", "stdout"});
}

TEST_CASE("the help and the manual cover every command and option") {
  const Terminal terminal;
  std::ostringstream manual;
  manual << std::ifstream(EVENFIELD_SOURCE_DIR "/docs/commands.md").rdbuf();
  for (const cli::Command& command : cli::commands()) {
    check_has_all(terminal.succeed("--help"), {cli::synopsis(command)});
    Words names{cli::synopsis(command)};
    for (const cli::Option& option : command.options) {
      names.emplace_back(option.name);
    }
    check_has_all(terminal.succeed(fmt::format("{} --help", command.name)), names);
    check_has_all(manual.str(), names);
  }
  CHECK(terminal.succeed("--version").starts_with("evenfield "));
}

TEST_CASE("every built-in is listed, and its copy is valid") {
  const Terminal terminal;
  const std::string list = terminal.succeed("list");
  for (const BuiltIn& built_in : built_ins()) {
    CAPTURE(built_in.name);
    CHECK(has(list, fmt::format("\n  {} ", built_in.name)));
    terminal.succeed(fmt::format("new {} copy.toml --overwrite", built_in.name));
    CHECK(terminal.read("copy.toml") == built_in.text);
    CHECK(has(terminal.succeed("check copy.toml"), "copy.toml is valid"));
  }
}

TEST_CASE("new and show replace a file only with --overwrite") {
  const std::string command = GENERATE("new balanced ", "show saga/sacred-ground --out ");
  const Terminal terminal;
  terminal.write("mine.svg", "my work");
  CHECK(terminal.evenfield(command + "mine.svg").code == 2);
  CHECK(terminal.read("mine.svg") == "my work");
  terminal.succeed(command + "mine.svg --overwrite");
  CHECK(terminal.read("mine.svg") != "my work");
}

TEST_CASE("show lists every parameter, and draws the terrain with its tags") {
  const Terminal terminal;
  Words parts{"NOW 4.", "1..30", "AG-27", "conquest", "lead over 8", "piece tags"};
  for (const Parameter& parameter : load_variant("saga/sacred-ground", {}).parameters) {
    parts.push_back(fmt::format("\n  {} ", parameter.name));
  }
  check_has_all(terminal.succeed("show saga/sacred-ground --set area_cap=4"), parts);

  terminal.succeed("show saga/sacred-ground --out table.svg");
  check_has_all(terminal.read("table.svg"),
                {"west wood", "[woods, sacred]", "north deployment zone", "</svg>"});
}

TEST_CASE("a replay tells the rounds, decisions, dice, losses and positions") {
  const Terminal terminal;
  const std::string replay = "replay saga/clash-of-warlords --set agent=rush --game ";
  const std::string told = terminal.succeed(replay + "3");
  check_has_all(
      told, {"Positions after deployment", "=== Round 1 ===", "--- Round 1, b's turn ---",
             "\n  a: ", "Saga dice: [", " in melee, leaving ", "Positions at the end of round 1"});
  CHECK(terminal.succeed(replay + "3") == told);
}

TEST_CASE("a fault in play names the game, and the command that shows it") {
  const Terminal terminal;
  terminal.write("mine.toml", R"toml(format = 1
extends = "saga/sacred-ground"
[[trigger]]
name = "share"
when = "round end"
score = { tally = "slaughter", amount = "1 / lead(conquest)" }
)toml");
  // In a single round nothing is scored, so the lead is 0.
  const std::string command = GENERATE("check", "run --out out --per-game");
  const Outcome outcome = terminal.evenfield(command + " mine.toml --set rounds=1 --seed 8");
  const std::string replay = "replay mine.toml --game 0 --seed 8 --set rounds=1";
  CHECK(outcome.code == 2);
  check_has_all(outcome.err, {"game 0", "mine.toml:", "division by zero", replay});
  CHECK((command == "check" || terminal.files_in("out").empty()));

  const Outcome replayed = terminal.evenfield(replay);
  CHECK(replayed.code == 2);
  CHECK(has(replayed.out, "Positions after deployment"));
  CHECK(has(replayed.err, "division by zero"));
}

TEST_CASE("games that no result covers are unfinished, and bring a warning") {
  const Terminal terminal;
  write_edited_copy(terminal, R"(name = "level")", "name = 'level'\nif = 'lead(conquest) < 0'");
  const Outcome outcome = terminal.evenfield("run mine.toml --set rounds=1 --games 20 --out out");
  CHECK(outcome.code == 0);
  CHECK(has(outcome.err, "20 of 20 games were unfinished"));
  CHECK(has(outcome.out, "No game was finished"));
  const Row row = terminal.rows("out/outcomes.csv").front();
  CHECK(row.at("unfinished") == "20");
  CHECK(row.at("draws") == "0");
  CHECK(row.at("score") == "0.500000");
}

}  // namespace
}  // namespace evenfield::testing
