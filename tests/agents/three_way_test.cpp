// Warmachine's agents and its campaign, in whole games.

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <map>

#include "agents/campaign.hpp"
#include "tests/agents/games.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

const std::string campaign_name = "warmachine/scourge-bringer";

std::map<std::string, int> endings_of(const Variant& variant, int games) {
  std::map<std::string, int> endings;
  for (int game = 0; game < games; ++game) {
    ++endings[variant.match->scenario().ending_names[index_of(
        variant.match->play({.game = static_cast<std::uint64_t>(game)}, nullptr).ending)]];
  }
  return endings;
}

int counted_in(const Variant& variant, const GameRecord& record, std::string_view rule,
               std::string_view result) {
  const std::vector<RuleName>& names = variant.match->scenario().rule_names;
  const auto found = std::ranges::find_if(
      names, [&](const RuleName& name) { return name.rule == rule && name.result == result; });
  REQUIRE(found != names.end());
  return record.rule_counts[static_cast<RuleId>(found - names.begin())];
}

TEST_CASE("One balanced agent beats two random ones") {
  const std::string scenario = GENERATE(from_range(single_games("warmachine")));
  const Mean wins =
      mean_of(load_variant(scenario, {{"b.agent", "random"}, {"c.agent", "random"}}), 2000,
              [](const GameRecord& record) { return record.leaders == SeatSet{seat_a} ? 1 : 0; });
  CAPTURE(scenario);
  CHECK(wins.value() - 4 * wins.standard_error() >= 0.85);
}

TEST_CASE("Playing for the objectives beats ignoring them") {
  const std::string scenario = GENERATE(from_range(single_games("warmachine")));
  const Mean score =
      score_of_a(load_variant(scenario, {{"b.agent", "killer"}, {"c.agent", "killer"}}), 1000);
  CAPTURE(scenario);
  CHECK(score.value() - 4 * score.standard_error() > 1.0 / 3);
}

TEST_CASE("Every way of winning ends some three-way games, and few are unfinished") {
  constexpr int games = 3000;
  const auto [scenario, ways] = GENERATE(table<std::string, std::vector<std::string>>(
      {{"smash-and-grab", {"marker carried off", "last caster"}},
       {"king-of-the-hill", {"hill held", "marker carried off", "last caster"}},
       {"earthquake", {"pit held", "last caster"}}}));
  std::map<std::string, int> endings =
      endings_of(load_variant("warmachine/" + scenario, {}), games);
  for (const std::string& way : ways) {
    CAPTURE(scenario, way);
    CHECK(endings[way] > 0);
  }
  CHECK(endings["round cap"] + endings["decision cap"] + endings["no result applies"] < games / 20);
}

TEST_CASE("West and East are worth the same once the table is mirrored") {
  const std::string starter = GENERATE("a", "b", "c");
  // Mirroring the table swaps the two and turns the order of play round.
  const auto score = [&](const char* edge, const char* order) {
    return score_of_a(
        load_variant(
            "warmachine/smash-and-grab",
            {{"a.edge", edge}, {"b.edge", "north"}, {"starts", starter}, {"turn_order", order}}),
        2000);
  };
  const Mean west = score("west", "clockwise");
  const Mean east = score("east", "anticlockwise");
  CHECK(std::abs(west.value() - east.value()) <
        4 * std::hypot(west.standard_error(), east.standard_error()));
}

TEST_CASE("Agents contend for Incursion's flags") {
  const std::string path = EVENFIELD_SOURCE_DIR "/examples/incursion.toml";
  CHECK(endings_of(load_variant(path, {}), 200)["flags held"] > 20);
  const Mean score = score_of_a(load_variant(path, {{"b.agent", "killer"}}), 600);
  CHECK(score.value() - 4 * score.standard_error() > 0.5);
}

TEST_CASE("A beast that has run is not riled, though it may still lift a marker") {
  const Variant variant = load_variant("warmachine/king-of-the-hill",
                                       {{"force", "circle"}, {"pick_up_after_run", "true"}});
  CHECK_NOTHROW(signature(*variant.match, 100));
}

TEST_CASE("An agent's weights for a system hold there alone, until an heir states its own") {
  const WrittenFile heir("heir.toml",
                         "format = 1\nextends = 'balanced'\ncaution = 7\n"
                         "[system.saga]\nkills = 3\n");
  const auto style_in = [](const std::string& scenario, const std::string& agent) {
    return *load_variant(scenario, {{"agent", agent}}).lineup.by_seat[seat_a];
  };
  const Style three_way = style_in("warmachine/earthquake", heir.path());
  const Style saga = style_in("saga/ford", heir.path());
  CHECK(three_way.leader > saga.leader);
  CHECK(three_way.caution == 7);
  CHECK(three_way.kills == 1);
  CHECK(saga.kills == 3);

  const WrittenFile slip("slip.toml", "format = 1\nkind = 'agent'\n[system.mordhiem]\nkills = 3\n");
  CHECK_THROWS_WITH(style_in("saga/ford", slip.path()),
                    Catch::Contains("did you mean \"mordheim\""));
}

TEST_CASE("Agents leave little fury unleached") {
  const Variant variant = load_variant("warmachine/smash-and-grab", {{"force", "legion"}});
  const auto frenzies = [&](const GameRecord& record) {
    return static_cast<double>(counted_in(variant, record, "frenzy", "")) / record.activations;
  };
  CHECK(mean_of(variant, 200, frenzies).value() < 0.02);
}

TEST_CASE("The campaign plays its games in order, and the most markers win",
          "[SBCAMP-2][SBCAMP-3][MARKER-28]") {
  const bool breaks_ties = GENERATE(false, true);
  // Games that are soon over leave the markers spread, and so bring up ties.
  const Variant variant =
      load_variant(campaign_name, {{"campaign_tie", breaks_ties ? "last stage" : "shared"},
                                   {"agent", "runner"},
                                   {"force", "circle"}});
  std::vector<std::string> order;
  order.reserve(variant.stages.size());
  for (const Variant& stage : variant.stages) {
    order.push_back(stage.name);
  }
  CHECK(order == std::vector<std::string>{"warmachine/smash-and-grab",
                                          "warmachine/king-of-the-hill", "warmachine/earthquake"});
  std::map<std::string, int> seen;
  for (std::uint64_t game = 0; game < 400; ++game) {
    const GameRecord record = variant.match->play({.game = game}, nullptr);
    const auto markers = [&](Seat seat) {
      return record.seats[seat].tallies[tally_named(variant, "markers")];
    };
    const auto held_before = [&](Seat seat) {
      return std::ranges::count(record.stages[1].legacy, seat, &Heirloom::seat);
    };
    const SeatSet seats{seat_a, seat_b, Seat{2}};
    SeatSet most;
    for (const Seat seat : seats) {
      CHECK(markers(seat) == std::ranges::count(record.stages[2].legacy, seat, &Heirloom::seat));
      if (!seats.any_of([&](Seat rival) { return markers(rival) > markers(seat); })) {
        most.insert(seat);
      }
    }
    const bool is_level = !seats.any_of([&](Seat seat) { return markers(seat) != 1; });
    CHECK(record.leaders == (breaks_ties && most.meets(record.stages[2].leaders)
                                 ? most & record.stages[2].leaders
                                 : most));
    CHECK(counted_in(variant, record, split_rule, "1-1-1") == (is_level ? 1 : 0));
    const bool was_ahead = seats.any_of([&](Seat seat) { return held_before(seat) == 2; });
    const bool stayed_ahead =
        record.leaders.size() == 1 && held_before(*record.leaders.begin()) == 2;
    CHECK(counted_in(variant, record, settled_rule, "held") == (stayed_ahead ? 1 : 0));
    CHECK(counted_in(variant, record, settled_rule, "overturned") ==
          (was_ahead && !stayed_ahead ? 1 : 0));
    seen["level"] += is_level ? 1 : 0;
    seen["held"] += stayed_ahead ? 1 : 0;
    seen["all three in play"] += record.legacy.size() == 3 ? 1 : 0;
  }
  CHECK(seen["level"] > 0);
  CHECK(seen["held"] > 0);
  CHECK(seen["all three in play"] > 300);
}

TEST_CASE("An unfinished game does not stop the campaign") {
  const Variant variant = load_variant(campaign_name, {{"smash-and-grab.round_limit", "1"}});
  const GameRecord record = variant.match->play({}, nullptr);
  CHECK(record.stages[0].leaders.empty());
  CHECK_FALSE(record.leaders.empty());
}

TEST_CASE("Four play, with objectives that were written for Saga") {
  const WrittenFile file("brawl.toml", R"toml(format = 1
system = "warmachine"
players = 4
rounds = 5
table = { width = 48, depth = 48 }
terrain = [{ kind = "hill", circle = { at = [24, 24], radius = 6 } }]
objective = [
  { name = "ground", hold = "hill", when = "own turn end", counts = "wholly_inside" },
  { name = "kills", destroy = true },
]
result = [{ if = "lead(ground) >= 0", outcome = "win" }]

[deployment]
edges = ["south", "west", "north", "east"]
turn_order = "clockwise"
within_edge = 8
)toml");
  const Variant variant = load_variant(file.path(), {{"agent", "killer"}, {"a.agent", "balanced"}});
  const Mean score = score_of_a(variant, 300);
  CHECK(score.value() - 4 * score.standard_error() > 0.25);
  CHECK(tally_of_a(variant, "kills", 20).value() > 0);
}

TEST_CASE("Saga's agents control an area and deliver a token too") {
  const std::string aim = GENERATE(R"(control = "marsh"
when = "own turn end"
standing = "inside"
contested_by = true)",
                                   R"(deliver = "hoard"
to = "west")");
  const WrittenFile file("race.toml", fmt::format(R"toml(format = 1
system = "saga"
include = "saga/britcon-rules"
terrain = [{{ kind = "marsh", circle = {{ at = [24, 18], radius = 5 }} }}]
token = [{{ name = "hoard", at = [24, 18] }}]
ending = [{{ name = "done", if = "race >= 1" }}]
result = [{{ if = "race >= 1", outcome = "win" }}, {{ outcome = "draw" }}]
deployment = {{ beyond_centre = 12 }}

[[objective]]
name = "race"
{}
)toml",
                                                  aim));
  const Mean score = score_of_a(load_variant(file.path(), {{"b.agent", "killer"}}), 300);
  CAPTURE(aim);
  CHECK(score.value() - 4 * score.standard_error() > 0.5);
}

TEST_CASE("a run that is cut short beside a model is still one that the rules allow") {
  // In this game a warjack's best way grazes a base, by a millionth of an inch.
  const Variant variant = load_variant("warmachine/smash-and-grab", {});
  CHECK_NOTHROW(variant.match->play({.seed = 1, .game = 5417}, nullptr));
}

}  // namespace
}  // namespace evenfield::testing
