// Agents play with purpose, and without favouring a side of the table.

#include "tests/agents/games.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

constexpr std::string_view sacred = "saga/sacred-ground";

bool exceeds(const Mean& more, const Mean& less) {
  return more.value() - less.value() > 4 * std::hypot(more.standard_error(), less.standard_error());
}

bool agree(const Mean& first, const Mean& second) {
  return !exceeds(first, second) && !exceeds(second, first);
}

std::string sacred_ground_with(std::string_view blocks) {
  return fmt::format("format = 1\nextends = \"saga/sacred-ground\"\n{}", blocks);
}

/// One sacred hill and one wood, both off the middle.
std::string lopsided_table(bool mirrored) {
  return sacred_ground_with(fmt::format(R"(
[[terrain]]
name = "hill"
circle = {{ at = [{}, 18], radius = 5 }}
[[terrain]]
name = "west wood"
circle = {{ at = [{}, 15], radius = 4 }}
[[terrain]]
name = "east wood"
enabled = false
)",
                                        mirrored ? 30 : 18, mirrored ? 14 : 34));
}

std::string force_of(std::initializer_list<std::string_view> classes) {
  std::string text = R"(format = 1
kind = "force"
system = "saga"
include = "saga/common-abilities"
)";
  for (const std::string_view name : classes) {
    text +=
        fmt::format("[[unit]]\nclass = \"{}\"\n{}", name, name == "warlord" ? "" : "figures = 8\n");
  }
  return text;
}

TEST_CASE("Balanced beats random in every built-in") {
  const std::string scenario = GENERATE(from_range(single_games("saga")));
  const Mean score = score_of_a(load_unpractised(scenario, {{"b.agent", "random"}}), 1000);
  CAPTURE(scenario);
  CHECK(score.value() - 4 * score.standard_error() >= 0.85);
}

TEST_CASE("Playing for the objectives beats playing to kill") {
  const std::string scenario = GENERATE("saga/sacred-ground", "saga/ford", "saga/chance-encounter",
                                        "saga/village-pillage", "saga/hoard", "saga/homeland");
  const Mean score = score_of_a(load_unpractised(scenario, {{"b.agent", "killer"}}), 400);
  CAPTURE(scenario);
  CHECK(score.value() - 4 * score.standard_error() >= 0.70);
}

TEST_CASE("Killer out-slaughters runner and random") {
  const Variant variant =
      load_variant(sacred, {{"a.agent", "killer"}, {"b.agent", GENERATE("runner", "random")}});
  const TallyId slaughter = tally_named(variant, "slaughter");
  const Mean lead = mean_of(variant, 300, [&](const GameRecord& record) {
    return record.seats[seat_a].tallies[slaughter] - record.seats[seat_b].tallies[slaughter];
  });
  CHECK(lead.value() > 4 * lead.standard_error());
}

TEST_CASE("Neither edge nor seat is favoured on a symmetric table") {
  const std::string scenario = GENERATE("saga/sacred-ground", "saga/clash-of-warlords", "saga/ford",
                                        "saga/chance-encounter", "saga/village-pillage");
  CAPTURE(scenario);
  const auto score = [&](const char* edge, const char* starter) {
    return score_of_a(load_variant(scenario, {{"a.edge", edge}, {"starts", starter}}), 1500);
  };
  const Mean first_from_south = score("south", "a");
  CHECK(agree(first_from_south, score("north", "a")));
  const Mean second_from_north = score("north", "b");
  CHECK(std::abs(first_from_south.value() + second_from_north.value() - 1) <
        4 * std::hypot(first_from_south.standard_error(), second_from_north.standard_error()));
}

TEST_CASE("Mirroring the table leaves the scores as they were") {
  const auto score = [](bool mirrored) {
    const WrittenFile file("lopsided.toml", lopsided_table(mirrored));
    return score_of_a(load_variant(file.path(), {{"a.edge", "south"}, {"starts", "b"}}), 2000);
  };
  CHECK(agree(score(false), score(true)));
}

TEST_CASE("Reordering a force's units leaves its score as it was") {
  const auto score = [](const std::string& force) {
    const WrittenFile file("force.toml", force);
    return score_of_a(
        load_variant(sacred, {{"a.force", file.path()}, {"a.edge", "south"}, {"starts", "a"}}),
        2000);
  };
  CHECK(agree(score(force_of({"warlord", "hearthguard", "hearthguard", "warriors", "warriors"})),
              score(force_of({"warriors", "warriors", "hearthguard", "hearthguard", "warlord"}))));
}

TEST_CASE("Agents go for an objective only if the results reward it") {
  const auto rounds_held = [](std::string_view decided_by) {
    const WrittenFile file("corner.toml", fmt::format(R"(format = 1
system = "saga"
title = "Corner"
include = "saga/britcon-rules"
[deployment]
beyond_centre = "L"
[[terrain]]
kind = "hill"
circle = {{ at = [43, 18], radius = 4 }}
[[objective]]
name = "held"
hold = "hill"
when = "round end"
counts = "wholly_inside"
worth = 1
[[result]]
name = "ahead"
if = "lead({}) > 0"
vp = [1, 0]
[[result]]
name = "level"
vp = [0, 0]
)",
                                                      decided_by));
    return tally_of_a(load_variant(file.path(), {}), "held", 100).value();
  };
  CHECK(rounds_held("held") > 3 * rounds_held("slaughter") + 1);
}

TEST_CASE("Agents find their way round a wall to an objective") {
  const WrittenFile file("walled.toml", sacred_ground_with(R"(
[[terrain]]
name = "west wood"
enabled = false
[[terrain]]
name = "east wood"
enabled = false
[[terrain]]
name = "wall"
kind = "impassable"
rectangle = { from = [0, 8], to = [34, 9] }
)"));
  const Variant variant = load_variant(file.path(), {{"a.edge", "south"}, {"b.agent", "random"}});
  const TallyId conquest = tally_named(variant, "conquest");
  const Mean arrived = mean_of(variant, 100, [&](const GameRecord& record) {
    return record.seats[seat_a].tallies[conquest] > 0 ? 1 : 0;
  });
  CHECK(arrived.value() > 0.9);
}

TEST_CASE("A warlord leaves room for the unit that charges with him") {
  const Variant variant = load_variant("saga/clash-of-warlords", {});
  const auto fired = [&](saga::Counted rule) {
    const RuleId id = std::get<saga::Ruleset>(variant.rules).counted[rule];
    return mean_of(variant, 1000, [&](const GameRecord& record) { return record.rule_counts[id]; });
  };
  CHECK(fired(saga::Counted::SideBySide).value() >
        10 * fired(saga::Counted::CancelledMove).value());
}

TEST_CASE("A fight to the death between harmless forces is unfinished") {
  const WrittenFile file("endless.toml", R"(format = 1
system = "saga"
title = "Endless"
[table]
width = 48
depth = 36
[deployment]
edges = ["south", "north"]
within_edge = 12
[[objective]]
name = "warlord_alive"
survive = "warlord"
[[ending]]
name = "warlord killed"
if = "warlord_alive == 0"
[[result]]
name = "last standing"
if = "warlord_alive > 0"
outcome = "win"
)");
  std::vector<Setting> harmless;
  for (const std::string name : {"warlord", "hearthguard", "warriors", "levy"}) {
    harmless.push_back({name + ".melee_dice", "0"});
    harmless.push_back({name + ".shooting_dice", "0"});
  }
  harmless.push_back({"force", "welsh"});
  const GameRecord record = load_variant(file.path(), harmless).match->play({}, nullptr);
  CHECK(record.ending == EndingId::RoundCap);
  CHECK(record.leaders.empty());
}

}  // namespace
}  // namespace evenfield::testing
