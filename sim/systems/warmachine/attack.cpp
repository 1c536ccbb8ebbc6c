#include "sim/systems/warmachine/attack.hpp"

#include <algorithm>

namespace evenfield::warmachine {
namespace {

using Mode = Weapon::Mode;

bool is_back_strike(const View& view, const Attack& attack) {
  const Piece& target = view.piece(attack.target);
  const Length radius = view.piece(attack.attacker).radius;
  const Conduct& conduct = view.model(attack.attacker).conduct;
  return !attack.is_free_strike && attack.source == attack.attacker &&
         !is_in_front(target, attack.origin, radius) &&
         !is_in_front(target, conduct.start, radius) && !conduct.seen_by.contains(attack.target);
}

bool is_flanking(const View& view, const Attack& attack) {
  return attack.weapon->mode == Mode::Melee && attack.target != PieceId::None &&
         view.profile(attack.attacker).has(Ability::Flank) &&
         view.standing(view.owner(attack.attacker)).any_of([&](PieceId id) {
           return view.profile(id).kind == Kind::Warjack && view.engages(id, attack.target);
         });
}

bool is_raised(const Board& board, Point at) {
  return std::ranges::any_of(board.terrain(), [&](const Feature& feature) {
    return feature.raised && feature.shape.contains(at);
  });
}

/// A model has the cover of what it stands in, and hard cover also from close behind it.
Cover cover_against(const View& view, const Attack& attack) {
  const Piece& target = view.piece(attack.target);
  const bool ignores_woods = view.profile(attack.attacker).has(Ability::Eyeless);
  Cover best = Cover::None;
  for (const FeatureId id : view.board().covering_features()) {
    const Feature& feature = view.board()[id];
    if (feature.cover <= best ||
        (ignores_woods && feature.high && feature.going != Going::Impassable)) {
      continue;
    }
    const Length apart = feature.shape.signed_distance(target.at) - target.radius;
    if (apart < -tolerance ||
        (feature.cover == Cover::Hard && apart <= view.numbers().cover_range + tolerance &&
         feature.shape.overlaps_sweep({attack.origin, target.at}, 0))) {
      best = feature.cover;
    }
  }
  return best;
}

int defence_at_range(const View& view, const Attack& attack) {
  const Numbers& numbers = view.numbers();
  int defence = is_raised(view.board(), view.piece(attack.target).at) &&
                        !is_raised(view.board(), attack.origin)
                    ? numbers.elevation
                    : 0;
  if (const Cover cover = attack.weapon->is_spray ? Cover::None : cover_against(view, attack);
      cover != Cover::None) {
    defence += cover == Cover::Hard ? numbers.cover : numbers.concealment;
    defence += view.profile(attack.target).has(Ability::Camouflage) ? numbers.camouflage : 0;
  }
  return defence;
}

bool is_hidden(const View& view, const Attack& attack) {
  const Piece& target = view.piece(attack.target);
  return view.profile(attack.target).has(Ability::Stealth) && !attack.weapon->is_spray &&
         !view.profile(attack.attacker).has(Ability::Eyeless) &&
         distance(attack.origin, target.at) - view.piece(attack.source).radius - target.radius >
             view.numbers().stealth_range + tolerance;
}

bool is_in_force(const View& view, Feat::Effect effect, PieceId id) {
  return view.side(view.owner(id)).feat_in_force == effect && view.is_in_control(id);
}

int feat_amount(const View& view, PieceId id) {
  return view.profile(view.side(view.owner(id)).caster).feat.amount;
}

}  // namespace

HitRoll clear_hit_roll(const View& view, const Attack& attack) {
  const Numbers& numbers = view.numbers();
  const Model& attacker = view.model(attack.attacker);
  const Weapon& weapon = *attack.weapon;
  const int dice_lost =
      (attacker.has_working(weapon) ? 0 : 1) + (attacker.crippled.contains(Part::Mind) ? 1 : 0);
  HitRoll roll{.dice = std::max(2 - dice_lost, 1),
               .needed = view.stat(attack.target, Stat::Defence) - attack.bonus};
  roll.needed -= is_back_strike(view, attack) ? numbers.back_strike : 0;
  if (weapon.mode == Mode::Melee) {
    roll.needed -= attacker.stats[Stat::Melee] + (attack.is_free_strike ? numbers.free_strike : 0) +
                   (is_flanking(view, attack) ? numbers.flank : 0);
    roll.needed +=
        view.board().crosses(obstacle_going, {attack.origin, view.piece(attack.target).at}, 0)
            ? numbers.wall_in_melee
            : 0;
    roll.certainty = view.model(attack.target).is_helpless() ? HitRoll::Certainty::Hits
                                                             : HitRoll::Certainty::None;
    return roll;
  }
  roll.needed -= weapon.mode == Mode::Spell
                     ? attacker.profile->essence
                     : attacker.stats[Stat::Ranged] + (attacker.conduct.aimed ? numbers.aim : 0);
  roll.needed += defence_at_range(view, attack);
  roll.certainty = is_hidden(view, attack) ? HitRoll::Certainty::Misses : HitRoll::Certainty::None;
  return roll;
}

HitRoll hit_roll(const View& view, const Attack& attack) {
  HitRoll roll = clear_hit_roll(view, attack);
  if (attack.weapon->mode != Mode::Melee && !attack.weapon->is_spray) {
    const ModelSet fighting = view.in_melee_with(attack.target);
    roll.is_into_melee = !fighting.empty() &&
                         (attack.weapon->mode != Mode::Spell || !fighting.contains(attack.source));
    roll.needed += roll.is_into_melee ? view.numbers().target_in_melee : 0;
  }
  return roll;
}

DamageRoll damage_roll(const View& view, const Attack& attack) {
  const Model& attacker = view.model(attack.attacker);
  const Weapon& weapon = *attack.weapon;
  DamageRoll roll{.power = weapon.power};
  if (weapon.mode == Mode::Melee) {
    roll.power += attacker.stats[Stat::Strength] + attacker.stats[Stat::MeleeDamage];
  }
  roll.dice += (weapon.weapon_master ? 1 : 0) + (is_flanking(view, attack) ? 1 : 0);
  roll.dice += is_in_force(view, Feat::Effect::DamageDice, attack.attacker)
                   ? feat_amount(view, attack.attacker)
                   : 0;
  roll.dice -=
      (attacker.has_working(weapon) ? 0 : 1) + (attacker.crippled.contains(Part::Body) ? 1 : 0);
  roll.dice = std::max(roll.dice, 1);
  return roll;
}

int armour_against(const View& view, PieceId target, Point origin) {
  const Model& model = view.model(target);
  const Profile& profile = *model.profile;
  const Piece& piece = view.piece(target);
  const Numbers& numbers = view.numbers();
  int armour = model.stats[Stat::Armour];
  armour += profile.kind == Kind::Warcaster ? model.essence * numbers.camping_armour : 0;
  armour += is_in_force(view, Feat::Effect::Armour, target) ? feat_amount(view, target) : 0;
  const auto shields = [&](const Weapon& weapon) {
    return weapon.is_shield && model.has_working(weapon);
  };
  if (!model.is_masterless && std::ranges::any_of(profile.weapons, shields) &&
      is_in_front(piece, origin, tolerance)) {
    armour += numbers.shield;
  }
  const auto is_beside = [&](PieceId mate) {
    return mate != target && within(piece, view.piece(mate), touching);
  };
  return armour + (profile.has(Ability::DefensiveLine) && view.squad_mates(target).any_of(is_beside)
                       ? numbers.defensive_line
                       : 0);
}

const Weapon& bare_hands() {
  static const Weapon weapon{.name = "power attack"};
  return weapon;
}

const Weapon* best_melee_weapon(const View& view, PieceId id) {
  const Weapon* best = nullptr;
  int most = 0;
  for (const Weapon& weapon : view.profile(id).weapons) {
    // In half points: a die is worth 3.5, and a crippled arm also hits less often.
    const int punch = 2 * weapon.power + (weapon.weapon_master ? 7 : 0) -
                      (view.model(id).has_working(weapon) ? 0 : 14);
    if (weapon.mode == Mode::Melee && (best == nullptr || punch > most)) {
      best = &weapon;
      most = punch;
    }
  }
  return best;
}

ModelSet under_spray(const View& view, const Attack& attack) {
  const Length length = attack.weapon->range;
  const Point ahead = heading(attack.origin, view.piece(attack.target).at);
  const Point nozzle = attack.origin + ahead * view.piece(attack.source).radius;
  ModelSet covered;
  for (const PieceId id : view.board().near(nozzle + ahead * (length / 2),
                                            (length + view.numbers().spray_width) / 2)) {
    const Piece& piece = view.piece(id);
    const Length along = dot(piece.at - nozzle, ahead);
    const Length nearest = std::clamp(along, 0.0F, length);
    const Length aside = std::max(std::abs(cross(ahead, piece.at - nozzle)) -
                                      view.numbers().spray_width / 2 * nearest / length,
                                  0.0F);
    if (id != attack.source &&
        square(aside) + square(along - nearest) <= square(piece.radius + tolerance)) {
      covered.insert(id);
    }
  }
  return covered;
}

ModelSet under_blast(const View& view, const Weapon& weapon, Point centre) {
  return view.board().near_among(centre, weapon.blast / 2, ModelSet::everything());
}

}  // namespace evenfield::warmachine
