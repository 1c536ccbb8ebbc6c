// The program as it is installed, and its completion.

#include <fmt/core.h>

#include "tests/cli/program.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

std::string output_of(const Terminal& terminal, const Words& command) {
  const Outcome outcome = terminal.finish(terminal.start(command));
  CAPTURE(command, outcome.out, outcome.err);
  REQUIRE(outcome.code == 0);
  return outcome.out;
}

void require_whole_installation(const Terminal& terminal, const std::string& prefix) {
  const std::string program = prefix + "/bin/evenfield";
  output_of(terminal, {program, "run", prefix + "/share/evenfield/examples/cattle-raid.toml",
                       "--games", "5", "--out", "out"});
  CHECK(has(terminal.read("out/report.html"), "Chart.js"));
  // So it cannot be reading anything of the checkout's.
  CHECK(!has(terminal.read(program), EVENFIELD_SOURCE_DIR "/scenarios/saga"));
  CHECK(!has(output_of(terminal, {"ldd", program}), EVENFIELD_BUILD_DIR));
  for (const char* file : {"bash-completion/completions/evenfield", "zsh/site-functions/_evenfield",
                           "evenfield/scenario.schema.json", "doc/evenfield/docs/commands.md"}) {
    CHECK(!terminal.read(prefix + "/share/" + file).empty());
  }
}

TEST_CASE("The installed program runs from any folder") {
  const Terminal terminal;
  output_of(terminal, {"cmake", "--install", EVENFIELD_BUILD_DIR, "--prefix", terminal / "local"});
  require_whole_installation(terminal, "local");
}

TEST_CASE("The Debian package holds the same, and names the libraries that it needs") {
  if (!std::filesystem::exists("/etc/debian_version")) {
    WARN("only Debian can make the package");
    return;
  }
  const Terminal terminal;
  const std::string settings = EVENFIELD_BUILD_DIR "/CPackConfig.cmake";
  output_of(terminal, {"cpack", "--config", settings, "-B", "."});
  CHECK(
      has(output_of(terminal, {"bash", "-c", "dpkg-deb -x *.deb root; dpkg-deb -f *.deb Depends"}),
          "libtbb"));
  require_whole_installation(terminal, "root/usr");
}

TEST_CASE("bash and zsh complete commands, options, scenarios and parameters") {
  const auto [typed, offered] = GENERATE(table<Words, std::string>({
      {{"me"}, "merge"},
      {{"run", "saga/s"}, "saga/sacred-ground"},
      {{"run", "saga/ford", "--res"}, "--resume"},
      {{"run", "saga/ford", "--set", "time"}, "time_out"},
  }));
  const std::string packaging = EVENFIELD_SOURCE_DIR "/packaging/";
  const Words bash{"bash", "-c",
                   R"(source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                      _evenfield "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}")",
                   packaging + "evenfield.bash"};
  // These stand in for the builtins that work only at a prompt.
  const Words zsh{"zsh", "-c",
                  R"(compadd() { print -- "$@" }; compset() { false }; _files() {}
                     words=("$@"); CURRENT=$#; PREFIX=$words[-1]; source "$0")",
                  packaging + "evenfield.zsh"};
  const Terminal terminal;
  for (Words command : {bash, zsh}) {
    command.emplace_back(EVENFIELD_PROGRAM);
    command.insert(command.end(), typed.begin(), typed.end());
    CHECK_THAT(output_of(terminal, command), Catch::Contains(offered));
  }
}

TEST_CASE("new writes a force as a sheet that plays, in each style") {
  const Terminal terminal;
  terminal.succeed("new marines mine.csv --csv-style " +
                   std::string(GENERATE("plain", "excel-eu")));
  CHECK(has(terminal.succeed("check mine.csv"), "1500 points"));
  terminal.succeed("run epic/pitched-battle --set a.force=mine.csv --games 2");
  CHECK(has(terminal.evenfield("new marines mine.csv").err, "--overwrite"));
  CHECK(has(terminal.evenfield("new saga/ford ford.csv").err, "only a force"));
  CHECK(has(terminal.evenfield("run mine.csv").err, "can be a force but not a scenario"));
}

}  // namespace
}  // namespace evenfield::testing
