#include "scenarios/loader/flames/system_file.hpp"

#include "scenarios/loader/settable.hpp"
#include "scenarios/loader/system_support.hpp"

namespace evenfield::loader {
namespace {

constexpr Range d6_roll = whole_from(2, 6);
constexpr Range up_to_a_foot{1, 12};

/// Each value under `[key.NAME]` becomes the parameter `NAME.value`.
template <class Words, class Read>
void read_each_row(Fields& file, std::string_view key, const Words& names, Read read) {
  Fields rows = file.table(file.require(key));
  for (std::size_t position = 0; position < names.size(); ++position) {
    Fields row = rows.table(rows.require(names[position]));
    Settable table(row, std::string(names[position]) + ".");
    read(table, position);
    row.reject_unread();
  }
  rows.reject_unread();
}

void read_ratings(Fields& file, flames::Numbers& numbers) {
  read_each_row(file, "skill", flames::skill_names, [&](Settable& table, std::size_t position) {
    numbers.ratings.items[position] = {
        table.whole("test", d6_roll, "The roll for a Skill test"),
        table.whole("hit_on", d6_roll, "The roll to hit such troops"),
        table.real("tank_command", up_to_a_foot, "The command distance of tanks"),
        table.real("command", up_to_a_foot, "The command distance of other teams")};
  });
  read_each_row(file, "motivation", flames::motivation_names,
                [&](Settable& table, std::size_t position) {
                  numbers.motivation_tests.items[position] =
                      table.whole("test", d6_roll, "The roll for a Motivation test");
                });
  read_each_row(file, "move", flames::mobility_names, [&](Settable& table, std::size_t position) {
    constexpr Range rate{0, 48};
    numbers.rates.items[position] = {table.real("road", rate, "A move on a road"),
                                     table.real("open", rate, "A move across open ground"),
                                     table.real("rough", rate, "A move in rough ground")};
  });
}

void read_combat_numbers(Settable& table, flames::Numbers& numbers) {
  numbers.long_range = table.real("long_range", {1, 100}, "Beyond it, +1 to hit and to armour");
  numbers.infantry_save = table.whole("infantry_save", d6_roll, "Against any hit but a blow");
  numbers.gun_save = table.whole("gun_save", d6_roll, "The same, of guns and unarmoured vehicles");
  numbers.hits_to_pin = table.whole("hits_to_pin", whole_from(1, 50),
                                    "In one step; as many in defensive fire stop a charge");
  numbers.ranging_attempts = table.whole("ranging_attempts", whole_from(1, 6), "Of a bombardment");
  numbers.template_side = table.real("template_side", {1, 24}, "Of the artillery template");
  numbers.danger_close =
      table.real("danger_close", {0, 24}, "No friend may be this near to the template");
  numbers.charge = table.real("charge", up_to_a_foot, "The move into an assault");
  numbers.defensive_fire_range = table.real("defensive_fire_range", up_to_a_foot,
                                            "Teams this near to a charger fire at his platoon");
  numbers.strike_range =
      table.real("strike_range", up_to_a_foot, "Teams this near to an enemy strike in an assault");
}

void read_flames_numbers(Fields fields, flames::Numbers& numbers) {
  Settable table(fields, "");
  numbers.foot_radius = table.real("foot_base", {0.5, 3}, "The width of a team's base") / 2;
  numbers.vehicle_radius = table.real("vehicle_base", {0.5, 4}, "The same, of a vehicle") / 2;
  numbers.standoff = table.real("standoff", {0, 12}, "Only an assault comes nearer to an enemy");
  numbers.double_standoff =
      table.real("double_standoff", {0, 48}, "A move at the double keeps this far from enemies");
  numbers.difficult_going = table.whole("difficult_going", d6_roll, "The roll to cross it");
  read_combat_numbers(table, numbers);
  table.require_rising("standoff", "charge");
  numbers.ambush_in_sight =
      table.real("ambush_in_sight", {0, 48}, "An ambush keeps this far from enemies who see it");
  numbers.ambush_in_cover =
      table.real("ambush_in_cover", {0, 48}, "The same, if it is Concealed or unseen");
  numbers.mine_anti_tank = table.whole("mine_anti_tank", whole_from(0, 20), "Against top armour");
  numbers.mine_firepower = table.whole("mine_firepower", whole_from(1, 6), "Of a mine that hits");
  table.require_rising("ambush_in_cover", "ambush_in_sight");
  fields.reject_unread();
}

}  // namespace

FlamesSystem read_flames_system(const Node& root, Vocabulary& vocabulary) {
  Fields file(root, "the system file", vocabulary);
  require_system(file, flames_system_name);
  file.allow_only({"title", "description", "caveats", "default_force", "machine_gun", "numbers",
                   "skill", "motivation", "move", "weapon", "team", "terrain_kind"});
  vocabulary.has_platoons = true;
  vocabulary.events = IdSet<EventKind>::everything() -
                      IdSet<EventKind>{EventKind::MeleeLost,       EventKind::Disengaged,
                                       EventKind::AfterActivation, EventKind::ActivationsEnd,
                                       EventKind::ActivationEnd,   EventKind::Pushed,
                                       EventKind::Wounded,         EventKind::TokenTaken,
                                       EventKind::TokenDropped};
  for (const std::string_view mark : flames::mark_names) {
    declare_piece_tag(vocabulary, std::string(mark), file.place());
  }
  FlamesSystem system{.default_force = read_default_force(file)};
  read_flames_numbers(file.table(file.require("numbers")), system.numbers);
  read_ratings(file, system.numbers);
  read_arsenal(file, system.arsenal);
  system.numbers.machine_gun =
      system.arsenal.weapons[file.word("machine_gun", names_in(system.arsenal.weapons))];
  system.arsenal.machine_gun = system.numbers.machine_gun.name;
  read_terrain_kinds(file, system.terrain_kinds, ground_rule_keys());
  read_ground_rules(file, system.ground_rules);
  read_caveats(file, system.caveats);
  return system;
}

}  // namespace evenfield::loader
