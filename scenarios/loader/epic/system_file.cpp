#include "scenarios/loader/epic/system_file.hpp"

#include "scenarios/loader/settable.hpp"
#include "scenarios/loader/system_support.hpp"

namespace evenfield::loader {
namespace {

constexpr Range a_d6 = whole_from(1, 6);
constexpr Range centimetres{0, 200};

std::vector<int> read_row(Fields& fields, std::string_view key, Range range) {
  const Node& node = fields.require(key);
  if (node.kind != Node::Kind::List || node.items.empty()) {
    fail_kind(node, "a list of whole numbers");
  }
  std::vector<int> row;
  row.reserve(node.items.size());
  for (const Node& item : node.items) {
    row.push_back(static_cast<int>(number_of(item, range, fields.vocabulary())));
  }
  return row;
}

std::vector<int> read_rising_row(Fields& fields, std::string_view key, Range range) {
  std::vector<int> row = read_row(fields, key, range);
  if (const auto fall = std::ranges::is_sorted_until(row); fall != row.end()) {
    fail(fields.require(key).items[static_cast<std::size_t>(fall - row.begin())].place,
         fmt::format("{} falls here, from {} to {}", in_quotes(key), *(fall - 1), *fall));
  }
  return row;
}

void read_epic_tables(Fields& file, epic::Numbers& numbers) {
  Fields firepower = file.table(file.require("firepower_table"));
  auto& columns = numbers.firepower_table.items;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const std::string_view name = epic::column_names[column];
    columns[column] = read_rising_row(firepower, name, whole_from(0, 100));
    if (columns[column].size() != columns.front().size()) {
      fail(firepower.require(name).place,
           fmt::format(R"({} has {} entries, but "cover" has {})", in_quotes(name),
                       columns[column].size(), columns.front().size()));
    }
  }
  firepower.reject_unread();

  Fields tables = file.table(file.require("tables"));
  numbers.firepower_blasts.from = read_rising_row(tables, "blast_markers", whole_from(1, 1000));
  numbers.heavy_blasts.from =
      read_rising_row(tables, "super_heavy_blast_markers", whole_from(1, 1000));
  numbers.winner_hits_on = read_row(tables, "winner_hits_on", whole_from(1, 7));
  numbers.loser_hits_on = read_row(tables, "loser_hits_on", whole_from(1, 7));
  numbers.slow_arrive_on = read_row(tables, "slow_reserves_arrive_on", whole_from(1, 7));
  numbers.fast_arrive_on = read_row(tables, "fast_reserves_arrive_on", whole_from(1, 7));
  tables.reject_unread();
}

void read_epic_movement(Settable& table, epic::Numbers& numbers) {
  numbers.unit_radius = table.real("unit_base", {1, 4}, "The width of a unit's base") / 2;
  numbers.engine_radius = table.real("engine_base", {1, 10}, "The same, of a war engine") / 2;
  numbers.command = table.real("command", {20, 200}, "A unit keeps this near to its HQ");
  numbers.march_moves =
      table.whole("march_moves", whole_from(1, 6), "Times its Speed, on March orders");
  numbers.overwatch_move =
      table.real("overwatch_move", centimetres, "The move on Overwatch orders");
  numbers.road_bonus = table.real("road_bonus", centimetres, "Added to Speed, wholly on a road");
  numbers.snap_fire_range =
      table.real("snap_fire_range", centimetres, "A mover who comes this near is shot at");
  numbers.large_detachment =
      table.whole("large_detachment", whole_from(1, 100), "So many units add 1 to Leadership");
  numbers.fast_reserves =
      table.real("fast_reserves", centimetres, "Reserves that are faster come on sooner");
  numbers.wire_distance =
      table.real("wire_distance", {1, 15}, "Of razorwire, in front of a trench");
}

void read_epic_shooting(Settable& table, epic::Numbers& numbers) {
  numbers.sight_depth =
      table.real("sight_depth", centimetres, "Sight ends after so much wood or ruin");
  numbers.most_armour = table.whole("most_armour", a_d6, "With the bonus for cover");
  numbers.save = table.whole("save", a_d6, "The roll by which a Save cancels a hit");
  numbers.heavy_fire_in_assault = table.whole(
      "super_heavy_in_assault", a_d6, "The roll for such a weapon to fire on Assault orders");
  numbers.anti_tank_hit =
      table.whole("anti_tank_hit", a_d6, "The roll to hit, whatever the Armour");
  numbers.anti_tank_hit_on_infantry =
      table.whole("anti_tank_hit_on_infantry", a_d6, "The same, against infantry");
  numbers.death_ray_hit =
      table.whole("death_ray_hit", a_d6, "The roll to hit, whatever the Armour");
  numbers.barrage_radius = table.real("barrage_template", {1, 30}, "Its width") / 2;
  numbers.shield_repair =
      table.whole("shield_repair", whole_from(1, 7), "The roll to bring back a void shield");
  numbers.critical =
      table.whole("critical", whole_from(1, 7), "The roll for a critical hit on a war engine");
  numbers.critical_damage =
      table.whole("critical_damage", whole_from(0, 20), "What a critical hit adds");
}

void read_epic_assaults(Settable& table, epic::Numbers& numbers) {
  numbers.least_assault_move =
      table.real("least_assault_move", centimetres, "Towards an enemy, on Assault orders");
  numbers.infantry_charge_moves =
      table.whole("infantry_charge_moves", whole_from(1, 4), "Times its Speed, to reach contact");
  numbers.attackers_per_unit =
      table.whole("attackers_per_unit", whole_from(1, 6), "The most that may touch one");
  numbers.support_range =
      table.real("support_range", centimetres, "A unit this near adds 1 in close combat");
  numbers.firefight_range =
      table.real("firefight_range", centimetres, "Enemies this near have a firefight");
  numbers.many_blast_markers =
      table.whole("many_blast_markers", whole_from(1, 100), "So many give the enemy a further +1");
  numbers.retreat = table.real("retreat", centimetres, "The move of a broken detachment");
  numbers.retreat_clearance = table.real("retreat_clearance", centimetres,
                                         "A unit that ends its retreat this near an enemy dies");
}

void read_epic_numbers(Fields fields, epic::Numbers& numbers) {
  Settable table(fields, "");
  // Each has at least 2, so that the cup lasts for a turn's four draws.
  numbers.counters_for_higher = table.whole("initiative_for_higher", whole_from(2, 20),
                                            "Counters in the cup for the higher strategy rating");
  numbers.counters_for_lower =
      table.whole("initiative_for_lower", whole_from(2, 20), "The same, for the lower");
  numbers.points_per_morale =
      table.whole("points_per_morale", whole_from(1, 10'000),
                  "A detachment's morale value is its points over this, rounded up");
  read_epic_movement(table, numbers);
  read_epic_shooting(table, numbers);
  read_epic_assaults(table, numbers);
  numbers.fate_cards = table.whole("fate_cards", whole_from(0, 200), "In the deck");
  numbers.brilliant_cards =
      table.whole("brilliant_strategy_cards", whole_from(0, 200), "Of those; the rest are blank");
  numbers.blank_cards_reroll =
      table.truth("blank_cards_reroll", "Whether each blank card re-rolls one die in a fight");
  table.require_rising("brilliant_strategy_cards", "fate_cards");
  fields.reject_unread();
}

epic::UnitType read_bunker(Fields fields) {
  Settable table(fields, "bunker_");
  epic::UnitType bunker{.name = "Bunker"};
  bunker.armour = table.whole("armour", a_d6, "Of a Bunker objective");
  bunker.assault = table.whole("assault", whole_from(0, 50), "Of a Bunker objective");
  bunker.has_save = table.truth("save", "Whether a Bunker has a Save");
  fields.reject_unread();
  return bunker;
}

epic::GroundKind usual_ground(Going going) {
  epic::GroundKind ground;
  if (going == Going::Impassable) {
    ground.hazards.items.fill(epic::Hazard::Barred);
  } else if (any_uneven.contains(going)) {
    ground.hazards[epic::Arm::Vehicle] = ground.hazards[epic::Arm::Engine] = epic::Hazard::Danger;
  }
  return ground;
}

}  // namespace

Names epic_ground_keys() { return {"infantry", "vehicle", "engine", "armour", "obscures"}; }

void read_epic_grounds(Fields& file, EpicSystem& system) {
  while (system.grounds.size() < system.terrain_kinds.size()) {
    system.grounds.push_back(
        usual_ground(system.terrain_kinds[system.grounds.size()].feature.going));
  }
  for (Fields& block : file.blocks("terrain_kind")) {
    epic::GroundKind& ground =
        system.grounds[*position_in(names_in(system.terrain_kinds), block.name())];
    for (std::size_t arm = 0; arm < epic::arm_names.size(); ++arm) {
      epic::Hazard& hazard = ground.hazards.items[arm];
      hazard = static_cast<epic::Hazard>(
          block.word(epic::arm_names[arm], names_of(epic::hazard_names), index_of(hazard)));
    }
    ground.infantry_armour = block.whole("armour", 0, 5, ground.infantry_armour);
    ground.obscures = block.truth("obscures", ground.obscures);
  }
}

EpicSystem read_epic_system(const Node& root, Vocabulary& vocabulary) {
  Fields file(root, "the system file", vocabulary);
  require_system(file, epic_system_name);
  file.allow_only({"title", "description", "caveats", "default_force", "numbers", "firepower_table",
                   "tables", "bunker", "terrain_kind", "fortifications"});
  vocabulary.events = {EventKind::GameStart, EventKind::RoundStart, EventKind::TurnStart,
                       EventKind::TurnEnd,   EventKind::RoundEnd,   EventKind::GameEnd,
                       EventKind::Deployed,  EventKind::MoveEnd,    EventKind::Loss,
                       EventKind::Destroyed, EventKind::MeleeLost,  EventKind::LeftTable,
                       EventKind::Entered};
  for (const std::string_view mark : epic::mark_names) {
    declare_piece_tag(vocabulary, std::string(mark), file.place());
  }
  EpicSystem system{.default_force = read_default_force(file)};
  read_epic_numbers(file.table(file.require("numbers")), system.numbers);
  read_epic_tables(file, system.numbers);
  system.bunker = read_bunker(file.table(file.require("bunker")));
  read_terrain_kinds(file, system.terrain_kinds, epic_ground_keys());
  read_epic_grounds(file, system);
  Fields works = file.table(file.require("fortifications"));
  for (const auto& [key, feature] : {std::pair("infantry", &system.fortifications.trench),
                                     std::pair("vehicles", &system.fortifications.pit),
                                     std::pair("wire", &system.fortifications.wire)}) {
    *feature = system.terrain_kinds[works.word(key, names_in(system.terrain_kinds))].feature;
  }
  works.reject_unread();
  read_caveats(file, system.caveats);
  return system;
}

}  // namespace evenfield::loader
