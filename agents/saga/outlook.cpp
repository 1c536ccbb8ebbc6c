#include "agents/saga/outlook.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace evenfield::saga {
namespace {

/// The enemy's own losses put him off a charge only partly: he may see things differently.
constexpr float deterrence = 0.7F;
constexpr float hindrance_cost = 3;
constexpr float least_danger = 0.03F;
constexpr float warlord_caution = 3.5F;
/// The enemy will go out of his way to attack a quarry.
constexpr float quarry_caution = 5;
constexpr float shooting_share_in_cover = 0.65F;

/// A prey's pull fades to nothing over this distance.
constexpr Length hunting_range = 40;
constexpr float hunting_pull = 4;
/// Even a poor fight draws a unit on, or two careful warbands would never meet.
constexpr float least_appetite = 0.5F;
constexpr float far_harder = 10;
constexpr float firing_position_share = 0.6F;

constexpr float following_pull = 0.06F;
constexpr Length following_range = 30;
/// The rest of a piece's company is for its friends.
constexpr std::size_t most_roads = 2;

float caution_for(const Context& context, PieceId unit) {
  const Appraisal& own = context.units[unit];
  const float marked = own.worth.is_quarry ? quarry_caution : 1;
  return context.goals.caution() * (1 + context.goals.lean()) *
         (own.warlord ? warlord_caution : marked);
}

float threat_in(const Duel& duel, const Appraisal& own, float harm) {
  return std::max(
      harm - deterrence * duel.to_enemy + chance_to_win(-duel.lead) * own.worth.displacing, 0.0F);
}

void add_charge_danger(const Context& context, PieceId unit, PieceId enemy_id, float caution,
                       Outlook& outlook) {
  const Appraisal& own = context.units[unit];
  const Appraisal& enemy = context.units[enemy_id];
  const Duel& duel = context.units.duel(unit, enemy_id);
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

void add_shooting_danger(const Context& context, PieceId unit, PieceId enemy_id, float caution,
                         Outlook& outlook) {
  const Appraiser& units = context.units;
  const Appraisal& enemy = units[enemy_id];
  const Odds& odds = units.shot(enemy_id, unit, Cover::None);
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
  const float shot = own.range > 0 ? context.units.volley(unit, enemy_id) : 0;
  const bool shoots = own.range > 0 && shot > fight;
  const float gain = std::max(shoots ? shot : fight, 0.0F);
  const float peak = zeal * hunting_pull * (gain + least_appetite * context.style().kills);
  // A little inside the range, so that the rear figures reach too.
  const Length range = shoots ? own.range - own.radius : own.pace.open - 1;
  return {.area = enemy.walls,
          .at = enemy.at,
          .range = own.radius + (enemy.walls != nullptr ? 0 : enemy.radius) + range,
          .peak = peak,
          .slope = peak / hunting_range,
          .bonus = gain * (shoots ? firing_position_share * context.goals.future() : zeal / 2),
          .feature = context.view.piece(enemy_id).building};
}

/// The range at which enough of an escort's figures are near the warlord.
Length escort_range(const Context& context, const Appraisal& warlord, const Appraisal& escort) {
  return warlord.radius + escort.radius + context.view.numbers().bodyguard_range / 2;
}

bool can_escort(const Context& context, PieceId unit) {
  return context.view.profile(unit).bodyguard && context.units[unit].strength >= 2 &&
         context.units[unit].walls == nullptr;
}

void add_escorts(const Context& context, PieceId warlord, Length reach, Outlook& outlook) {
  const Appraisal& own = context.units[warlord];
  for (const PieceId id : context.own) {
    const Appraisal& escort = context.units[id];
    const Length range = escort_range(context, own, escort);
    if (distance_squared(own.at, escort.at) <= square(range + reach) && can_escort(context, id)) {
      outlook.escorts.push_back({escort.at, square(range)});
    }
  }
}

void follow_nearest_escort(const Context& context, PieceId warlord, Outlook& outlook) {
  const Appraisal& own = context.units[warlord];
  Length least = following_range;
  const Appraisal* nearest = nullptr;
  for (const PieceId id : context.own) {
    if (const Length apart = gap(own, context.units[id]);
        apart < least && can_escort(context, id)) {
      least = apart;
      nearest = &context.units[id];
    }
  }
  if (nearest != nullptr) {
    outlook.company.push_back({.at = nearest->at,
                               .range = escort_range(context, own, *nearest),
                               .peak = following_pull * following_range,
                               .slope = following_pull});
  }
}

/// A garrison seldom gives up its walls.
bool is_likely_to_charge(const Appraisal& enemy) {
  return enemy.walls == nullptr && !enemy.forbidden.contains(Stat::MayCharge);
}

/// Enemies who could reach only the outer half of the unit's range are left out. So are those who
/// would need a further move, unless the unit is one that they will go out of their way for.
void add_threats(const Context& context, PieceId unit, const Neighbours& enemies, Length reach,
                 Outlook& outlook) {
  const float caution = caution_for(context, unit);
  const bool is_marked = context.units[unit].warlord || context.units[unit].worth.is_quarry;
  for (const Neighbour neighbour : enemies) {
    const Appraisal& enemy = context.units[neighbour.unit];
    const Length after_one_move = neighbour.gap - reach / 2 - enemy.stride();
    if (after_one_move <= (is_marked ? enemy.pace.open : 0) &&
        enemy.fatigue <= enemy.fatigue_limit && is_likely_to_charge(enemy)) {
      add_charge_danger(context, unit, neighbour.unit, caution, outlook);
    }
    if (enemy.range > 0 && after_one_move <= enemy.range + (is_marked ? enemy.stride() : 0)) {
      add_shooting_danger(context, unit, neighbour.unit, caution, outlook);
    }
  }
}

/// A unit that cannot charge makes no second move from within S of an enemy.
void add_hindrances(const Context& context, PieceId unit, const Neighbours& enemies,
                    Outlook& outlook) {
  const Appraisal& own = context.units[unit];
  for (const Neighbour neighbour : enemies) {
    const Appraisal& enemy = context.units[neighbour.unit];
    const float near = square(own.radius + enemy.radius + context.view.band(Band::Short));
    outlook.dangers.push_back({enemy.at, near, near, near, near, hindrance_cost, hindrance_cost});
  }
}

/// A unit that is the warlord's only guard, or could become it, is drawn to him.
void add_duty(const Context& context, PieceId unit, Exposure& exposure, Outlook& outlook) {
  const Side& side = context.view.side(context.seat);
  const Appraisal& warlord = context.units[side.warlord];
  if (warlord.strength == 0 || warlord.walls != nullptr || !context.view.profile(unit).bodyguard) {
    return;
  }
  for (const PieceId other : context.own) {
    const Appraisal& guard = context.units[other];
    if (other != unit && context.view.profile(other).bodyguard && guard.strength >= usual_guards &&
        distance_squared(guard.at, warlord.at) <= square(escort_range(context, warlord, guard))) {
      return;
    }
  }
  const float danger = exposure.of_warlord(context);
  if (danger < least_danger) {
    return;
  }
  // While he still has his free move, he can look after himself.
  const float need = context.view.can_use_determination(context.seat) ? danger / 4 : danger;
  outlook.company.push_back({.at = warlord.at,
                             .range = escort_range(context, warlord, context.units[unit]) - 0.1F,
                             .bonus = need});
}

}  // namespace

float charge_worth(const Context& context, const Charger& charger, PieceId target) {
  const Exchange exchange = context.units.exchange(charger, target);
  return exchange.to_defender - exchange.to_attacker +
         exchange.attacker_wins * context.units[target].worth.displacing -
         chance_to_lose(exchange.attacker_wins) * context.units[charger.unit].worth.defeat;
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

Neighbours enemies_round(const Context& context, PieceId unit) {
  const Appraisal& own = context.units[unit];
  const bool in_the_open = context.view.board().garrisons().empty();
  Neighbours enemies;
  for (const PieceId id : context.enemies) {
    enemies.push_back(
        {id, in_the_open ? gap_of_discs(own, context.units[id]) : gap(own, context.units[id])});
  }
  return enemies;
}

void add_dangers(const Context& context, PieceId unit, const Neighbours& enemies, Length reach,
                 Outlook& outlook) {
  const View& view = context.view;
  if (context.goals.enemy_moves_again()) {
    add_threats(context, unit, enemies, reach, outlook);
  }
  if (view.profile(unit).held_by_enemies) {
    add_hindrances(context, unit, enemies, outlook);
  }
  if (context.units[unit].warlord) {
    add_escorts(context, unit, reach, outlook);
  }
  if (view.profile(unit).tires_in_uneven_ground && view.board().has(view.uneven_for(unit))) {
    outlook.uneven_cost = context.fatigue_cost(unit, context.units[unit].fatigue);
  }
}

void add_road(const Context& context, PieceId unit, const Pursuit& pursuit, Outlook& outlook) {
  const Appraisal& own = context.units[unit];
  if (own.pace.road <= own.pace.open || pursuit.slope == 0) {
    return;
  }
  // Being on the road is worth what it adds to the next move.
  const float gain = pursuit.slope * (own.pace.road - own.pace.open);
  const Length depth = context.view.profile(unit).whole_base_on_road ? own.radius : touching;
  for (const Feature& feature : context.view.board().terrain()) {
    if (feature.going == Going::Road && outlook.company.size() < most_roads) {
      outlook.company.push_back({.area = &feature.shape,
                                 .at = feature.shape.centre(),
                                 .range = -depth,
                                 .peak = gain / 2,
                                 .slope = gain / 2 / own.pace.open,
                                 .bonus = gain / 2});
    }
  }
}

bool heeds_prey(const Context& context, PieceId unit, const Pursuit& pursuit) {
  const Appraisal& own = context.units[unit];
  if (own.range == 0 && (own.forbidden.contains(Stat::MayCharge) || own.worth.defeat > 0)) {
    return false;
  }
  return own.range > 0 || pursuit.arrived || context.judgement.is_blind() ||
         pursuit.slope < far_harder * context.style().aggression * hunting_pull / hunting_range;
}

void add_prey(const Context& context, PieceId unit, const Neighbours& enemies, Outlook& outlook) {
  const Appraisal& own = context.units[unit];
  Neighbour nearest{PieceId::None, std::numeric_limits<Length>::max()};
  Neighbour next = nearest;
  for (const Neighbour enemy : enemies) {
    if (enemy.gap < next.gap) {
      next = enemy.gap < nearest.gap ? std::exchange(nearest, enemy) : enemy;
    }
  }
  if (next.gap > own.pace.open + std::max(own.pace.open, own.range)) {
    next.unit = PieceId::None;
  }
  const UnitSet quarries = context.units.quarries() & context.enemies;
  const PieceId quarry = quarries.empty() ? PieceId::None : nearest_of(context, quarries, own.at);
  const bool is_further_off = quarry != nearest.unit && quarry != next.unit;
  for (const PieceId enemy : {nearest.unit, next.unit, is_further_off ? quarry : PieceId::None}) {
    if (enemy == PieceId::None) {
      continue;
    }
    if (const Lure lure = prey_lure(context, unit, enemy); lure.peak + lure.bonus > 0) {
      outlook.prey.push_back(lure);
    }
  }
}

void add_company(const Context& context, PieceId unit, Exposure& exposure, Outlook& outlook) {
  if (!context.units[unit].warlord) {
    add_duty(context, unit, exposure, outlook);
  } else if (outlook.escorts.empty()) {
    follow_nearest_escort(context, unit, outlook);
  }
}

float Exposure::of_warlord(const Context& context) {
  if (known_) {
    return *known_;
  }
  const PieceId warlord = context.view.side(context.seat).warlord;
  Outlook outlook;
  add_threats(context, warlord, enemies_round(context, warlord), 0, outlook);
  float exposure = 0;
  for (const Danger& danger : outlook.dangers) {
    const bool near = distance_squared(danger.at, context.units[warlord].at) <= danger.near_squared;
    exposure += (danger.loss - danger.escorted_loss) * (near ? 1 : Danger::far_share);
  }
  return known_.emplace(exposure);
}

}  // namespace evenfield::saga
