// No parameter is ignored.

#include <algorithm>
#include <set>

#include "tests/agents/games.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

constexpr int games = 40;

/// They need a certain agent or table, and have tests of their own.
bool is_conditional(const Parameter& parameter) {
  return parameter.name == "playouts" || parameter.name == "layout_shift";
}

std::vector<std::string> other_values(const Parameter& parameter,
                                      const std::string& other_force = "anglo-danes") {
  if (const bool* flag = std::get_if<bool>(&parameter.value)) {
    return {*flag ? "false" : "true"};
  }
  if (const double* number = std::get_if<double>(&parameter.value)) {
    return {to_text(parameter.min), to_text(parameter.max), to_text(*number + 1),
            to_text(*number - 1)};
  }
  if (parameter.choices.empty()) {
    return {parameter.name.ends_with("force") ? other_force : "turtle"};
  }
  return parameter.choices;
}

/// A scenario and settings, with the games that they give.
struct Backdrop {
  std::string scenario;
  std::vector<Setting> settings;
  std::vector<std::uint64_t> signatures;

  Backdrop(std::string name, std::vector<Setting> given)
      : scenario(std::move(name)), settings(std::move(given)) {
    const Variant variant = load_unpractised(scenario, settings);
    for (int game = 0; game < games; ++game) {
      signatures.push_back(game_signature(*variant.match, game));
    }
  }

  [[nodiscard]] bool is_changed_by(const Setting& setting) const {
    std::vector<Setting> changed = settings;
    changed.push_back(setting);
    try {
      const Variant variant = load_unpractised(scenario, changed);
      for (int game = 0; game < games; ++game) {
        if (game_signature(*variant.match, game) != signatures[static_cast<std::size_t>(game)]) {
          return true;
        }
      }
    } catch (const InputError&) {
      // Numbers that price a force act by refusing it. Any other refusal proves nothing.
      return setting.key.ends_with("per_point") || setting.key.ends_with("unit_figures") ||
             setting.key == "points";
    } catch (const ScenarioFault&) {
      return false;
    }
    return false;
  }
};

TEST_CASE("Each parameter of each built-in changes some game") {
  const std::string scenario = GENERATE(from_range(single_games("saga")));
  const WrittenFile rocky("rocky.toml", fmt::format(R"(format = 1
extends = "{}"
[[terrain]]
kind = "rocks"
rectangle = {{ from = [0, 8], to = [48, 28] }}
)",
                                                    scenario));
  std::vector<Backdrop> backdrops{
      {scenario, {{"agent", "rush"}}},
      {scenario, {{"agent", "rush"}, {"a.force", "normans"}, {"b.force", "welsh"}}},
      {scenario, {{"agent", "random"}, {"a.force", "anglo-danes"}, {"b.force", "normans"}}},
      {rocky.path(), {{"agent", "rush"}, {"force", "welsh"}}},
      {scenario, {}},
      // Short games end level, and without warriors' dice a side can run out.
      {scenario, {{"rounds", "1"}}},
      {scenario, {{"agent", "rush"}, {"warlord.saga_dice", "0"}, {"warriors.saga_dice", "0"}}},
  };
  const Variant variant = load_variant(scenario, {});
  if (!variant.match->scenario().choices.empty()) {
    backdrops.push_back({scenario, {{"agent", "random"}, {"a.bid", "auto"}, {"b.bid", "auto"}}});
  }
  for (const Parameter& parameter : variant.parameters) {
    // The system's numbers are the same everywhere, and the two plainest scenarios try them all.
    const bool is_tried_elsewhere = parameter.group == Parameter::Group::System &&
                                    scenario != "saga/sacred-ground" &&
                                    scenario != "saga/clash-of-warlords";
    // Agents do not deploy in answer to the enemy, so this ruling has a staged test instead.
    if (is_tried_elsewhere || is_conditional(parameter) ||
        parameter.name == "shared_deployment_order") {
      continue;
    }
    const auto changes = [&](const Backdrop& backdrop) {
      return std::ranges::any_of(other_values(parameter), [&](const std::string& value) {
        return backdrop.is_changed_by({parameter.name, value});
      });
    };
    CAPTURE(scenario, parameter.name);
    CHECK(std::ranges::any_of(backdrops, changes));
  }
}

TEST_CASE("Each parameter of each three-way game changes some game") {
  const std::string scenario = GENERATE(from_range(single_games("warmachine")));
  // These turn on a position that is too rare for so few games, or on what happens between games.
  // Each has a staged test.
  const std::set<std::string> staged{"last_casters_together",
                                     "owner_reassigns",
                                     "new_carriers_roll",
                                     "throwers",
                                     "winner_takes_scenario_marker",
                                     "winner_takes_loose",
                                     "camouflage",
                                     "wall_in_melee",
                                     "defensive_line"};
  const std::vector<Backdrop> backdrops{
      {scenario, {}},
      {scenario, {{"a.force", "cygnar"}, {"b.force", "legion"}, {"c.force", "circle"}}},
      {scenario, {{"force", "cygnar"}, {"agent", "rush"}}},
      {scenario, {{"agent", "random"}, {"force", "circle"}}},
      {scenario, {{"agent", "runner"}, {"force", "circle"}}},
      {scenario, {{"round_limit", "3"}}}};
  const Variant variant = load_variant(scenario, {});
  for (const Parameter& parameter : variant.parameters) {
    // Smash and Grab tries the system's numbers and the marker's rules, which are the same in all
    // three.
    const bool is_shared = parameter.group == Parameter::Group::System ||
                           parameter.origin.starts_with("warmachine/markers");
    // On the hill, too few games end with the marker carried off.
    const bool is_rare_here =
        parameter.name == "escape_by" && scenario == "warmachine/king-of-the-hill";
    if (staged.contains(parameter.name) || is_conditional(parameter) || is_rare_here ||
        (is_shared && scenario != (parameter.name == "elevation" ? "warmachine/king-of-the-hill"
                                                                 : "warmachine/smash-and-grab"))) {
      continue;
    }
    const auto changes = [&](const Backdrop& backdrop) {
      return std::ranges::any_of(other_values(parameter, "legion"), [&](const std::string& value) {
        return backdrop.is_changed_by({parameter.name, value});
      });
    };
    CAPTURE(scenario, parameter.name);
    CHECK(std::ranges::any_of(backdrops, changes));
  }
}

TEST_CASE("Each parameter of each Mordheim scenario changes some game") {
  const std::string scenario = GENERATE(from_range(single_games("mordheim")));
  // These turn on a position that is too rare for so few games. Each has a staged test.
  const std::set<std::string> staged{"captured_escape", "intact_means"};
  const WrittenFile veterans("veterans.toml",
                             "format = 1\nkind = 'force'\nextends = 'dwarfs'\n[[warrior]]\nname = "
                             "'Noble'\nexperience = 90\n");
  const bool has_coach = scenario == "mordheim/stagecoach-ambush";
  const bool tries_the_shared =
      has_coach || scenario == "mordheim/bounty-hunting" || scenario == "mordheim/lost-in-the-bogs";
  const auto is_its_own = [&](const Parameter& parameter) {
    return (parameter.origin.starts_with(scenario) ||
            parameter.origin.starts_with("mordheim/shard-rules")) &&
           parameter.name != "players";
  };
  std::vector<Backdrop> backdrops{
      {scenario, {}},
      {scenario, {{"a.force", "dwarfs"}, {"b.force", "skaven"}}},
      {scenario, {{"a.force", "reikland"}, {"b.force", "dwarfs"}, {"agent", "rush"}}},
      {scenario, {{"agent", "random"}, {"force", "orcs"}, {"layout", "random"}}}};
  if (has_coach) {
    backdrops.push_back(
        {scenario, {{"roadwarden", "true"}, {"rout_share", "1"}, {"passengers", "0"}}});
    backdrops.push_back(
        {scenario,
         {{"force", "orcs"}, {"rout_share", "1"}, {"agent", "random"}, {"b.force", "dwarfs"}}});
  } else {
    if (takes_more_players(scenario)) {
      backdrops.push_back({scenario, {{"players", "3"}, {"a.team", "red"}, {"b.team", "red"}}});
    }
    backdrops.push_back({scenario, {{"a.force", veterans.path()}}});
  }
  const Variant variant = load_variant(scenario, {});
  for (const Parameter& parameter : variant.parameters) {
    // The system's numbers are the same everywhere: the coach tries those of riders and wagons.
    const bool is_of_the_road =
        std::ranges::any_of(std::array{"wagon", "horse", "wheel", "chassis", "rider", "large"},
                            [&](const char* word) { return parameter.name.starts_with(word); });
    const bool is_tried_elsewhere =
        parameter.group == Parameter::Group::System &&
        scenario != (is_of_the_road ? "mordheim/stagecoach-ambush" : "mordheim/lost-in-the-bogs");
    if (is_conditional(parameter) || (!tries_the_shared && !is_its_own(parameter))) {
      continue;
    }
    const auto changes = [&](const Backdrop& backdrop) {
      return std::ranges::any_of(other_values(parameter, "skaven"), [&](const std::string& value) {
        return backdrop.is_changed_by({parameter.name, value});
      });
    };
    CAPTURE(scenario, parameter.name);
    CHECK((is_tried_elsewhere || staged.contains(parameter.name) ||
           std::ranges::any_of(backdrops, changes)));
  }
}

TEST_CASE("Each parameter of the forest changes some game") {
  const std::string scenario = "flames-of-war/forest";
  // These turn on a position that is too rare for so few games. Each has a staged test.
  const std::set<std::string> staged{"any_cover_stops_bursts"};
  const std::vector<Backdrop> backdrops{
      {scenario, {}},
      {scenario, {{"markers_ignore_limits", "true"}, {"defender_skill", "trained"}}},
      {scenario, {{"attacker.force", "grenadiers"}, {"defender_skill", "conscript"}}}};
  for (const Parameter& parameter : load_variant(scenario, {}).parameters) {
    const auto changes = [&](const Backdrop& backdrop) {
      const std::string other_force =
          parameter.name == "attacker.force" ? "grenadiers" : "us-rifles";
      return std::ranges::any_of(other_values(parameter, other_force), [&](const std::string&
                                                                               value) {
        return value != to_text(parameter.value) && backdrop.is_changed_by({parameter.name, value});
      });
    };
    CAPTURE(parameter.name);
    CHECK((!parameter.origin.starts_with(scenario) || staged.contains(parameter.name) ||
           std::ranges::any_of(backdrops, changes)));
  }
}

TEST_CASE("Each parameter of Pitched Battle and of its system changes some game") {
  const std::string scenario = "epic/pitched-battle";
  // These turn on a position that is too rare for so few games. Each has a staged test.
  const std::set<std::string> staged{"absent_is_wiped_out", "fewer_points"};
  const std::vector<Backdrop> backdrops{
      {scenario, {{"b.force", "orks"}}},
      {scenario,
       {{"agent", "random"},
        {"dug_in", "both"},
        {"force", "orks"},
        {"brilliant_strategy_cards", "8"}}},
      {scenario, {{"a_objective", "rescue"}, {"b_objective", "capture"}, {"a_mission", "4"}}},
      // Both sides are seldom equally near an objective, unless all go for it.
      {scenario,
       {{"a_objective", "take_and_hold"}, {"b_objective", "take_and_hold"}, {"agent", "rush"}}}};
  for (const Parameter& parameter : load_variant(scenario, {}).parameters) {
    const auto changes = [&](const Backdrop& backdrop) {
      return std::ranges::any_of(other_values(parameter), [&](const std::string& value) {
        return value != to_text(parameter.value) && backdrop.is_changed_by({parameter.name, value});
      });
    };
    CAPTURE(parameter.name);
    CHECK((parameter.group == Parameter::Group::Side || staged.contains(parameter.name) ||
           std::ranges::any_of(backdrops, changes)));
  }
}

}  // namespace
}  // namespace evenfield::testing
