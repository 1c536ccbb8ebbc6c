// `audit`, on scenarios with faults planted in them.

#include <algorithm>

#include "tests/cli/program.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

/// The side with more of the tally `crown` wins.
const std::string open_field = R"toml(format = 1
system = "saga"
rounds = 2
[table]
width = 48
depth = 36
[[result]]
name = "ahead"
if = "lead(crown) > 0"
outcome = "win"
[[result]]
name = "level"
outcome = "draw"
)toml";

/// Fair by construction: the dice alone decide it.
const std::string decided_by_dice = open_field + R"toml([deployment]
beyond_centre = "M"
[[tally]]
name = "crown"
[[trigger]]
name = "luck"
when = "round end"
score = { tally = "crown", roll = "d6" }
)toml";

const std::string full_of_faults = open_field + R"toml([parameters]
hill_y = { default = 8, min = 5, max = 30, help = "Where the hill is" }
[[terrain]]
kind = "hill"
circle = { at = [24, "hill_y"], radius = 5 }
[deployment]
edges = ["south", "north"]
[[deployment.zone]]
edge = "south"
rectangle = { from = [0, 0], to = [48, 14] }
[[deployment.zone]]
edge = "north"
rectangle = { from = [0, 28], to = [48, 36] }
[[objective]]
name = "crown"
hold = "hill"
when = "round end"
[[trigger]]
name = "dusk"
when = "round end"
if = "round > 9"
score = { tally = "crown" }
[[modifier]]
name = "banner"
pieces = "figures > 99"
stat = "melee_armour"
add = 1
)toml";

std::vector<Row> audit_of(const Terminal& terminal, const std::string& text,
                          const std::string& options) {
  terminal.write("mine.toml", text);
  terminal.succeed("audit mine.toml --set playouts=8 --out audit " + options);
  return terminal.rows("audit/findings.csv");
}

/// Empty if there is none.
Row finding_of(const std::vector<Row>& findings, const std::string& kind) {
  const auto found =
      std::ranges::find(findings, kind, [](const Row& row) { return row.at("kind"); });
  return found == findings.end() ? Row{} : *found;
}

TEST_CASE("audit finds a lopsided zone, a rule that cannot fire and one that does nothing") {
  const Terminal terminal;
  const std::vector<Row> findings = audit_of(terminal, full_of_faults, "--effort 0.05");
  REQUIRE(!findings.empty());
  const Row& gravest = findings.front();
  CHECK(gravest.at("kind") == "edge");
  CHECK(gravest.at("subject") == "south");
  CHECK(gravest.at("severity") == "high");
  CHECK(gravest.at("robustness") == "robust");
  CHECK_THAT(gravest.at("checks"), Catch::Contains("lookahead") &&
                                       Catch::Contains("shifted terrain") &&
                                       Catch::Contains("best mix"));
  CHECK(finding_of(findings, "never_fires")["subject"] == "dusk");
  CHECK(finding_of(findings, "no_effect")["subject"] == "banner");
  CHECK(finding_of(findings, "dead_objective").empty());

  Row remedy = finding_of(findings, "remedy");
  CHECK_THAT(remedy["subject"], Catch::StartsWith("hill_y="));
  CHECK(std::stod(remedy.at("estimate")) < std::stod(gravest.at("estimate")) - 0.2);
  // Its commands work as they are printed.
  const std::size_t program = std::string("evenfield ").size();
  CHECK(has(terminal.succeed(gravest.at("replay").substr(program)), "south"));
  terminal.succeed(remedy.at("command").substr(program) + " --games 10");
}

TEST_CASE("audit reports no imbalance in a game of dice, but finds its objective dead") {
  const Terminal terminal;
  const std::vector<Row> findings = audit_of(terminal, decided_by_dice, "--effort 0.2");
  for (const Row& finding : findings) {
    CAPTURE(finding.at("message"));
    CHECK((finding.at("robustness").empty() || finding.at("kind") == "dead_objective"));
    CHECK(finding.at("kind") != "dominant_plan");
  }
  CHECK(!finding_of(findings, "dead_objective").empty());
}

TEST_CASE("audit finds a plan that beats all the others, and a hole that games land in") {
  const Terminal terminal;
  std::string text = decided_by_dice + "[[choice]]\nname = 'tribute'\nmin = 1\nmax = 3\n";
  text.replace(text.find("lead(crown) > 0"), 15, "lead(crown) + 2 * lead(tribute) > 0");
  text.replace(text.find("outcome = \"draw\""), 0, "if = 'lead(tribute) == 7'\n");
  const std::vector<Row> findings = audit_of(terminal, text, "--effort 0.05");
  Row dominant = finding_of(findings, "dominant_plan");
  CHECK(dominant["subject"] == "tribute=3");
  CHECK_THAT(dominant["checks"], Catch::Contains("lookahead"));
  CHECK(dominant["robustness"] != "fragile");
  CHECK(std::stod(finding_of(findings, "hole").at("low")) > 0);
  CHECK(!finding_of(findings, "stalls").empty());
}

TEST_CASE("audit does not take a seat's edge for a plan's, nor cite a look-ahead that never was") {
  const Terminal terminal;
  terminal.succeed(
      "audit mordheim/ambush --set a.head_start.shards=50 --set playouts=0 --effort 0.002 --out "
      "audit");
  const std::vector<Row> findings = terminal.rows("audit/findings.csv");
  Row seat = finding_of(findings, "seat");
  CHECK(seat["subject"] == "a");
  CHECK_THAT(seat["checks"], Catch::Contains("rush") && !Catch::Contains("lookahead"));
  CHECK(finding_of(findings, "dominant_plan").empty());
  CHECK(finding_of(findings, "dead_objective").empty());
}

TEST_CASE("audit does not blame the edge at which a favoured role happens to deploy") {
  const Terminal terminal;
  terminal.succeed("audit mordheim/surprise-attack --set playouts=0 --effort 0.015 --out audit");
  const std::vector<Row> findings = terminal.rows("audit/findings.csv");
  CHECK(finding_of(findings, "role")["subject"] == "attacker");
  CHECK(finding_of(findings, "edge").empty());
}

TEST_CASE("audit finds many draws, and with --strict that is an exit code") {
  const Terminal terminal;
  terminal.write("mine.toml",
                 open_field + "[deployment]\nbeyond_centre = 'M'\n[[tally]]\nname = 'crown'\n");
  const Outcome outcome = terminal.evenfield("audit mine.toml --effort 0.01 --strict");
  CHECK(outcome.code == 3);
  CHECK(has(outcome.out, "of games are drawn"));
  CHECK(has(terminal.evenfield("audit mine.toml --effort 0").err, "--effort must be a number"));
}

}  // namespace
}  // namespace evenfield::testing
