#include "agents/saga/ability_worth.hpp"

#include "agents/saga/combat_choices.hpp"
#include "agents/saga/outlook.hpp"

namespace evenfield::saga {
namespace {

/// The chance that the enemy attack which is foreseen does come.
constexpr float enemy_attack_chance = 0.6F;
constexpr float own_attack_chance = 0.85F;
constexpr float enemy_fatigue_share = 0.8F;
constexpr float free_going_worth = 0.3F;
/// The share of the worst threat that each kind of reaction can be expected to prevent.
constexpr float cancel_share = 0.45F;
constexpr float shorten_share = 0.3F;
constexpr float counter_share = 0.3F;

/// The weightiest attack of one kind that has been seen so far.
struct Likeliest {
  float weight = 0;
  PieceId attacker = PieceId::None;
  PieceId defender = PieceId::None;

  void consider(const Likeliest& other) { *this = other.weight > weight ? other : *this; }
};

void add_fight(const Context& context, const Likeliest& attack, Opening opening,
               Forecast& forecast) {
  if (attack.attacker == PieceId::None) {
    return;
  }
  const Appraisal& striker = context.units[attack.attacker];
  const bool melee = opening.timing == Timing::Attacking || opening.timing == Timing::Defending;
  const Combat combat{.attackers = {{.unit = attack.attacker,
                                     .pool = melee ? striker.melee_dice : striker.shooting_dice}},
                      .defender = {.unit = attack.defender,
                                   .pool = melee ? context.units[attack.defender].melee_dice : 0}};
  forecast.fights.push_back({combat, opening, gain_for(context, combat, opening)});
}

void foresee_own_attacks(const Context& context, TurnPlan& plans, Forecast& forecast) {
  Likeliest charge{least_gain};
  Likeliest shot{least_gain};
  for (const PieceId unit : context.own) {
    const auto& options = plans.plan_for(context, unit).options;
    for (const Intent intent : {Intent::Charge, Intent::Approach}) {
      charge.consider({options[intent].value, unit, options[intent].target});
    }
    shot.consider({options[Intent::Shoot].value, unit, options[Intent::Shoot].target});
  }
  add_fight(context, charge, {Role::Attacker, Timing::Attacking}, forecast);
  add_fight(context, shot, {Role::Attacker, Timing::Shooting}, forecast);
}

/// Each enemy is expected to attack the unit nearest him.
void foresee_enemy_attacks(const Context& context, Forecast& forecast) {
  Likeliest charge{-1};
  Likeliest shot;
  for (const PieceId enemy_id : context.enemies) {
    const Appraisal& enemy = context.units[enemy_id];
    const PieceId unit = nearest_of(context, context.own, enemy.at);
    const Length apart = gap(enemy, context.units[unit]) - context.units[unit].stride() / 2;
    if (apart <= 2 * enemy.stride()) {
      charge.consider({charge_threat(context, enemy_id, unit), enemy_id, unit});
    }
    if (enemy.range > 0 && apart <= enemy.range + enemy.stride() / 2) {
      shot.consider({context.units.volley(enemy_id, unit), enemy_id, unit});
    }
  }
  add_fight(context, charge, {Role::Defender, Timing::Defending}, forecast);
  add_fight(context, shot, {Role::Defender, Timing::ShotAt}, forecast);
  forecast.expects_charge = charge.attacker != PieceId::None;
  forecast.threat = std::max(charge.weight, shot.weight);
}

float boost_worth(const Context& context, const Forecast& forecast, AbilityId id) {
  const Ability& ability = context.view.ability(context.seat, id);
  float worth = 0;
  for (const Forecast::Fight& fight : forecast.fights) {
    const Timing timing = fight.opening.timing;
    if (ability.timings.contains(timing) ||
        (ability.timings.contains(Timing::MeleeReaction) && timing <= Timing::Defending)) {
      const float chance = fight.opening.role == Role::Attacker
                               ? own_attack_chance
                               : enemy_attack_chance * context.style().reserve;
      worth = std::max(
          worth, chance * std::max(gain_with(context, fight.combat, fight.opening, id) - fight.gain,
                                   0.0F));
    }
  }
  return worth;
}

/// What the ability does for one of the agent's own units.
float worth_to_unit(const Context& context, TurnPlan& plans, const Ability& ability, PieceId unit) {
  const Appraisal& own = context.units[unit];
  const Plan& plan = plans.plan_for(context, unit);
  if (ability.effect == Effect::ShedFatigue) {
    const Appraisal& warlord = context.units[context.view.side(context.seat).warlord];
    const bool sheds =
        own.fatigue > 0 && warlord.strength > 0 && gap(own, warlord) <= ability.range;
    return sheds ? context.fatigue_cost(unit, own.fatigue - 1) : 0;
  }
  if (ability.effect == Effect::ExtendRange && context.view.can_take(unit, Order::Shoot)) {
    // The shot still needs a die of its own.
    const float now = std::max(plan.options[Intent::Shoot].value, 0.0F);
    return std::max(best_shot(context, unit, ability.range).value - now, 0.0F) * 0.7F;
  }
  const bool slowed =
      ability.effect == Effect::IgnoreUneven && plan.options[Intent::Move].value > least_gain &&
      context.view.board().touches({Going::Uneven}, own.at, own.radius + own.pace.uneven);
  return slowed ? free_going_worth : 0;
}

float cull_worth(const Context& context, const Ability& ability, PieceId enemy) {
  const Appraisal& victim = context.units[enemy];
  const Worth& worth = victim.worth;
  return worth.member_at_range * static_cast<float>(std::min(ability.amount, victim.strength)) +
         (ability.amount >= worth.losses_to_disable ? worth.disabling : 0) +
         (ability.amount >= victim.strength ? worth.death : 0);
}

float worth_against(const Context& context, const Ability& ability, PieceId enemy) {
  const Appraisal& victim = context.units[enemy];
  if (context.view.profile(enemy).immune) {
    return worthless;
  }
  if (ability.effect == Effect::CullExhausted) {
    return victim.is_exhausted() && !victim.warlord ? cull_worth(context, ability, enemy)
                                                    : worthless;
  }
  const Length apart = gap(victim, context.units[nearest_of(context, context.own, victim.at)]);
  const float nearness = apart <= 2 * victim.pace.open ? 1.0F : 0.6F;
  return enemy_fatigue_share * nearness * context.fatigue_cost(enemy, victim.fatigue);
}

}  // namespace

Forecast forecast(const Context& context, TurnPlan& plans) {
  Forecast forecast;
  if (context.own.empty()) {
    return forecast;
  }
  if (context.view.field().clock.round > 0) {
    foresee_own_attacks(context, plans, forecast);
  }
  if (context.goals.enemy_moves_again()) {
    foresee_enemy_attacks(context, forecast);
  }
  return forecast;
}

UnitSet targets_for(const Context& context, const Ability& ability) {
  const bool culls = ability.effect == Effect::CullExhausted;
  UnitSet targets;
  if ((!culls && ability.effect != Effect::TireEnemies) || context.own.empty()) {
    return targets;
  }
  ById<PieceId, float, max_units> worths;
  UnitSet open;
  for (const PieceId enemy : context.enemies) {
    if (const float worth = worth_against(context, ability, enemy); worth > worthless) {
      worths[enemy] = context.judgement.weigh(worth);
      open.insert(enemy);
    }
  }
  while (!open.empty() && targets.size() < (culls ? 1 : ability.amount)) {
    PieceId best = *open.begin();
    for (const PieceId enemy : open) {
      best = worths[enemy] > worths[best] ? enemy : best;
    }
    open.erase(best);
    targets.insert(best);
  }
  return targets;
}

float ability_worth(const Context& context, TurnPlan& plans, const Forecast& forecast,
                    AbilityId id) {
  const Ability& ability = context.view.ability(context.seat, id);
  const float threat = context.style().reserve * forecast.threat;
  float worth = 0;
  switch (ability.effect) {
    case Effect::Boost:
      return boost_worth(context, forecast, id);
    case Effect::Volley:
      return volley_worth(context, plans, ability);
    case Effect::Cancel:
      return cancel_share * threat;
    case Effect::Shorten:
      return forecast.expects_charge ? shorten_share * threat : 0;
    case Effect::CounterActivate:
      return counter_share * threat;
    case Effect::TireEnemies:
    case Effect::CullExhausted:
      for (const PieceId enemy : targets_for(context, ability)) {
        worth += worth_against(context, ability, enemy);
      }
      return worth;
    default:
      for (const PieceId unit : context.own) {
        if (context.view.serves(ability, unit)) {
          worth += worth_to_unit(context, plans, ability, unit);
        }
      }
      return worth;
  }
}

}  // namespace evenfield::saga
