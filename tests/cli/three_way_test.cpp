// Three players and their campaign, through the real program.

#include "tests/cli/program.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {

TEST_CASE("A three-way run has a row for each side, and warns that its role is earned") {
  const Terminal terminal;
  const std::string summary = terminal.succeed("run warmachine/smash-and-grab --games 90 --out r");
  CHECK(has(summary, "33.3% is even"));
  CHECK(has(summary, "The first_carrier scores"));
  CHECK(has(summary, "earned"));
  CHECK_FALSE(has(summary, "always having"));

  std::map<std::string, double> scores;
  for (const Row& row : terminal.rows("r/outcomes.csv")) {
    scores[row.at("by")] += std::stod(row.at("score"));
    CHECK(row.at("mean_vp").empty());
  }
  for (const std::string by : {"seat", "order", "edge"}) {
    CHECK(scores.at(by) == Approx(1).margin(1e-5));
  }
}

TEST_CASE("The three-way campaign says how the markers fall, and when it is settled") {
  const Terminal terminal;
  const std::string summary = terminal.succeed("run warmachine/scourge-bringer --games 60 --out r");
  CHECK(has(summary, "The markers fall 3-0-0"));
  CHECK(has(summary, "goes into the last stage"));

  std::map<std::string, int> campaigns;
  for (const Row& row : terminal.rows("r/rules.csv")) {
    if (row.at("stage") == "all") {
      campaigns[row.at("result")] += std::stoi(row.at("games"));
    }
  }
  // A spreadsheet would take it for a date.
  CHECK(campaigns.contains("'1-1-1"));
  CHECK(campaigns.at("held") > 0);
  CHECK(campaigns.at("held") + campaigns.at("overturned") <= 60);
}

}  // namespace evenfield::testing
