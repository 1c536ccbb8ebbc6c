#include "scenarios/loader/mordheim/mordheim_variant.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <numeric>

#include "agents/mordheim/players.hpp"
#include "scenarios/loader/mordheim/capability_blocks.hpp"
#include "scenarios/loader/mordheim/neutral_blocks.hpp"
#include "scenarios/loader/mordheim/warband_file.hpp"
#include "scenarios/loader/solved_blocks.hpp"
#include "scenarios/loader/system_support.hpp"
#include "sim/systems/mordheim/muster.hpp"

namespace evenfield::loader {
namespace {

using WarbandShelf = Shelf<mordheim::Warband>;

MordheimSystem load_mordheim_system(Sources& sources, const Node* chosen, Vocabulary& vocabulary) {
  return read_mordheim_system(compose_system_file(sources, chosen, "mordheim"), vocabulary);
}

/// Of the seats' own forces: a force that goes with a role has no say in who gets the role.
std::vector<ForceMeasure> measures_of(const Assignment& forces, WarbandShelf& shelf,
                                      std::size_t seat_count) {
  std::vector<ForceMeasure> measures{
      {"highest rating"}, {"lowest rating"}, {"most models"}, {"fewest models"}, {"good force"}};
  for (const Seat seat : IdRange<Seat>(seat_count)) {
    const mordheim::Warband& warband = *shelf.get(forces.by_seat[seat]);
    const auto models = static_cast<int>(warband.warriors.size());
    const std::array<int, 5> values{warband.rating(), -warband.rating(), models, -models,
                                    warband.is_good ? 1 : 0};
    for (std::size_t measure = 0; measure < values.size(); ++measure) {
      measures[measure].values[seat] = values[measure];
    }
  }
  return measures;
}

/// The ways in which a warrior could come to be deployed.
std::vector<Piece> guises_of(const mordheim::Warrior& warrior, const mordheim::Ruleset& rules,
                             Entrant entrant) {
  Piece piece = mordheim::piece_for(warrior, rules.numbers, entrant.seat);
  piece.radius = piece.base_radius;
  Piece rider = piece;
  rider.tags.insert(tag_of(mordheim::Mark::Mounted));
  rider.radius = rules.numbers.rider_radius;
  const std::optional<mordheim::MusterTerms>& terms = rules.musters[entrant.role];
  if (!terms || warrior.mount) {
    return {warrior.mount ? rider : piece};
  }
  std::vector<Piece> guises;
  if (terms->loan > 0) {
    guises.push_back(rider);
  }
  if (terms->ambush_share + terms->ambush_share_without_mounts > 0) {
    piece.tags.insert(tag_of(mordheim::Mark::Ambusher));
    guises.push_back(piece);
  }
  return guises;
}

/// Checks that every warrior can deploy, and that the game has room for them all.
void check_warbands(Fields& file, const mordheim::Ruleset& rules, Names& cramped_zones) {
  const Scenario& scenario = *rules.scenario;
  BySeat<std::size_t> most;
  for (const Entrant entrant : entrants(scenario)) {
    const mordheim::Warband& warband = *rules.warbands[entrant.seat][entrant.order][entrant.role];
    most[entrant.seat] = std::max(most[entrant.seat], warband.warriors.size() + rules.hires.size());
    const RoleId role = scenario.roles.empty() ? RoleId::None : static_cast<RoleId>(entrant.role);
    for (const mordheim::Warrior& warrior :
         entrant.order == 0 ? warband.warriors : std::vector<mordheim::Warrior>()) {
      for (const Piece& piece : guises_of(warrior, rules, entrant)) {
        if (const auto complaint = check_deployable(file, scenario, piece, role, warband.name)) {
          add_once(cramped_zones, *complaint);
        }
      }
    }
  }
  std::size_t pieces = std::accumulate(most.items.begin(), most.items.end(),
                                       2 * rules.wagons.size() + most_tokens_laid(scenario));
  for (const mordheim::Neutral& neutral : rules.neutrals) {
    pieces += static_cast<std::size_t>(neutral.count);
  }
  if (pieces > max_pieces) {
    file.reject(fmt::format("could have {} models, wagons and tokens in all; the most is {}",
                            pieces, max_pieces));
  }
  require_room_for_records(file, scenario, pieces);
}

void require_known_starter(const Assignment& forces, const mordheim::Ruleset& rules) {
  for (const std::optional<Reference>& force : forces.by_order) {
    if (force && rules.options.initiative_starts && !rules.scenario->deployment.fixed_starter) {
      fail(force->place,
           "a force cannot follow the turn order when its leader adds to the roll for it; set "
           "starts too, or use a.force and b.force");
    }
  }
  require_foreseeable_order(forces, *rules.scenario, false);
}

}  // namespace

void load_mordheim(Sources& sources, Fields& file, Variant& variant) {
  Vocabulary& vocabulary = file.vocabulary();
  const MordheimSystem system = load_mordheim_system(sources, file.find("system_file"), vocabulary);
  variant.caveats = system.caveats;
  const auto scenario = std::make_shared<Scenario>();
  read_declarations(file, max_seats, *scenario, variant);
  declare_wagons(file);
  declare_neutrals(file);
  mordheim::Ruleset rules{.scenario = scenario, .numbers = system.numbers};
  for (const auto rule : IdRange<mordheim::Counted>(mordheim::counted_names.size())) {
    const auto& [name, result] = mordheim::counted_names[index_of(rule)];
    rules.counted[rule] =
        declare_rule(*scenario, {std::string(name), std::string(result)}, file.place());
  }

  const Assignment forces =
      declare_assignment(vocabulary, FileKind::Force, system.default_force, scenario->seat_count);
  WarbandShelf shelf(sources, FileKind::Force, [&](const Node& root, const std::string& name) {
    Fields force(root, "the force", vocabulary);
    read_caveats(force, variant.caveats);
    return read_warband(force, name, system);
  });
  for (const Entrant entrant : entrants(*scenario)) {
    rules.warbands[entrant.seat][entrant.order][entrant.role] = force_of(entrant, forces, shelf);
  }
  variant.measures = measures_of(forces, shelf, scenario->seat_count);
  read_role_claims(file, variant.measures, *scenario);
  read_capabilities(file, system, rules);
  variant.lineup = load_lineup(sources, vocabulary, variant.system, scenario->seat_count);

  const auto add_volley = [&](const Fields& fields) {
    rules.volleys.push_back(read_volley(fields, system, *scenario));
    return rules.volleys.size() - 1;
  };
  const auto add_neutrals = [&] { rules.neutrals = read_neutrals(file, system, *scenario); };
  read_blocks(file,
              {names_of(mordheim::stat_names), names_of(mordheim::deed_names), add_volley,
               add_neutrals, "wagon"},
              system.terrain_kinds, *scenario, variant);
  for (const Trigger& trigger : scenario->triggers) {
    if (const EventKind event = trigger.when.event; trigger.procedure) {
      rules.volleys[*trigger.procedure].is_each_turn =
          event == EventKind::TurnStart || event == EventKind::TurnEnd;
    }
  }
  read_solved_blocks(file, *scenario, variant);
  require_known_starter(forces, rules);
  check_warbands(file, rules, variant.cramped_zones);

  variant.rules = rules;
  variant.musters = sample_musters(mordheim::System(rules));
  variant.match = mordheim::make_match(rules, variant.lineup);
}

std::string check_mordheim_force(Sources& sources, const Composed& file) {
  Vocabulary vocabulary;
  const MordheimSystem system = load_mordheim_system(sources, nullptr, vocabulary);
  Fields force(file.root, "the force", vocabulary);
  const mordheim::Warband warband = read_warband(force, file.source.name, system);
  return fmt::format("a Mordheim warband of {} warriors, {} gc and rating {}: {}",
                     warband.warriors.size(), warband.cost(), warband.rating(),
                     joined(names_in(warband.warriors)));
}

std::string check_mordheim_rules(const Composed& file) {
  Vocabulary vocabulary;
  const MordheimSystem system = read_mordheim_system(file.root, vocabulary);
  return fmt::format("a Mordheim system file with {} weapons, {} mounts and {} kinds of terrain",
                     system.armoury.weapons.size(), system.armoury.mounts.size(),
                     system.terrain_kinds.size());
}

}  // namespace evenfield::loader
