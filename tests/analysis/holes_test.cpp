// What `check` finds in a scenario's scoring.

#include "analysis/check/holes.hpp"

#include "tests/analysis/scratch.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

using Kind = Hole::Kind;

std::vector<Hole> holes_in(const std::string& parent, const std::string& changes,
                           const std::vector<Setting>& settings = {}) {
  const Scratch scratch;
  scratch.write("mine.toml", "format = 1\nextends = \"" + parent + "\"\n" + changes);
  return find_holes(load_for_checking(scratch / "mine.toml", settings));
}

Hole only_hole_in(const std::string& parent, const std::string& changes,
                  const std::vector<Setting>& settings = {}) {
  const std::vector<Hole> holes = holes_in(parent, changes, settings);
  CAPTURE(changes, holes.empty() ? "" : holes.back().message);
  REQUIRE(holes.size() == 1);
  return holes.front();
}

bool says(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

}  // namespace

TEST_CASE("Every built-in is clean") {
  for (const BuiltIn& built_in : built_ins()) {
    if (built_in.kind == BuiltIn::Kind::Scenario && !built_in.is_campaign) {
      const std::vector<Hole> holes = find_holes(load_for_checking(built_in.name, {}));
      CAPTURE(built_in.name, holes.empty() ? "" : holes.front().message);
      CHECK(holes.empty());
    }
  }
}

TEST_CASE("Sacred Ground as published has no row for a lead of exactly 8", "[AG-27]") {
  const Hole hole = only_hole_in("saga/sacred-ground", "", {{"lead_of_eight", "3/3"}});
  CHECK(hole.kind == Kind::GapBetweenBands);
  CHECK(hole.example == "a: conquest 8; b: conquest 0");
}

TEST_CASE("The Hoard as published has no row for level slaughter", "[AG-22]") {
  const Hole hole = only_hole_in("saga/hoard", "[[result]]\nname = 'level'\nenabled = false");
  CHECK(hole.kind == Kind::UncoveredScore);
  CHECK(hole.example ==
        "a: low_bidder, slaughter 0, holds_hoard 0, held_hoard 0; b: high_bidder, slaughter 0, "
        "holds_hoard 0, held_hoard 0");
}

TEST_CASE("A result that an earlier row always takes can never fire") {
  const Hole hole = only_hole_in(
      "saga/ford",
      "[[result]]\nname = 'rout'\nbefore = 'nobody across'\nif = 'lead(across) > 9'\nvp = [7, 0]");
  CHECK(hole.kind == Kind::IdleResult);
  CHECK(hole.example == R"(a: across 10; b: across 0, which goes to "lead over 4")");
}

TEST_CASE("A result beyond what can be scored can never fire") {
  const auto row = [](const std::string& condition) {
    return "[[result]]\nname = 'all'\nbefore = 'buildings'\nif = '" + condition + "'\nvp = [7, 0]";
  };
  CHECK(holes_in("saga/homeland", row("buildings >= 3")).empty());
  const Hole hole = only_hole_in("saga/homeland", row("buildings >= 4"));
  CHECK(hole.kind == Kind::IdleResult);
  CHECK(hole.example == "buildings runs from 0 to 3");
  CHECK(only_hole_in("saga/homeland", row("buildings == 2 and enemy(buildings) == 2")).kind ==
        Kind::IdleResult);
}

TEST_CASE("A bonus that no score earns is found") {
  CHECK(only_hole_in("saga/ford", "[[bonus]]\nname = 'twins'\nif = 'warlord_alive == 2'\nvp = 1")
            .kind == Kind::IdleResult);
}

TEST_CASE(
    "A distant threshold is reached, and a count of pieces is given the benefit of the doubt") {
  CHECK(holes_in("saga/sacred-ground", R"toml([[result]]
name = "huge"
before = "lead over 8"
if = "lead(conquest) >= 70 or count_figures(enemy) == 7"
vp = [8, 0]
[[result]]
name = "few left"
before = "lead over 8"
if = "count_figures(enemy) == 3"
vp = [8, 0]
)toml")
            .empty());
}

TEST_CASE("An award that falls as the lead grows is found") {
  const Hole hole = only_hole_in("saga/ford", "[[result]]\nname = 'lead over 4'\nvp = [3, 2]");
  CHECK(hole.kind == Kind::FallingAward);
  CHECK(says(hole.message, "from 4 VP to 3"));
  CHECK(says(hole.example, "a: across 5; b: across 0"));
}

TEST_CASE("A tally of which fewer is better is no hole") {
  CHECK(holes_in("saga/ford", R"toml([[tally]]
name = "shame"
[[trigger]]
name = "shaken"
when = "melee lost"
score = { tally = "shame" }
[[bonus]]
name = "honour"
if = "lead(shame) < 0"
vp = 1
)toml")
            .empty());
}

TEST_CASE("A score at which an award divides by zero is found") {
  const std::vector<Hole> holes =
      holes_in("saga/ford", "[[result]]\nname = 'lead over 4'\nvp = [6, '0 / across']");
  REQUIRE_FALSE(holes.empty());
  CHECK(holes.front().kind == Kind::UncoveredScore);
  CHECK(says(holes.front().message, "zero"));
}

TEST_CASE("A game with no last round need cover only the scores that end it") {
  const Scratch scratch;
  scratch.write("race.toml", R"(format = 1
system = "saga"
table = { width = 48, depth = 36 }
deployment = { within_edge = 8 }
objective = [{ name = "kills", destroy = true }]
ending = [{ name = "enough", if = "kills >= 10" }]
result = [{ name = "there first", if = "kills >= 10", outcome = "win" }]
)");
  CHECK(find_holes(load_for_checking(scratch / "race.toml", {})).empty());
}

TEST_CASE("A parameter that nothing uses is found") {
  const Hole hole =
      only_hole_in("saga/ford", "[parameters]\ndepth = { default = 1, min = 0, max = 2 }");
  CHECK(hole.kind == Kind::UnusedParameter);
  CHECK(says(hole.message, "\"depth\""));
  CHECK(says(hole.message, "mine.toml:4"));
}

TEST_CASE("A zone too shallow for a unit is found") {
  const Hole hole = only_hole_in("saga/ford", "[deployment]\nbeyond_centre = 14.2");
  CHECK(hole.kind == Kind::CrampedZone);
  CHECK(says(hole.message, "Levy"));
}

}  // namespace evenfield::testing
