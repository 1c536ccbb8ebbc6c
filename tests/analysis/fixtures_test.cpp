// Files of format 1, which every later version must open. Never edit them: migrate them.

#include "analysis/saved/checkpoint.hpp"
#include "analysis/saved/counts.hpp"
#include "analysis/study/study.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

const std::string format_1 = EVENFIELD_SOURCE_DIR "/tests/fixtures/format-1/";

Study study_of_format_1() {
  return load_study({{"base",
                      format_1 + "scenario.toml",
                      {{"a.force", format_1 + "force.toml"},
                       {"b.force", format_1 + "sheet.csv"},
                       {"a.agent", format_1 + "agent.toml"}}}},
                    {}, 1);
}

TEST_CASE("A scenario, forces and an agent of format 1 open whole, and play") {
  const Study study = study_of_format_1();
  const Variant& variant = study.cells.front().variant;
  CHECK(variant.title == "Beacon Hill");
  CHECK(variant.lineup.by_seat[Seat{0}]->caution == 0.8F);
  CHECK(variant.lineup.by_seat[Seat{0}]->leader == 12);
  CHECK_THAT(check_part(format_1 + "force.toml").value(), Catch::Contains("Spearmen (8)"));
  CHECK_THAT(check_part(format_1 + "sheet.csv").value(), Catch::Contains("Archers (12)"));
  const GameRecord game = variant.match->play({}, nullptr);
  CHECK(game.rounds == 3);
  CHECK(!game.leaders.empty());
}

TEST_CASE("A checkpoint of format 1 opens whole") {
  const Checkpoint saved = read_checkpoint(format_1 + "checkpoint");
  CHECK(saved.words == std::vector<std::string>{"run", "scenario.toml"});
  CHECK(saved.games == 50);
  CHECK(saved.is_complete);

  const Study study = study_of_format_1();
  std::vector<RunResult> results = empty_results(matches_of(study), true);
  add_saved_counts(saved.counts, results, {});
  const Side force = sides_by(results.front().whole(), {Trait::Force}).front();
  CHECK(force.label == "force");
  CHECK(force.totals.games() == 50);
  CHECK(force.totals.wins == 29);
  CHECK(results.front().highlights->closest().has_value());
}

}  // namespace
}  // namespace evenfield::testing
