// How agents play Mordheim.

#include "tests/agents/games.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

TEST_CASE("A balanced warband beats a random one, and finishes its games") {
  const auto [scenario, least] = GENERATE(std::pair{"mordheim/bounty-hunting", 0.85},
                                          std::pair{"mordheim/lost-in-the-bogs", 0.78},
                                          std::pair{"mordheim/stagecoach-ambush", 0.7});
  const Mean score = score_of_a(load_variant(scenario, {{"b.agent", "random"}}), 600);
  CHECK(score.value() + 4 * score.standard_error() >= least);
  CHECK(mean_of(load_variant(scenario, {}), 300, [](const GameRecord& record) {
          return record.leaders.empty() ? 1 : 0;
        }).value() < 0.05);
}

TEST_CASE("A warband does not throw the game away by crossing under the bandits' bolts") {
  const Mean score =
      score_of_a(load_variant("mordheim/bounty-hunting", {{"b.agent", "turtle"}}), 600);
  CHECK(score.value() + 4 * score.standard_error() > 0.55);
}

TEST_CASE("The coach escapes in some games and is stopped in others, with or without a barricade") {
  const Variant variant =
      load_variant("mordheim/stagecoach-ambush",
                   {{"b.force", GENERATE("reikland", "dwarfs")}, {"role.defender", "a"}});
  CHECK(tally_of_a(variant, "escaped", 400).value() > 0.01);
  CHECK(tally_of_a(variant, "coach_wrecked", 400).value() > 0.01);
}

TEST_CASE("Charges fall short only when agents misjudge them") {
  const auto failures = [](const char* error) {
    return times_of(load_variant("mordheim/lost-in-the-bogs",
                                 {{"misjudgement", error}, {"all_alone_range", "24"}}),
                    "charge", "failed", 200)
        .value();
  };
  CHECK(failures("0") < 0.02);
  CHECK(failures("0.2") > 0.3);
}

TEST_CASE("Agents keep out of swamps, and out of the bandits' sight") {
  const auto [scenario, rule, result] = GENERATE(
      table<std::string, std::string, std::string>({{"mordheim/lost-in-the-bogs", "swamp", "stuck"},
                                                    {"mordheim/bounty-hunting", "volley", "hit"}}));
  const Mean careful = times_of(load_variant(scenario, {{"round_limit", "3"}}), rule, result, 400);
  const Mean careless = times_of(
      load_variant(scenario, {{"round_limit", "3"}, {"agent", "random"}}), rule, result, 400);
  CHECK(careful.value() < careless.value());
}

TEST_CASE("Warbands play for an objective that a designer adds, and obey his rules") {
  const WrittenFile file("ruin.toml", R"toml(format = 1
system = "mordheim"
include = "mordheim/edge-rules"
rounds = 6
[[terrain]]
kind = "hill"
circle = { at = [40, 24], radius = 5 }
[[terrain]]
kind = "building"
rectangle = { from = [34, 13], to = [46, 15] }
[[objective]]
name = "heights"
hold = "hill"
when = "own turn end"
[[modifier]]
name = "wind"
pieces = "inside(hill)"
forbid = "shoot"
[[trigger]]
name = "plague"
when = "round end"
pieces = "knocked_down"
needs = 5
remove = 1
[[result]]
name = "higher"
before = "last in the field"
if = "lead(heights) > 0"
outcome = "win"
[[result]]
name = "level"
outcome = "draw"
)toml");
  const auto points = [&](const char* agent) {
    return tally_of_a(
        load_variant(file.path(), {{"a.agent", agent}, {"b.agent", "killer"}, {"a.edge", "south"}}),
        "heights", 100);
  };
  const Mean playing = points("balanced");
  const Mean ignoring = points("killer");
  CHECK(playing.value() - ignoring.value() >
        4 * std::hypot(playing.standard_error(), ignoring.standard_error()));
}

}  // namespace
}  // namespace evenfield::testing
