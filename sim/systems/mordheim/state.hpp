#pragma once

#include <array>
#include <optional>

#include "sim/referee/field.hpp"
#include "sim/systems/mordheim/ground.hpp"
#include "sim/systems/mordheim/ruleset.hpp"

namespace evenfield::mordheim {

using ModelSet = PieceSet;

/// From best to worst.
enum class Injury : std::uint8_t { None, KnockedDown, Stunned, OutOfAction };

/// What the last use of spurs or lash has done to the next.
enum class Goad : std::uint8_t { Fresh, Tiring, Shaken };

/// What a model has done in its side's latest turn.
struct Conduct {
  bool has_moved = false;  ///< For shooting.
  bool is_done_moving = false;
  bool is_done_shooting = false;
  bool has_charged = false;
  bool has_stood_up = false;
  bool has_half_a_move = false;  ///< It has mounted or dismounted.
  bool is_hemmed_in = false;     ///< An enemy was too near for it to run.
  bool has_tried_to_charge = false;
  bool has_spurred = false;
  bool has_spurred_badly = false;
  std::uint8_t spur_bonus = 0;
  Goad goad = Goad::Fresh;
};

/// What lasts to the end of a model's next round of close combat.
struct Bout {
  bool is_first_round = false;
  bool is_charging = false;
  bool is_afraid = false;
  bool has_parried = false;
  bool is_brawling = false;
};

struct Model {
  const Warrior* warrior = nullptr;  ///< Null for a wagon or a token.
  const Mount* mount = nullptr;
  const Mount* loose_mount = nullptr;  ///< Waits where he left it.
  Point loose_mount_at;
  ModelSet foes;  ///< In base contact.
  Injury injury = Injury::None;
  Conduct conduct;
  Bout bout;
  Goad next_goad = Goad::Fresh;
  std::uint8_t unsteady_turns = 0;  ///< Of his own that must end before he has his mount in hand.
  std::uint8_t turns_to_sink = 0;   ///< Above 0 while stuck.
  std::uint8_t wagon = 0;           ///< The one that it is, or is aboard.
  std::uint8_t kind = 0;            ///< Of a neutral: its position among the scenario's.
  std::array<std::int16_t, 2> loaded_in_round{};  ///< Each pistol.
  bool has_blasted = false;
  bool is_fleeing = false;
  bool is_ambusher = false;

  bool has_borrowed = false;
  bool has_luck = false;
  bool has_used_luck = false;  ///< In this turn.
};

struct Wagon {
  const WagonTerms* terms = nullptr;
  PieceId piece = PieceId::None;
  Seat first_holder = Seat::None;
  ModelSet crew;  ///< All who are aboard, of any side.
  PieceId driver = PieceId::None;
  PieceId shotgun = PieceId::None;
  PieceId on_team = PieceId::None;  ///< An enemy who has leapt on a horse.
  int horses = 0;                   ///< In harness, with the dead and the fallen.
  int dead_horses = 0;
  int fallen_horses = 0;
  int horses_fallen_since_setting_off = 0;  ///< They are still down in its next turn.
  int damaged_wheels = 0;
  int mishaps = 0;  ///< Times that it has been out of control.
  int mishaps_in_hand = 0;
  Length pace = 0;  ///< How far it went in its last turn. Above 0, it counts as moving.
  Goad goad = Goad::Fresh;
  Goad next_goad = Goad::Fresh;
  bool is_immobile = false;
  bool is_runaway = false;
  bool has_moved = false;    ///< In this turn.
  bool is_breached = false;  ///< One of its crew has been put out of action.
  bool is_damaged = false;

  [[nodiscard]] int fit_horses() const { return horses - dead_horses - fallen_horses; }
};

struct Side {
  const Warband* warband = nullptr;
  ModelSet roster;
  ModelSet rivals;  ///< The rosters of its enemies.
  PieceId leader = PieceId::None;
  int purse = 0;        ///< What is left of a loan.
  int ambush_room = 0;  ///< How many more may lie in ambush.
  int size = 0;         ///< Against which losses are counted.
  int half_losses = 0;
  bool has_routed = false;
};

enum class Phase : std::uint8_t {
  Outfit,
  SetUp,
  Begin,
  Rout,
  Animosity,
  Prowling,
  Charges,
  Moves,
  Shooting,
  Combat
};

enum class Leap : std::uint8_t { None, Aboard, OntoHorse };

/// A charge that has been declared, while its enemies think about intercepting it.
struct PendingCharge {
  PieceId charger = PieceId::None;
  PieceId target = PieceId::None;
  Leap leap = Leap::None;
  Route route;
  ModelSet interceptors;  ///< Those whose players have yet to be asked.
};

/// A volley's shot at one base.
struct Aim {
  Length range = 0;
  int need = 0;
};

/// Aiming is dear, and most warriors stay where they are.
struct KnownAim {
  Point at;
  Length radius = 0;
  bool is_hidden = false;
  bool is_large = false;
  std::optional<Aim> aim;
};

struct State {
  Field field;
  Lie lie;
  const Volley* last_volley = nullptr;
  ById<PieceId, KnownAim, max_pieces> aims;  ///< Of that volley.
  ListById<PieceId, Model, max_pieces> models;
  FixedList<Wagon, max_wagons> wagons;
  BySeat<Side> sides;
  Side wild;            ///< The neutrals, whose seat is `None`.
  ModelSet bystanders;  ///< Those among them who are nobody's enemies.
  int wild_round = -1;  ///< The last after which they have had their turn.
  bool is_wild_turn = false;

  ModelSet present;   ///< Warriors in play, on the ground or aboard.
  ModelSet standing;  ///< Those among them who can fight.
  ModelSet aboard;
  ModelSet hidden;
  ModelSet engaged;   ///< Warriors and wagons that have foes.
  ModelSet vehicles;  ///< Wagons in play.

  Phase phase = Phase::Outfit;
  Seat asked = Seat{0};  ///< Who must answer now.
  PendingCharge charge;
  ModelSet pending;        ///< Those that the phase has still to deal with, or that fight in it.
  PieceList strike_order;  ///< The next to strike is last.
};

}  // namespace evenfield::mordheim
