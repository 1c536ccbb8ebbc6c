#include "agents/saga/combat_choices.hpp"

#include "agents/saga/explain.hpp"

namespace evenfield::saga {
namespace {

/// A die that is not spent now may serve later in the turn.
constexpr float die_kept_worth = 0.08F;
/// A fatigue that is not spent stays to trouble its owner.
constexpr float fatigue_kept_share = 0.6F;
/// Driving the enemy back is worth a little even where no ground is at stake.
constexpr float ground_worth = 0.2F;

Cause cause_of(Opening opening) {
  return opening.timing == Timing::Shooting || opening.timing == Timing::ShotAt ? Cause::Shooting
                                                                                : Cause::Melee;
}

float harm_to(const Context& context, const Fighter& victim, const Odds& odds, Cause cause) {
  return context.units.harm(victim.unit, odds, cause, context.units[victim.unit].guards);
}

const Odds& reply_to(const Context& context, const Combat& combat, const Fighter& attacker) {
  return context.units.odds(melee_attack(context.view, combat.defender, attacker, Cover::None));
}

/// What the combat is worth to the attackers, in the agent's values.
float attackers_gain(const Context& context, const Combat& combat, Cause cause) {
  const View& view = context.view;
  const Fighter& leader = combat.attackers.front();
  const Appraisal& defender = context.units[combat.defender.unit];
  if (cause == Cause::Shooting) {
    const Attack attack = shooting_attack(view, leader, combat.defender, defender.cover);
    return harm_to(context, combat.defender, context.units.odds(attack), cause);
  }
  Attack attack = melee_attack(view, leader, combat.defender, defender.cover);
  const Odds& reply = reply_to(context, combat, leader);
  float suffered = harm_to(context, leader, reply, cause);
  if (combat.attackers.size() > 1) {
    // The pair's dice are lumped together, and the defender strikes where it hurts most.
    const Fighter& partner = combat.attackers.back();
    attack.dice += attack_dice(view.numbers(), partner);
    attack.reroll_misses = attack.reroll_misses || partner.reroll_misses;
    suffered =
        std::max(suffered, harm_to(context, partner, reply_to(context, combat, partner), cause));
  }
  const Odds& blow = context.units.odds(attack);
  const float wins = chance_to_win(blow.mean_up_to(max_figures) - reply.mean_up_to(max_figures));
  return harm_to(context, combat.defender, blow, cause) - suffered +
         wins * (defender.worth.displacing + ground_worth) -
         chance_to_lose(wins) * context.units[leader.unit].worth.defeat;
}

float gain_after(const Context& context, Combat combat, Opening opening, const Action& action) {
  change_combat(context.view, combat, opening.role, action);
  return gain_for(context, combat, opening);
}

/// Calls `visit` with each way of using the ability, and what the combat would then be worth.
template <class Visit>
void try_ability(const Context& context, const Combat& combat, Opening opening, Action use,
                 Visit visit) {
  const Ability& ability = context.view.ability(context.seat, use.ability);
  for (const Fighter& fighter : fighters(combat, opening.role)) {
    if (!context.view.serves(ability, fighter.unit)) {
      continue;
    }
    use.unit = fighter.unit;
    const float fatigue = context.fatigue_cost(fighter.unit, context.units[fighter.unit].fatigue) *
                          static_cast<float>(ability.enemy_fatigue - ability.fatigue_after);
    for (const bool for_defence : {false, true}) {
      use.for_defence = for_defence;
      if (!for_defence || (ability.one_or_the_other && cause_of(opening) == Cause::Melee)) {
        visit(use, gain_after(context, combat, opening, use) + fatigue);
      }
    }
  }
}

/// `after` is what the combat would be worth, and `price` what it costs to make it so.
void consider_boost(const Context& context, const Combat& combat, Opening opening,
                    const Action& action, float after, Reason price, Best<Action>& best) {
  best.consider(action, after + price.worth, [&] {
    return explain(
        context, action,
        {{"how much better the combat should go", after - gain_for(context, combat, opening)},
         price});
  });
}

void consider_fatigue(const Context& context, const Combat& combat, Opening opening,
                      Best<Action>& best) {
  for (const Fighter& enemy : fighters(combat, other_role(opening.role))) {
    const int held = context.units[enemy.unit].fatigue;
    if (held == 0) {
      continue;
    }
    const Reason price{"the enemy is rid of a fatigue",
                       -fatigue_kept_share * context.fatigue_cost(enemy.unit, 0)};
    if (may_lower_armour(combat, opening)) {
      const Action lower{.verb = Verb::LowerArmour, .target = enemy.unit};
      consider_boost(context, combat, opening, lower, gain_after(context, combat, opening, lower),
                     price, best);
    }
    for (const Fighter& own : fighters(combat, opening.role)) {
      const Action raise{.verb = Verb::RaiseArmour, .unit = own.unit, .target = enemy.unit};
      if (may_raise_armour(combat, opening)) {
        consider_boost(context, combat, opening, raise, gain_after(context, combat, opening, raise),
                       price, best);
      }
    }
  }
}

}  // namespace

float gain_for(const Context& context, const Combat& combat, Opening opening) {
  const float gain = attackers_gain(context, combat, cause_of(opening));
  return opening.role == Role::Attacker ? gain : -gain;
}

float gain_with(const Context& context, const Combat& combat, Opening opening, AbilityId id) {
  float most = worthless;
  const Action use{.verb = Verb::Use,
                   .ability = id,
                   .dice = context.view.ability(context.seat, id).payments.front()};
  try_ability(context, combat, opening, use,
              [&](const Action& /*use*/, float after) { most = std::max(most, after); });
  return most;
}

Action choose_boost(const Context& context, const Combat& combat, Opening opening) {
  Best<Action> best(context.judgement);
  best.consider({}, gain_for(context, combat, opening), [&] { return explain(context, {}, {{}}); });
  consider_fatigue(context, combat, opening, best);
  for (const AbilityId id : context.view.ready(context.seat, opening.timing)) {
    if (const std::optional<Action> use = use_of(context.view, context.seat, id)) {
      const Reason price{"dice that might serve later",
                         -die_kept_worth * static_cast<float>(use->dice.size())};
      try_ability(context, combat, opening, *use, [&](const Action& action, float after) {
        consider_boost(context, combat, opening, action, after, price, best);
      });
    }
  }
  return best.option();
}

Action choose_trade(const Context& context, const Combat& combat) {
  const Opening opening{Role::Defender, Timing::Defending};
  Combat traded = combat;
  trade_for_defence(traded.defender);
  Best<Verb> best(context.judgement);
  for (const Verb verb : {Verb::Pass, Verb::Trade}) {
    const float gain = gain_for(context, verb == Verb::Trade ? traded : combat, opening);
    best.consider(verb, gain, [&] {
      return explain(context, {.verb = verb}, {{"how the melee should go", gain}});
    });
  }
  return {.verb = best.option()};
}

Action choose_division(const Context& context, const Combat& combat) {
  const int dice = attack_dice(context.view.numbers(), combat.defender);
  const auto harm_with = [&](const Fighter& victim, int share) {
    Attack attack = melee_attack(context.view, combat.defender, victim, Cover::None);
    attack.dice = share;
    return harm_to(context, victim, context.units.odds(attack), Cause::Melee);
  };
  Best<int> best(context.judgement);
  const auto consider = [&](int at_partner, float to_partner) {
    const float to_warlord = harm_with(combat.attackers.front(), dice - at_partner);
    best.consider(at_partner, to_warlord + to_partner, [&] {
      return explain(context, {.verb = Verb::Divide, .amount = at_partner},
                     {{"expected harm to the warlord", to_warlord},
                      {"expected harm to his partner", to_partner}});
    });
  };
  consider(0, 0);
  for (const int at_partner : {dice / 2, dice}) {
    consider(at_partner, harm_with(combat.attackers.back(), at_partner));
  }
  return {.verb = Verb::Divide, .amount = best.option()};
}

Action choose_sacrifice(const Context& context, const Wounds& wounds) {
  int followers = 0;
  for (const PieceId unit : context.own) {
    followers += std::min<int>(wounds.followers[unit], context.units[unit].strength);
  }
  // Nobody falls for a warlord who must die anyway.
  if (followers < wounds.hits) {
    return {};
  }
  const Worth& leader = context.units[wounds.victim].worth;
  Best<Action> best(context.judgement);
  const auto consider = [&](const Action& action, Reason loss) {
    best.consider(action, loss.worth, [&] { return explain(context, action, {loss}); });
  };
  consider({}, {"the warlord's life, for each hit",
                -(leader.death + leader.member_in_melee) / static_cast<float>(wounds.hits)});
  for (const PieceId unit : context.own) {
    const Appraisal& guard = context.units[unit];
    if (wounds.followers[unit] > 0) {
      const float cost = guard.worth.member_in_melee +
                         (guard.strength == 1 ? guard.worth.death : 0) +
                         (guard.worth.losses_to_disable == 1 ? guard.worth.disabling : 0) /
                             static_cast<float>(wounds.hits);
      consider({.verb = Verb::Sacrifice, .unit = unit}, {"the figure that is lost", -cost});
    }
  }
  return best.option();
}

}  // namespace evenfield::saga
