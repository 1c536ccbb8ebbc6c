#include "sim/systems/warmachine/strikes.hpp"

#include <algorithm>

#include "sim/systems/warmachine/conduct.hpp"

namespace evenfield::warmachine {
namespace {

bool boosts_all(const View& view, PieceId id) {
  return view.model(id).surge != nullptr && view.model(id).surge->boosts_all;
}

bool is_boosted(Play& play, PieceId id, bool is_free, bool is_wanted) {
  if (is_free || boosts_all(play, id)) {
    return true;
  }
  if (is_wanted && play.spendable(id) > 0) {
    play.spend(id, 1);
    return true;
  }
  return false;
}

Outcome outcome_of(const Faces& faces, int needed) {
  const auto dice = static_cast<int>(faces.size());
  const int sum = sum_of(faces);
  if (sum == dice || (sum < needed && (sum < 6 * dice || dice == 1))) {
    return Outcome::Miss;
  }
  const bool has_pair =
      std::ranges::any_of(faces, [&](int face) { return std::ranges::count(faces, face) > 1; });
  return has_pair ? Outcome::Critical : Outcome::Hit;
}

void land_critical(Play& play, const Attack& attack) {
  if (attack.weapon->critical == Weapon::Critical::Knockdown) {
    play.knock_down(attack.target);
  } else if (attack.weapon->critical == Weapon::Critical::Stationary) {
    play.edit(attack.target).frozen_by = play.owner(attack.attacker);
    play.refresh(attack.target);
    play.tell(attack.target, "is stationary for a round");
  }
}

Point deviate(Play& play, const Attack& attack) {
  const Piece& target = play.piece(attack.target);
  const Point way = play.roll_direction(heading(attack.origin, target.at));
  const Length furthest =
      (distance(attack.origin, target.at) - play.piece(attack.source).radius) / 2;
  const Point place = target.at + way * std::min(static_cast<Length>(play.d6()), furthest);
  play.referee().note("it deviates to ({:.1f}, {:.1f})", place.x, place.y);
  return place;
}

void blast(Play& play, const Attack& attack, bool is_direct_hit) {
  const Point centre = is_direct_hit ? play.piece(attack.target).at : deviate(play, attack);
  Damage damage = damage_of_hit(play, attack, {});
  damage.victims = under_blast(play, *attack.weapon, centre) -
                   (is_direct_hit ? ModelSet{attack.target} : ModelSet{});
  damage.origin = centre;
  damage.power = (damage.power + 1) / 2;
  play.begin(damage);
}

void spray_the_others(Play& play, Attack attack) {
  Damage damage = damage_of_hit(play, attack, {});
  damage.victims = {};
  for (const PieceId id : under_spray(play, attack) - ModelSet{attack.target}) {
    attack.target = id;
    if (roll_to_hit(play, attack, hit_roll(play, attack), {}) != Outcome::Miss) {
      damage.victims.insert(id);
    }
  }
  play.begin(damage);
}

/// A shot that misses its target in a melee may hit someone else in it.
void go_astray(Play& play, Attack attack) {
  ModelSet others = play.in_melee_with(attack.target);
  for (const PieceId foe : others) {
    others = others | play.in_melee_with(foe);
  }
  others = others - ModelSet{attack.source, attack.target};
  if (others.empty()) {
    return;
  }
  auto chosen = others.begin();
  for (int skipped = play.referee().dice().combat.below(others.size()); skipped > 0; --skipped) {
    ++chosen;
  }
  attack.target = *chosen;
  if (roll_to_hit(play, attack, clear_hit_roll(play, attack), {}) != Outcome::Miss) {
    play.begin(damage_of_hit(play, attack, {}));
  }
}

Effort effort_of(const View& view, const Action& action) {
  const Conduct& conduct = view.model(action.model).conduct;
  const Weapon& weapon = view.profile(action.model).weapons[action.choice];
  Effort effort{.paid = action.boosts, .flat = action.flat};
  effort.free.damage = (conduct.charged == action.target && conduct.charge_is_boosted) ||
                       (weapon.powerful && action.boosts.hit);
  effort.paid.damage = effort.paid.damage && !effort.free.damage;
  if (weapon.sniper) {
    effort.column = action.column;
  }
  return effort;
}

}  // namespace

int price_of(const View& view, PieceId id, Boosts boosts) {
  return boosts_all(view, id) ? 0 : (boosts.hit ? 1 : 0) + (boosts.damage ? 1 : 0);
}

std::optional<int> attack_price(const View& view, PieceId id, std::size_t weapon) {
  const Conduct& conduct = view.model(id).conduct;
  const Weapon& arm = view.profile(id).weapons[weapon];
  const bool is_melee = arm.mode == Weapon::Mode::Melee;
  const bool has_action =
      conduct.attacks == (is_melee ? Conduct::Attacks::Melee : Conduct::Attacks::Ranged) ||
      !conduct.action_spent;
  if (!has_action || !is_fit_to_act(view, id)) {
    return std::nullopt;
  }
  if (!is_melee && (conduct.has_charged || conduct.uses[weapon] >= arm.rate_of_fire ||
                    view.stat(id, Stat::MayShoot) <= 0 || view.is_engaged(id))) {
    return std::nullopt;
  }
  return conduct.uses[weapon] > 0 || conduct.initial_attacks_over ? 1 : 0;
}

bool can_target(const View& view, const Attack& attack) {
  if (attack.weapon->mode == Weapon::Mode::Melee) {
    return view.can_strike(attack.source, attack.target, attack.weapon->range);
  }
  return within(view.piece(attack.source), view.piece(attack.target), attack.weapon->range) &&
         view.sees(attack.source, attack.target);
}

const Weapon& free_strike_weapon(const View& view, PieceId id, PieceId target) {
  const Weapon& best = *best_melee_weapon(view, id);
  if (best.range == view.profile(id).melee_range ||
      within(view.piece(id), view.piece(target), best.range)) {
    return best;
  }
  return *std::ranges::find_if(view.profile(id).weapons, [&](const Weapon& weapon) {
    return weapon.mode == Weapon::Mode::Melee && weapon.range == view.profile(id).melee_range;
  });
}

Outcome roll_to_hit(Play& play, const Attack& attack, const HitRoll& roll, const Effort& effort) {
  if (roll.certainty != HitRoll::Certainty::None) {
    const bool hits = roll.certainty == HitRoll::Certainty::Hits;
    play.tell(attack.target, "is {} with no roll", hits ? "hit" : "missed");
    return hits ? Outcome::Hit : Outcome::Miss;
  }
  const Faces faces = play.roll(
      roll.dice + (is_boosted(play, attack.attacker, effort.free.hit, effort.paid.hit) ? 1 : 0));
  const Outcome outcome = outcome_of(faces, roll.needed);
  play.tell_roll("to hit", faces, "needs {} against {}: {}", roll.needed,
                 play.piece(attack.target).name, outcome == Outcome::Miss ? "miss" : "hit");
  return outcome;
}

Damage damage_of_hit(Play& play, const Attack& attack, const Effort& effort) {
  constexpr std::array<Cause, 3> causes{Cause::Melee, Cause::Shooting, Cause::Ability};
  const DamageRoll roll = damage_roll(play, attack);
  const int dice =
      effort.flat
          ? 0
          : roll.dice +
                (is_boosted(play, attack.attacker, effort.free.damage, effort.paid.damage) ? 1 : 0);
  return {
      attack.attacker, {attack.target}, attack.origin, causes[index_of(attack.weapon->mode)], dice,
      roll.power,      effort.column};
}

void strike(Play& play, const Attack& attack, Effort effort) {
  const Weapon& weapon = *attack.weapon;
  const HitRoll roll = hit_roll(play, attack);
  const Outcome outcome = roll_to_hit(play, attack, roll, effort);
  if (outcome == Outcome::Critical) {
    land_critical(play, attack);
  }
  if (weapon.blast > 0) {
    blast(play, attack, outcome != Outcome::Miss);
  } else if (weapon.is_spray) {
    spray_the_others(play, attack);
  } else if (outcome == Outcome::Miss && roll.is_into_melee &&
             roll.certainty == HitRoll::Certainty::None) {
    go_astray(play, attack);
  }
  if (outcome != Outcome::Miss) {
    play.begin(damage_of_hit(play, attack, effort));
  }
}

bool allows_attack(const View& view, const Action& action) {
  const PieceId id = action.model;
  if (action.choice >= view.profile(id).weapons.size() || !view.is_alive(action.target) ||
      action.target == id) {
    return false;
  }
  const Weapon& weapon = view.profile(id).weapons[action.choice];
  const PieceId charged = view.model(id).conduct.charged;
  const std::optional<int> price = attack_price(view, id, action.choice);
  return price && *price + price_of(view, id, effort_of(view, action).paid) <= view.spendable(id) &&
         (!view.is_alive(charged) || charged == action.target) && (!action.flat || weapon.sniper) &&
         action.column >= 0 && action.column < DamageTrack::column_count &&
         can_target(view, attack_by(view, id, weapon, action.target));
}

void apply_attack(Play& play, const Action& action) {
  const PieceId id = action.model;
  const Weapon& weapon = play.profile(id).weapons[action.choice];
  Conduct& conduct = play.edit(id).conduct;
  const int price = *attack_price(play, id, action.choice);
  const Effort effort = effort_of(play, action);
  play.spend(id, price);
  begin_attacks(conduct, weapon.mode == Weapon::Mode::Melee ? Conduct::Attacks::Melee
                                                            : Conduct::Attacks::Ranged);
  conduct.initial_attacks_over = price > 0;
  conduct.charged = PieceId::None;
  ++conduct.uses[action.choice];
  strike(play, attack_by(play, id, weapon, action.target), effort);
}

}  // namespace evenfield::warmachine
