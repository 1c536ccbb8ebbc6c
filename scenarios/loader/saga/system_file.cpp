#include "scenarios/loader/saga/system_file.hpp"

#include <fmt/core.h>

#include <utility>

#include "scenarios/loader/parameter_block.hpp"
#include "scenarios/loader/settable.hpp"
#include "scenarios/loader/system_support.hpp"

namespace evenfield::loader {
namespace {

constexpr Range die_face = whole_from(1, 7);  // 7 never comes up.
constexpr Range some_dice = whole_from(0, saga::max_saga_dice);
constexpr Range any_distance{0, 100};

void read_bands(Settable& table, saga::Numbers& numbers) {
  constexpr std::array<std::string_view, 4> helps{"Very Short, in inches", "Short, in inches",
                                                  "Medium, in inches", "Long, in inches"};
  for (std::size_t band = 0; band < band_names.size(); ++band) {
    numbers.bands.items[band] = table.real(band_names[band], {0.5, 48}, helps[band]);
    if (band > 0) {
      table.require_rising(band_names[band - 1], band_names[band]);
    }
  }
}

void read_saga_dice(Settable& table, saga::Numbers& numbers) {
  numbers.most_dice_rolled =
      table.whole("most_dice_rolled", some_dice, "Most Saga dice that a turn's units generate");
  numbers.dice_owned = table.whole("dice_owned", some_dice, "Saga dice that a player owns");
  numbers.second_player_dice =
      table.whole("second_player_dice", some_dice,
                  "Saga dice that the second player places before the first turn", "AG-1");
  numbers.uncommon_from =
      table.whole("uncommon_from", die_face, "The lowest roll of a Saga die that is uncommon");
  numbers.rare_from =
      table.whole("rare_from", die_face, "The lowest roll of a Saga die that is rare");
  table.require_rising("uncommon_from", "rare_from");
}

void read_combat(Settable& table, saga::Numbers& numbers) {
  numbers.dice_cap =
      table.whole("dice_cap", whole_from(1, 4), "Most attack dice, as a multiple of the base pool");
  numbers.melee_save = table.whole("melee_save", die_face, "The roll that cancels a melee hit");
  numbers.melee_hard_cover_save = table.whole("melee_hard_cover_save", die_face,
                                              "The roll that cancels a melee hit in hard cover");
  numbers.shooting_save =
      table.whole("shooting_save", die_face, "The roll that cancels a shooting hit");
  numbers.shooting_cover_save =
      table.whole("shooting_cover_save", die_face, "The roll that cancels a shooting hit in cover");
  numbers.hard_cover_armour = table.whole("hard_cover_armour", whole_from(0, 4),
                                          "Added to armour when shot at in hard cover");
  numbers.cover_share =
      table.real("cover_share", {0.01, 1}, "The share of a unit that must be inside for cover");
}

void read_warlord_rules(Settable& table, saga::Numbers& numbers) {
  numbers.determination = table.truth("determination", "A warlord activates free once a turn");
  numbers.we_obey = table.truth("we_obey", "A unit near its warlord moves free once a turn");
  numbers.we_obey_range = table.real("we_obey_range", any_distance, "How far We Obey reaches");
  numbers.side_by_side =
      table.truth("side_by_side", "A warlord and the unit that obeys him may charge together");
  numbers.pride = table.truth("pride", "A moving warlord must engage the enemy warlord if he can");
  numbers.resilience = table.whole("resilience", whole_from(0, 10),
                                   "Unsaved hits that a warlord ignores in each combat");
  numbers.bodyguard_range = table.real("bodyguard_range", any_distance,
                                       "How near a figure must be to fall for its warlord");
}

saga::Numbers read_numbers(Fields fields) {
  Settable table(fields, "");
  saga::Numbers numbers;
  read_bands(table, numbers);
  read_saga_dice(table, numbers);
  read_combat(table, numbers);
  read_warlord_rules(table, numbers);
  fields.reject_unread();
  return numbers;
}

TroopClass read_class(Fields& block) {
  TroopClass troops{.name = block.name(), .warlord = block.truth("warlord", false)};
  declare_piece_tag(block.vocabulary(), troops.name, block.place());
  if (!troops.warlord) {
    troops.per_point = Settable(block, troops.name + ".")
                           .whole("per_point", whole_from(1, 48), "Figures that one point buys");
  }
  troops.traits = declare_traits(block, troops.name);
  block.reject_unread();
  require_class_traits(block, troops.warlord);
  return troops;
}

}  // namespace

SagaSystem read_saga_system(const Node& root, Vocabulary& vocabulary) {
  Fields file(root, "the system file", vocabulary);
  require_system(file, "saga");
  file.allow_only({"title", "description", "system", "caveats", "default_force", "smallest_unit",
                   "largest_unit", "numbers", "class", "equipment", "terrain_kind"});

  SagaSystem system{.numbers = read_numbers(file.table(file.require("numbers"))),
                    .default_force = read_default_force(file)};
  system.smallest_unit = file.whole("smallest_unit", 1, saga::max_figures);
  system.largest_unit = file.whole("largest_unit", system.smallest_unit, saga::max_figures);
  for (Fields& block : file.blocks("class")) {
    system.classes.push_back(read_class(block));
  }
  for (const char* tag : {"foot", "mounted", "missile", "gives_dice"}) {
    declare_piece_tag(vocabulary, tag, file.place());
  }
  for (Fields& block : file.blocks("equipment")) {
    const std::string name = block.name();
    declare_piece_tag(vocabulary, name, block.place());
    system.equipment.push_back({name, declare_traits(block, name)});
    block.reject_unread();
  }
  read_terrain_kinds(file, system.terrain_kinds);
  read_caveats(file, system.caveats);
  return system;
}

}  // namespace evenfield::loader
