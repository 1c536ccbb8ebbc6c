#include "scenarios/loader/saga/rosters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "scenarios/loader/parameter_block.hpp"

namespace evenfield::loader {
namespace {

saga::Profile read_extra_unit(Fields& block, std::size_t troop_class) {
  Names keys{"name", "help", "enabled", "role", "figures", "tags", "activates_as"};
  std::ranges::copy(trait_keys(), std::back_inserter(keys));
  block.allow_only(keys);
  const int figures = block.whole("figures", 1, saga::max_figures, 1);
  require_class_traits(block, figures == 1);
  saga::Profile profile = profile_from(read_traits(block));
  profile.name = block.name();
  profile.figures = figures;
  profile.troop_class = static_cast<std::uint8_t>(troop_class);
  if (const Node* tags = block.find("activates_as")) {
    profile.activates_as = read_tags(*tags, block.vocabulary().piece_tags, block.vocabulary());
  }
  finish_profile(block, {}, profile);
  return profile;
}

/// Figures too few to make a unit join the earlier units of their class.
void share_out(int figures, std::uint8_t troop_class, saga::Roster& roster, int largest_unit) {
  for (saga::Profile& unit : roster) {
    if (unit.troop_class == troop_class) {
      const int joining = std::min(figures, largest_unit - unit.figures);
      unit.figures += joining;
      figures -= joining;
    }
  }
}

}  // namespace

std::vector<MusterTerms> read_muster_terms(Fields& file, const SagaSystem& system) {
  const Vocabulary& vocabulary = file.vocabulary();
  std::vector<MusterTerms> terms;
  for (Fields& role : file.blocks("role")) {
    Names& without = terms.emplace_back().without;
    for (const Node* item : role.list("without")) {
      without.push_back(
          system.equipment[word_of(*item, names_in(system.equipment), vocabulary)].name);
    }
  }
  terms.resize(std::max<std::size_t>(terms.size(), 1));

  // Each is a class of its own, within which fractions of slaughter points are summed.
  std::size_t troop_class = system.classes.size();
  for (Fields& block : file.blocks("extra_unit")) {
    const saga::Profile profile = read_extra_unit(block, troop_class++);
    const bool is_for_all = block.find("role") == nullptr;
    const std::size_t owner = is_for_all ? 0 : block.word("role", vocabulary.roles);
    for (std::size_t role = 0; is_enabled(block) && role < terms.size(); ++role) {
      if (is_for_all || owner == role) {
        terms[role].extra_units.push_back(profile);
      }
    }
  }
  return terms;
}

saga::Roster shrunk_to(int points, const saga::Roster& units, const SagaSystem& system) {
  saga::Roster roster;
  std::vector<int> bought(system.classes.size());  // And not yet in a unit.
  for (saga::Profile unit : units) {
    int& spare = bought[unit.troop_class];
    for (; !unit.warlord && spare < unit.figures && points > 0; --points) {
      spare += system.classes[unit.troop_class].per_point;
    }
    if (unit.warlord) {
      roster.push_back(unit);
    } else if (spare >= system.smallest_unit) {
      unit.figures = std::min(unit.figures, spare);
      spare -= unit.figures;
      roster.push_back(unit);
    }
  }
  for (std::size_t troop_class = 0; troop_class < bought.size(); ++troop_class) {
    share_out(bought[troop_class], static_cast<std::uint8_t>(troop_class), roster,
              system.largest_unit);
  }
  return roster;
}

}  // namespace evenfield::loader
