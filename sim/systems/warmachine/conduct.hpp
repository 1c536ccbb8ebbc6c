#pragma once

#include "sim/systems/warmachine/action.hpp"
#include "sim/systems/warmachine/view.hpp"

// What an activating model may still do.

namespace evenfield::warmachine {

/// Whether it has its movement still, and is on its feet.
inline bool can_move(const View& view, PieceId id) {
  const Model& model = view.model(id);
  return !model.conduct.movement_spent && !model.is_helpless();
}

/// Whether it could use an action, if it had one left.
inline bool is_fit_to_act(const View& view, PieceId id) {
  const Model& model = view.model(id);
  return !model.is_helpless() && !model.conduct.has_run &&
         (!model.conduct.pressed || model.conduct.has_charged) && !view.squad_of(id).is_fleeing &&
         view.is_in_formation(id);
}

inline bool can_act(const View& view, PieceId id) {
  return !view.model(id).conduct.action_spent && is_fit_to_act(view, id);
}

inline bool can_make_special_attack(const View& view, PieceId id) {
  return can_act(view, id) && !view.model(id).conduct.has_charged &&
         !view.model(id).crippled.contains(Part::Mind);
}

/// Whether nothing but the price keeps it from a run, a charge or a slam.
inline bool can_rush(const View& view, PieceId id) {
  const Model& model = view.model(id);
  const bool has_orders =
      model.profile->kind != Kind::Trooper || model.conduct.pressed || view.squad_of(id).is_fleeing;
  return can_move(view, id) && !model.conduct.action_spent && !model.conduct.has_forfeited &&
         !model.crippled.contains(Part::Movement) && has_orders;
}

inline int run_price(const Profile& profile) {
  return profile.is_jack_or_beast() && !profile.has(Ability::RunsFree) ? 1 : 0;
}
inline int charge_price(const Profile& profile) { return profile.is_jack_or_beast() ? 1 : 0; }

inline bool can_run(const View& view, PieceId id) {
  return can_rush(view, id) && !view.model(id).conduct.has_cast &&
         view.stat(id, Stat::MayRun) > 0 && view.spendable(id) >= run_price(view.profile(id));
}

inline bool can_charge(const View& view, PieceId id) {
  return can_rush(view, id) && !view.model(id).is_slowed && view.stat(id, Stat::MayCharge) > 0 &&
         view.profile(id).melee_range > 0 && !view.squad_of(id).is_fleeing &&
         view.spendable(id) >= charge_price(view.profile(id));
}

inline bool can_power_attack(const View& view, PieceId id) {
  return view.profile(id).is_jack_or_beast() && !view.profile(id).has(Ability::NoPowerAttacks) &&
         can_make_special_attack(view, id) && view.spendable(id) > 0;
}

inline bool can_cast(const View& view, PieceId id) {
  return view.profile(id).is_caster() && !view.model(id).is_helpless() &&
         !view.model(id).conduct.has_run;
}

inline void forfeit(Conduct& conduct, Forfeit what) {
  (what == Forfeit::Movement ? conduct.movement_spent : conduct.action_spent) = true;
  conduct.has_forfeited = true;
}

inline void begin_attacks(Conduct& conduct, Conduct::Attacks attacks) {
  conduct.attacks = attacks;
  conduct.movement_spent = true;
  conduct.action_spent = true;
}

inline bool is_direction(Point vector) { return std::abs(dot(vector, vector) - 1) < tolerance; }

}  // namespace evenfield::warmachine
