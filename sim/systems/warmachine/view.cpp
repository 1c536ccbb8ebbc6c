#include "sim/systems/warmachine/view.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/sight.hpp"

namespace evenfield::warmachine {

const TokenState* View::token(PieceId id) const {
  const TokenState* found = std::ranges::find(field().tokens, id, &TokenState::piece);
  return found == field().tokens.end() ? nullptr : found;
}

bool View::is_in_control(PieceId id) const {
  const PieceId caster = side(owner(id)).caster;
  return is_alive(caster) && within(piece(caster), piece(id), control_range(caster));
}

int View::spendable(PieceId id) const {
  const Model& spender = model(id);
  if (spender.profile->kind != Kind::Warbeast) {
    return spender.essence;
  }
  return spender.crippled.contains(Part::Spirit) || !is_in_control(id)
             ? 0
             : spender.profile->essence - spender.essence;
}

bool View::is_in_formation(PieceId id) const {
  const PieceId leader = squad_of(id).leader;
  return leader == id ||
         within(piece(id), piece(leader), static_cast<Length>(stat(leader, Stat::Command)));
}

int View::working_fists(PieceId id) const {
  return static_cast<int>(std::ranges::count_if(profile(id).weapons, [&](const Weapon& weapon) {
    return weapon.is_fist && model(id).has_working(weapon);
  }));
}

ModelSet View::transfer_targets(PieceId id) const {
  ModelSet beasts;
  for (const PieceId beast : profile(id).kind == Kind::Warlock ? standing(owner(id)) : ModelSet{}) {
    if (profile(beast).kind == Kind::Warbeast && model(beast).essence < profile(beast).essence &&
        is_in_control(beast)) {
      beasts.insert(beast);
    }
  }
  return beasts;
}

int View::damage_to_drop(PieceId id) const {
  const float share = rules().options.drop_share * static_cast<float>(profile(id).track.all.size());
  return std::max(static_cast<int>(share + tolerance) + 1 - model(id).recent_damage, 0);
}

bool View::sees(PieceId id, const Piece& viewer, PieceId target) const {
  const Piece& seen = piece(target);
  return is_in_front(viewer, seen.at, seen.radius) &&
         Sight(board(), id, viewer, target, sight_terms(id, target)).sees_any_part();
}

bool View::can_strike(PieceId id, PieceId target, Length range) const {
  const Piece& striker = piece(id);
  const Piece& struck = piece(target);
  // At close quarters there is no room for anything to stand in between.
  return within(striker, struck, range) && is_in_front(striker, struck.at, struck.radius) &&
         (within(striker, struck, numbers().melee_range) || sees(id, target));
}

ModelSet View::enemies_at_hand(PieceId id) const {
  return board().near_among(piece(id).at,
                            piece(id).radius + std::max(numbers().reach, numbers().melee_range),
                            enemies_of(owner(id)));
}

ModelSet View::in_melee_with(PieceId id) const {
  ModelSet foes;
  for (const PieceId enemy : enemies_at_hand(id)) {
    if (engages(enemy, id) || engages(id, enemy)) {
      foes.insert(enemy);
    }
  }
  return foes;
}

}  // namespace evenfield::warmachine
