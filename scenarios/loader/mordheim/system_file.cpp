#include "scenarios/loader/mordheim/system_file.hpp"

#include "scenarios/loader/mordheim/warband_file.hpp"
#include "scenarios/loader/settable.hpp"
#include "scenarios/loader/system_support.hpp"

namespace evenfield::loader {
namespace {

constexpr Range short_distance{0, 24};
constexpr Range to_hit_modifier = whole_from(0, 4);
constexpr Range characteristic = whole_from(1, 10);

void read_ranges(Settable& table, mordheim::Numbers& numbers) {
  numbers.foot_radius = table.real("foot_base", {0.5, 2}, "The width of a warrior's base") / 2;
  numbers.rider_radius = table.real("rider_base", {0.5, 3}, "The width of a rider's base") / 2;
  table.require_rising("foot_base", "rider_base");
  numbers.run_block_range =
      table.real("run_block_range", short_distance,
                 "An enemy this near at the start of the turn forbids running");
  numbers.blind_charge_range =
      table.real("blind_charge_range", short_distance,
                 "An unseen enemy this near may be charged after an Initiative test");
  numbers.interception_range =
      table.real("interception_range", {0, 8}, "From the route of a charge");
  numbers.cover_range =
      table.real("cover_range", {0, 6},
                 "How near to terrain a warrior must be to hide behind it, or to fire over it");
  numbers.woods_sight =
      table.real("woods_sight", short_distance, "How far sight goes into or out of woods");
  numbers.leader_range =
      table.real("leader_range", short_distance,
                 "Within which a leader lends his Leadership, unless his force has its own");
  numbers.all_alone_range = table.real("all_alone_range", short_distance,
                                       "A friend this near spares a warrior the All Alone test");
  numbers.rescue_range = table.real("rescue_range", short_distance,
                                    "From which a friend can pull a warrior out of a swamp");
}

void read_wagon_numbers(Settable& table, mordheim::Numbers& numbers) {
  numbers.wagon_radius = table.real("wagon_base", {2, 4},
                                    "The width of the disc that stands for a wagon and its team") /
                         2;
  numbers.wagon_speeds = {table.real("wagon_speed_light", {1, 24}, "With only the driver aboard"),
                          table.real("wagon_speed_loaded", {1, 24}, "With two or three aboard"),
                          table.real("wagon_speed_full", {1, 24}, "With four to six aboard")};
  numbers.horse_toughness = table.whole("horse_toughness", characteristic, "Of a draught horse");
  numbers.wheel_toughness = table.whole("wheel_toughness", characteristic, "Of a wagon's wheel");
  numbers.chassis_toughness =
      table.whole("chassis_toughness", characteristic, "Of a wagon's chassis");
  numbers.chassis_wounds = table.whole("chassis_wounds", characteristic, "Of a wagon's chassis");
}

mordheim::Numbers read_mordheim_numbers(Fields fields) {
  Settable table(fields, "");
  mordheim::Numbers numbers;
  read_ranges(table, numbers);
  numbers.rout_share =
      table.real("rout_share", {0.05, 1}, "The losses from which a warband takes Rout tests");
  numbers.cover_penalty =
      table.whole("cover_penalty", to_hit_modifier, "To hit a target that is partly hidden");
  numbers.long_range_penalty =
      table.whole("long_range_penalty", to_hit_modifier, "To hit at over half range");
  numbers.moving_penalty =
      table.whole("moving_penalty", to_hit_modifier, "To hit after moving, or from a moving wagon");
  numbers.large_bonus =
      table.whole("large_bonus", to_hit_modifier, "To hit a rider, a wagon or a large creature");
  numbers.out_of_action_on = table.whole("out_of_action_on", whole_from(3, 6),
                                         "The injury roll that puts a warrior out of action");
  numbers.sticks_on =
      table.whole("sticks_on", whole_from(0, 6), "A move through a swamp sticks on this or less");
  read_wagon_numbers(table, numbers);
  numbers.misjudgement = table.real("misjudgement", {0, 0.5},
                                    "The standard error of an agent's guess at a charge's length, "
                                    "as a share of it; 0 to measure");
  fields.reject_unread();
  return numbers;
}

}  // namespace

MordheimSystem read_mordheim_system(const Node& root, Vocabulary& vocabulary) {
  Fields file(root, "the system file", vocabulary);
  require_system(file, "mordheim");
  file.allow_only({"title", "description", "caveats", "default_force", "numbers", "piece_tags",
                   "weapon", "armour", "mount", "hired_sword", "terrain_kind"});
  vocabulary.has_single_models = true;
  vocabulary.has_warbands = true;
  vocabulary.events = IdSet<EventKind>::everything() -
                      IdSet<EventKind>{EventKind::MeleeLost,       EventKind::Disengaged,
                                       EventKind::AfterActivation, EventKind::ActivationsEnd,
                                       EventKind::ActivationEnd,   EventKind::Pushed};
  for (const std::string_view mark : mordheim::mark_names) {
    declare_piece_tag(vocabulary, std::string(mark), file.place());
  }
  for (const Node* tag : file.list("piece_tags")) {
    declare_piece_tag(vocabulary, text_of(*tag), tag->place);
  }
  for (const std::string_view trait : mordheim::trait_names) {
    declare_tag(vocabulary.terrain_tags, trait, file.place());
  }
  MordheimSystem system{.numbers = read_mordheim_numbers(file.table(file.require("numbers"))),
                        .default_force = read_default_force(file)};
  read_armoury(file, system.armoury);
  for (Fields& block : file.blocks("hired_sword")) {
    system.hired_swords.push_back(read_hired_sword(block, system.armoury));
  }
  read_terrain_kinds(file, system.terrain_kinds);
  read_caveats(file, system.caveats);
  return system;
}

}  // namespace evenfield::loader
