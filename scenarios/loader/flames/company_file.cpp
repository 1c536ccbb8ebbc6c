#include "scenarios/loader/flames/company_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenarios/loader/flames/basket_blocks.hpp"
#include "scenarios/loader/flames/system_file.hpp"
#include "scenarios/loader/parameter_block.hpp"
#include "scenarios/loader/system_support.hpp"

namespace evenfield::loader {
namespace {

using flames::PlatoonType;
using TeamList = std::vector<const flames::TeamType*>;

constexpr int most_observers = 4;

/// A table of kinds and their numbers, in the order written.
TeamList read_teams(const Node& node, int most, Fields& block, const flames::Company& company) {
  Fields fields = block.table(node);
  const Names kinds = names_in(company.team_types);
  TeamList teams;
  for (const Node& entry : node.items) {
    const std::optional<std::size_t> kind =
        entry.is_loose ? loose_position_in(kinds, entry.key) : position_in(kinds, entry.key);
    if (!kind) {
      fail(entry.key_place, unknown("team", entry.key, kinds));
    }
    teams.insert(teams.end(), static_cast<std::size_t>(fields.whole(entry.key, 0, most)),
                 &company.team_types[*kind]);
  }
  if (std::ssize(teams) > most) {
    fields.reject(fmt::format("comes to {} teams; the most is {}", teams.size(), most));
  }
  return teams;
}

/// A platoon that is bought under strength then lacks only its commonest teams.
void put_commonest_last(TeamList& teams) {
  const TeamList listed = teams;
  std::ranges::stable_sort(teams.begin() + 1, teams.end(), {}, [&](const flames::TeamType* type) {
    return std::ranges::count(listed, type);
  });
}

void name_copies(PlatoonType& type) {
  for (int copy = 0; copy <= flames::free_copy; ++copy) {
    PlatoonType::Names& names = type.names.emplace_back();
    const bool is_numbered = copy > 0 || type.count > 1;
    names.platoon = is_numbered ? fmt::format("{} {}", type.name, copy + 1) : type.name;
    names.platoon = copy == flames::free_copy ? "free " + type.name : names.platoon;
    for (std::size_t observer = 0; observer < type.observers.size(); ++observer) {
      const std::string letter{' ', static_cast<char>('A' + observer)};
      names.observers.push_back(names.platoon + " observer" +
                                (type.observers.size() > 1 ? letter : ""));
    }
  }
}

void read_rating(Fields& fields, PlatoonType& type) {
  type.skill = static_cast<flames::Skill>(
      fields.word("skill", names_of(flames::skill_names), index_of(type.skill)));
  type.motivation = static_cast<flames::Motivation>(
      fields.word("motivation", names_of(flames::motivation_names), index_of(type.motivation)));
  for (const Node* tag : fields.list("tags")) {
    if (contains(names_of(flames::mark_names), text_of(*tag))) {
      fail(tag->place, in_quotes(tag->text) + " is a tag that the rules give; choose another");
    }
    type.tags.insert(declare_piece_tag(fields.vocabulary(), tag->text, tag->place));
  }
}

void check_platoon(Fields& block, const PlatoonType& type, const flames::Company& company) {
  if (!type.is_artillery() && (!type.observers.empty() || type.berth == flames::Berth::OffTable)) {
    block.reject("has no team that bombards, so it has no observers and is not Across the Volga");
  }
  if (type.is_headquarters &&
      (type.count > 1 || type.berth != flames::Berth::Table || type.is_artillery() ||
       std::ranges::any_of(company.platoons, &PlatoonType::is_headquarters))) {
    block.reject(
        "is a headquarters: a company has only one, on the table, and it does not bombard");
  }
}

PlatoonType read_platoon(Fields& block, PlatoonType type, const flames::Company& company) {
  block.allow_only({"name", "enabled", "count", "cost", "teams", "observers", "headquarters",
                    "starts_in", "repeats", "skill", "motivation", "tags", "support"});
  type.name = block.name();
  type.teams = read_teams(block.require("teams"), max_members, block, company);
  if (type.teams.empty()) {
    block.reject("needs at least one team");
  }
  put_commonest_last(type.teams);
  if (const Node* observers = block.find("observers")) {
    type.observers = read_teams(*observers, most_observers, block, company);
  }
  type.cost = block.whole("cost", 1, 10'000);
  type.count = block.whole("count", 0, 12, 1);
  type.is_headquarters = block.truth("headquarters", false);
  type.is_support = block.truth("support", false);
  type.repeats = block.truth("repeats", true) && !type.is_headquarters;
  type.berth =
      static_cast<flames::Berth>(block.word("starts_in", names_of(flames::berth_names), 0));
  read_rating(block, type);
  check_platoon(block, type, company);
  return type;
}

}  // namespace

flames::Company read_company(Fields& file, const std::string& name, Arsenal arsenal) {
  require_system(file, flames_system_name);
  file.allow_only({"title", "description", "caveats", "skill", "motivation", "tags", "weapon",
                   "team", "platoon", "group", "pool", "spares"});
  read_arsenal(file, arsenal);
  flames::Company company;
  company.name = name;
  company.team_types = std::move(arsenal.teams);
  PlatoonType common;
  file.require("skill");
  file.require("motivation");
  read_rating(file, common);
  for (Fields& block : file.blocks("platoon")) {
    PlatoonType type = read_platoon(block, common, company);
    if (is_a_basket(file) &&
        (block.find("count") != nullptr || type.is_headquarters || !type.observers.empty())) {
      block.reject(
          R"(is on the price list of a force with [[group]] blocks, so it has no "count" or "observers" and is no headquarters)");
    }
    if (!is_enabled(block) || (type.count == 0 && type.is_headquarters)) {
      continue;
    }
    if (company.platoons.size() == flames::max_platoons / 2) {
      block.reject(fmt::format("is one too many: a company lists {}", company.platoons.size()));
    }
    company.platoons.push_back(std::move(type));
  }
  if (is_a_basket(file)) {
    read_basket(file, company);
  } else if (file.find("pool") != nullptr || file.find("spares") != nullptr) {
    file.reject(R"(has a "pool" or "spares", which go with [[group]] blocks)");
  }
  std::ranges::for_each(company.platoons, name_copies);
  if (std::ranges::all_of(company.platoons, [](const PlatoonType& type) {
        return type.is_headquarters || type.count == 0;
      })) {
    file.reject("needs a [[platoon]] that is not its headquarters");
  }
  return company;
}

}  // namespace evenfield::loader
