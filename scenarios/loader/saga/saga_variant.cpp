#include "scenarios/loader/saga/saga_variant.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "agents/saga/match.hpp"
#include "agents/saga/players.hpp"
#include "scenarios/loader/parameter_block.hpp"
#include "scenarios/loader/saga/force_file.hpp"
#include "scenarios/loader/sides.hpp"
#include "sim/systems/saga/muster.hpp"
#include "sim/systems/saga/system.hpp"

namespace evenfield::loader {
namespace {

constexpr std::string_view usual_system_file = "saga/rules";

SagaSystem load_system(Sources& sources, const Node* chosen, Vocabulary& vocabulary) {
  const Reference reference = chosen == nullptr ? Reference{std::string(usual_system_file)}
                                                : Reference{text_of(*chosen), chosen->place};
  return read_saga_system(compose(sources, reference, FileKind::RuleSet).root, vocabulary);
}

/// A warband that could take the field for a seat.
struct Entrant {
  Seat seat;
  std::size_t order;
  std::size_t role;
};

std::vector<Entrant> entrants(const Scenario& scenario) {
  std::vector<Entrant> all;
  for (const Seat seat : IdRange<Seat>(scenario.seat_count)) {
    for (std::size_t order = 0; order < scenario.seat_count; ++order) {
      for (std::size_t role = 0; role < std::max<std::size_t>(scenario.roles.size(), 1); ++role) {
        all.push_back({seat, order, role});
      }
    }
  }
  return all;
}

const saga::Warband& warband_of(const saga::Ruleset& rules, Entrant entrant) {
  return *rules.warbands[entrant.seat][entrant.order][entrant.role];
}

void load_warbands(Shelf<saga::Warband>& shelf, const Assignment& forces, saga::Ruleset& rules) {
  for (const auto [seat, order, role] : entrants(*rules.scenario)) {
    std::shared_ptr<const saga::Warband>& warband = rules.warbands[seat][order][role];
    // Each is read even where the next outranks it, so that a slip in it is reported.
    for (const std::optional<Reference>& force :
         {std::optional(forces.by_seat[seat]), forces.by_role[role], forces.by_order[order]}) {
      warband = force ? shelf.get(*force) : warband;
    }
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

/// Forces deploy before the roll for the first turn, so its outcome must not be a choice.
void require_foreseeable_order(const Assignment& forces, const Scenario& scenario) {
  const Deployment& deployment = scenario.deployment;
  const bool is_appointed =
      deployment.fixed_starter || std::ranges::any_of(scenario.roles, &SideRole::goes_first);
  for (const std::optional<Reference>& force : forces.by_order) {
    if (force && deployment.roll_winner_chooses_starter && !is_appointed) {
      fail(force->place,
           "a force cannot follow the turn order when the winner of the roll chooses who starts, "
           "as both have deployed by then; set starts too, or use a.force and b.force");
    }
  }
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

/// A game keeps a record for each unit under each destroy objective, and under each trigger that
/// modifies it.
void require_room_for_records(Fields& file, const Scenario& scenario, const saga::Ruleset& rules) {
  BySeat<std::size_t> most;
  for (const Entrant entrant : entrants(scenario)) {
    most[entrant.seat] = std::max(most[entrant.seat],
                                  warband_of(rules, entrant).rosters[entrant.role].back().size());
  }
  const std::size_t units = most[Seat{0}] + most[Seat{1}];
  const auto require_room = [&](std::ptrdiff_t blocks, std::size_t records, std::string_view what) {
    if (static_cast<std::size_t>(blocks) * units > records) {
      file.reject(fmt::format("has {} {}; with {} units in play, the most is {}", blocks, what,
                              units, records / units));
    }
  };
  const auto destroys = [](const Objective& objective) {
    return std::holds_alternative<Destroy>(objective.aim);
  };
  const auto modifies = [](const Trigger& trigger) { return trigger.modify.has_value(); };
  require_room(std::ranges::count_if(scenario.objectives, destroys), 2 * max_pieces,
               "destroy objectives");
  require_room(std::ranges::count_if(scenario.triggers, modifies), 4 * max_pieces,
               "triggers that modify");
}

void note_unequal_forces(const saga::Ruleset& rules, Names& caveats) {
  const std::size_t last_role = rules.scenario->roles.empty() ? 0 : 1;
  for (const auto [seat, order, role] : entrants(*rules.scenario)) {
    const saga::Warband& one = warband_of(rules, {seat, order, role});
    const saga::Warband& other =
        warband_of(rules, {saga::opponent_of(seat), 1 - order, last_role - role});
    if (one.points != other.points) {
      const bool is_larger = one.points > other.points;
      const saga::Warband& larger = is_larger ? one : other;
      const saga::Warband& smaller = is_larger ? other : one;
      add_once(caveats, fmt::format("The forces are unequal: {} has {} points and {} has {}.",
                                    larger.name, larger.points, smaller.name, smaller.points));
    }
  }
}

std::vector<NamedNote> vocabulary_notes(const Vocabulary& vocabulary, const SystemWords& words) {
  return {{"piece tags", joined(vocabulary.piece_tags)},
          {"terrain tags", joined(vocabulary.terrain_tags)},
          {"stats", joined(words.stats)},
          {"deeds", joined(words.deeds)},
          {"causes", joined(names_of(cause_names))},
          {"moments", joined(moment_names())},
          {"NAME.enabled", joined(vocabulary.parameters.switches())}};
}

}  // namespace

void load_saga(Sources& sources, Fields& file, Variant& variant) {
  Vocabulary& vocabulary = file.vocabulary();
  SagaSystem system = load_system(sources, file.find("system_file"), vocabulary);
  variant.caveats = system.caveats;
  read_caveats(file, variant.caveats);
  read_parameters(file);
  for (const Node* tag : file.list("piece_tags")) {
    declare_piece_tag(vocabulary, text_of(*tag), tag->place);
  }

  const auto scenario = std::make_shared<Scenario>();
  saga::Ruleset rules{.scenario = scenario, .numbers = system.numbers};
  variant.tallies = read_tallies(file, *scenario);
  read_choices_and_roles(file, *scenario);
  declare_tokens(file);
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
  variant.lineup = load_lineup(sources, vocabulary, scenario->seat_count);

  const SystemWords words{names_of(saga::stat_names), names_of(saga::deed_names)};
  read_terrain_kinds(file, system.terrain_kinds);
  read_table(file, system.terrain_kinds, *scenario);
  read_tokens(file, *scenario);
  read_deployment(file, *scenario);
  read_rules(file, words, *scenario);
  read_results(file, *scenario);
  apply_side_settings(vocabulary, *scenario);
  vocabulary.parameters.reject_unknown_settings();

  require_foreseeable_order(forces, *scenario);
  require_room_for_records(file, *scenario, rules);
  const Length clearance = check_units(file, rules, variant.cramped_zones);
  scenario->routes = RouteMap(Board(scenario->table_size, scenario->terrain), clearance);
  variant.terrain_tags = vocabulary.terrain_tags;
  variant.vocabulary = vocabulary_notes(vocabulary, words);
  variant.rules = rules;
  variant.musters = saga::sample_musters(saga::System(rules));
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
  if (file.root.find("numbers") == nullptr) {
    return "a rule set, whose blocks are checked with the file that includes it";
  }
  Vocabulary vocabulary;
  const SagaSystem system = read_saga_system(file.root, vocabulary);
  return fmt::format("a Saga system file with {} classes, {} kinds of equipment and {} of terrain",
                     system.classes.size(), system.equipment.size(), system.terrain_kinds.size());
}

}  // namespace evenfield::loader
