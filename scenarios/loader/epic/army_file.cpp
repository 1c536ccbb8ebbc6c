#include "scenarios/loader/epic/army_file.hpp"

#include <fmt/core.h>

#include "scenarios/loader/epic/system_file.hpp"
#include "scenarios/loader/parameter_block.hpp"
#include "scenarios/loader/system_support.hpp"

namespace evenfield::loader {
namespace {

void read_engine_keys(Fields& block, epic::UnitType& type) {
  if (type.arm != epic::Arm::Engine) {
    for (const char* key : {"damage_capacity", "void_shields", "power_fields"}) {
      if (const Node* node = block.find(key)) {
        fail(node->key_place, in_quotes(key) + R"( is only for type = "engine")");
      }
    }
    return;
  }
  type.damage_capacity = block.whole("damage_capacity", 1, 50);
  const int voids = block.whole("void_shields", 0, 50, 0);
  const int fields = block.whole("power_fields", 0, 50, 0);
  if (voids > 0 && fields > 0) {
    block.reject("has both void shields and power fields; choose one");
  }
  type.shields = voids + fields;
  type.shields_return = voids > 0;
}

epic::UnitType read_epic_unit(Fields& block) {
  block.allow_only({"name", "type", "cost", "speed", "range", "firepower", "anti_tank",
                    "death_rays", "barrages", "assault", "armour", "save", "stubborn", "artillery",
                    "damage_capacity", "void_shields", "power_fields"});
  epic::UnitType type{.name = block.name(),
                      .arm = static_cast<epic::Arm>(block.word("type", names_of(epic::arm_names))),
                      .cost = block.whole("cost", 1, 10'000),
                      .speed = block.length("speed", {0, 100}),
                      .range = block.length("range", {0, 500}),
                      .firepower = block.whole("firepower", 0, 100, 0),
                      .anti_tank = block.whole("anti_tank", 0, 20, 0),
                      .death_rays = block.whole("death_rays", 0, 20, 0),
                      .barrages = block.whole("barrages", 0, 20, 0),
                      .assault = block.whole("assault", 0, 100),
                      .armour = block.whole("armour", 1, 6),
                      .has_save = block.truth("save", false),
                      .is_stubborn = block.truth("stubborn", false),
                      .is_artillery = block.truth("artillery", false)};
  read_engine_keys(block, type);
  return type;
}

epic::Listing read_listing(Fields& block, const epic::ArmyList& list) {
  block.allow_only({"name", "enabled", "units", "count", "tags"});
  epic::Listing listing{.name = block.name(), .copies = block.whole("count", 1, 24, 1)};
  const Node& node = block.require("units");
  Fields units = block.table(node);
  const Names types = names_in(list.unit_types);
  int size = 0;
  int engines = 0;
  for (const Node& entry : node.items) {
    const std::optional<std::size_t> type =
        entry.is_loose ? loose_position_in(types, entry.key) : position_in(types, entry.key);
    if (!type) {
      fail(entry.key_place, unknown("unit", entry.key, types));
    }
    if (const int count = units.whole(entry.key, 0, max_members); count > 0) {
      listing.entries.push_back({&list.unit_types[*type], count});
      size += count;
      engines += list.unit_types[*type].arm == epic::Arm::Engine ? count : 0;
    }
  }
  if (size == 0 || size > max_members) {
    block.reject(fmt::format("has {} units; it needs from 1 to {}", size, max_members));
  }
  if (engines > 0 && engines < size) {
    block.reject("mixes war engines with other units; they form detachments of their own");
  }
  for (const Node* tag : block.list("tags")) {
    if (contains(names_of(epic::mark_names), text_of(*tag))) {
      fail(tag->place, in_quotes(tag->text) + " is a tag that the rules give; choose another");
    }
    listing.tags.insert(declare_piece_tag(block.vocabulary(), tag->text, tag->place));
  }
  return listing;
}

}  // namespace

epic::ArmyList read_army_list(Fields& file, const std::string& name) {
  require_system(file, epic_system_name);
  file.allow_only({"title", "description", "caveats", "strategy", "unit", "detachment"});
  epic::ArmyList list;
  list.name = name;
  list.strategy = file.whole("strategy", 0, 10);
  for (Fields& block : file.blocks("unit")) {
    list.unit_types.push_back(read_epic_unit(block));
  }
  for (Fields& block : file.blocks("detachment")) {
    epic::Listing listing = read_listing(block, list);
    if (is_enabled(block)) {
      list.listings.push_back(std::move(listing));
    }
  }
  if (list.listings.empty()) {
    file.reject("needs a [[detachment]]");
  }
  return list;
}

}  // namespace evenfield::loader
