#include "agents/saga/fights.hpp"

#include <algorithm>

#include "agents/saga/explain.hpp"

namespace evenfield::saga {
namespace {

/// A melee's fatigue falls on both sides, so it costs less than a move's.
constexpr float melee_fatigue_share = 0.3F;
/// After a melee the enemy is weaker and tired, so a unit discounts the danger there. A warlord
/// dare not.
constexpr float risk_after_melee = 0.6F;
/// What is left of a charge that the opponent can stop short by spending fatigue.
constexpr float stoppable_share = 0.25F;
/// What the We Obey move would have been worth to some other unit.
constexpr float we_obey_worth = 0.5F;
/// A charge worth less than this is not looked into.
constexpr float poor_odds = -0.3F;
constexpr Point swerve = direction(1.0 / 18);

bool can_move_twice(const Context& context, const Mover& mover) {
  if (mover.is_paid_for() || mover.own.walls != nullptr ||
      mover.fatigue_after() >= mover.own.fatigue_limit) {
    return false;
  }
  // While orders are being given, dice can still be found for it.
  return context.view.state().prompt.question != Question::Activate ||
         activations_funded(context, mover.unit) + (context.view.can_obey(mover.unit) ? 1 : 0) > 1;
}

}  // namespace

Fights::Fights(const Context& context, const Mover& mover)
    : context_(context),
      view_(context.view),
      mover_(mover),
      own_(mover.own),
      moves_twice_(can_move_twice(context, mover)) {
  const bool may_charge = view_.rules().modifiers_drift ? view_.may(mover.unit, Stat::MayCharge)
                                                        : !own_.forbidden.contains(Stat::MayCharge);
  if (mover.move.is_reaction || !may_charge) {
    return;
  }
  const UnitSet bound = mover.move.must_engage;
  const Length furthest = mover.reach.open + (moves_twice_ ? own_.stride() : 0);
  for (const Neighbour enemy : mover.enemies) {
    if (bound.empty() ? enemy.gap <= furthest : bound.contains(enemy.unit)) {
      consider(enemy);
    }
  }
}

void Fights::consider(Neighbour enemy) {
  const bool obliged = !mover_.move.must_engage.empty();
  const Reach reach = mover_.reach;
  const Length last_move = context_.units[enemy.unit].in_uneven_ground ? reach.uneven : reach.open;
  const bool in_reach = obliged || enemy.gap <= (own_.in_uneven_ground ? reach.uneven : last_move);
  const bool can_approach = moves_twice_ && enemy.gap <= own_.stride() + last_move;
  if ((!in_reach && !can_approach) || contacts_.full()) {
    return;
  }
  // A warlord may find a partner, and a blind agent takes anything.
  const bool any_odds = (obliged && mover_.is_paid_for()) || (in_reach && own_.warlord) ||
                        context_.judgement.is_blind();
  if ((any_odds || duel_worth(context_, mover_.unit, enemy.unit) > (in_reach ? poor_odds : 0)) &&
      (obliged || !is_cut_off(enemy.unit, in_reach))) {
    const Point contact = contacts_.push_back(contact_with(enemy.unit));
    const Charger charger{.unit = mover_.unit,
                          .fatigue = mover_.fatigue_after() + (in_reach ? 0 : 1),
                          .guards = own_.warlord ? guards_at(view_, mover_.unit, contact) : 0};
    targets_.push_back({enemy.unit, in_reach, charge_worth(context_, charger, enemy.unit)});
  }
}

/// Whether impassable ground makes the way too long for one move, or stands in the way of two.
bool Fights::is_cut_off(PieceId target, bool in_reach) const {
  const RouteMap& routes = view_.scenario().routes;
  if (!routes.has_obstacles() || own_.walls != nullptr) {
    return false;
  }
  const Segment direct{own_.at, contact_with(target)};
  const bool has_way_round =
      in_reach && routes.might_go_round(direct, mover_.reach.open + own_.radius);
  return !has_way_round &&
         view_.board().crosses(impassable, direct, view_.piece(mover_.unit).base_radius);
}

Point Fights::contact_with(PieceId target) const {
  const Appraisal& enemy = context_.units[target];
  if (enemy.walls != nullptr) {
    return enemy.walls->beside(own_.at, own_.radius);
  }
  return enemy.at + heading(enemy.at, own_.at) * (own_.radius + enemy.radius);
}

void Fights::weigh(const Survey& survey, Plan& plan) const {
  const Prospect here = survey.here();
  const float fatigue =
      mover_.effort + melee_fatigue_share * context_.fatigue_cost(mover_.unit, own_.fatigue);
  Attempts charges;
  Attempts approaches;
  for (std::size_t position = 0; position < targets_.size(); ++position) {
    const Target& target = targets_[position];
    const Prospect there = survey.probe(position);
    const float risk = (own_.warlord ? 1 : risk_after_melee) * there.risk;
    Attempt attempt{target.worth + there.goal - here.goal + here.risk - risk - fatigue,
                    target.unit};
    const auto add = [&](Attempts& attempts, Intent intent, const Attempt& added) {
      attempts.push_back(added);
      if (context_.explains()) [[unlikely]] {
        const float goal = there.goal - here.goal;
        explain_fight(context_, mover_.unit, intent, option_for(added),
                      {{"how the melee should go", target.worth},
                       {goal > 0 ? "better for its objective" : "worse for its objective", goal},
                       {risk < here.risk ? "less danger" : "more danger", here.risk - risk},
                       {"fatigue", -fatigue}});
      }
    };
    if (target.in_reach) {
      const Attempt led = own_.warlord ? with_partner(attempt, target, risk) : attempt;
      if (led.partner != PieceId::None) {
        add(charges, Intent::Charge, discounted(led));
      }
      add(charges, Intent::Charge, discounted(attempt));
    } else {
      const float second_move = context_.fatigue_cost(mover_.unit, mover_.fatigue_after());
      attempt.value = context_.judgement.weigh(approach_share * attempt.value - second_move / 2);
      add(approaches, Intent::Approach, attempt);
    }
  }
  keep_best(survey, charges, Intent::Charge, plan);
  keep_best(survey, approaches, Intent::Approach, plan);
}

Fights::Attempt Fights::discounted(Attempt charge) const {
  const bool stoppable = !mover_.is_paid_for() && own_.fatigue > 0 && charge.value > 0 &&
                         gap(own_, context_.units[charge.target]) > sure_stride(mover_.unit);
  charge.value = context_.judgement.weigh(charge.value * (stoppable ? stoppable_share : 1));
  return charge;
}

/// How far a unit gets even if the opponent spends its fatigue.
Length Fights::sure_stride(PieceId id) const {
  const Appraisal& unit = context_.units[id];
  const Reach pace = unit.fatigue > 0 ? pace_of(view_, id, 1) : unit.pace;
  return unit.in_uneven_ground ? pace.uneven : pace.open;
}

/// Side by Side: more dice, and followers at hand to take the warlord's wounds.
Fights::Attempt Fights::with_partner(Attempt charge, const Target& target, float risk) const {
  if (!view_.numbers().side_by_side || view_.side(context_.seat).we_obey_used) {
    return charge;
  }
  const Appraisal& enemy = context_.units[target.unit];
  const float alone = charge.value;
  for (const PieceId id : context_.own) {
    const Appraisal& partner = context_.units[id];
    if (!view_.can_obey(id) || gap(partner, enemy) > sure_stride(id) || partner.walls != nullptr ||
        partner.forbidden.contains(Stat::MayCharge)) {
      continue;
    }
    const int guards = view_.profile(id).bodyguard ? std::min(partner.strength, usual_guards) : 0;
    const int fatigue = partner.fatigue + (view_.unit(id).exertions > 0 ? 1 : 0);
    const Exchange led = context_.units.exchange(
        {mover_.unit, mover_.fatigue_after(), guards, partner.melee_dice}, target.unit);
    const float to_partner = context_.units.exchange({id, fatigue}, target.unit).to_attacker;
    const float worth = led.to_defender - std::max(led.to_attacker, to_partner) +
                        led.attacker_wins * enemy.worth.displacing;
    const float value = alone - target.worth + worth + (guards > 0 ? risk / 2 : 0) - we_obey_worth -
                        partner.worth.displacing;
    if (value > charge.value) {
      charge.value = value;
      charge.partner = id;
    }
  }
  return charge;
}

/// A warlord must not stand in the way of his own partner.
std::optional<Route> Fights::find_way_in(const Attempt& charge, bool left_first) const {
  const std::optional<Route> route =
      find_charge(view_, mover_.unit, mover_.reach, charge.target, left_first);
  if (!route || charge.partner == PieceId::None) {
    return route;
  }
  const int bands_lost = context_.units[charge.partner].fatigue > 0 ? 1 : 0;
  const bool follows =
      find_charge(view_, charge.partner, reach_of(view_, charge.partner, bands_lost), charge.target,
                  true, {mover_.unit, route->back()})
          .has_value();
  return follows ? route : std::nullopt;
}

/// Roughly, whether a second move from there could cover what is left.
bool Fights::can_charge_from(Point place, PieceId target, Length left) const {
  const Length close = view_.band(Band::Short);
  if (left <= std::min(close, mover_.reach.uneven)) {
    return true;
  }
  // A tired unit's second move would be shortened; one near another enemy would be pinned.
  const auto pins = [&](PieceId id) {
    const Appraisal& enemy = context_.units[id];
    return distance_squared(place, enemy.at) <= square(own_.radius + enemy.radius + close);
  };
  return left <= mover_.reach.open && mover_.fatigue_after() == 0 &&
         !context_.enemies.any_of(pins) &&
         !view_.board().crosses(mover_.reach.slowed_by, {place, contact_with(target)}, own_.radius);
}

std::optional<Route> Fights::find_approach(const Survey& survey, PieceId target,
                                           bool left_first) const {
  const Appraisal& enemy = context_.units[target];
  const Length apart = gap(own_, enemy);
  const Point ahead = heading(own_.at, enemy.walls != nullptr ? contact_with(target) : enemy.at);
  const Length aside = left_first ? swerve.y : -swerve.y;
  for (const Length stride : {own_.stride(), mover_.reach.uneven}) {
    const Length step = std::min(stride, apart - enemy_berth(view_)) - 0.05F;
    for (const Point turn : {Point{1, 0}, Point{swerve.x, aside}, Point{swerve.x, -aside}}) {
      const Point to = own_.at + rotated(ahead, turn) * step;
      const Length left = distance_to(to, enemy) - own_.radius;
      if (step <= 0 || !can_charge_from(to, target, left)) {
        break;
      }
      const std::optional<Route> route = survey.passage().find(to, view_.scenario().routes);
      if (route && fits_reach(view_, mover_.unit, mover_.reach, *route)) {
        return route;
      }
    }
    if (step <= mover_.reach.uneven) {
      break;
    }
  }
  return std::nullopt;
}

/// Finding a route is dear, so it is tried only from the best attempt down.
void Fights::keep_best(const Survey& survey, Attempts& attempts, Intent intent, Plan& plan) const {
  const bool no_choice = mover_.is_paid_for() && !mover_.move.must_engage.empty();
  const float to_beat =
      no_choice
          ? worthless
          : std::max({plan.options[Intent::Move].value, plan.options[Intent::Charge].value, 0.0F});
  while (!attempts.empty()) {
    Attempt& best = *std::ranges::max_element(attempts, {}, &Attempt::value);
    if (best.value <= to_beat) {
      return;
    }
    const bool left_first = context_.judgement.dice().coin();
    const std::optional<Route> route = intent == Intent::Charge
                                           ? find_way_in(best, left_first)
                                           : find_approach(survey, best.target, left_first);
    if (context_.explains()) [[unlikely]] {
      Option fight = option_for(best);
      fight.route = route.value_or(Route{});
      explain_way(context_, mover_.unit, intent, fight);
    }
    if (route) {
      plan.options[intent] = {.value = best.value,
                              .follow_up = intent == Intent::Approach ? best.value : 0,
                              .target = best.target,
                              .partner = best.partner,
                              .route = *route};
      return;
    }
    best = attempts.back();
    attempts.pop_back();
  }
}

}  // namespace evenfield::saga
