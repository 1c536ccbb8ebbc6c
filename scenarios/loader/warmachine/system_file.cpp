#include "scenarios/loader/warmachine/system_file.hpp"

#include "scenarios/loader/settable.hpp"
#include "scenarios/loader/system_support.hpp"
#include "scenarios/loader/warmachine/arms.hpp"

namespace evenfield::loader {
namespace {

constexpr Range modifier_range = whole_from(0, 10);

void read_distances(Settable& table, warmachine::Numbers& numbers) {
  constexpr float millimetres_in_an_inch = 25.4F;
  for (const warmachine::Base base : IdRange<warmachine::Base>(warmachine::base_names.size())) {
    const std::string name(warmachine::base_names[index_of(base)]);
    numbers.base_radius[base] =
        table.real(name + "_base", {10, 120}, "The width of a " + name + " base, in mm") /
        millimetres_in_an_inch / 2;
  }
  table.require_rising("small_base", "medium_base");
  table.require_rising("medium_base", "large_base");
  numbers.melee_range =
      table.real("melee_range", {0.1, 4}, "Of a weapon without Reach, and of a power attack");
  numbers.reach = table.real("reach", {0.1, 6}, "The melee range of a weapon with Reach");
  table.require_rising("melee_range", "reach");
  numbers.run_multiple =
      table.whole("run_multiple", whole_from(1, 4), "A run, as a multiple of SPD");
  numbers.charge_bonus = table.real("charge_bonus", {0, 12}, "Added to SPD for a charge or a slam");
  numbers.charge_minimum = table.real(
      "charge_minimum", {0, 12}, "The move that boosts a charge's damage, and that a slam needs");
  numbers.cover_range =
      table.real("cover_range", {0, 6}, "How far behind a wall or a wreck its cover reaches");
  numbers.forest_sight =
      table.real("forest_sight", {0, 24}, "How far sight goes into or out of a forest");
  numbers.stealth_range = table.real("stealth_range", {0, 24},
                                     "Guns and spells from further off miss a model with Stealth");
  numbers.spray_width = table.real("spray_width", {0, 8}, "At its far end");
}

void read_modifiers(Settable& table, warmachine::Numbers& numbers) {
  numbers.back_strike = table.whole("back_strike", modifier_range, "To hit from the back arc");
  numbers.free_strike = table.whole("free_strike", modifier_range, "To hit with a free strike");
  numbers.aim = table.whole("aim", modifier_range, "To hit with a gun, for not moving");
  numbers.target_in_melee =
      table.whole("target_in_melee", modifier_range,
                  "The penalty to hit a model in melee with a gun or a spell");
  numbers.concealment =
      table.whole("concealment", modifier_range, "DEF against guns and spells, in soft cover");
  numbers.cover =
      table.whole("cover", modifier_range, "DEF against guns and spells, in hard cover");
  numbers.camouflage =
      table.whole("camouflage", modifier_range, "More DEF in either, with Camouflage");
  numbers.elevation =
      table.whole("elevation", modifier_range, "DEF on a hill, against guns and spells from below");
  numbers.wall_in_melee =
      table.whole("wall_in_melee", modifier_range, "DEF against a melee attack across a wall");
  numbers.helpless_defence =
      table.whole("helpless_defence", whole_from(1, 20),
                  "The DEF of a knocked-down or stationary model, and the least of any");
  numbers.crippled_defence = table.whole("crippled_defence", whole_from(1, 20),
                                         "The DEF of a warjack with crippled movement");
  numbers.shield = table.whole("shield", modifier_range, "ARM from the front, for a shield");
  numbers.defensive_line = table.whole("defensive_line", modifier_range,
                                       "ARM for touching a unit-mate, with Defensive Line");
  numbers.flank = table.whole("flank", modifier_range,
                              "To hit a model that a friendly warjack engages, with Flank");
}

warmachine::Numbers read_warmachine_numbers(Fields fields) {
  Settable table(fields, "");
  warmachine::Numbers numbers;
  read_distances(table, numbers);
  read_modifiers(table, numbers);
  numbers.control_multiple = table.whole("control_multiple", whole_from(1, 6),
                                         "The control area, as a multiple of FOCUS or FURY");
  numbers.most_focus = table.whole("most_focus", modifier_range, "That one warjack can be given");
  numbers.camping_armour = table.whole("camping_armour", whole_from(0, 3),
                                       "A warcaster's ARM for each focus that it holds");
  fields.reject_unread();
  return numbers;
}

void declare_model_tags(Vocabulary& vocabulary, const Place& place) {
  for (const Names& tags : {names_of(warmachine::condition_names), names_of(warmachine::kind_names),
                            names_of(warmachine::base_names),
                            Names{"caster", "warrior", "advance_deployment", "low_command"}}) {
    for (const std::string& tag : tags) {
      declare_piece_tag(vocabulary, tag, place);
    }
  }
}

}  // namespace

WarmachineSystem read_warmachine_system(const Node& root, Vocabulary& vocabulary) {
  Fields file(root, "the system file", vocabulary);
  require_system(file, "warmachine");
  file.allow_only(
      {"title", "description", "caveats", "default_force", "numbers", "spell", "terrain_kind"});
  vocabulary.has_single_models = true;
  vocabulary.events = IdSet<EventKind>::everything() - warband_events -
                      IdSet<EventKind>{EventKind::MeleeLost, EventKind::Disengaged};
  declare_model_tags(vocabulary, file.place());
  WarmachineSystem system{.numbers = read_warmachine_numbers(file.table(file.require("numbers"))),
                          .default_force = read_default_force(file)};
  read_spells(file, system.spells);
  read_terrain_kinds(file, system.terrain_kinds);
  read_caveats(file, system.caveats);
  return system;
}

}  // namespace evenfield::loader
