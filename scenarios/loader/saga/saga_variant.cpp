#include "scenarios/loader/saga/saga_variant.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <numeric>

#include "agents/saga/players.hpp"
#include "scenarios/loader/parameter_block.hpp"
#include "scenarios/loader/saga/force_file.hpp"
#include "scenarios/loader/sides.hpp"
#include "scenarios/loader/solved_blocks.hpp"
#include "scenarios/loader/system_support.hpp"
#include "sim/systems/saga/muster.hpp"
#include "sim/systems/saga/system.hpp"

namespace evenfield::loader {
namespace {

SagaSystem load_system(Sources& sources, const Node* chosen, Vocabulary& vocabulary) {
  return read_saga_system(compose_system_file(sources, chosen, "saga"), vocabulary);
}

const saga::Warband& warband_of(const saga::Ruleset& rules, Entrant entrant) {
  return *rules.warbands[entrant.seat][entrant.order][entrant.role];
}

void load_warbands(Shelf<saga::Warband>& shelf, const Assignment& forces, saga::Ruleset& rules) {
  for (const Entrant entrant : entrants(*rules.scenario)) {
    rules.warbands[entrant.seat][entrant.order][entrant.role] = force_of(entrant, forces, shelf);
  }
}

saga::Options read_options(Fields& file) {
  const Node* node = file.find("options");
  if (node == nullptr) {
    return {};
  }
  Fields options = file.table(*node);
  options.allow_only({"pinned_may_stand", "garrisons_driven_out"});
  return {options.truth("pinned_may_stand", false), options.truth("garrisons_driven_out", false)};
}

/// Checks that every unit can deploy, and returns the radius of the largest base.
Length check_units(Fields& file, const saga::Ruleset& rules, Names& cramped_zones) {
  const Scenario& scenario = *rules.scenario;
  Length largest = 0;
  for (const Entrant entrant : entrants(scenario)) {
    const saga::Warband& warband = warband_of(rules, entrant);
    const RoleId role = scenario.roles.empty() ? RoleId::None : static_cast<RoleId>(entrant.role);
    Board board(scenario.table_size, scenario.terrain);
    for (const saga::Profile& profile : warband.rosters[entrant.role].back()) {
      const Piece& piece = board[board.add(saga::piece_for(profile, entrant.seat))];
      if (const auto complaint = check_deployable(file, scenario, piece, role, warband.name)) {
        add_once(cramped_zones, *complaint);
      }
      largest = std::max(largest, piece.base_radius);
    }
  }
  return largest;
}

std::size_t most_units_in_play(const saga::Ruleset& rules) {
  BySeat<std::size_t> most;
  for (const Entrant entrant : entrants(*rules.scenario)) {
    most[entrant.seat] = std::max(most[entrant.seat],
                                  warband_of(rules, entrant).rosters[entrant.role].back().size());
  }
  return std::accumulate(most.items.begin(), most.items.end(), std::size_t{0});
}

void note_unequal_forces(const saga::Ruleset& rules, Names& caveats) {
  const std::size_t seats = rules.scenario->seat_count;
  const std::size_t roles = std::max<std::size_t>(rules.scenario->roles.size(), 1);
  for (const auto [seat, order, role] : entrants(*rules.scenario)) {
    const saga::Warband& one = warband_of(rules, {seat, order, role});
    const auto next = static_cast<Seat>((index_of(seat) + 1) % seats);
    const saga::Warband& other = warband_of(rules, {next, (order + 1) % seats, (role + 1) % roles});
    if (one.points != other.points) {
      const bool is_larger = one.points > other.points;
      const saga::Warband& larger = is_larger ? one : other;
      const saga::Warband& smaller = is_larger ? other : one;
      add_once(caveats, fmt::format("The forces are unequal: {} has {} points and {} has {}.",
                                    larger.name, larger.points, smaller.name, smaller.points));
    }
  }
}

}  // namespace

void load_saga(Sources& sources, Fields& file, Variant& variant) {
  Vocabulary& vocabulary = file.vocabulary();
  SagaSystem system = load_system(sources, file.find("system_file"), vocabulary);
  variant.caveats = system.caveats;
  vocabulary.events = IdSet<EventKind>::everything() - warband_events -
                      IdSet<EventKind>{EventKind::AfterActivation, EventKind::ActivationsEnd,
                                       EventKind::ActivationEnd, EventKind::Pushed};
  const auto scenario = std::make_shared<Scenario>();
  saga::Ruleset rules{.scenario = scenario, .numbers = system.numbers};
  read_declarations(file, saga::max_players, *scenario, variant);

  rules.options = read_options(file);
  const std::vector<MusterTerms> terms = read_muster_terms(file, system);
  for (const saga::Counted rule : IdRange<saga::Counted>(saga::counted_rule_names.size())) {
    const std::string name(saga::counted_rule_names[index_of(rule)]);
    rules.counted[rule] = declare_rule(*scenario, {name, ""}, file.place());
  }

  // Forces come before the blocks, which may use their tags.
  const Assignment forces =
      declare_assignment(vocabulary, FileKind::Force, system.default_force, scenario->seat_count);
  Shelf<saga::Warband> shelf(sources, FileKind::Force,
                             [&](const Node& root, const std::string& name) {
                               Fields force(root, "the force", vocabulary);
                               read_caveats(force, variant.caveats);
                               return read_force(force, name, system, terms, *scenario);
                             });
  load_warbands(shelf, forces, rules);
  note_unequal_forces(rules, variant.caveats);
  const SystemWords words{.stats = names_of(saga::stat_names),
                          .deeds = names_of(saga::deed_names),
                          .always_deployed = "warlord"};
  variant.lineup = load_lineup(sources, vocabulary, variant.system, scenario->seat_count);
  read_blocks(file, words, system.terrain_kinds, *scenario, variant);
  read_solved_blocks(file, *scenario, variant);
  require_foreseeable_order(forces, *scenario, false);
  const std::size_t units = most_units_in_play(rules);
  if (units > saga::max_units) {
    file.reject(
        fmt::format("has forces of {} units in all; the most is {}", units, saga::max_units));
  }
  require_room_for_records(file, *scenario, units);
  const Length clearance = check_units(file, rules, variant.cramped_zones);
  scenario->routes = RouteMap(Board(scenario->table_size, scenario->terrain), clearance);

  variant.rules = rules;
  variant.musters = sample_musters(saga::System(rules));
  variant.match = saga::make_match(rules, variant.lineup);
}

std::string check_saga_force(Sources& sources, const Composed& file) {
  Vocabulary vocabulary;
  const SagaSystem system = load_system(sources, nullptr, vocabulary);
  Fields force(file.root, "the force", vocabulary);
  Scenario scenario;
  const saga::Warband warband = read_force(force, file.source.name, system, {}, scenario);
  Names units;
  for (const saga::Profile& unit : warband.units) {
    units.push_back(fmt::format("{} ({})", unit.name, unit.figures));
  }
  return fmt::format("a Saga force of {} points with {} abilities: {}", warband.points,
                     warband.abilities.size(), joined(units));
}

std::string check_saga_rules(const Composed& file) {
  Vocabulary vocabulary;
  const SagaSystem system = read_saga_system(file.root, vocabulary);
  return fmt::format("a Saga system file with {} classes, {} kinds of equipment and {} of terrain",
                     system.classes.size(), system.equipment.size(), system.terrain_kinds.size());
}

}  // namespace evenfield::loader
