#include "scenarios/loader/flames/flames_variant.hpp"

#include <fmt/core.h>

#include <memory>

#include "agents/flames/players.hpp"
#include "scenarios/loader/flames/company_blocks.hpp"
#include "scenarios/loader/flames/company_file.hpp"
#include "scenarios/loader/flames/support_blocks.hpp"
#include "scenarios/loader/flames/system_file.hpp"
#include "scenarios/loader/solved_blocks.hpp"
#include "scenarios/loader/system_support.hpp"
#include "sim/systems/flames/atlas.hpp"

namespace evenfield::loader {
namespace {

FlamesSystem load_flames_system(Sources& sources, const Node* chosen, Vocabulary& vocabulary) {
  return read_flames_system(compose_system_file(sources, chosen, flames_system_name), vocabulary);
}

/// The ground does not shift, and platoons neither carry things nor are pushed.
void reject_what_platoons_lack(Fields& file) {
  const Names of_terrain{"jitter", "frontage", "capacity", "admits"};
  const std::vector<std::pair<std::string, Names>> lacking{
      {"terrain", of_terrain},
      {"terrain_kind", of_terrain},
      {"role", {"without"}},
      {"trigger", {"push", "drop"}},
      {"objective", {"collect", "garrison", "carry", "carry_off", "deliver", "wound"}},
      {"token",
       {"bearers", "picked_up", "ends_turn", "lost_on_tie", "halts_captor", "rolls", "keeps_roll",
        "starts_with", "carriers", "short_handed"}}};
  for (const auto& [heading, keys] : lacking) {
    for (Fields& block : file.blocks(heading)) {
      reject_foreign_keys(block, keys);
    }
  }
  for (Fields& step : file.table(file.require("deployment")).blocks("step")) {
    reject_foreign_keys(step, {"position"});
  }
}

/// Buys the forces, and checks that there is room for them.
void check_companies(Fields& file, const flames::Ruleset& rules, Variant& variant) {
  const Scenario& scenario = *rules.scenario;
  try {
    variant.musters = sample_musters(flames::System(rules));
  } catch (const ScenarioFault& fault) {
    fail(file.place(), fault.what());
  }
  for (const Field& muster : variant.musters) {
    require_room_for_records(file, scenario, muster.board.pieces().size());
    for (Piece piece : muster.board.pieces()) {
      if (piece.seat == Seat::None) {
        continue;
      }
      piece.radius = piece.base_radius;
      const RoleId role = muster.seats[piece.seat].role;
      if (const auto complaint = check_deployable(file, scenario, piece, role, "a company")) {
        add_once(variant.cramped_zones, *complaint);
      }
    }
  }
}

}  // namespace

void load_flames(Sources& sources, Fields& file, Variant& variant) {
  Vocabulary& vocabulary = file.vocabulary();
  FlamesSystem system = load_flames_system(sources, file.find("system_file"), vocabulary);
  variant.caveats = system.caveats;
  const auto scenario = std::make_shared<Scenario>();
  read_declarations(file, flames::max_companies, *scenario, variant);
  reject_what_platoons_lack(file);

  flames::Ruleset rules{.scenario = scenario, .numbers = system.numbers};
  for (const auto rule : IdRange<flames::Counted>(flames::counted_names.size())) {
    const auto& [name, result] = flames::counted_names[index_of(rule)];
    rules.counted[rule] =
        declare_rule(*scenario, {std::string(name), std::string(result)}, file.place());
  }
  const Assignment forces =
      declare_assignment(vocabulary, FileKind::Force, system.default_force, scenario->seat_count);
  Shelf<flames::Company> shelf(sources, FileKind::Force,
                               [&](const Node& root, const std::string& name) {
                                 Fields force(root, "the force", vocabulary);
                                 read_caveats(force, variant.caveats);
                                 return read_company(force, name, system.arsenal);
                               });
  for (const Entrant entrant : entrants(*scenario)) {
    rules.companies[entrant.seat][entrant.order][entrant.role] = force_of(entrant, forces, shelf);
  }
  variant.lineup = load_lineup(sources, vocabulary, variant.system, scenario->seat_count);

  const auto read_own_blocks = [&] {
    read_terrain_kinds(file, system.terrain_kinds, ground_rule_keys());
    read_ground_rules(file, system.ground_rules);
    rules.ground = lay_ground(system.ground_rules, system.terrain_kinds, *scenario);
    rules.ground_kinds = effects_by_kind(system.ground_rules, system.terrain_kinds);
    read_company_blocks(file, rules, variant.caveats);
    read_support_blocks(file, *scenario, rules, variant.caveats);
  };
  read_blocks(file,
              {.stats = names_of(flames::stat_names),
               .deeds = names_of(flames::deed_names),
               .read_own_blocks = read_own_blocks,
               .always_deployed = "headquarters",
               .terrain_keys = ground_rule_keys()},
              system.terrain_kinds, *scenario, variant);
  read_solved_blocks(file, *scenario, variant);
  require_foreseeable_order(forces, *scenario, false);
  rules.atlas = std::make_shared<const flames::Atlas>(rules);
  check_companies(file, rules, variant);
  variant.rules = rules;
  variant.match = flames::make_match(rules, variant.lineup);
}

std::string check_flames_force(Sources& sources, const Composed& file) {
  Vocabulary vocabulary;
  const FlamesSystem system = load_flames_system(sources, nullptr, vocabulary);
  Fields force(file.root, "the force", vocabulary);
  const flames::Company company = read_company(force, file.source.name, system.arsenal);
  Names platoons;
  for (const flames::PlatoonType& type : company.platoons) {
    if (type.count > 0) {
      platoons.push_back(type.count > 1 ? fmt::format("{} x {}", type.count, type.name)
                                        : type.name);
    }
  }
  return fmt::format("a Flames of War company of {} points: {}", company.cost(), joined(platoons));
}

std::string check_flames_rules(const Composed& file) {
  Vocabulary vocabulary;
  const FlamesSystem system = read_flames_system(file.root, vocabulary);
  return fmt::format("a Flames of War system file with {} kinds of team and {} kinds of terrain",
                     system.arsenal.teams.size(), system.terrain_kinds.size());
}

}  // namespace evenfield::loader
