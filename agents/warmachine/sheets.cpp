#include "agents/warmachine/sheets.hpp"

#include <algorithm>
#include <utility>

#include "sim/systems/warmachine/attack.hpp"
#include "sim/systems/warmachine/conduct.hpp"
#include "sim/systems/warmachine/movement.hpp"

namespace evenfield::warmachine {
namespace {

/// Damage that does not kill counts for this share of its part of the boxes.
constexpr float wounding_share = 0.5F;
/// With several rivals, an enemy's loss is their gain too.
constexpr float shared_kill_share = 0.5F;
/// An inert or wild model is only in the way.
constexpr float masterless_share = 0.02F;
constexpr int typical_transfer = 7;

/// Damage comes in lumps, so some is always wasted.
constexpr float overkill = 4;

Blow blow_of(const View& view, PieceId id, const Weapon& weapon) {
  const Model& model = view.model(id);
  const DamageRoll damage = damage_roll(view, {.attacker = id, .weapon = &weapon});
  const int extra = model.surge != nullptr && model.surge->boosts_all ? 1 : 0;
  const int dice = std::max(
      2 - (model.has_working(weapon) ? 0 : 1) - (model.crippled.contains(Part::Mind) ? 1 : 0), 1);
  return {model.stats[weapon.mode == Weapon::Mode::Melee ? Stat::Melee : Stat::Ranged],
          dice + extra, damage.power, damage.dice + extra};
}

int punch_of(const Blow& blow) { return 2 * blow.power + 7 * (blow.damage_dice + blow.hit_dice); }

bool has_power(const View& view, PieceId id) {
  const Model& model = view.model(id);
  return !model.crippled.meets({Part::Cortex, Part::Spirit}) && !model.is_masterless;
}

int likely_purse(const View& view, PieceId id) {
  const Profile& profile = view.profile(id);
  if (profile.is_caster()) {
    return profile.essence - 2;
  }
  if (!profile.is_jack_or_beast() || !has_power(view, id)) {
    return 0;
  }
  return profile.kind == Kind::Warjack ? view.numbers().most_focus : profile.essence;
}

float chance_to_kill(const Sheet& target, const Forecast& harm) {
  if (target.soak > 0) {
    return harm.chance_of(target.guard.boxes + target.soak);
  }
  return target.guard.boxes == 1 ? 1 - harm.unhurt
                                 : std::min(1 - harm.unhurt, harm.chance_of(target.guard.boxes));
}

float worth_of_harm(const Sheet& target, const Value& stakes, const Forecast& harm) {
  const float kill = chance_to_kill(target, harm);
  if (target.guard.boxes == 1) {
    return kill * (stakes.death + stakes.worth.wound);
  }
  const float share =
      std::min(harm.mean / static_cast<float>(target.guard.boxes + target.soak), 1.0F);
  const float drop =
      target.to_drop > 0 ? std::max(harm.chance_of(target.to_drop + target.soak) - kill, 0.0F) : 0;
  return stakes.death * (kill + (1 - kill) * share * wounding_share) +
         stakes.worth.dropping * drop + stakes.worth.wound * harm.mean;
}

}  // namespace

void Sheets::catch_up(const View& view, SeatSet sides) {
  while (sheets_.items.size() < view.state().models.items.size()) {
    sheets_.items.push_back({});
    values_.items.push_back({});
  }
  for (const Seat seat : sides) {
    const Side& side = view.side(seat);
    const bool has_feat = side.feat_in_force != Feat::Effect::None;
    for (const PieceId id : has_feat || under_feat_.contains(seat) ? side.models : ModelSet{}) {
      sheets_[id].revision.stats = Sheet::stale;
    }
    under_feat_ = has_feat ? under_feat_ | SeatSet{seat} : under_feat_ - SeatSet{seat};
    sheets_[side.caster].revision.wounds = Sheet::stale;
  }
  for (const TokenState& token : view.field().tokens) {
    if (token.bearer != PieceId::None) {
      sheets_[token.bearer].revision.wounds = Sheet::stale;
    }
  }
}

[[gnu::noinline]] void Sheets::refresh(const View& view, PieceId id) {
  if (std::exchange(sheets_[id].revision, view.model(id).revision).stats !=
      view.model(id).revision.stats) {
    write(view, id);
  }
  note_guard(view, id);
}

void Sheets::write(const View& view, PieceId id) {
  const Model& model = view.model(id);
  const Profile& profile = *model.profile;
  Sheet& sheet = sheets_[id];

  sheet.blows.clear();
  sheet.gun = nullptr;
  for (const Weapon& weapon : profile.weapons) {
    const Blow blow = blow_of(view, id, weapon);
    if (weapon.mode == Weapon::Mode::Melee) {
      if (Blow& added = sheet.blows.push_back(blow);
          punch_of(blow) > punch_of(sheet.blows.front())) {
        std::swap(added, sheet.blows.front());
      }
    } else if (model.stats[Stat::MayShoot] > 0 &&
               (sheet.gun == nullptr || punch_of(blow) > punch_of(sheet.shot))) {
      sheet.gun = &weapon;
      sheet.shot = blow;
    }
  }

  sheet.walk_threat = view.speed(id) + profile.melee_range;
  const bool charges = !model.is_slowed && !model.crippled.contains(Part::Movement) &&
                       model.stats[Stat::MayCharge] > 0 && has_power(view, id);
  sheet.charge_threat = sheet.walk_threat + (charges ? view.numbers().charge_bonus : 0);
  sheet.gun_threat = sheet.gun != nullptr ? view.speed(id) + sheet.gun->range : 0;
  sheet.purse = likely_purse(view, id);
  sheet.attacks = sheet.blows.empty() ? 0
                                      : 0.7F + 0.6F * static_cast<float>(sheet.blows.size()) +
                                            0.9F * static_cast<float>(std::max(sheet.purse - 1, 0));
  sheet.shots =
      sheet.gun != nullptr
          ? 1 + 0.6F * static_cast<float>(std::min(sheet.purse, 1 + sheet.gun->rate_of_fire))
          : 0;
  sheet.is_active = !model.is_stationary() && !view.squad_of(id).is_fleeing;
}

void Sheets::note_guard(const View& view, PieceId id) {
  Sheet& sheet = sheets_[id];
  const Piece& piece = view.piece(id);
  sheet.guard = {view.stat(id, Stat::Defence), armour_against(view, id, piece.at + piece.facing),
                 piece.wounds_left, view.model(id).is_helpless()};
  sheet.soak = view.transfer_targets(id).empty() ? 0 : typical_transfer * view.model(id).essence;
  sheet.to_drop = view.is_carrier(id) ? view.damage_to_drop(id) : 0;
  sheet.toughness = static_cast<float>(sheet.guard.boxes + sheet.soak) + overkill;
}

[[gnu::noinline]] void Sheets::appraise(const View& view, const Goals& goals, PieceId id) {
  Value& value = values_[id];
  const bool own = view.owner(id) == goals.seat();
  valued_.insert(id);
  value.likeliest_target.reset();
  value.worth = goals.worth_of(view.field(), id);
  float material = value.worth.member_in_melee +
                   (view.profile(id).is_caster()
                        ? goals.style().leader * (own ? goals.style().losses : goals.style().kills)
                        : 0);
  material *= !own && view.field().seat_count > 2 ? shared_kill_share : 1;
  value.death =
      value.worth.death + material * (view.model(id).is_masterless ? masterless_share : 1);
}

float Context::kill_chance(PieceId id, const Forecast& harm) const {
  return chance_to_kill(sheet(id), harm);
}

float Context::worth_of(PieceId id, const Forecast& harm) const {
  return worth_of_harm(sheet(id), value(id), harm);
}

float Context::shot_worth(PieceId target, const Blow& shot, const Weapon& gun, int purse) const {
  const Sheet& mark = sheet(target);
  const Value& stakes = value(target);
  const Guard& guard = mark.guard;
  // Most shots are single, and at a trooper or at something that one shot cannot kill.
  if (purse > 0 ||
      (guard.boxes > 1 && guard.boxes + guard.armour <= shot.power + 6 * shot.damage_dice)) {
    return worth_of_harm(mark, stakes, forecast_shots(attempt_of(shot, guard, false), gun, purse));
  }
  const float damage =
      std::max(mean_damage(shot.damage_dice, shot.power - guard.armour, guard.boxes),
               gun.sniper ? 1.0F : 0.0F);
  const float share =
      guard.boxes == 1 ? 1 : wounding_share / static_cast<float>(guard.boxes + mark.soak);
  return hit_chance(shot.hit_dice, guard.defence - shot.skill) * damage *
         (share * stakes.death + stakes.worth.wound);
}

Length stride_of(const View& view, PieceId id) {
  const Model& model = view.model(id);
  if (model.is_masterless || view.squad_of(id).is_fleeing) {
    return 0;
  }
  const bool runs = !model.crippled.contains(Part::Movement) && model.stats[Stat::MayRun] > 0 &&
                    (run_price(*model.profile) == 0 || has_power(view, id));
  return runs ? run_allowance(view, id) : view.speed(id);
}

}  // namespace evenfield::warmachine
