#include "scenarios/loader/warmachine/arms.hpp"

namespace evenfield::loader {
namespace {

using warmachine::Weapon;

constexpr int most_power = 40;
constexpr Range weapon_range{0.1, 100};

warmachine::Stats read_bonus(Fields fields) {
  warmachine::Stats bonus;
  for (const warmachine::Stat stat : IdRange<warmachine::Stat>(warmachine::stat_names.size())) {
    bonus[stat] = fields.whole(warmachine::stat_names[index_of(stat)], -20, 20, 0);
  }
  fields.reject_unread();
  return bonus;
}

void read_shot(Fields& block, Weapon& weapon) {
  weapon.is_spray = block.truth("spray", false);
  weapon.blast = block.length("AOE", {0, 12}, 0);
  weapon.power = block.whole("POW", 0, most_power);
  if (weapon.is_spray && weapon.blast > 0) {
    block.reject(R"(takes "spray" or "AOE", not both)");
  }
}

}  // namespace

Weapon read_weapon(Fields& block, int strength, const warmachine::Numbers& numbers) {
  Weapon weapon{.name = block.name()};
  if (block.one_of({"PS", "POW"}).key == "PS") {
    weapon.power = block.whole("PS", 0, most_power) - strength;
    weapon.range = block.truth("reach", false) ? numbers.reach : numbers.melee_range;
    weapon.is_fist = block.truth("open_fist", false);
    weapon.is_shield = block.truth("shield", false);
  } else {
    weapon.mode = Weapon::Mode::Gun;
    weapon.range = block.length("range", weapon_range);
    weapon.rate_of_fire = block.whole("ROF", 1, 10, 1);
    weapon.powerful = block.truth("powerful", false);
    weapon.sniper = block.truth("sniper", false);
    read_shot(block, weapon);
  }
  weapon.weapon_master = block.truth("weapon_master", false);
  weapon.critical =
      static_cast<Weapon::Critical>(block.word("critical", {"none", "knockdown", "stationary"}, 0));
  if (block.find("arm") != nullptr) {
    weapon.arm = static_cast<warmachine::Part>(block.word("arm", {"left", "right"}));
  }
  block.reject_unread();
  return weapon;
}

void read_spells(Fields& file, std::vector<warmachine::Spell>& spells) {
  for (Fields& block : file.blocks("spell")) {
    warmachine::Spell spell{.bolt = {.name = block.name(),
                                     .mode = Weapon::Mode::Spell,
                                     .range = block.length("range", weapon_range)},
                            .cost = block.whole("cost", 1, 20)};
    if (const Node& effect = block.one_of({"upkeep", "POW"}); effect.key == "upkeep") {
      spell.upkeep = read_bonus(block.table(effect));
    } else {
      read_shot(block, spell.bolt);
    }
    block.reject_unread();
    std::erase_if(
        spells, [&](const warmachine::Spell& other) { return other.bolt.name == spell.bolt.name; });
    spells.push_back(std::move(spell));
  }
}

warmachine::Feat read_feat(Fields fields) {
  const Names effects{"damage_dice", "ARM", "returns_beast_within", "fury_for_damage"};
  const std::string name = fields.name();
  const Node& effect = fields.one_of(effects);
  fields.reject_unread();
  return {name, static_cast<warmachine::Feat::Effect>(*position_in(effects, effect.key) + 1),
          fields.whole(effect.key, 1, effect.key == effects.front() ? 3 : 20)};
}

warmachine::Surge read_surge(Fields& block) {
  block.allow_only({"name", "cost", "bonus", "pathfinder", "boosts_all", "lasts"});
  return {.name = block.name(),
          .cost = block.whole("cost", 0, 10, 0),
          .bonus = block.find("bonus") != nullptr ? read_bonus(block.table(block.require("bonus")))
                                                  : warmachine::Stats{},
          .pathfinder = block.truth("pathfinder", false),
          .boosts_all = block.truth("boosts_all", false),
          .lasts_a_round = block.word("lasts", {"turn", "round"}, 0) == 1};
}

}  // namespace evenfield::loader
