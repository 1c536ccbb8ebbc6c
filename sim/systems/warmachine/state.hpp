#pragma once

#include <bit>

#include <variant>

#include "sim/core/route.hpp"
#include "sim/referee/field.hpp"
#include "sim/systems/warmachine/ruleset.hpp"

namespace evenfield::warmachine {

/// What a model has done in its activation so far.
struct Conduct {
  enum class Attacks : std::uint8_t { None, Melee, Ranged };

  Point start;
  bool has_begun = false;
  bool pressed = false;  ///< A trooper under orders to run or charge.
  bool movement_spent = false;
  bool action_spent = false;
  bool has_forfeited = false;
  bool has_cast = false;  ///< A spell or a feat.
  bool aimed = false;
  bool has_run = false;
  bool is_done = false;
  Attacks attacks = Attacks::None;
  bool has_charged = false;
  PieceId charged = PieceId::None;  ///< Until the charge attack is made.
  bool charge_is_boosted = false;
  bool initial_attacks_over = false;
  std::array<std::uint8_t, max_weapons> uses{};
  ModelSet seen_by;  ///< Enemies into whose front arcs a bend of its move took it.
};

/// Counts a model's changes, so that a cache can tell at one glance that it is stale.
struct Revision {
  std::uint16_t stats = 0;
  std::uint16_t wounds = 0;

  bool operator==(const Revision& other) const {
    return std::bit_cast<std::uint32_t>(*this) == std::bit_cast<std::uint32_t>(other);
  }
};

struct Model {
  const Profile* profile = nullptr;
  Stats stats;  ///< With all that applies wherever it stands and whoever attacks.
  Boxes marked;
  Parts crippled;
  int essence = 0;        ///< Focus or fury on it now.
  int recent_damage = 0;  ///< In this turn, or round, towards dropping its tokens.
  PieceId squad = PieceId::None;
  const Surge* surge = nullptr;
  Seat frozen_by = Seat::None;  ///< Stationary until that seat's next turn.
  bool is_slowed = false;       ///< By a penalty that bars a charge.
  bool is_down = false;
  bool stays_down = false;     ///< It fell in its own turn.
  bool is_masterless = false;  ///< Inert or wild.
  bool has_returned = false;   ///< This turn, so it has no action.
  Revision revision;
  Conduct conduct;

  [[nodiscard]] bool is_stationary() const { return is_masterless || frozen_by != Seat::None; }
  [[nodiscard]] bool is_helpless() const { return is_down || is_stationary(); }
  [[nodiscard]] bool has_working(const Weapon& weapon) const {
    return !crippled.contains(weapon.arm);
  }
};

/// Models that activate together: a unit, or one on its own. It goes by its first model's id.
struct Squad {
  ModelSet members;  ///< Alive or dead.
  PieceId leader = PieceId::None;
  int at_turn_start = 0;  ///< Members alive; 0 once it has checked for its losses.
  bool is_fleeing = false;
  const Spell* enchantment = nullptr;
};

struct Side {
  const Army* army = nullptr;
  ModelSet models;
  PieceId caster = PieceId::None;
  bool feat_used = false;
  Feat::Effect feat_in_force = Feat::Effect::None;
};

// Unfinished work is a stack of the records below. The top one is in progress.

/// The tokens from an earlier game are handed out.
struct Inheritance {
  std::size_t token = 0;           ///< A position among the field's.
  PieceId bearer = PieceId::None;  ///< Who has it, unless its owner says otherwise.
};

struct Turn {
  enum class Step : std::uint8_t { Control, Thresholds, Activations, End };

  Step step = Step::Control;
  ModelSet unchecked;  ///< Beasts whose threshold is still to be rolled.
  ModelSet rising;     ///< Beasts to be forced to their feet after that.
};

struct Activation {
  PieceId squad = PieceId::None;
  PieceId fighter = PieceId::None;  ///< The latest to attack. A unit does all its moving first.
  bool began_fleeing = false;       ///< Only then may it rally as it ends.
};

struct Boosts {
  bool hit = false;
  bool damage = false;  ///< Paid for only if the attack hits.
};

struct Movement {
  enum class Manner : std::uint8_t { Advance, Run, Charge, Slam, Frenzy };

  PieceId mover = PieceId::None;
  Manner manner = Manner::Advance;
  Route route;   ///< What is left of it.
  Point facing;  ///< At the end, unless it has a target to face.
  PieceId target = PieceId::None;
  Boosts boosts;  ///< Of a slam.
  ModelSet struck_by;
  ModelSet in_melee_before;
};

/// One kind of damage roll, against each of some models.
struct Damage {
  PieceId attacker = PieceId::None;
  ModelSet victims;
  Point origin;
  Cause cause = Cause::Melee;
  int dice = 2;  ///< With none, the damage is a flat 1.
  int power = 0;
  std::optional<int> column;         ///< Where the attacker picks it.
  PieceId sufferer = PieceId::None;  ///< A warlock who must say whether he transfers `points`.
  int points = 0;
};

/// A token that has been dropped is set down beside its last carrier.
struct Placement {
  PieceId token = PieceId::None;
  PieceId beside = PieceId::None;
  Seat placer = Seat::None;
};

using Work = std::variant<Inheritance, Turn, Activation, Movement, Damage, Placement>;

enum class Question : std::uint8_t { Assign, Control, Activate, Act, Transfer, Place };

struct Prompt {
  Seat seat = Seat::None;
  Question question = Question::Activate;
};

struct State {
  Field field;
  ListById<PieceId, Model, max_models> models;
  ListById<PieceId, Squad, max_models> squads;
  ById<Seat, Side, max_players> sides;
  ModelSet alive;
  ModelSet terrifying;
  ModelSet to_activate;  ///< Squads of the active side.
  ModelSet activated;
  ModelSet terror_faced;      ///< Squads that have checked in this activation.
  bool is_unsettled = false;  ///< Something has happened that might end the game.
  bool has_begun = false;
  FixedList<Work, 12 + max_tokens> work;
  Prompt prompt;  ///< What is being asked, while the decision's topic is `Play`.
};

}  // namespace evenfield::warmachine
