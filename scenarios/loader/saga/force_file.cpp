#include "scenarios/loader/saga/force_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "scenarios/loader/parameter_block.hpp"
#include "scenarios/loader/saga/battle_board.hpp"
#include "scenarios/loader/system_support.hpp"

namespace evenfield::loader {
namespace {

/// Positions in the force's list of equipment.
enum class EquipmentId : std::uint8_t {};
using Kit = IdSet<EquipmentId>;

/// One way in which a faction may field some classes.
struct Loadout {
  Names classes;
  Kit kit;
  int least_figures = 0;
  int most_figures = 0;
  int most_units = 0;
  int units = 0;
};

class Muster {
 public:
  Muster(Fields& file, const SagaSystem& system)
      : file_(file),
        vocabulary_(file.vocabulary()),
        system_(system),
        equipment_(system.equipment) {}

  void read_into(saga::Warband& warband, const std::vector<MusterTerms>& terms) {
    for (Fields& block : file_.blocks("equipment")) {
      read_equipment(block);
    }
    for (Fields& block : file_.blocks("loadout")) {
      read_loadout(block);
    }
    for (Fields& block : file_.blocks("unit")) {
      read_unit(block);
    }
    name_units();
    if (std::ranges::count(units_, true, &saga::Profile::warlord) == 0) {
      file_.reject(R"(needs a warlord: a [[unit]] with class = "warlord")");
    }
    warband.points = points();
    warband.units = units_;
    for (const MusterTerms& role : terms) {
      warband.rosters.push_back(rosters_for(role, warband.points));
    }
  }

 private:
  void read_equipment(Fields& block) {
    const std::string name = block.name();
    declare_piece_tag(vocabulary_, name, block.place());
    const std::size_t position =
        position_in(names_in(equipment_), name).value_or(equipment_.size());
    if (position == equipment_.size()) {
      equipment_.push_back({.name = name});
    }
    const Traits own = read_traits(block);
    for (const Trait trait : IdRange<Trait>(trait_count)) {
      if (own[trait]) {
        equipment_[position].traits[trait] = own[trait];
      }
    }
    block.reject_unread();
  }

  Kit read_kit(Fields& block) const {
    Kit kit;
    for (const Node* item : block.list("equipment")) {
      kit.insert(static_cast<EquipmentId>(word_of(*item, names_in(equipment_), vocabulary_)));
    }
    return kit;
  }

  [[nodiscard]] std::string describe(Kit kit) const {
    Names names;
    for (const EquipmentId item : kit) {
      names.push_back(in_quotes(equipment_[index_of(item)].name));
    }
    return "[" + joined(names) + "]";
  }

  void read_loadout(Fields& block) {
    block.allow_only(
        {"name", "enabled", "class", "equipment", "least_figures", "most_figures", "most_units"});
    Loadout loadout{.kit = read_kit(block)};
    const Names classes = names_in(system_.classes);
    for (const Node* item : items_of(block.require("class"))) {
      loadout.classes.push_back(classes[word_of(*item, classes, vocabulary_)]);
    }
    constexpr int most_units = saga::max_units_per_side;
    loadout.least_figures = block.whole("least_figures", 1, saga::max_figures, 1);
    loadout.most_figures =
        block.whole("most_figures", loadout.least_figures, saga::max_figures, saga::max_figures);
    loadout.most_units = block.whole("most_units", 1, most_units, most_units);
    if (block.truth("enabled", true)) {
      loadouts_.push_back(std::move(loadout));
    }
  }

  /// A force without loadouts may field anything.
  void claim_loadout(Fields& block, const TroopClass& troops, Kit kit, int figures) {
    if (loadouts_.empty()) {
      return;
    }
    Names kits;
    std::string complaint;
    for (Loadout& loadout : loadouts_) {
      if (!contains(loadout.classes, troops.name)) {
        continue;
      }
      kits.push_back(describe(loadout.kit));
      if (loadout.kit != kit) {
        continue;
      }
      if (figures < loadout.least_figures) {
        complaint = fmt::format("needs at least {} figures", loadout.least_figures);
      } else if (figures > loadout.most_figures) {
        complaint = fmt::format("may have at most {} figures", loadout.most_figures);
      } else if (loadout.units == loadout.most_units) {
        complaint = fmt::format("is one too many: the most units is {}", loadout.most_units);
      } else {
        ++loadout.units;
        return;
      }
    }
    if (complaint.empty()) {
      complaint = fmt::format("matches no [[loadout]] of this force; {} may have {}", troops.name,
                              kits.empty() ? "no units" : joined(kits, " or "));
    }
    block.reject(fmt::format("({} with equipment {}) {}", troops.name, describe(kit), complaint));
  }

  saga::Profile read_profile(Fields& block, Kit kit) {
    const std::size_t troop_class = block.word("class", names_in(system_.classes));
    const TroopClass& troops = system_.classes[troop_class];
    Traits traits = troops.traits;
    Names tags{troops.name};
    for (const EquipmentId item : kit) {
      lay_over(traits, equipment_[index_of(item)].traits);
      tags.push_back(equipment_[index_of(item)].name);
    }
    lay_over(traits, read_traits(block));

    saga::Profile profile = profile_from(traits);
    profile.name = block.find("name") != nullptr ? block.name() : "";
    profile.troop_class = static_cast<std::uint8_t>(troop_class);
    profile.warlord = troops.warlord;
    profile.figures = troops.warlord
                          ? block.whole("figures", 1, 1, 1)
                          : block.whole("figures", system_.smallest_unit, system_.largest_unit);
    finish_profile(block, tags, profile);
    return profile;
  }

  /// For each number of points, from none to all.
  std::vector<saga::Roster> rosters_for(const MusterTerms& terms, int points) {
    if (units_.size() + terms.extra_units.size() > saga::max_units_per_side) {
      file_.reject(fmt::format("has too many units: with the scenario's own, the most is {}",
                               saga::max_units_per_side));
    }
    Kit left_behind;
    for (const std::string& name : terms.without) {
      left_behind.insert(static_cast<EquipmentId>(*position_in(names_in(equipment_), name)));
    }
    saga::Roster units;
    for (Fields& block : blocks_) {
      const std::string& name = units_[units.size()].name;
      units.emplace_back(read_profile(block, read_kit(block) - left_behind)).name = name;
    }
    std::vector<saga::Roster> rosters;
    for (int allowed = 0; allowed <= points; ++allowed) {
      saga::Roster& roster = rosters.emplace_back(shrunk_to(allowed, units, system_));
      roster.insert(roster.end(), terms.extra_units.begin(), terms.extra_units.end());
    }
    return rosters;
  }

  void read_unit(Fields& block) {
    Names keys{"name", "enabled", "class", "figures", "equipment", "tags"};
    std::ranges::copy(trait_keys(), std::back_inserter(keys));
    block.allow_only(keys);
    const Kit kit = read_kit(block);
    saga::Profile profile = read_profile(block, kit);
    if (!is_enabled(block)) {
      return;
    }
    if (profile.warlord && std::ranges::count(units_, true, &saga::Profile::warlord) > 0) {
      block.reject("is a second warlord; a force has one");
    }
    if (units_.size() == saga::max_units_per_side) {
      block.reject(fmt::format("is one too many: a force has at most {} units", units_.size()));
    }
    claim_loadout(block, system_.classes[profile.troop_class], kit, profile.figures);
    units_.push_back(std::move(profile));
    blocks_.push_back(block);
  }

  /// A unit without a name takes its class's, with a number where the class has several.
  void name_units() {
    for (saga::Profile& unit : units_) {
      std::string base = system_.classes[unit.troop_class].name;
      if (base.front() >= 'a' && base.front() <= 'z') {
        base.front() = static_cast<char>(base.front() - 'a' + 'A');
      }
      const bool alone =
          std::ranges::count(units_, unit.troop_class, &saga::Profile::troop_class) == 1;
      for (int number = alone ? 0 : 1; unit.name.empty(); ++number) {
        const std::string name = number == 0 ? base : fmt::format("{} {}", base, number);
        unit.name = contains(names_in(units_), name) ? "" : name;
      }
    }
  }

  [[nodiscard]] int points() const {
    int points = 0;
    for (std::size_t troop_class = 0; troop_class < system_.classes.size(); ++troop_class) {
      const TroopClass& troops = system_.classes[troop_class];
      int figures = 0;
      Place last;
      for (std::size_t unit = 0; unit < units_.size(); ++unit) {
        if (units_[unit].troop_class == troop_class) {
          figures += units_[unit].figures;
          last = blocks_[unit].place();
        }
      }
      if (troops.warlord) {
        continue;
      }
      if (figures % troops.per_point != 0) {
        fail(last, fmt::format("the force has {} {} figures, which is not a whole number of "
                               "points: a point buys {}",
                               figures, troops.name, troops.per_point));
      }
      points += figures / troops.per_point;
    }
    return points;
  }

  Fields& file_;
  Vocabulary& vocabulary_;
  const SagaSystem& system_;
  std::vector<Equipment> equipment_;
  std::vector<Loadout> loadouts_;
  std::vector<saga::Profile> units_;
  std::vector<Fields> blocks_;  ///< Of each unit.
};

}  // namespace

saga::Warband read_force(Fields& file, const std::string& name, const SagaSystem& system,
                         const std::vector<MusterTerms>& terms, Scenario& scenario) {
  require_system(file, "saga");
  file.allow_only(
      {"title", "description", "system", "caveats", "equipment", "loadout", "unit", "ability"});

  saga::Warband warband{.name = name};
  Muster(file, system).read_into(warband, terms);
  read_battle_board(file, scenario, warband);
  if (file.find("ability") == nullptr) {
    file.reject(R"(has no battle board; add include = "saga/common-abilities" at the top)");
  }
  return warband;
}

}  // namespace evenfield::loader
