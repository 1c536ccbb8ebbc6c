#include "scenarios/loader/warmachine/warmachine_variant.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <numeric>

#include "agents/warmachine/players.hpp"
#include "scenarios/loader/solved_blocks.hpp"
#include "scenarios/loader/system_support.hpp"
#include "scenarios/loader/warmachine/army_file.hpp"
#include "sim/systems/warmachine/muster.hpp"

namespace evenfield::loader {
namespace {

WarmachineSystem load_warmachine_system(Sources& sources, const Node* chosen,
                                        Vocabulary& vocabulary) {
  return read_warmachine_system(compose_system_file(sources, chosen, "warmachine"), vocabulary);
}

warmachine::Options read_token_options(Fields& file) {
  const Node* node = file.find("options");
  if (node == nullptr) {
    return {};
  }
  Fields options = file.table(*node);
  options.allow_only({"penalty_bars_charge", "pick_up_after_run", "drop_share", "drop_counts",
                      "masterless_drop", "throwers"});
  return {.penalty_bars_charge = options.truth("penalty_bars_charge", true),
          .pick_up_after_run = options.truth("pick_up_after_run", false),
          .drop_share = options.length("drop_share", {0, 1}, 1),
          .drop_counts_round = options.word("drop_counts", {"turn", "round"}, 0) == 1,
          .masterless_drop = options.truth("masterless_drop", false),
          .throwers = static_cast<warmachine::Options::Throwers>(
              options.word("throwers", {"fists", "any carrier", "nobody"}, 0))};
}

const warmachine::Army& army_of(const warmachine::Ruleset& rules, Entrant entrant) {
  return *rules.armies[entrant.seat][entrant.order][entrant.role];
}

void check_points(Fields& file, const warmachine::Ruleset& rules, Names& caveats) {
  constexpr int no_limit = 10'000;
  const int limit = file.whole("points", 1, no_limit, no_limit);
  const warmachine::Army& first = army_of(rules, {});
  for (const Entrant entrant : entrants(*rules.scenario)) {
    const warmachine::Army& army = army_of(rules, entrant);
    if (army.points > limit) {
      fail(file.require("points").place,
           fmt::format("the force {} has {} points, and the scenario allows {}",
                       in_quotes(army.name), army.points, limit));
    }
    if (army.points != first.points) {
      add_once(caveats, fmt::format("The forces are unequal: {} has {} points and {} has {}.",
                                    first.name, first.points, army.name, army.points));
    }
  }
}

/// Checks that every model can deploy, and that the game has room for them all.
void check_models(Fields& file, const warmachine::Ruleset& rules, Names& cramped_zones) {
  const Scenario& scenario = *rules.scenario;
  BySeat<std::size_t> most;
  for (const Entrant entrant : entrants(scenario)) {
    const warmachine::Army& army = army_of(rules, entrant);
    most[entrant.seat] = std::max(most[entrant.seat], army.models.size());
    Board board;
    for (const warmachine::Profile& profile : army.models) {
      const Piece& piece = board[board.add(warmachine::piece_for(profile, entrant.seat))];
      if (const auto complaint = check_deployable(
              file, scenario, piece,
              scenario.roles.empty() ? RoleId::None : static_cast<RoleId>(entrant.role),
              army.name)) {
        add_once(cramped_zones, *complaint);
      }
    }
  }
  const std::size_t models = std::accumulate(most.items.begin(), most.items.end(), std::size_t{0});
  if (models > warmachine::max_models) {
    file.reject(fmt::format("has forces of {} models in all; the most is {}", models,
                            warmachine::max_models));
  }
  require_room_for_records(file, scenario, models);
}

}  // namespace

void load_warmachine(Sources& sources, Fields& file, Variant& variant) {
  Vocabulary& vocabulary = file.vocabulary();
  const WarmachineSystem system =
      load_warmachine_system(sources, file.find("system_file"), vocabulary);
  variant.caveats = system.caveats;
  const auto scenario = std::make_shared<Scenario>();
  read_declarations(file, warmachine::max_players, *scenario, variant);
  warmachine::Ruleset rules{
      .scenario = scenario, .numbers = system.numbers, .options = read_token_options(file)};
  for (const auto rule : IdRange<warmachine::Counted>(warmachine::counted_rule_names.size())) {
    rules.counted[rule] = declare_rule(
        *scenario, {std::string(warmachine::counted_rule_names[index_of(rule)]), ""}, file.place());
  }

  const Assignment forces =
      declare_assignment(vocabulary, FileKind::Force, system.default_force, scenario->seat_count);
  Shelf<warmachine::Army> shelf(sources, FileKind::Force,
                                [&](const Node& root, const std::string& name) {
                                  Fields force(root, "the force", vocabulary);
                                  read_caveats(force, variant.caveats);
                                  return read_army(force, name, system);
                                });
  for (const Entrant entrant : entrants(*scenario)) {
    rules.armies[entrant.seat][entrant.order][entrant.role] = force_of(entrant, forces, shelf);
  }
  check_points(file, rules, variant.caveats);
  variant.lineup = load_lineup(sources, vocabulary, variant.system, scenario->seat_count);

  read_blocks(file,
              {.stats = names_of(warmachine::stat_names),
               .deeds = names_of(warmachine::deed_names),
               .always_deployed = "caster"},
              system.terrain_kinds, *scenario, variant);
  read_solved_blocks(file, *scenario, variant);
  require_foreseeable_order(forces, *scenario, true);
  check_models(file, rules, variant.cramped_zones);
  scenario->routes = RouteMap(Board(scenario->table_size, scenario->terrain),
                              rules.numbers.base_radius[warmachine::Base::Large]);

  variant.rules = rules;
  variant.musters = sample_musters(warmachine::System(rules));
  variant.match = warmachine::make_match(rules, variant.lineup);
}

std::string check_warmachine_force(Sources& sources, const Composed& file) {
  Vocabulary vocabulary;
  const WarmachineSystem system = load_warmachine_system(sources, nullptr, vocabulary);
  Fields force(file.root, "the force", vocabulary);
  const warmachine::Army army = read_army(force, file.source.name, system);
  return fmt::format("a Warmachine force of {} points: {}", army.points,
                     joined(names_in(army.models)));
}

std::string check_warmachine_rules(const Composed& file) {
  Vocabulary vocabulary;
  const WarmachineSystem system = read_warmachine_system(file.root, vocabulary);
  return fmt::format("a Warmachine system file with {} spells and {} kinds of terrain",
                     system.spells.size(), system.terrain_kinds.size());
}

}  // namespace evenfield::loader
