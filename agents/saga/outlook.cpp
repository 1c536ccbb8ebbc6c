#include "agents/saga/outlook.hpp"

#include <algorithm>

namespace evenfield::saga {
namespace {

/// The enemy's own losses put him off a charge only partly: he may see things differently.
constexpr float deterrence = 0.7F;
constexpr float least_danger = 0.03F;
constexpr float warlord_caution = 2;
constexpr float shooting_share_in_cover = 0.65F;

/// A prey's pull fades to nothing over this distance.
constexpr Length hunting_range = 40;
constexpr float hunting_pull = 4;
/// Even a poor fight draws a unit on, or two careful warbands would never meet.
constexpr float least_appetite = 0.5F;
constexpr float firing_position_share = 0.6F;

constexpr float following_pull = 0.06F;
constexpr Length following_range = 30;

float caution_for(const Context& context, PieceId unit) {
  return context.style().caution * (1 + context.goals.lean()) *
         (context.units[unit].warlord ? warlord_caution : 1);
}

float threat_in(const Duel& duel, const Appraisal& own, float harm) {
  return std::max(
      harm - deterrence * duel.to_enemy + chance_to_win(-duel.lead) * own.worth.displacing, 0.0F);
}

void add_charge_danger(const Context& context, PieceId unit, PieceId enemy_id, Outlook& outlook) {
  const Appraisal& own = context.units[unit];
  const Appraisal& enemy = context.units[enemy_id];
  const Duel& duel = context.units.duel(unit, enemy_id);
  const float caution = caution_for(context, unit);
  const float loss = caution * threat_in(duel, own, duel.to_own);
  if (loss < least_danger) {
    return;
  }
  const Length contact = own.radius + enemy.radius;
  outlook.dangers.push_back(
      {.at = enemy.at,
       .near_squared = square(contact + enemy.stride()),
       .far_squared = square(contact + enemy.stride() + enemy.pace.open),
       .uneven_near_squared = square(contact + enemy.pace.uneven),
       .uneven_far_squared = square(contact + enemy.stride() + enemy.pace.uneven),
       .loss = loss,
       .escorted_loss = own.warlord ? caution * threat_in(duel, own, duel.to_own_escorted) : loss});
}

void add_shooting_danger(const Context& context, PieceId unit, PieceId enemy_id, Outlook& outlook) {
  const Appraiser& units = context.units;
  const Appraisal& enemy = units[enemy_id];
  const Odds& odds =
      units.odds(units.shot_attack(context.view, enemy_id, enemy.shooting_dice, unit, Cover::None));
  const float caution = caution_for(context, unit);
  const float loss = caution * units.harm(unit, odds, Cause::Shooting, 0);
  if (loss < least_danger) {
    return;
  }
  const Length free_move = context.view.profile(enemy_id).shoots_after_moving ? enemy.stride() : 0;
  const Length near = units[unit].radius + enemy.radius + enemy.range + free_move;
  const Length far = near + enemy.stride();
  const float escorted =
      units[unit].warlord ? caution * units.harm(unit, odds, Cause::Shooting, usual_guards) : loss;
  outlook.dangers.push_back({enemy.at, square(near), square(far), square(near), square(far), loss,
                             escorted, shooting_share_in_cover});
}

Lure prey_lure(const Context& context, PieceId unit, PieceId enemy_id) {
  const Appraisal& own = context.units[unit];
  const Appraisal& enemy = context.units[enemy_id];
  const float zeal = context.style().aggression * (1 - context.goals.lean());
  const float fight = duel_worth(context, unit, enemy_id);
  const float shot =
      own.range > 0 ? context.units.volley(context.view, unit, own.shooting_dice, enemy_id) : 0;
  const bool shoots = own.range > 0 && shot > fight;
  const float gain = std::max(shoots ? shot : fight, 0.0F);
  const float peak = zeal * hunting_pull * (gain + least_appetite * context.style().kills);
  // A little inside the range, so that the rear figures reach too.
  const Length range = shoots ? own.range - own.radius : own.pace.open - 1;
  return {.at = enemy.at,
          .range = own.radius + enemy.radius + range,
          .peak = peak,
          .slope = peak / hunting_range,
          .bonus = gain * (shoots ? firing_position_share * context.goals.future() : zeal / 2)};
}

/// The nearest enemy is a unit's prey, and so is the next if both are close.
void add_prey(const Context& context, PieceId unit, Outlook& outlook) {
  UnitSet left = context.enemies;
  for (int count = 0; count < 2 && !left.empty(); ++count) {
    const PieceId nearest = nearest_of(context, left, context.units[unit].at);
    left.erase(nearest);
    const Appraisal& own = context.units[unit];
    if (count > 0 &&
        gap(own, context.units[nearest]) > own.pace.open + std::max(own.pace.open, own.range)) {
      return;
    }
    if (const Lure lure = prey_lure(context, unit, nearest); lure.peak + lure.bonus > 0) {
      outlook.prey.push_back(lure);
    }
  }
}

/// The range at which enough of an escort's figures are near the warlord.
Length escort_range(const Context& context, const Appraisal& warlord, const Appraisal& escort) {
  return warlord.radius + escort.radius + context.view.numbers().bodyguard_range / 2;
}

void add_escorts(const Context& context, PieceId warlord, Length reach, Outlook& outlook) {
  const Appraisal& own = context.units[warlord];
  Lure nearest;
  Length least = following_range;
  for (const PieceId id : context.own) {
    const Appraisal& escort = context.units[id];
    if (!context.view.profile(id).bodyguard || escort.strength < 2) {
      continue;
    }
    const Length range = escort_range(context, own, escort);
    const Length beyond = distance(own.at, escort.at) - range;
    if (beyond <= reach) {
      outlook.escorts.push_back({escort.at, square(range)});
    }
    if (beyond < least) {
      least = beyond;
      nearest = {.at = escort.at,
                 .range = range,
                 .peak = following_pull * following_range,
                 .slope = following_pull};
    }
  }
  if (outlook.escorts.empty() && nearest.peak > 0) {
    outlook.company.push_back(nearest);
  }
}

/// A unit that is the warlord's only guard, or could become it, is drawn to him.
void add_duty(const Context& context, PieceId unit, float exposure, Outlook& outlook) {
  const Side& side = context.view.side(context.seat);
  const Appraisal& warlord = context.units[side.warlord];
  if (warlord.strength == 0 || exposure < least_danger || !context.view.profile(unit).bodyguard) {
    return;
  }
  for (const PieceId other : context.own) {
    const Appraisal& guard = context.units[other];
    if (other != unit && context.view.profile(other).bodyguard && guard.strength >= usual_guards &&
        distance_squared(guard.at, warlord.at) <= square(escort_range(context, warlord, guard))) {
      return;
    }
  }
  // While he still has his free move, he can look after himself.
  const float need = context.view.can_use_determination(context.seat) ? exposure / 4 : exposure;
  outlook.company.push_back({.at = warlord.at,
                             .range = escort_range(context, warlord, context.units[unit]) - 0.1F,
                             .bonus = need});
}

}  // namespace

float charge_worth(const Context& context, const Charger& charger, PieceId target) {
  const Exchange exchange = context.units.exchange(charger, target);
  return exchange.to_defender - exchange.to_attacker +
         exchange.attacker_wins * context.units[target].worth.displacing;
}

float duel_worth(const Context& context, PieceId unit, PieceId enemy) {
  const Duel& duel = context.units.duel(unit, enemy);
  return duel.to_enemy - duel.to_own_escorted +
         chance_to_win(duel.lead) * context.units[enemy].worth.displacing;
}

float charge_threat(const Context& context, PieceId enemy, PieceId unit) {
  const Appraisal& own = context.units[unit];
  const Duel& duel = context.units.duel(unit, enemy);
  return threat_in(duel, own, own.guards > 0 ? duel.to_own_escorted : duel.to_own);
}

void add_dangers(const Context& context, PieceId unit, Length reach, Outlook& outlook) {
  const Appraisal& own = context.units[unit];
  for (const PieceId enemy_id : context.enemies) {
    const Appraisal& enemy = context.units[enemy_id];
    const float apart = distance_squared(own.at, enemy.at);
    const Length start = own.radius + enemy.radius + reach + enemy.stride();
    if (enemy.fatigue <= enemy.fatigue_limit && apart <= square(start + enemy.pace.open)) {
      add_charge_danger(context, unit, enemy_id, outlook);
    }
    if (enemy.range > 0 && apart <= square(start + enemy.range + enemy.stride())) {
      add_shooting_danger(context, unit, enemy_id, outlook);
    }
  }
}

float warlord_exposure(const Context& context) {
  const PieceId warlord = context.view.side(context.seat).warlord;
  if (!context.own.contains(warlord)) {
    return 0;
  }
  Outlook outlook;
  add_dangers(context, warlord, 0, outlook);
  float exposure = 0;
  for (const Danger& danger : outlook.dangers) {
    const bool near = distance_squared(danger.at, context.units[warlord].at) <= danger.near_squared;
    exposure += (danger.loss - danger.escorted_loss) * (near ? 1 : Danger::far_share);
  }
  return exposure;
}

void build_outlook(const Context& context, PieceId unit, Length reach, float exposure,
                   Outlook& outlook) {
  const View& view = context.view;
  const Appraisal& own = context.units[unit];
  context.goals.add_lures(view.field(), unit, own.pace.open, outlook);
  if (view.piece(unit).on_table()) {
    if (context.goals.enemy_moves_again()) {
      add_dangers(context, unit, reach, outlook);
    }
    add_prey(context, unit, outlook);
  }
  if (own.warlord) {
    add_escorts(context, unit, reach, outlook);
  } else {
    add_duty(context, unit, exposure, outlook);
  }
  if (view.profile(unit).tires_in_uneven_ground && !view.ignores_uneven_ground(unit)) {
    outlook.uneven_cost = context.fatigue_cost(unit, own.fatigue);
  }
}

}  // namespace evenfield::saga
