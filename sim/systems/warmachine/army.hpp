#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/core/geometry.hpp"
#include "sim/systems/warmachine/damage_track.hpp"

// What a force file says of its models.

namespace evenfield::warmachine {

inline constexpr std::size_t max_weapons = 6;
inline constexpr std::size_t max_spells = 8;

/// What a modifier can change, and then the deeds that it can forbid.
enum class Stat : std::uint8_t {
  Speed,
  Strength,
  Melee,
  Ranged,
  Defence,
  Armour,
  Command,
  MeleeDamage,
  MayRun,
  MayCharge,
  MayShoot,
  MayCast
};
inline constexpr std::array<std::string_view, 8> stat_names{"SPD", "STR", "MAT", "RAT",
                                                            "DEF", "ARM", "CMD", "melee_damage"};
inline constexpr std::array<std::string_view, 4> deed_names{"run", "charge", "shoot", "cast"};
inline constexpr std::size_t stat_count = stat_names.size() + deed_names.size();
using Stats = ById<Stat, int, stat_count>;

enum class Kind : std::uint8_t { Warcaster, Warlock, Warjack, Warbeast, Solo, Trooper };
inline constexpr std::array<std::string_view, 6> kind_names{"warcaster", "warlock", "warjack",
                                                            "warbeast",  "solo",    "trooper"};

enum class Base : std::uint8_t { Small, Medium, Large };
inline constexpr std::array<std::string_view, 3> base_names{"small", "medium", "large"};

enum class Ability : std::uint8_t {
  AdvanceDeployment,
  ArcNode,
  Camouflage,
  DefensiveLine,
  Eyeless,
  Fearless,
  Flank,
  NoPowerAttacks,
  Pathfinder,
  RunsFree,
  Stealth,
  Terror
};
inline constexpr std::array<std::string_view, 12> ability_names{"advance_deployment",
                                                                "arc_node",
                                                                "camouflage",
                                                                "defensive_line",
                                                                "eyeless",
                                                                "fearless",
                                                                "flank",
                                                                "no_power_attacks",
                                                                "pathfinder",
                                                                "runs_free",
                                                                "stealth",
                                                                "terror"};

/// The piece tags that come and go in play. They are a scenario's first, in this order.
enum class Condition : std::uint8_t {
  Fist,
  TwoFists,
  KnockedDown,
  Stationary,
  Inert,
  Wild,
  Fleeing
};
inline constexpr std::array<std::string_view, 7> condition_names{
    "fist", "two_fists", "knocked_down", "stationary", "inert", "wild", "fleeing"};

struct Weapon {
  enum class Mode : std::uint8_t { Melee, Gun, Spell };
  enum class Critical : std::uint8_t { None, Knockdown, Stationary };

  std::string name;
  Mode mode = Mode::Melee;
  int power = 0;  ///< In melee, what it adds to STR.
  Length range = 0;
  int rate_of_fire = 1;
  Length blast = 0;  ///< The diameter of its area of effect.
  Part arm = Part::None;
  Critical critical = Critical::None;
  bool is_spray = false;
  bool is_fist = false;
  bool is_shield = false;
  bool weapon_master = false;
  bool powerful = false;  ///< One point boosts both rolls.
  bool sniper = false;    ///< It may deal a flat 1, and picks the column.
};

enum class SpellId : std::uint8_t {};

/// An attack, or else an upkeep spell on a friendly model or unit.
struct Spell {
  Weapon bolt;  ///< Every spell has its name and range here.
  int cost = 0;
  std::optional<Stats> upkeep;
};

struct Feat {
  enum class Effect : std::uint8_t { None, DamageDice, Armour, Revive, FuryForWounds };

  std::string name;
  Effect effect = Effect::None;
  int amount = 0;  ///< Dice, ARM, inches or wounds.
};

/// Something that a model may take, one at most, as its activation starts.
struct Surge {
  std::string name;
  int cost = 0;
  Stats bonus;
  bool pathfinder = false;
  bool boosts_all = false;
  bool lasts_a_round = false;  ///< Or else until the turn ends.
};

struct Profile {
  std::string name;
  Kind kind = Kind::Solo;
  Base base = Base::Small;
  Length radius = 0;
  float points = 0;
  Stats stats;
  int essence = 0;  ///< FOCUS or FURY.
  int threshold = 0;
  DamageTrack track;
  std::vector<Weapon> weapons;
  Length melee_range = 0;  ///< Of its longest weapon.
  IdSet<Ability> abilities;
  Length tends_within =
      0;  ///< Above 0 if its action can add fury to a beast so near, or remove it.
  std::vector<Spell> spells;
  Feat feat;
  std::vector<Surge> surges;
  TagSet tags;
  std::uint8_t entry = 0;  ///< Its line of the army list, which a unit's troopers share.

  [[nodiscard]] bool has(Ability ability) const { return abilities.contains(ability); }
  [[nodiscard]] bool is_caster() const { return kind <= Kind::Warlock; }
  [[nodiscard]] bool is_jack_or_beast() const {
    return kind == Kind::Warjack || kind == Kind::Warbeast;
  }
  [[nodiscard]] bool can_flee() const { return kind >= Kind::Solo && !has(Ability::Fearless); }
};

struct Army {
  std::string name;
  int points = 0;  ///< Less those that its caster gives for warjacks or warbeasts.
  std::vector<Profile> models;
};

}  // namespace evenfield::warmachine
