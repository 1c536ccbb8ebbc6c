#include "scenarios/loader/epic/epic_variant.hpp"

#include <fmt/core.h>

#include <memory>

#include "agents/epic/players.hpp"
#include "scenarios/loader/epic/army_blocks.hpp"
#include "scenarios/loader/epic/army_file.hpp"
#include "scenarios/loader/epic/award_blocks.hpp"
#include "scenarios/loader/epic/system_file.hpp"
#include "scenarios/loader/solved_blocks.hpp"
#include "sim/systems/epic/drawing.hpp"

namespace evenfield::loader {
namespace {

/// Detachments do not garrison, carry tokens or get pushed, and have their own order of play.
void reject_what_detachments_lack(Fields& file) {
  const std::vector<std::pair<std::string, Names>> lacking{
      {"terrain", {"going", "frontage", "capacity", "admits", "raised"}},
      {"terrain_kind", {"frontage", "capacity", "admits", "raised"}},
      {"role", {"without", "points"}},
      {"trigger", {"push", "drop"}},
      {"objective",
       {"collect", "garrison", "carry", "carry_off", "deliver", "wound", "leave", "search"}}};
  for (const auto& [heading, keys] : lacking) {
    for (Fields& block : file.blocks(heading)) {
      reject_foreign_keys(block, keys);
    }
  }
  Fields deployment = file.table(file.require("deployment"));
  reject_foreign_keys(deployment, {"leader", "halve_long_edges", "turn_order"});
  for (Fields& step : deployment.blocks("step")) {
    reject_foreign_keys(step, {"position", "clearance", "clear_of", "within_any_edge"});
  }
}

void require_facing_edges(Fields& file, const Deployment& deployment) {
  if (deployment.edges.size() != 2 || deployment.edges.front() > Edge::East ||
      deployment.edges.back() != opposite_of(deployment.edges.front())) {
    fail(file.table(file.require("deployment")).require("edges").place,
         "this system needs two edges that face each other");
  }
  for (const Edge edge : deployment.edges) {
    if (deployment.zones[edge].corner > 0 || deployment.zones[edge].rim > 0) {
      fail(file.require("deployment").place,
           "this system needs zones that are rectangles, as objectives and missions are measured "
           "from them");
    }
  }
}

bool is_order_appointed(const Scenario& scenario) {
  return scenario.deployment.fixed_starter ||
         std::ranges::any_of(scenario.roles, [](const SideRole& role) {
           return role.goes_first || role.goes_last;
         });
}

void require_known_order(const Assignment& forces, const Scenario& scenario) {
  for (const std::optional<Reference>& force : forces.by_order) {
    if (force && !is_order_appointed(scenario)) {
      fail(force->place,
           "a force cannot follow the turn order, which turns on the armies' strategy ratings; set "
           "starts too, or use a.force and b.force");
    }
  }
}

std::string note_on_order(const epic::Ruleset& rules) {
  const int rating = rules.armies[Seat{0}][0][0]->strategy;
  const bool are_level = std::ranges::all_of(entrants(*rules.scenario), [&](Entrant entrant) {
    return rules.armies[entrant.seat][entrant.order][entrant.role]->strategy == rating;
  });
  return std::string("The first player is the one with the first turn's initiative.") +
         (are_level || is_order_appointed(*rules.scenario)
              ? ""
              : " That is more often the army with the higher strategy rating, so compare the "
                "forces or the seats instead.");
}

/// Every counter may be a bunker, which is a unit.
void require_room_for_armies(Fields& file, const epic::Ruleset& rules) {
  std::size_t sites = 0;
  for (const epic::CounterKind& kind : rules.kinds) {
    sites += kind.sites.size();
  }
  BySeat<std::size_t> pieces;
  BySeat<std::size_t> units;
  for (const Entrant entrant : entrants(*rules.scenario)) {
    const epic::Army& army = *rules.armies[entrant.seat][entrant.order][entrant.role];
    const auto counters =
        static_cast<std::size_t>(epic::one_for_each(rules.counters.points_each, army.cost));
    std::size_t size = counters;
    for (const epic::Roster& roster : army.rosters) {
      size += roster.units.size();
    }
    pieces[entrant.seat] = std::max(pieces[entrant.seat], army.rosters.size() + counters);
    units[entrant.seat] = std::max(units[entrant.seat], size);
  }
  const std::size_t all_pieces = sites + pieces[Seat{0}] + pieces[Seat{1}];
  const std::size_t all_units = sites + units[Seat{0}] + units[Seat{1}];
  if (all_pieces > epic::max_detachments || all_units > max_spread_members) {
    file.reject(
        fmt::format("is too large: with its objectives it has {} detachments and {} units, and a "
                    "game holds {} and {}",
                    all_pieces, all_units, epic::max_detachments, max_spread_members));
  }
  require_room_for_records(file, *rules.scenario, all_pieces);
}

void check_armies(Fields& file, const epic::Ruleset& rules, Variant& variant) {
  require_room_for_armies(file, rules);
  variant.musters = sample_musters(epic::System(rules));
  for (const Field& muster : variant.musters) {
    for (const Piece& piece : muster.board.pieces()) {
      const RoleId role = muster.seats[piece.seat].role;
      if (const auto complaint = check_deployable(file, *rules.scenario, piece, role, "an army")) {
        add_once(variant.cramped_zones, *complaint);
      }
    }
  }
}

/// With the scenario's changes to their kinds.
epic::Fortifications fortifications_of(const EpicSystem& system, Scenario& scenario) {
  epic::Fortifications works = system.fortifications;
  for (Feature* feature : {&works.trench, &works.pit, &works.wire}) {
    const TerrainKind& kind = system.terrain_kinds[feature->kind];
    *feature = kind.feature;
    feature->name = scenario.feature_names.emplace_back(kind.name);
  }
  return works;
}

}  // namespace

void load_epic(Sources& sources, Fields& file, Variant& variant) {
  Vocabulary& vocabulary = file.vocabulary();
  EpicSystem system = read_epic_system(
      compose_system_file(sources, file.find("system_file"), epic_system_name), vocabulary);
  variant.caveats = system.caveats;
  const auto scenario = std::make_shared<Scenario>();
  read_declarations(file, epic::max_armies, *scenario, variant);
  reject_what_detachments_lack(file);

  epic::Ruleset rules{.scenario = scenario,
                      .numbers = system.numbers,
                      .bunker = std::make_shared<const epic::UnitType>(system.bunker)};
  for (const auto rule : IdRange<epic::Counted>(epic::counted_names.size())) {
    const auto& [name, result] = epic::counted_names[index_of(rule)];
    rules.counted[rule] =
        declare_rule(*scenario, {std::string(name), std::string(result)}, file.place());
  }
  const Assignment forces =
      declare_assignment(vocabulary, FileKind::Force, system.default_force, scenario->seat_count);
  Shelf<epic::ArmyList> shelf(sources, FileKind::Force,
                              [&](const Node& root, const std::string& name) {
                                Fields force(root, "the force", vocabulary);
                                read_caveats(force, variant.caveats);
                                return read_army_list(force, name);
                              });
  // Their tags must be known before the scenario's rules are read.
  for (const Entrant entrant : entrants(*scenario)) {
    force_of(entrant, forces, shelf);
  }
  variant.lineup = load_lineup(sources, vocabulary, variant.system, scenario->seat_count);

  const auto read_ground = [&] {
    read_terrain_kinds(file, system.terrain_kinds, epic_ground_keys());
    read_epic_grounds(file, system);
    rules.grounds = system.grounds;
    rules.fortifications = fortifications_of(system, *scenario);
  };
  const auto read_aim = [&](Fields& block, const Node& aim, TallyId tally) {
    return read_epic_objective(block, aim, tally, *scenario, rules);
  };
  const auto read_armies = [&] {
    require_facing_edges(file, scenario->deployment);
    read_epic_procedures(file, rules);
    for (const Entrant entrant : entrants(*scenario)) {
      rules.armies[entrant.seat][entrant.order][entrant.role] = std::make_shared<const epic::Army>(
          raise_army(file, entrant, force_of(entrant, forces, shelf), rules));
    }
  };
  read_blocks(file,
              {.stats = names_of(epic::stat_names),
               .deeds = names_of(epic::deed_names),
               .read_own_blocks = read_ground,
               .terrain_keys = epic_ground_keys(),
               .aim_keys = epic_aim_keys(),
               .read_aim = read_aim,
               .read_last_blocks = read_armies},
              system.terrain_kinds, *scenario, variant);
  scenario->deployment.roll_is_only_for_edges = true;
  scenario->order_note = note_on_order(rules);
  read_solved_blocks(file, *scenario, variant);
  require_known_order(forces, *scenario);
  check_armies(file, rules, variant);
  variant.rules = rules;
  variant.match = epic::make_match(rules, variant.lineup);
}

std::string check_epic_force(Sources& sources, const Composed& file) {
  Vocabulary vocabulary;
  read_epic_system(compose_system_file(sources, nullptr, epic_system_name), vocabulary);
  Fields force(file.root, "the force", vocabulary);
  const epic::ArmyList list = read_army_list(force, file.source.name);
  Names detachments;
  for (const epic::Listing& listing : list.listings) {
    detachments.push_back(listing.copies > 1 ? fmt::format("{} x {}", listing.copies, listing.name)
                                             : listing.name);
  }
  return fmt::format("an Epic army of {} points: {}", list.cost(), joined(detachments));
}

std::string check_epic_rules(const Composed& file) {
  Vocabulary vocabulary;
  const EpicSystem system = read_epic_system(file.root, vocabulary);
  return fmt::format("an Epic system file with {} rows of firepower and {} kinds of terrain",
                     system.numbers.firepower_table[epic::Column::Open].size(),
                     system.terrain_kinds.size());
}

}  // namespace evenfield::loader
