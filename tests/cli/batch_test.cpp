// Batch files, through the real program.

#include <filesystem>
#include <set>

#include "cli/job_forecast.hpp"
#include "tests/cli/program.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

const std::string three_jobs = R"toml(
[defaults]
scenario = "saga/sacred-ground"
games = 20
set = { rounds = 3 }

[[job]]
name = "plain"
command = "run"
per_game = true

[[job]]
name = "caps, two"
command = "sweep"
vary = { area_cap = [4, 8] }
set = ["rounds=2"]

[[job]]
name = "ford"
command = "compare"
scenario = "saga/ford"
vs = [{ a.agent = "rush", b.agent = "turtle" }]
per-game = true
)toml";

TEST_CASE("A batch writes each job's own files, and combined ones that pivot") {
  const Terminal terminal;
  terminal.write("jobs.toml", three_jobs);
  CHECK(has(terminal.succeed("batch jobs.toml --out r"), "Completed 3 of 3 jobs"));
  terminal.succeed(
      "sweep saga/sacred-ground --vary area_cap=4,8 --set rounds=2 --games 20 --out alone");
  CHECK(terminal.tables_in("r/caps, two") == terminal.tables_in("alone"));

  CHECK(terminal.read("r/outcomes.csv").starts_with("job,scenario,variant,stage,by,"));
  std::set<std::string> settings;
  for (const Row& row : terminal.rows("r/outcomes.csv")) {
    settings.insert(row.at("job") + ':' + row.at("set.rounds") + ':' + row.at("set.area_cap") +
                    ':' + row.at("set.a.agent"));
  }
  CHECK(settings == std::set<std::string>{"plain:3:6:balanced", "caps, two:2:4:balanced",
                                          "caps, two:2:8:balanced", "ford:3::balanced",
                                          "ford:3::rush"});

  const std::vector<Row> games = terminal.rows("r/games.csv");
  REQUIRE(games.size() == 20 + 40);
  CHECK(games.front().at("a_across").empty());
  CHECK_FALSE(games.back().at("a_across").empty());
  CHECK(terminal.evenfield("batch jobs.toml --out r").code == 2);
}

TEST_CASE("A batch's own options replace the jobs', and its style reaches every file") {
  const Terminal terminal;
  terminal.write("jobs.toml", three_jobs);
  CHECK(terminal.succeed("batch jobs.toml --out r --games 7 --csv-style excel-eu --quiet").empty());
  const std::string text = terminal.read("r/outcomes.csv");
  CHECK(text.starts_with("\xEF\xBB\xBFjob;scenario;"));
  CHECK(has(text, "\r\n\"caps, two\";saga/sacred-ground;area_cap=4;all;seat;a;7;"));
}

TEST_CASE("A batch carries on past a failed job, and then exits with 1") {
  const Terminal terminal;
  terminal.write("jobs.toml",
                 "[[job]]\nname = 'slip'\ncommand = 'run'\nscenario = 'saga/frod'\n" + three_jobs);
  const Outcome outcome = terminal.evenfield("batch jobs.toml --out r");
  CHECK(outcome.code == 1);
  CHECK(has(outcome.err, "job \"slip\" failed"));
  CHECK(has(outcome.out, "Completed 3 of 4 jobs"));
  CHECK(terminal.rows("r/outcomes.csv").back().at("job") == "ford");
  CHECK(has(terminal.read("r/run.json"), "saga/frod"));
}

TEST_CASE("A job is copied for each of its settings, and finds files beside the batch file") {
  const Terminal terminal;
  std::filesystem::create_directory(terminal / "study");
  terminal.write("study/mine.toml", "format = 1\nextends = 'saga/ford'\n");
  terminal.write("study/jobs.toml",
                 "[[job]]\nname = 'f'\ncommand = 'run'\nscenario = 'mine.toml'\ngames = 5\neach = "
                 "['force=welsh', 'force=normans,rounds=2']\n");
  terminal.succeed("batch study/jobs.toml --out r");
  const Row last = terminal.rows("r/outcomes.csv").back();
  CHECK(last.at("job") + ' ' + last.at("set.force") == "f-normans-2 normans");
  CHECK(terminal.files_in("r").contains("f-welsh"));
}

TEST_CASE("A slip in a batch file is found before any job runs") {
  const auto [job, cause] = GENERATE(table<std::string, std::string>({
      {"name = 'x'\ncommand = 'run'\ngmaes = 5",
       "jobs.toml:27:1: unknown key \"gmaes\"; did you mean \"games\""},
      {"name = 'x'\ncommand = 'sweeep'", "did you mean \"sweep\""},
      {"name = 'x'\ncommand = 'batch'", "unknown command for a job"},
      {"name = 'x'\ncommand = 'sweep'", "job \"x\": sweep needs --vary"},
      {"name = 'x'\ncommand = 'run'\ngames = 0", "--games must be"},
      {"name = 'x'\ncommand = 'run'\nout = 'elsewhere'", "give it on the command line"},
      {"name = '../x'\ncommand = 'run'", "cannot name the job's folder"},
      {"name = 'Plain'\ncommand = 'run'", "already called"},
      {"command = 'run'", "needs a \"name\""},
  }));
  const Terminal terminal;
  terminal.write("jobs.toml", three_jobs + "[[job]]\n" + job);
  const Outcome outcome = terminal.evenfield("batch jobs.toml --out r");
  CAPTURE(outcome.err);
  CHECK(outcome.code == 2);
  CHECK(has(outcome.err, cause));
  CHECK_FALSE(terminal.files_in(".").contains("r"));
}

TEST_CASE("A job may vary what the defaults set") {
  const Terminal terminal;
  terminal.write("jobs.toml",
                 three_jobs + "[[job]]\nname = 'x'\ncommand = 'sweep'\nvary = 'rounds=1,2'\n");
  terminal.succeed("batch jobs.toml --out r");
  CHECK(terminal.rows("r/outcomes.csv").back().at("set.rounds") == "2");
}

TEST_CASE("A batch's forecast counts the games of every variant") {
  const auto games = [](const std::string& arguments) {
    const Words words = command_line(arguments);
    return cli::games_in(cli::read_request(Words(words.begin() + 1, words.end())));
  };
  CHECK(games("run saga/ford --games 7") == 7);
  CHECK(games("compare saga/ford --vs rounds=2 --vs rounds=3 --games 7") == 21);
  CHECK(games("sweep saga/ford --vary rounds=1..3 --vary starts=a,b --games 7") == 42);
  CHECK(games("solve saga/homeland --choice bid --games 7") == 175);
  CHECK(games("check saga/ford") == 0);
}

TEST_CASE("The example studies run") {
  const std::string name = GENERATE("saga-bids", "scourge-bringer-rolls");
  const Terminal terminal;
  std::filesystem::copy(EVENFIELD_SOURCE_DIR "/examples/" + name + ".toml", terminal.path());
  terminal.succeed("batch " + name + ".toml --games 3 --out r");
  CHECK(terminal.rows("r/differences.csv").back().at("set.force") ==
        (name == "saga-bids" ? "welsh" : "circle"));
}

}  // namespace
}  // namespace evenfield::testing
