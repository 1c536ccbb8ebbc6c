#include "agents/saga/plan.hpp"

#include <algorithm>

#include "agents/explain.hpp"
#include "agents/saga/explain.hpp"
#include "agents/saga/fights.hpp"
#include "sim/core/sight.hpp"
#include "sim/systems/saga/buildings.hpp"

namespace evenfield::saga {
namespace {

constexpr float second_move_share = 0.8F;
/// Keeps units from shuffling about for next to nothing.
constexpr float stirring_cost = 0.05F;
constexpr int moves_tried = 4;
/// A blocked move must be this much better for a unit to wait on its friends.
constexpr float hindrance = 0.4F;
/// A unit's sight of a target is judged from this many of its figures.
constexpr int lookouts = 4;
/// The share of the danger at a building that its walls keep off.
constexpr float sheltered_share = 0.5F;

/// The best throw of javelins after moving there.
float free_shot_from(const Context& context, const Mover& mover, Point place) {
  const Appraisal& own = mover.own;
  float best = 0;
  for (const PieceId id : context.enemies) {
    const Appraisal& enemy = context.units[id];
    if (distance_squared(place, enemy.at) <= square(own.range + enemy.radius + own.radius / 2)) {
      best = std::max(best, context.units.volley(mover.unit, id));
    }
  }
  return best;
}

std::optional<Route> route_to(const View& view, const Mover& mover, const Survey& survey,
                              const Prospect& place) {
  if (place.surely_open) {
    return Route{place.at};
  }
  const std::optional<Route> route = survey.passage().find(place.at, view.scenario().routes);
  return route && fits_reach(view, mover.unit, mover.reach, *route) ? route : std::nullopt;
}

void weigh_moves(const Context& context, const Mover& mover, const Pursuit& pursuit,
                 const Outlook& outlook, Survey& survey, Plan& plan) {
  const Prospect here = survey.here();
  for (int tried = 0; tried < moves_tried; ++tried) {
    const std::optional<Prospect> best = survey.take_best(context.judgement);
    if (!best) {
      return;
    }
    const float gain = best->value - here.value - stirring_cost;
    plan.unhindered_value = survey.best_blocked() - here.value - mover.effort;
    plan.hindered = survey.best_blocked() > std::max(best->value, here.value) + hindrance;
    const float shot = context.view.profile(mover.unit).shoots_after_moving
                           ? free_shot_from(context, mover, best->at)
                           : 0;
    const auto explain_move = [&] {
      if (context.explains()) [[unlikely]] {
        explain_places(context, mover.unit, survey, *best,
                       {{"fatigue", -mover.effort}, {"the bother of moving", -stirring_cost}},
                       shot);
      }
    };
    if (gain + shot <= mover.effort && !mover.is_paid_for() && !context.judgement.is_blind()) {
      explain_move();
      return;
    }
    const std::optional<Route> route = route_to(context.view, mover, survey, *best);
    if (!route) {
      continue;
    }
    const bool arrives = std::ranges::any_of(
        outlook.goals, [&](const Lure& goal) { return best->goal >= goal.peak + goal.bonus; });
    const float onward =
        arrives ? pursuit.toil_on_arrival : std::max(best->goal - here.goal, gain / 2);
    const float next_effort = context.fatigue_cost(mover.unit, mover.fatigue_after());
    plan.options[Intent::Move] = {.value = context.judgement.weigh(gain + shot - mover.effort),
                                  .follow_up = second_move_share * (onward + shot) - next_effort,
                                  .route = *route};
    explain_move();
    return;
  }
}

/// A garrison's only plain move is out of its building.
void weigh_exits(const Context& context, const Mover& mover, const Outlook& outlook, Plan& plan) {
  Probes exits;
  for (const Point place :
       exits_of(context.view, mover.unit, mover.reach.uneven, enemy_berth(context.view))) {
    exits.push_back(place);
  }
  Survey survey(context.view.board(), mover.unit, exits, {});
  survey.value_probes(outlook);
  const float staying = survey.here().value + survey.here().risk * sheltered_share;
  for (std::size_t position = 0; position < exits.size(); ++position) {
    const float value = context.judgement.weigh(survey.probe(position).value - staying -
                                                stirring_cost - mover.effort);
    if (value > plan.options[Intent::Move].value) {
      plan.options[Intent::Move] = {.value = value, .route = {exits[position]}};
      if (context.explains()) [[unlikely]] {
        std::vector<Reason> reasons = reasons_for(survey.probe(position), survey.here());
        reasons.push_back({"leaving its walls", survey.here().value - staying - stirring_cost});
        reasons.push_back({"fatigue", -mover.effort});
        explain_task(context, mover.unit, plan.options[Intent::Move], reasons);
      }
    }
  }
}

/// The moves that take no route: staying put to earn something, and going indoors.
void weigh_tasks(const Context& context, const Mover& mover, const Pursuit& pursuit, Plan& plan) {
  Option& best = plan.options[Intent::Move];
  const bool is_free = mover.move.must_engage.empty() && !mover.move.must_stand;
  if (pursuit.toil > 0 && (is_free || mover.move.may_stand)) {
    const float value = context.judgement.weigh(pursuit.toil - mover.effort);
    const bool goes_on = mover.fatigue_after() < mover.own.fatigue_limit && pursuit.moves_to_go > 1;
    if (value > best.value) {
      best = {
          .value = value,
          .follow_up =
              goes_on ? pursuit.toil - context.fatigue_cost(mover.unit, mover.fatigue_after()) : 0};
      if (context.explains()) [[unlikely]] {
        explain_task(context, mover.unit, best,
                     {{"what it earns there", pursuit.toil}, {"fatigue", -mover.effort}});
      }
    }
  }
  if (is_free && pursuit.shelter != FeatureId::None &&
      can_enter(context.view, mover.unit, mover.reach.uneven, pursuit.shelter)) {
    if (const float value = context.judgement.weigh(pursuit.shelter_worth - mover.effort);
        value > best.value) {
      best = {.value = value, .building = pursuit.shelter};
      if (context.explains()) [[unlikely]] {
        explain_task(context, mover.unit, best,
                     {{"holding the building", pursuit.shelter_worth}, {"fatigue", -mover.effort}});
      }
    }
  }
}

/// A unit that scores where it stands moves only to fight, or for the throw that a move gives it.
/// So does one with no goal and no missiles in the last turn of all.
bool stands_firm(const Context& context, const Mover& mover, const Pursuit& pursuit) {
  const bool done =
      !context.goals.enemy_moves_again() && pursuit.slope == 0 && mover.own.range == 0;
  return (pursuit.arrived || done) && !mover.is_paid_for() && !mover.move.is_reaction &&
         !context.judgement.is_blind() && !context.view.profile(mover.unit).shoots_after_moving;
}

/// The warlord's own move needs no die and waits on the others', so orders are given without it.
bool moves_last(const Context& context, const Mover& mover) {
  return mover.own.warlord && context.view.state().prompt.question == Question::PlaceDice &&
         context.view.can_use_determination(context.seat);
}

/// As `obligation_of`, but a pinned unit's ways into contact are left until one is wanted.
std::optional<UnitSet> likely_obligation(const Context& context, const Activation& move) {
  const Appraisal& own = context.units[move.unit];
  if (own.warlord || context.view.profile(move.unit).held_by_enemies) {
    return obligation_of(context.view, move);
  }
  UnitSet targets;
  for (const PieceId enemy : context.view.unit(move.unit).moves > 0 ? context.enemies : UnitSet{}) {
    if (gap(own, context.units[enemy]) <= context.view.band(Band::Short) + tolerance) {
      targets.insert(enemy);
    }
  }
  return targets;
}

void plan_rest(const Context& context, PieceId unit, Plan& plan) {
  const Appraisal& own = context.units[unit];
  Option& rest = plan.options[Intent::Rest];
  // In the last turn of all, a rest is worth only what it leads to.
  rest.value = context.judgement.weigh(
      context.goals.enemy_moves_again() ? context.fatigue_cost(unit, own.fatigue - 1) : 0);
  for (const Intent intent : {Intent::Move, Intent::Charge, Intent::Shoot}) {
    rest.follow_up = std::max(rest.follow_up, plan.options[intent].value);
  }
  // A rest may also make a charge worth while.
  for (const PieceId enemy : context.enemies) {
    if (own.fatigue <= own.fatigue_limit && gap(own, context.units[enemy]) <= own.stride()) {
      rest.follow_up = std::max(
          rest.follow_up,
          approach_share * charge_worth(context, {unit, own.fatigue - 1, own.guards}, enemy));
    }
  }
}

}  // namespace

void plan_moves(const Context& context, const Activation& move, Exposure& exposure, Plan& plan) {
  for (const Intent intent : {Intent::Move, Intent::Charge, Intent::Approach}) {
    plan.options[intent].value = worthless;
    if (context.explains()) [[unlikely]] {
      page_of(context, move.unit, intent) = {};
    }
  }
  const View& view = context.view;
  const Mover mover(context, move);
  const Fights fights(context, mover);
  const MoveLimits limits{mover.reach.open, mover.reach.uneven, enemy_berth(view), mover.reach.road,
                          mover.reach.slowed_by};
  Outlook outlook;
  const Pursuit pursuit =
      context.goals.pursue(view.field(), mover.unit, mover.own.at, mover.own.pace.open, outlook);
  plan.provisional = moves_last(context, mover);
  plan.further_moves =
      std::min(pursuit.moves_to_go, mover.own.fatigue_limit - mover.fatigue_after() + 1) - 2;
  const bool only_fights = !move.must_engage.empty() || plan.provisional || move.must_stand ||
                           stands_firm(context, mover, pursuit);
  if (only_fights && fights.contacts().empty()) {
    if (pursuit.has_tasks()) {
      weigh_tasks(context, mover, pursuit, plan);
    }
    return;
  }
  add_dangers(context, mover.unit, mover.enemies, limits.reach, outlook);
  Survey survey(view.board(), mover.unit, fights.contacts(), limits);
  if (only_fights) {
    survey.value_probes(outlook);
  } else if (mover.own.walls != nullptr) {
    add_prey(context, mover.unit, mover.enemies, outlook);
    survey.value_probes(outlook);
    weigh_exits(context, mover, outlook, plan);
  } else {
    add_road(context, mover.unit, pursuit, outlook);
    if (heeds_prey(context, mover.unit, pursuit)) {
      add_prey(context, mover.unit, mover.enemies, outlook);
    }
    add_company(context, mover.unit, exposure, outlook);
    survey.propose_moves(outlook, view.scenario().routes, context.judgement.dice());
    weigh_moves(context, mover, pursuit, outlook, survey, plan);
  }
  if (pursuit.has_tasks()) {
    weigh_tasks(context, mover, pursuit, plan);
  }
  if (!fights.contacts().empty()) {
    fights.weigh(survey, plan);
  }
}

Option best_shot(const Context& context, PieceId unit, Length range) {
  const View& view = context.view;
  const Appraisal& own = context.units[unit];
  struct Mark {
    PieceId unit;
    float at_best;
  };
  FixedList<Mark, max_units_per_side> marks;
  for (const PieceId enemy : context.enemies) {
    if (gap(own, context.units[enemy]) <= range) {
      marks.push_back({enemy, context.judgement.weigh(context.units.volley(unit, enemy))});
    }
  }
  // A longer range is only a thought, which must not replace the notes on the real shot.
  const bool explains = context.explains() && range == own.range;
  if (explains) [[unlikely]] {
    page_of(context, unit, Intent::Shoot) = {};
    for (const Mark& mark : marks) {
      explain_shot(context, unit, mark.unit, {{"expected harm, if all can see", mark.at_best}},
                   false);
    }
  }
  // Sight is dear, so it is checked only for marks that could still be the best.
  Option best;
  while (!marks.empty()) {
    Mark& mark = *std::ranges::max_element(marks, {}, &Mark::at_best);
    if (mark.at_best <= best.value) {
      break;
    }
    const Sight::Sample seeing =
        Sight(view.board(), unit, view.piece(unit), mark.unit).sample(range, lookouts);
    const float value =
        mark.at_best * static_cast<float>(seeing.seeing) / static_cast<float>(seeing.asked);
    if (value > best.value && shooting_dice(view, unit, seeing.seeing) > 0) {
      best = {.value = value, .target = mark.unit};
    }
    if (explains) [[unlikely]] {
      explain_shot(
          context, unit, mark.unit,
          {{"expected harm", mark.at_best}, {"figures that cannot see", value - mark.at_best}},
          best.target == mark.unit);
    }
    mark = marks.back();
    marks.pop_back();
  }
  return best;
}

void plan_unit(const Context& context, PieceId unit, Exposure& exposure, Plan& plan) {
  const View& view = context.view;
  const Appraisal& own = context.units[unit];
  plan.board_revision = view.board().revision();
  plan.hindered = false;
  plan.further_moves = 0;
  plan.provisional = false;
  for (Option& option : plan.options.items) {
    option.value = worthless;
    option.follow_up = 0;
  }
  if (view.can_take(unit, Order::Move)) {
    Activation move{.unit = unit,
                    .may_stand = view.rules().options.pinned_may_stand && !own.warlord};
    if (const std::optional<UnitSet> obligation = likely_obligation(context, move)) {
      move.must_engage = *obligation;
      plan_moves(context, move, exposure, plan);
    }
  }
  if (view.can_take(unit, Order::Shoot)) {
    Option& shot = plan.options[Intent::Shoot] = best_shot(context, unit, own.range);
    const bool tiring = view.unit(unit).exertions > 0;
    shot.follow_up = shot.value - context.fatigue_cost(unit, own.fatigue + (tiring ? 1 : 0));
    shot.value -=
        tiring && !context.judgement.is_blind() ? context.fatigue_cost(unit, own.fatigue) : 0;
  }
  if (own.fatigue > 0 && view.can_take(unit, Order::Rest)) {
    plan_rest(context, unit, plan);
  }
}

}  // namespace evenfield::saga
