#include "agents/saga/turn_plan.hpp"

#include "agents/saga/explain.hpp"
#include "agents/saga/outlook.hpp"
#include "sim/systems/saga/buildings.hpp"

namespace evenfield::saga {
namespace {

/// A friend's move matters to a unit this far beyond its own reach.
constexpr Length elbow_room = 2;
/// The warlord's plain move comes last, so that he can end beside his guards.
constexpr float last_of_all = least_gain * 1.01F;

Action action_for(Intent intent, const Option& option) {
  if (intent == Intent::Charge) {
    return {.verb = Verb::Charge,
            .target = option.target,
            .partner = option.partner,
            .route = option.route};
  }
  if (option.building != FeatureId::None) {
    return {.verb = Verb::Enter, .building = option.building};
  }
  return {.verb = option.route.empty() ? Verb::Pass : Verb::Move, .route = option.route};
}

/// Whether the unit will have nothing worth doing after this move.
bool is_last_step(const Context& context, PieceId unit, const Option& move) {
  const Appraisal& own = context.units[unit];
  if (move.follow_up > least_gain || own.warlord || move.route.empty() ||
      context.judgement.is_blind()) {
    return false;
  }
  const auto is_near = [&](PieceId id) {
    const Appraisal& enemy = context.units[id];
    return distance_squared(move.route.back(), enemy.at) <=
           square(own.radius + enemy.radius + std::max(own.pace.open, own.range));
  };
  return !context.enemies.any_of(is_near);
}

/// Whether the units that have moved since a plan was made still leave room for it.
bool is_open(const Context& context, PieceId unit, Intent intent, Plan& plan) {
  const View& view = context.view;
  const Option& option = plan.options[intent];
  if (std::exchange(plan.board_revision, view.board().revision()) == view.board().revision() ||
      intent == Intent::Rest) {
    return true;
  }
  if (intent == Intent::Shoot) {
    return view.can_be_attacked(option.target, view.owner(unit)) &&
           shooting_pool(view, unit, option.target) > 0;
  }
  const Reach reach = context.reach_of(unit);
  if (intent == Intent::Charge) {
    return view.can_be_attacked(option.target, view.owner(unit)) &&
           is_legal_charge(view, unit, reach, option.target, option.route);
  }
  if (option.building != FeatureId::None) {
    return can_enter(view, unit, reach.uneven, option.building);
  }
  return option.route.empty() || is_legal_move(view, unit, reach, option.route);
}

/// Whether a plan made before the activation is still legal.
bool still_holds(const View& view, const Activation& move, Intent intent, const Option& option) {
  if (move.bands_lost > 0 || move.is_reaction || move.must_stand || move.joins != PieceId::None) {
    return false;
  }
  if (intent != Intent::Charge) {
    return move.must_engage.empty();
  }
  return (move.must_engage.empty() || move.must_engage.contains(option.target)) &&
         (option.partner == PieceId::None || view.can_obey(option.partner));
}

}  // namespace

float volley_worth(const Context& context, TurnPlan& plans, const Ability& ability) {
  float worth = 0;
  for (const PieceId unit : context.own) {
    if (context.units[unit].range > 0 && context.view.serves(ability, unit)) {
      worth += std::max(plans.plan_for(context, unit).options[Intent::Shoot].value, 0.0F);
    }
  }
  return worth;
}

void TurnPlan::doubt_all() {
  current_ = {};
  exposure_.forget();
}

void TurnPlan::discard_all() {
  doubt_all();
  finished_ = {};
  promised_we_obey_ = PieceId::None;
  chosen_ = {};
}

void TurnPlan::notice(const Context& context, const Appraiser::Changes& changes) {
  for (const Appraiser::Change& change : changes) {
    const Appraisal& changed = context.units[change.unit];
    const bool hostile = context.view.owner(change.unit) != context.seat;
    if (hostile || changed.warlord) {
      exposure_.forget();
    }
    for (const PieceId unit : context.own& current_) {
      const Appraisal& own = context.units[unit];
      // A friend matters only to a warlord, or to a unit that had something in its way.
      const bool matters = hostile || own.warlord || plans_[unit].hindered;
      const float sway =
          square(std::max(own.range, own.pace.open) + own.radius + changed.radius + elbow_room);
      if (unit == change.unit ||
          (matters && std::min(distance_squared(own.at, change.was_at),
                               distance_squared(own.at, changed.at)) <= sway)) {
        current_.erase(unit);
      }
    }
  }
}

const Plan& TurnPlan::plan_for(const Context& context, PieceId unit) {
  if (!current_.contains(unit)) {
    plan_unit(context, unit, exposure_, plans_[unit]);
    current_.insert(unit);
  }
  return plans_[unit];
}

[[gnu::always_inline]] inline TurnPlan::Choice TurnPlan::best_for(const Context& context,
                                                                  PieceId unit) const {
  const Plan& plan = plans_[unit];
  const auto is_wanted = [](const Option& option) { return option.value > 0; };
  if (current_.contains(unit) && std::ranges::none_of(plan.options.items, is_wanted)) {
    return {};
  }
  const int funded = activations_funded(context, unit);
  // No plan needs more than two.
  const int obeys = funded < 2 && context.view.can_obey(unit) ? 1 : 0;
  Choice best;
  if (funded + obeys == 0) {
    return best;
  }
  for (const Intent intent : IdRange<Intent>(intent_count)) {
    const Option& option = plan.options[intent];
    const int needed = intent == Intent::Approach ? 2 : 1;
    const int available = funded + (order_for(intent) == Order::Move ? obeys : 0);
    float value = option.value;
    if (intent == Intent::Rest && funded + obeys > 1) {
      // A rest must come first, so it takes the place of what would follow it.
      value += option.follow_up;
    }
    if (available >= needed && value > best.value) {
      best = {unit, intent, value};
    }
  }
  if (best.unit == PieceId::None) {
    // A stale plan may be hiding something better, which is looked for before the turn ends.
    return current_.contains(unit) ? best : Choice{unit, Intent::Move, last_of_all};
  }
  if (context.units[unit].warlord && best.intent == Intent::Move &&
      context.view.can_use_determination(context.seat) && !context.judgement.is_blind()) {
    best.value = (last_of_all + least_gain) / 2;
  }
  return best;
}

Action TurnPlan::pay_for(const Context& context, const Choice& choice) const {
  const View& view = context.view;
  const Order order = order_for(choice.intent);
  // A warlord who rests does so with a die if he can, and keeps his free move for the end.
  const bool keeps_free_move = order == Order::Rest && activations_funded(context, choice.unit) > 1;
  if (context.units[choice.unit].warlord && view.can_use_determination(context.seat) &&
      !keeps_free_move) {
    return {.verb = Verb::Determination, .order = order};
  }
  const bool can_obey = order == Order::Move && view.can_obey(choice.unit);
  const bool obeys =
      can_obey && (promised_we_obey_ == choice.unit || promised_we_obey_ == PieceId::None);
  Action payment{.verb = Verb::WeObey};
  float best = obeys ? 1.0F : -2.0F;
  for (const AbilityId id :
       view.ready(context.seat, Timing::Activation) & context.units[choice.unit].activators) {
    const Ability& ability = view.ability(context.seat, id);
    // An ability that frightens the enemy is kept for a charge.
    const float fright = static_cast<float>(ability.enemy_fatigue) *
                         (choice.intent == Intent::Charge ? 2.0F : -1.0F);
    if (fright > best) {
      if (const std::optional<Action> use = use_of(view, context.seat, id)) {
        payment = *use;
        best = fright;
      }
    }
  }
  payment.unit = choice.unit;
  payment.order = order;
  return payment.verb == Verb::WeObey && !can_obey ? Action{} : payment;
}

void TurnPlan::explain_choice(const Context& context, std::span<const Choice> choices) const {
  Notebook& notebook = *context.judgement.notebook();
  notebook.add(explain(context, {}, {{"the least that is worth an activation", least_gain}}), true);
  for (const PieceId unit : context.own - finished_) {
    const auto listed = std::ranges::find(choices, unit, &Choice::unit);
    const auto& options = plans_[unit].options.items;
    const auto* const best = std::ranges::max_element(options, {}, &Option::value);
    if (listed != choices.end() && listed->value != last_of_all) {
      notebook.add(explain_activation(context, unit, listed->intent, listed->value),
                   unit == chosen_.unit);
    } else if (current_.contains(unit) && best->value > worthless) {
      Note note = explain_activation(context, unit, static_cast<Intent>(best - options.begin()),
                                     best->value);
      if (best->value > least_gain) {
        note.alternative = with_score(note.alternative, 0, "no die can pay for it");
      }
      notebook.add(note, false);
    }
  }
}

Action TurnPlan::choose_activation(const Context& context) {
  for (const AbilityId id : context.view.ready(context.seat, Timing::Activation)) {
    const Ability& ability = context.view.ability(context.seat, id);
    if (ability.effect == Effect::Volley && volley_worth(context, *this, ability) > least_gain) {
      // The shooters' plans count on a first shot that they will now have taken.
      discard_all();
      return use_of(context.view, context.seat, id).value_or(Action{});
    }
  }
  // The last activation has used up its unit's plan, even if it changed nothing on the table.
  if (const Choice last = std::exchange(chosen_, {}); last.unit != PieceId::None) {
    current_.erase(last.unit);
  }
  if (const PieceId warlord = context.view.side(context.seat).warlord;
      plans_[warlord].provisional) {
    current_.erase(warlord);
  }
  FixedList<Choice, max_units_per_side> choices;
  for (const PieceId unit : context.own - finished_) {
    if (const Choice choice = best_for(context, unit); choice.unit != PieceId::None) {
      choices.push_back(choice);
    }
  }
  // Only the leading plan is brought up to date, until one still leads afterwards.
  while (!choices.empty()) {
    Choice& best = *std::ranges::max_element(choices, {}, &Choice::value);
    const PieceId unit = best.unit;
    if (current_.contains(unit) && is_open(context, unit, best.intent, plans_[unit])) {
      chosen_ = best;
      if (context.explains()) [[unlikely]] {
        explain_choice(context, choices);
      }
      return pay_for(context, best);
    }
    current_.erase(unit);
    plan_for(context, unit);
    best = best_for(context, unit);
    if (best.unit == PieceId::None) {
      best = choices.back();
      choices.pop_back();
    }
  }
  if (context.explains()) [[unlikely]] {
    explain_choice(context, choices);
  }
  return {};
}

Action TurnPlan::choose_move(const Context& context, const Activation& move) {
  Plan& plan = plans_[move.unit];
  const Choice chosen = std::exchange(chosen_, {});
  const bool as_planned =
      chosen.unit == move.unit && current_.contains(move.unit) &&
      plan.board_revision == context.view.board().revision() &&
      still_holds(context.view, move, chosen.intent, plan.options[chosen.intent]);
  current_.erase(move.unit);
  if (as_planned) {
    const Action action = action_for(chosen.intent, plan.options[chosen.intent]);
    if (chosen.intent == Intent::Move &&
        is_last_step(context, move.unit, plan.options[Intent::Move])) {
      finished_.insert(move.unit);
    }
    return action;
  }
  if (move.must_stand) {
    return {};
  }
  plan_moves(context, move, exposure_, plan);
  const Option& charge = plan.options[Intent::Charge];
  const Option& step = plan.options[Intent::Move];
  if ((!move.must_engage.empty() && !move.may_stand) || charge.value > std::max(step.value, 0.0F)) {
    return action_for(Intent::Charge, charge);
  }
  // The move's fatigue comes whether or not the unit stirs.
  const float sunk = context.view.unit(move.unit).exertions > 0
                         ? context.fatigue_cost(move.unit, context.units[move.unit].fatigue)
                         : 0;
  return step.value + sunk > 0 ? action_for(Intent::Move, step) : Action{};
}

Action TurnPlan::choose_target(const Context& context, const Activation& shot) {
  const Plan& plan = plans_[shot.unit];
  const bool as_planned = chosen_.unit == shot.unit && chosen_.intent == Intent::Shoot &&
                          current_.contains(shot.unit) &&
                          plan.board_revision == context.view.board().revision();
  Option best = as_planned ? plan.options[Intent::Shoot]
                           : best_shot(context, shot.unit, context.units[shot.unit].range);
  // A throw would forfeit whatever the move has earned.
  if (shot.step == Activation::Step::FreeShot && best.target != PieceId::None &&
      context.goals.has_errands() &&
      context.goals.toil_of(context.view.field(), shot.unit) > best.value) {
    best.target = PieceId::None;
  }
  return {.verb = best.target == PieceId::None ? Verb::Pass : Verb::Shoot, .target = best.target};
}

}  // namespace evenfield::saga
