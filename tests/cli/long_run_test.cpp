// Checkpoints, shards and ranks: however a run is split, its CSV files are those of one process.

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "analysis/saved/checkpoint.hpp"
#include "tests/cli/program.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

const std::string clash = "saga/clash-of-warlords ";

/// Each counts something that the others do not.
const Words kinds_of_study{
    "run warmachine/scourge-bringer --per-game --set a.force=legion --by force+order ",
    "compare " + clash + "--vs rounds=3 --vs b.force=welsh --per-game --csv-style excel-eu ",
    "solve " + clash + "--choice agent=rush,turtle --metric vp --metric score ",
    "run mordheim/street-brawl --set a.team=1 --set c.team=1 "};

/// Returns the first running checkpoint of which that holds. The deadline only prevents a hang.
template <class Holds>
Checkpoint wait_for_checkpoint(const Terminal& terminal, Holds holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (std::chrono::steady_clock::now() < deadline) {
    if (const auto saved = latest_checkpoint_in(terminal / "out"); saved && holds(*saved)) {
      return *saved;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  throw std::runtime_error("no such checkpoint was written");
}

Checkpoint wait_for_saved_games(const Terminal& terminal) {
  return wait_for_checkpoint(terminal, [](const Checkpoint& saved) { return saved.games > 0; });
}

void require_refusal(const Terminal& terminal, const std::string& arguments,
                     const std::string& cause) {
  const Outcome outcome = terminal.evenfield(arguments);
  CAPTURE(arguments);
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.err, Catch::Contains(cause));
}

/// Resumes the run in `out` for a few games more, and compares it with one that never stopped.
void require_resumable(const Terminal& terminal, const std::string& run) {
  const Count games = latest_checkpoint_in(terminal / "out").value().games + 30;
  terminal.succeed(fmt::format("{} --games {} --out out --resume", run, games));
  terminal.succeed(fmt::format("{} --games {} --out whole", run, games));
  CHECK(terminal.tables_in("out") == terminal.tables_in("whole"));
  CHECK(terminal.files_in("out") == terminal.files_in("whole"));
}

Words under_mpirun(const std::string& arguments) {
  Words words{"mpirun", "-n",    "2",   "--oversubscribe", "--mca", "oob_tcp_if_include",
              "lo",     "--mca", "btl", "self,vader"};
  if (geteuid() == 0) {
    words.emplace_back("--allow-run-as-root");
  }
  std::ranges::copy(command_line(arguments), std::back_inserter(words));
  return words;
}

TEST_CASE("Extended and merged studies have the bytes of one that was played straight through") {
  const std::string study = GENERATE(from_range(kinds_of_study));
  CAPTURE(study);
  const Terminal terminal;
  terminal.succeed(study + "--games 41 --out whole");
  terminal.succeed(study + "--games 7 --out out --resume");
  terminal.succeed(study + "--games 41 --out out --resume");
  CHECK(terminal.tables_in("out") == terminal.tables_in("whole"));

  terminal.succeed(study + "--games 41 --shard 1/2 --out one");
  terminal.succeed(study + "--games 41 --shard 2/2 --out two");
  terminal.succeed("merge two one --out merged");
  CHECK(terminal.tables_in("merged") == terminal.tables_in("whole"));
  // That covers what only the report shows, too.
  CHECK(latest_checkpoint_in(terminal / "merged").value().counts ==
        latest_checkpoint_in(terminal / "whole").value().counts);
}

TEST_CASE("A run goes on after kill -9, and nobody else can write its folder meanwhile") {
  const Terminal terminal;
  const std::string run = "run " + clash + "--per-game --threads 1";
  const pid_t process = terminal.start(command_line(run + " --games 1e7 --out out"));
  wait_for_saved_games(terminal);
  require_refusal(terminal, run + " --games 5 --out out --overwrite", "another run is writing");
  kill(process, SIGKILL);
  CHECK(terminal.finish(process).code == -1);
  CHECK(!terminal.files_in("out").contains("run.json"));
  require_refusal(terminal, run + " --games 5 --out out", "--resume");
  require_resumable(terminal, run);
}

TEST_CASE("A resumed run keeps its length, and a precision stops where it would have") {
  const Terminal terminal;
  const std::string run = "run " + clash + "--set rounds=1 ";
  terminal.succeed(run + "--precision 0.03 --out whole");
  terminal.succeed(run + "--games 1000 --out out");
  terminal.succeed(run + "--out out --resume");
  CHECK(terminal.rows("out/outcomes.csv").front().at("games") == "1000");
  terminal.succeed(run + "--precision 0.03 --out out --resume");
  CHECK(terminal.tables_in("out") == terminal.tables_in("whole"));
}

TEST_CASE("A tuning goes on from the part of its search that was saved") {
  const Terminal terminal;
  const std::string tune =
      "tune saga/sacred-ground --set rounds=2 --games 400 --vary "
      "second.head_start.conquest=0..12 --target first.score=0.5 ";
  const pid_t process = terminal.start(command_line(tune + "--threads 1 --out out"));
  wait_for_checkpoint(terminal, [](const Checkpoint& saved) { return !saved.search.empty(); });
  kill(process, SIGTERM);
  CAPTURE(terminal.finish(process).err);
  terminal.succeed(tune + "--out out --resume");
  terminal.succeed(tune + "--out whole");
  CHECK(terminal.tables_in("out") == terminal.tables_in("whole"));
  require_refusal(terminal, tune + "--tolerance 0.1 --out out --resume", "--tolerance is not");
}

TEST_CASE("A batch resumes each of its jobs") {
  const Terminal terminal;
  terminal.write("jobs.toml", "[[job]]\nname = 'one'\ncommand = 'run'\nscenario = 'saga/ford'\n");
  terminal.succeed("batch jobs.toml --games 20 --out whole");
  terminal.succeed("batch jobs.toml --games 5 --out out");
  terminal.succeed("batch jobs.toml --games 20 --out out --resume");
  CHECK(terminal.tables_in("out") == terminal.tables_in("whole"));
  CHECK(has(terminal.evenfield("batch jobs.toml --games 3 --out out --resume").err, "already has"));
  CHECK(terminal.tables_in("out") == terminal.tables_in("whole"));

  terminal.succeed("run saga/ford --games 2 --out lone");
  require_refusal(terminal, "batch jobs.toml --out lone --resume", "not a batch's");
}

TEST_CASE("Resuming refuses whatever would mix two runs, and loses nothing") {
  const Terminal terminal;
  terminal.write("rules.toml", "format = 1\nkind = 'rules'\n");
  terminal.write("mine.toml", "format = 1\nextends = 'saga/ford'\ninclude = 'rules.toml'\n");
  const std::string run = "run mine.toml --per-game --out out --resume --games 9 ";
  terminal.succeed(run);
  const auto tables = terminal.tables_in("out");

  require_refusal(terminal, run + "--seed 2", "--seed is not as it was");
  require_refusal(terminal, run + "--set rounds=3", "a setting");
  require_refusal(terminal, run + "--shard 1/2", "--shard differs");
  require_refusal(terminal, run + "--overwrite", "give one");
  require_refusal(terminal, "run mine.toml --out out --resume", "--per-game is not");
  terminal.write("rules.toml", "format = 1\nkind = 'rules'\ncaveats = ['new']\n");
  require_refusal(terminal, run, "a file that it reads");
  terminal.write("rules.toml", "format = 1\nkind = 'rules'\n");
  CHECK(terminal.tables_in("out") == tables);

  terminal.write("out/games.csv", "sorted in a spreadsheet");
  require_refusal(terminal, run, "games.csv is missing, or has been changed");

  Checkpoint saved = latest_checkpoint_in(terminal / "out").value();
  saved.identity.front().second = "another";
  const std::string bytes = bytes_of(saved);
  terminal.write("out/checkpoint", bytes);
  require_refusal(terminal, run, "the program's engine");
  terminal.write("out/checkpoint", bytes.substr(0, bytes.size() - 9));
  require_refusal(terminal, run, "damaged");
  terminal.write("out/checkpoint", "Evenfield checkpoint, format 2\n");
  require_refusal(terminal, run, "needs a newer Evenfield");
  std::filesystem::remove(terminal / "out/checkpoint");
  require_refusal(terminal, run, "no checkpoint");
}

TEST_CASE("merge refuses missing, repeated, mismatched and unfinished shards") {
  const Terminal terminal;
  const std::string run = "run " + clash;
  terminal.succeed(run + "--games 9 --shard 1/3 --out one");
  terminal.succeed(run + "--games 9 --shard 2/3 --out two");
  terminal.succeed(run + "--games 9 --shard 3/3 --seed 2 --out reseeded");
  terminal.succeed(run + "--games 12 --shard 3/3 --out longer");
  require_refusal(terminal, "merge one two --out out", "of 3 shards, 3 is missing");
  require_refusal(terminal, "merge one two one --out out", "both shard 1 of 3");
  require_refusal(terminal, "merge one two reseeded --out out", "--seed differs");
  require_refusal(terminal, "merge one two longer --out out", "--games differs");
  require_refusal(terminal, "merge one two nowhere --out out", "nowhere holds no shard");
  require_refusal(terminal, "merge one two --out two --overwrite", "is one of the shards");
  require_refusal(terminal, run + "--shard 0/3 --out out", "with I from 1");
  require_refusal(terminal, run + "--shard 1/3 --precision 0.1 --out out", "a fixed number");

  Checkpoint saved = latest_checkpoint_in(terminal / "two").value();
  saved.is_complete = false;
  terminal.write("two/checkpoint", bytes_of(saved));
  require_refusal(terminal, "merge one two --out out", "two is incomplete");
}

TEST_CASE("A disk that is too small is found first, and one that fills spares earlier results") {
  const Terminal terminal;
  const std::string run = "run " + clash + "--per-game --out out --overwrite --games ";
  terminal.succeed(run + "5");
  const auto tables = terminal.tables_in("out");
  const Outcome huge = terminal.evenfield("run saga/britcon --per-game --out big --games 1e12");
  CHECK(huge.code == 1);
  CHECK_THAT(huge.err, Catch::Contains("MB free"));

  const Outcome full = terminal.finish(terminal.start(
      {"bash", "-c", fmt::format("ulimit -f 8; exec '{}' {}500", EVENFIELD_PROGRAM, run)}));
  CHECK(full.code == 1);
  CHECK_THAT(full.err, Catch::Contains("cannot write out/games.csv"));
  CHECK(terminal.tables_in("out") == tables);
}

TEST_CASE("A closed pipe ends the program quietly") {
  const Terminal terminal;
  const std::string command =
      fmt::format("trap '' PIPE; '{}' replay saga/britcon --game 0 | head -1", EVENFIELD_PROGRAM);
  const Outcome outcome = terminal.finish(terminal.start({"bash", "-c", command}));
  CHECK(has(outcome.out, "game 0"));
  CHECK(outcome.err.empty());
}

TEST_CASE("Two ranks give the bytes of one process") {
  const std::string study =
      GENERATE(kinds_of_study[0] + "--games 60 ", kinds_of_study[1] + "--games 700 --set rounds=2 ",
               "run " + clash + "--set rounds=1 --precision 0.03 ",
               "tune " + clash + "--vary rounds=1..2 --target first.score=0.5 --games 100 ");
  CAPTURE(study);
  const Terminal terminal;
  terminal.succeed(study + "--out whole");
  const Outcome outcome =
      terminal.finish(terminal.start(under_mpirun(study + "--threads 1 --out out")));
  CAPTURE(outcome.err);
  REQUIRE(outcome.code == 0);
  CHECK(terminal.tables_in("out") == terminal.tables_in("whole"));
  CHECK(latest_checkpoint_in(terminal / "out").value().counts ==
        latest_checkpoint_in(terminal / "whole").value().counts);
}

TEST_CASE("A rank that dies ends the job, and leaves a checkpoint that resumes") {
  const Terminal terminal;
  const std::string run = "run " + clash + "--per-game";
  Words job = under_mpirun(run + " --games 1e7 --threads 1 --out out");
  const Words noting_its_id{"bash", "-c",
                            R"(echo $$ > "rank$OMPI_COMM_WORLD_RANK"; exec "$0" "$@")"};
  job.insert(std::ranges::find(job, EVENFIELD_PROGRAM), noting_its_id.begin(), noting_its_id.end());
  const pid_t launcher = terminal.start(job);
  wait_for_saved_games(terminal);
  kill(std::stoi(terminal.read("rank1")), SIGKILL);
  CHECK(terminal.finish(launcher).code != 0);
  require_resumable(terminal, run);
}

}  // namespace
}  // namespace evenfield::testing
