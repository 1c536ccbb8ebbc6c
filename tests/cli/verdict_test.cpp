#include <nlohmann/json.hpp>

#include "tests/cli/program.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

std::vector<std::string> verdict_of(const std::string& run) {
  const Terminal terminal;
  terminal.succeed("run " + run + " --out r");
  return nlohmann::json::parse(terminal.read("r/run.json"))["verdict"];
}

TEST_CASE("A verdict does not blame one of two things that always go together") {
  CHECK(has(verdict_of("saga/sacred-ground --games 100 --set b.force=normans --set b.agent=random")
                .front(),
            "vikings always having the balanced agent"));
  CHECK(has(
      verdict_of("warmachine/smash-and-grab --games 200 --set a.edge=north --set a.force=cygnar")
          .front(),
      "north always having the cygnar force"));
  CHECK(
      has(verdict_of("saga/homeland --games 50 --set role.defender=a --set a.force=welsh").front(),
          "always having the welsh force"));
  CHECK_FALSE(has(verdict_of("saga/sacred-ground --games 100 --set b.agent=random").front(),
                  "always having"));
}

TEST_CASE("A campaign's verdict names the stages that are uneven, though its seats are even") {
  const std::vector<std::string> verdict = verdict_of("warmachine/scourge-bringer --games 300");
  CHECK(has(verdict.front(), "not clearly different from an even 33.3%"));
  CHECK(has(verdict.back(), "smash-and-grab (by edge)"));
}

TEST_CASE("A lopsided interval is given by its ends") {
  const std::string summary =
      Terminal().succeed("run saga/sacred-ground --games 39 --set b.agent=random");
  CHECK(has(summary, " to 6.00)"));
  CHECK_FALSE(has(summary, "6.00 ±"));
}

}  // namespace
}  // namespace evenfield::testing
