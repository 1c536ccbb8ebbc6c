#include "scenarios/loader/sheet/columns.hpp"

#include "scenarios/loader/saga/traits.hpp"

namespace evenfield::loader {
namespace {

using Form = SheetColumn::Form;
using Home = SheetColumn::Home;
using Columns = std::vector<SheetColumn>;

void add_columns(Columns& columns, const Names& keys, Form form, Home home = Home::Entry,
                 const std::string& parent = "") {
  for (const std::string& key : keys) {
    columns.push_back({key, form, home, parent});
  }
}

Columns saga_columns() {
  Columns columns{{"name", Form::Name}, {"class", Form::Word}, {"figures"}};
  add_columns(columns, {"equipment", "tags"}, Form::Words);
  for (const std::string& key : trait_keys()) {
    SheetColumn& column = columns.emplace_back(SheetColumn{key});
    if (type_of_trait(key) == Type::Truth) {
      column.form = Form::Truth;
    } else if (key == "range" || key == "base" || type_of_trait(key) == Type::Word) {
      column.form = Form::Inches;
      column.words = {"VS", "S", "M", "L"};
    }
  }
  return columns;
}

void add_weapon_columns(Columns& columns) {
  const std::string weapon = "weapon";
  columns.push_back({"name", Form::Name, Home::Part, weapon, "weapon"});
  columns.push_back({"count", Form::Number, Home::Part, weapon, "weapon_count"});
  add_columns(columns, {"PS", "POW", "ROF"}, Form::Number, Home::Part, weapon);
  add_columns(columns, {"range", "AOE"}, Form::Inches, Home::Part, weapon);
  add_columns(columns, {"arm", "critical"}, Form::Word, Home::Part, weapon);
  columns[columns.size() - 2].heading = "weapon_arm";  // ARM is a stat.
  add_columns(columns,
              {"reach", "open_fist", "shield", "weapon_master", "spray", "powerful", "sniper"},
              Form::Truth, Home::Part, weapon);
}

void add_surge_columns(Columns& columns) {
  const std::string surge = "surge";
  columns.insert(
      columns.end(),
      {{"name", Form::Name, Home::Part, surge, "surge"},
       {"cost", Form::Number, Home::Part, surge, "surge_cost"},
       {"bonus", Form::Amounts, Home::Part, surge, "surge_bonus", names_of(warmachine::stat_names)},
       {"lasts", Form::Word, Home::Part, surge, "surge_lasts"},
       {"pathfinder", Form::Truth, Home::Part, surge, "surge_pathfinder"},
       {"boosts_all", Form::Truth, Home::Part, surge, "surge_boosts_all"}});
}

Columns warmachine_columns() {
  Columns columns{{"name", Form::Name}, {"type", Form::Word}, {"base", Form::Word}};
  add_columns(columns, {"count", "points", "grants"}, Form::Number);
  add_columns(columns, {"SPD"}, Form::Inches, Home::Table, "stats");
  add_columns(columns, {"STR", "MAT", "RAT", "DEF", "ARM", "CMD", "FOCUS", "FURY", "THR"},
              Form::Number, Home::Table, "stats");
  columns.insert(columns.end(), {{"boxes"}, {"grid", Form::Boxes}});
  add_columns(columns, {"mind", "body", "spirit"}, Form::Number, Home::List, "spiral");
  add_columns(columns, {"abilities", "tags", "spells"}, Form::Words);
  columns.push_back({"name", Form::Name, Home::Table, "feat", "feat"});
  add_columns(columns, {"damage_dice", "ARM", "returns_beast_within", "fury_for_damage"},
              Form::Number, Home::Table, "feat");
  for (SheetColumn& effect : std::span(columns).last(4)) {
    effect.heading = "feat_" + effect.key;
    effect.form = effect.key.ends_with("within") ? Form::Inches : Form::Number;
  }
  columns.push_back({"tends_beasts_within", Form::Inches});
  add_weapon_columns(columns);
  add_surge_columns(columns);
  return columns;
}

Columns mordheim_columns() {
  Columns columns{{"name", Form::Name}, {"type", Form::Word}, {"count"}};
  add_columns(columns, {"M"}, Form::Inches, Home::List, "profile");
  add_columns(columns, {"WS", "BS", "S", "T", "W", "I", "A", "Ld"}, Form::Number, Home::List,
              "profile");
  columns.insert(columns.end(), {{"experience"}, {"cost"}, {"mount", Form::Word}});
  add_columns(columns, {"kit", "abilities", "tags", "hates", "daunted_by"}, Form::Words);
  return columns;
}

Columns flames_columns() {
  Columns columns{{"name", Form::Name}, {"count"}, {"cost"}};
  add_columns(columns, {"teams", "observers"}, Form::Counts);
  add_columns(columns, {"starts_in", "skill", "motivation"}, Form::Word);
  add_columns(columns, {"headquarters", "repeats", "support"}, Form::Truth);
  add_columns(columns, {"tags"}, Form::Words);
  return columns;
}

std::vector<SheetBlock> epic_blocks() {
  Columns profile{{"name", Form::Name}, {"type", Form::Word}, {"cost"}};
  add_columns(profile, {"speed", "range"}, Form::Centimetres);
  add_columns(profile,
              {"firepower", "anti_tank", "death_rays", "barrages", "assault", "armour",
               "damage_capacity", "void_shields", "power_fields"},
              Form::Number);
  add_columns(profile, {"save", "stubborn", "artillery"}, Form::Truth);
  return {{"unit", profile, "type"},
          {"detachment",
           {{"name", Form::Name}, {"units", Form::Counts}, {"count"}, {"tags", Form::Words}}}};
}

}  // namespace

std::vector<SheetBlock> sheet_blocks_of(std::string_view system) {
  if (system == "warmachine") {
    return {{"model", warmachine_columns()}};
  }
  if (system == "mordheim") {
    return {{"warrior", mordheim_columns()}};
  }
  if (system == "flames-of-war") {
    return {{"platoon", flames_columns()}};
  }
  return system == "epic" ? epic_blocks() : std::vector<SheetBlock>{{"unit", saga_columns()}};
}

}  // namespace evenfield::loader
