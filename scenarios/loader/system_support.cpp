#include "scenarios/loader/system_support.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenarios/loader/layout_shift.hpp"
#include "scenarios/loader/parameter_block.hpp"
#include "sim/referee/objectives.hpp"
#include "sim/referee/triggers.hpp"

namespace evenfield::loader {
namespace {

std::vector<NamedNote> vocabulary_notes(const Vocabulary& vocabulary, const SystemWords& words) {
  return {{"piece tags", joined(vocabulary.piece_tags)},
          {"terrain tags", joined(vocabulary.terrain_tags)},
          {"stats", joined(words.stats)},
          {"deeds", joined(words.deeds)},
          {"causes", joined(names_of(cause_names))},
          {"moments", joined(moment_names(vocabulary))},
          {"NAME.enabled", joined(vocabulary.parameters.switches())}};
}

}  // namespace

void reject_foreign_keys(Fields& block, const Names& keys) {
  for (const std::string& key : keys) {
    if (const Node* node = block.find(key)) {
      fail(node->key_place, in_quotes(key) + " is not for this system");
    }
  }
}

void keep_for_warbands(Fields& block, const Names& keys) {
  if (!block.vocabulary().has_warbands) {
    reject_foreign_keys(block, keys);
  }
}

void require_system(Fields& file, std::string_view system) {
  const Node& named = file.require("system");
  if (text_of(named) != system) {
    fail(named.place, fmt::format("this file is for the system {}, but the scenario is for {}",
                                  in_quotes(named.text), in_quotes(system)));
  }
}

Node compose_system_file(Sources& sources, const Node* chosen, std::string_view system) {
  const Reference reference = chosen == nullptr ? Reference{fmt::format("{}/rules", system)}
                                                : Reference{text_of(*chosen), chosen->place};
  return compose(sources, reference, FileKind::RuleSet).root;
}

Reference read_default_force(Fields& file) {
  const Node& force = file.require("default_force");
  return {text_of(force), force.place};
}

void read_caveats(Fields& file, Names& caveats) {
  for (const Node* caveat : file.list("caveats")) {
    add_once(caveats, trimmed(text_of(*caveat)));
  }
}

void read_declarations(Fields& file, int most_players, Scenario& scenario, Variant& variant) {
  read_caveats(file, variant.caveats);
  read_parameters(file);
  scenario.seat_count = static_cast<std::size_t>(file.whole("players", 2, most_players, 2));
  for (const Node* tag : file.list("piece_tags")) {
    declare_piece_tag(file.vocabulary(), text_of(*tag), tag->place);
  }
  variant.tallies = read_tallies(file, scenario);
  read_choices_and_roles(file, scenario);
  declare_tokens(file);
}

void read_blocks(Fields& file, const SystemWords& words, std::vector<TerrainKind> kinds,
                 Scenario& scenario, Variant& variant) {
  Vocabulary& vocabulary = file.vocabulary();
  read_terrain_kinds(file, kinds, words.terrain_keys);
  read_table(file, kinds, scenario);
  variant.has_loose_terrain = shift_layout(vocabulary, scenario);
  read_scatters(file, kinds, scenario);
  read_counters(file, scenario);
  read_dice_tables(file, words, scenario);
  read_tokens(file, scenario);
  if (words.read_own_blocks) {
    words.read_own_blocks();
  }
  read_deployment(file, scenario);
  read_picks(file, kinds, scenario);
  read_reserves(file, words, scenario);
  read_length(file, scenario);
  read_rules(file, words, scenario);
  read_spoils(file, scenario);
  read_results(file, scenario);
  read_prizes(file, scenario);
  if (words.read_last_blocks) {
    words.read_last_blocks();
  }
  scenario.unheeded = unheeded_events(scenario);
  scenario.untriggered = untriggered_events(scenario);
  apply_side_settings(vocabulary, scenario);
  vocabulary.parameters.reject_unknown_settings();
  variant.terrain_tags = vocabulary.terrain_tags;
  variant.vocabulary = vocabulary_notes(vocabulary, words);
}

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

void require_foreseeable_order(const Assignment& forces, const Scenario& scenario,
                               bool is_seated_first) {
  const Deployment& deployment = scenario.deployment;
  const bool is_appointed =
      deployment.fixed_starter || std::ranges::any_of(scenario.roles, &SideRole::goes_first);
  for (const std::optional<Reference>& force : forces.by_order) {
    if (force && scenario.seat_count > 2 && !is_seated_first) {
      fail(force->place,
           "with more than two players a force cannot follow the turn order, which is not known "
           "until all have deployed; use a.force, b.force and so on");
    }
    if (force && deployment.roll_winner_chooses_starter && !is_appointed) {
      fail(force->place,
           "a force cannot follow the turn order when the winner of the roll chooses who starts, "
           "as both have deployed by then; set starts too, or use a.force and b.force");
    }
  }
}

void require_room_for_records(Fields& file, const Scenario& scenario, std::size_t pieces) {
  const auto require_room = [&](std::ptrdiff_t blocks, std::size_t records, std::string_view what) {
    if (static_cast<std::size_t>(blocks) * pieces > records) {
      file.reject(fmt::format("has {} {}; with {} units in play, the most is {}", blocks, what,
                              pieces, records / pieces));
    }
  };
  const auto destroys = [](const Objective& objective) {
    return std::holds_alternative<Destroy>(objective.aim);
  };
  const auto modifies = [](const Trigger& trigger) { return trigger.modify || trigger.once_each; };
  require_room(std::ranges::count_if(scenario.objectives, destroys), 2 * max_pieces,
               "destroy objectives");
  require_room(std::ranges::count_if(scenario.triggers, modifies), 4 * max_pieces,
               "triggers that modify, or fire once for each piece");
}

}  // namespace evenfield::loader
