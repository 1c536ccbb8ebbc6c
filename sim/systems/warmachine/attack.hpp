#pragma once

#include "sim/systems/warmachine/view.hpp"

// What an attack needs to hit and what it does, for the rules and the agents alike.

namespace evenfield::warmachine {

struct Attack {
  PieceId attacker = PieceId::None;
  PieceId target = PieceId::None;
  const Weapon* weapon = nullptr;
  Point origin;                    ///< Where the attacker stands, or its channeler.
  PieceId source = PieceId::None;  ///< The model that stands there.
  int bonus = 0;                   ///< To hit.
  bool is_free_strike = false;
};

/// An attack from where the attacker stands.
inline Attack attack_by(const View& view, PieceId attacker, const Weapon& weapon, PieceId target) {
  return {attacker, target, &weapon, view.piece(attacker).at, attacker};
}

/// Before any boost.
struct HitRoll {
  enum class Certainty : std::uint8_t { None, Hits, Misses };

  int dice = 2;
  int needed = 0;
  Certainty certainty = Certainty::None;
  bool is_into_melee = false;
};

/// Before any boost, and before ARM.
struct DamageRoll {
  int dice = 2;
  int power = 0;
};

HitRoll hit_roll(const View& view, const Attack& attack);
/// The same, but with no penalty for a target in melee.
HitRoll clear_hit_roll(const View& view, const Attack& attack);
/// It may be asked of an attack with no target.
DamageRoll damage_roll(const View& view, const Attack& attack);
int armour_against(const View& view, PieceId target, Point origin);

/// What a power attack is made with.
const Weapon& bare_hands();
/// Null if it has no melee weapon.
const Weapon* best_melee_weapon(const View& view, PieceId id);
/// The models that a spray at the target covers, or a blast at that place.
ModelSet under_spray(const View& view, const Attack& attack);
ModelSet under_blast(const View& view, const Weapon& weapon, Point centre);

}  // namespace evenfield::warmachine
