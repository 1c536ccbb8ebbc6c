#include "agents/saga/reaction_choices.hpp"

#include "agents/saga/explain.hpp"
#include "agents/saga/outlook.hpp"
#include "sim/systems/saga/reactions.hpp"

namespace evenfield::saga {
namespace {

/// A reaction is kept for something worse than this, which may yet come this turn.
constexpr float worth_reacting = 0.4F;
/// A charge that falls short also wastes the enemy's activation.
constexpr float wasted_activation = 0.7F;

/// The worst that the enemy could do by moving, with his move shortened by some bands.
float move_threat(const Context& context, const Activation& activation, int bands_lost) {
  const View& view = context.view;
  const Appraisal& enemy = context.units[activation.unit];
  const Reach reach = reach_of(view, activation.unit, bands_lost);
  const Length stride = enemy.in_uneven_ground ? reach.uneven : reach.open;

  const bool on_road = reach.road > 0 && view.board().touches({Going::Road}, enemy.at, 0);
  float worst = context.goals.arrival_worth(view.field(), activation.unit,
                                            std::max(stride, on_road ? reach.road : 0));
  for (const PieceId unit : activation.is_reaction ? UnitSet{} : context.own) {
    const Appraisal& own = context.units[unit];
    if (gap(enemy, own) <= (own.in_uneven_ground ? reach.uneven : stride)) {
      const float threat = charge_threat(context, activation.unit, unit);
      worst = std::max(worst, threat > 0 ? threat + wasted_activation : 0);
    }
  }
  return worst;
}

float threat_of(const Context& context, const Activation& activation) {
  const Appraisal& enemy = context.units[activation.unit];
  if (activation.order == Order::Move) {
    return move_threat(context, activation, activation.bands_lost);
  }
  if (activation.order == Order::Rest) {
    return context.fatigue_cost(activation.unit, enemy.fatigue - 1) / 2;
  }
  float worst = 0;
  for (const PieceId unit : context.own) {
    if (gap(enemy, context.units[unit]) <= enemy.range) {
      worst = std::max(worst, context.units.volley(activation.unit, unit));
    }
  }
  return worst;
}

void consider_use(const Context& context, const Action& use, Reason gain, Best<Action>& best) {
  best.consider(use, gain.worth - worth_reacting, [&] {
    return explain(context, use, {gain, {"it might be needed for worse", -worth_reacting}});
  });
}

/// The unit nearest the enemy is the one to slip away, or to shoot first.
void consider_counter(const Context& context, TurnPlan& plans, const Activation& activation,
                      Action use, Best<Action>& best) {
  use.unit = nearest_of(context, context.own, context.units[activation.unit].at);
  use.order = Order::Shoot;
  if (allows_reaction(context.view, activation, use)) {
    const Option shot = best_shot(context, use.unit, context.units[use.unit].range);
    if (shot.value > worthless) {
      consider_use(context, use, {"expected harm", shot.value}, best);
    }
  }
  use.order = Order::Move;
  if (allows_reaction(context.view, activation, use) && !is_pinned(context.view, use.unit)) {
    Plan plan;
    plan_moves(context, {.unit = use.unit, .is_reaction = true}, plans.exposure(), plan);
    const float escape = plan.options[Intent::Move].value;
    if (escape > 0) {
      consider_use(context, use,
                   {"slipping away from the threat", escape + threat_of(context, activation) / 2},
                   best);
    }
  }
}

}  // namespace

Action choose_reaction(const Context& context, TurnPlan& plans, const Activation& activation) {
  const View& view = context.view;
  if (context.own.empty()) {
    return {};
  }
  const float threat = threat_of(context, activation);
  const auto prevented = [&](int bands) {
    return threat > 0 ? threat - move_threat(context, activation, activation.bands_lost + bands)
                      : 0;
  };
  Best<Action> best(context.judgement);
  best.consider({}, 0, [&] { return explain(context, {}, {{}}); });
  if (can_shorten_with_fatigue(view, activation)) {
    const Action shorten{.verb = Verb::ShortenMove};
    const float gain = prevented(1);
    const float cost = context.fatigue_cost(activation.unit, 0);
    best.consider(shorten, gain - cost - least_gain, [&] {
      return explain(
          context, shorten,
          {{"harm prevented", gain}, {"the enemy is rid of a fatigue", -cost - least_gain}});
    });
  }
  for (const AbilityId id : ready_reactions(view, activation)) {
    const Ability& ability = view.ability(context.seat, id);
    const std::optional<Action> use = use_of(view, context.seat, id);
    if (!use) {
      continue;
    }
    if (ability.effect == Effect::CounterActivate) {
      consider_counter(context, plans, activation, *use, best);
    } else {
      consider_use(context, *use,
                   {"harm prevented",
                    ability.effect == Effect::Shorten ? prevented(ability.amount) : threat},
                   best);
    }
  }
  return best.option();
}

}  // namespace evenfield::saga
