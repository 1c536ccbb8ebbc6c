#include "agents/warmachine/outlook.hpp"

#include <algorithm>

#include "agents/warmachine/thrift.hpp"
#include "sim/systems/warmachine/movement.hpp"

namespace evenfield::warmachine {
namespace {

/// A style's caution is a share of this, as every enemy may turn on the one model.
constexpr float caution_scale = 1.6F;
constexpr float covered_share = 0.5F;
/// Beyond its threat range an enemy is still a danger: ranges are misjudged, and models are pushed.
constexpr Length doubtful_inches = 1.5F;
/// A danger of less than this, in points or as a share of what is at stake, is not worth a look.
constexpr float least_danger = 0.02F;
/// A model with less at stake than this, in points, pays no heed to dangers.
constexpr float least_stake = 0.5F;
/// A caster hangs back from its prey, where the rest do not.
constexpr float caster_zeal = 0.3F;
constexpr float zeal_scale = 0.7F;
constexpr Length longest_hunt = 60;
// What each inch is worth: out of formation or out of the control area, and for the caster as a
// share of the worth of its ward.
constexpr float straying_cost = 0.35F;
constexpr float ward_pull = 0.03F;

float caution_of(const Context& context) {
  return context.goals.enemy_moves_again()
             ? context.goals.caution() * caution_scale * patience_of(context)
             : 0;
}

Danger danger_from(const Piece& enemy, const Piece& piece, Length range, float loss) {
  const Length near = range + enemy.radius + piece.radius;
  return {enemy.at,
          square(near),
          square(near + doubtful_inches),
          square(near),
          square(near + doubtful_inches),
          loss,
          loss};
}

Lure company_of(const Piece& other, Length range, float slope) {
  constexpr Length furthest = 30;
  return {.at = other.at, .range = range + other.radius, .peak = slope * furthest, .slope = slope};
}

/// Roughly, unless it is at hand or carries something. An assault is weighed again once it has a
/// way.
float melee_worth(const Context& context, PieceId id, const Quarry& quarry, int purse) {
  const Sheet& own = context.sheet(id);
  const Guard& guard = context.sheet(quarry.id).guard;
  if (own.blows.empty() || context.view.is_carrier(quarry.id) ||
      quarry.gap <= context.view.profile(id).melee_range) {
    return context.worth_of(quarry.id, forecast_melee(own.blows, guard, purse, true));
  }
  return context.rough_worth_of(quarry.id, own.attacks * mean_of(own.blows.front(), guard));
}

Quarry valued_from_afar(const Context& context, const Sheet& own, Quarry quarry) {
  const Guard& guard = context.sheet(quarry.id).guard;
  quarry.in_melee =
      own.blows.empty()
          ? 0
          : context.rough_worth_of(quarry.id, own.attacks * mean_of(own.blows.front(), guard));
  quarry.by_gun = own.gun == nullptr
                      ? 0
                      : context.rough_worth_of(quarry.id, own.shots * mean_of(own.shot, guard));
  return quarry;
}

}  // namespace

void add_quarries(const Context& context, PieceId id, int purse, Quarries& quarries) {
  const View& view = context.view;
  const Sheet& own = context.sheet(id);
  const Piece& piece = view.piece(id);

  Quarry furthest_hope;
  float best_hope = 0;
  for (const PieceId enemy : context.enemies()) {
    const Piece& foe = view.piece(enemy);
    Quarry quarry{enemy, distance(piece.at, foe.at) - piece.radius - foe.radius};
    const bool can_reach = quarry.gap <= own.charge_threat;
    const bool can_shoot = own.gun != nullptr && quarry.gap <= own.gun_threat;
    if (!can_reach && !can_shoot) {
      // Of those out of range, only the dearest for its distance is of interest.
      if (const float hope = context.value(enemy).death / square(quarry.gap); hope > best_hope) {
        best_hope = hope;
        furthest_hope = quarry;
      }
      continue;
    }
    if (!can_reach && !quarries.empty() && foe.unit != 0 &&
        view.piece(quarries.back().id).unit == foe.unit) {
      // Of a unit that can only be shot at, the nearest trooper stands for the rest.
      quarries.back() = quarry.gap < quarries.back().gap
                            ? Quarry{enemy, quarry.gap, 0, quarries.back().by_gun}
                            : quarries.back();
      continue;
    }
    if (!quarries.empty() && foe.unit != 0 && quarries.back().in_melee > 0 &&
        view.piece(quarries.back().id).unit == foe.unit && foe.carried.empty() &&
        !view.is_carrier(quarries.back().id)) {
      // One trooper is much like the next.
      quarries.push_back(
          {enemy, quarry.gap, quarries.back().in_melee, can_shoot ? quarries.back().by_gun : 0});
      continue;
    }
    quarry.in_melee = can_reach ? melee_worth(context, id, quarry, purse) : 0;
    quarry.by_gun = can_shoot ? context.shot_worth(enemy, own.shot, *own.gun, purse) : 0;
    quarries.push_back(quarry);
  }
  if (furthest_hope.id != PieceId::None) {
    quarries.push_back(valued_from_afar(context, own, furthest_hope));
  }
}

PieceId likeliest_target(const Context& context, PieceId id) {
  const View& view = context.view;
  const Sheet& own = context.sheet(id);
  const Piece& piece = view.piece(id);
  if (const std::optional<PieceId> known = context.value(id).likeliest_target;
      known && (known == PieceId::None || view.is_alive(*known))) {
    return *known;
  }
  PieceId best = PieceId::None;
  float most = 0;
  for (const PieceId enemy : context.enemies()) {
    const Length apart = gap(piece, view.piece(enemy));
    const bool can_reach = apart <= own.charge_threat && !own.blows.empty();
    if (!can_reach && (own.gun == nullptr || apart > own.gun_threat)) {
      continue;
    }
    const Guard& guard = context.sheet(enemy).guard;
    if (const float worth = context.rough_worth_of(
            enemy, can_reach ? own.attacks * mean_of(own.blows.front(), guard)
                             : own.shots * mean_of(own.shot, guard));
        worth > most) {
      most = worth;
      best = enemy;
    }
  }
  context.sheets.note_target(id, best);
  return best;
}

void add_dangers(const Context& context, PieceId id, Length reach, Outlook& outlook) {
  const View& view = context.view;
  const Piece& piece = view.piece(id);
  const Sheet& own = context.sheet(id);
  const float stake = caution_of(context) * context.value(id).death;
  const auto loss_from = [&](const Blow& blow, float times) {
    return stake * std::min(times * mean_of(blow, own.guard) / own.toughness, 0.9F);
  };
  const float slight = least_danger * std::max(stake, 1.0F);
  const bool has_stealth = view.profile(id).has(Ability::Stealth);
  const ModelSet enemies = stake > least_stake ? context.enemies() : ModelSet{};
  for (const PieceId enemy : enemies) {
    const Piece& foe = view.piece(enemy);
    // A unit is one danger, where its leader stands.
    if (foe.unit != 0 && view.squad_of(enemy).leader != enemy) {
      continue;
    }
    const Sheet& sheet = context.sheet(enemy);
    const int members = foe.unit != 0 ? view.squad_mates(enemy).size() : 1;
    const Length apart = distance(piece.at, foe.at) - piece.radius - foe.radius - reach;
    const float weight =
        sheet.is_active ? 1 + Danger::lesser_share * static_cast<float>(members - 1) : 0;
    const float in_melee = sheet.attacks > 0 && apart <= sheet.charge_threat
                               ? loss_from(sheet.blows.front(), weight * sheet.attacks)
                               : 0;
    const float by_gun = sheet.shots > 0 && apart <= sheet.gun_threat
                             ? loss_from(sheet.shot, weight * sheet.shots)
                             : 0;
    if (in_melee > std::max(by_gun, slight)) {
      outlook.dangers.push_back(danger_from(foe, piece, sheet.charge_threat, in_melee));
    }
    if (by_gun > slight) {
      const bool is_hidden = has_stealth && !view.profile(enemy).has(Ability::Eyeless);
      outlook.dangers
          .push_back(danger_from(
              foe, piece,
              is_hidden ? view.speed(enemy) + view.numbers().stealth_range : sheet.gun_threat,
              by_gun))
          .share_in_cover = covered_share;
    }
  }
}

void add_prey(const Context& context, PieceId id, const Quarries& quarries, Outlook& outlook) {
  const View& view = context.view;
  const Sheet& own = context.sheet(id);
  const Length speed = view.speed(id);
  const float zeal =
      context.style().aggression * (id == context.caster() ? caster_zeal : zeal_scale);
  const Quarry* hunted = nullptr;
  const Quarry* mark = nullptr;
  float strongest = 0;
  const auto range_for = [&](const Quarry& quarry) {
    return (own.gun != nullptr && quarry.by_gun > quarry.in_melee / 2 ? own.gun->range
                                                                      : own.charge_threat) -
           1;
  };
  for (const Quarry& quarry : quarries) {
    if (const float pull = std::max(quarry.in_melee, quarry.by_gun) *
                           (1 - std::max(quarry.gap - range_for(quarry), 0.0F) / longest_hunt);
        pull > strongest) {
      strongest = pull;
      hunted = &quarry;
    }
    if (quarry.gap <= own.gun_threat && quarry.by_gun > (mark != nullptr ? mark->by_gun : 0)) {
      mark = &quarry;
    }
  }
  const auto lure_of = [&](const Quarry& quarry, Length range) {
    return Lure{.at = view.piece(quarry.id).at,
                .range = range + view.piece(quarry.id).radius + view.piece(id).radius};
  };
  if (hunted != nullptr && zeal > 0) {
    Lure& hunt = outlook.prey.push_back(lure_of(*hunted, range_for(*hunted)));
    hunt.slope = zeal * std::max(hunted->in_melee, hunted->by_gun) / (2 * speed);
    hunt.peak = hunt.slope * longest_hunt;
  }
  if (mark != nullptr) {
    Lure& shot = outlook.company.push_back(lure_of(*mark, own.gun->range - 0.05F));
    shot.slope = tolerance;
    shot.bonus = mark->by_gun;
  }
}

void add_company(const Context& context, PieceId id, Outlook& outlook) {
  const View& view = context.view;
  const Profile& profile = view.profile(id);
  const PieceId caster = context.caster();
  const auto is_placed = [&](PieceId other) {
    return view.is_alive(other) && view.piece(other).on_table();
  };
  if (const PieceId leader = view.squad_of(id).leader; leader != id && is_placed(leader)) {
    outlook.company.push_back(company_of(view.piece(leader),
                                         static_cast<Length>(view.stat(leader, Stat::Command)) - 2,
                                         straying_cost));
  } else if (profile.is_jack_or_beast() && is_placed(caster)) {
    outlook.company.push_back(
        company_of(view.piece(caster), view.control_range(caster), straying_cost));
  } else if (id == caster || profile.tends_within > 0) {
    PieceId ward = PieceId::None;
    for (const PieceId other : context.friends()) {
      if (view.profile(other).is_jack_or_beast() && is_placed(other) &&
          (ward == PieceId::None || context.value(other).death > context.value(ward).death)) {
        ward = other;
      }
    }
    if (ward == PieceId::None) {
      return;
    }
    // The caster moves first, so it allows for how far its ward will go.
    const Length range = id == caster ? view.control_range(id) -
                                            view.speed(ward) * (view.is_carrier(ward) ? 2.0F : 1.0F)
                                      : profile.tends_within;
    outlook.company.push_back(
        company_of(view.piece(ward), std::max(range, 2.0F),
                   ward_pull * (id == caster ? 1 : 0.3F) * context.value(ward).death));
  }
}

float free_strike_cost(const Context& context, PieceId id, const Route& route) {
  Forecast harm;
  const ModelSet strikers = free_strikers(context.view, id, route);
  for (const PieceId enemy : strikers) {
    Attempt strike = attempt_of(context.sheet(enemy).blows.front(), context.sheet(id).guard, true);
    strike.needed -= context.view.numbers().free_strike;
    harm.add(strike, {.damage = true});
  }
  return strikers.empty() ? 0 : context.worth_of(id, harm);
}

Point wary_facing(const Context& context, PieceId id, Point place) {
  const View& view = context.view;
  Point pull;
  for (const PieceId enemy : context.enemies()) {
    const Piece& foe = view.piece(enemy);
    pull = view.model(enemy).is_masterless
               ? pull
               : pull + (foe.at - place) *
                            (square(foe.radius) / square(distance_squared(place, foe.at)));
  }
  return heading({}, pull * 1e6F, view.piece(id).facing);
}

}  // namespace evenfield::warmachine
