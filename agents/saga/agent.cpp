#include "agents/saga/agent.hpp"

#include <algorithm>

#include "agents/deployment.hpp"
#include "agents/explain.hpp"
#include "agents/planner.hpp"
#include "agents/play.hpp"
#include "agents/saga/combat_choices.hpp"
#include "agents/saga/explain.hpp"
#include "agents/saga/outlook.hpp"
#include "agents/saga/reaction_choices.hpp"

namespace evenfield::saga {
namespace {

/// With nothing else to go by, a warband forms up round its warlord, and he near the middle.
constexpr float muster_pull = 0.03F;
constexpr Length muster_range = 48;
/// A modifier can come or go with the score alone, which no log of changes records.
bool may_be_modified(const View& view) {
  return view.rules().modifiers_drift && view.state().prompt.question == Question::Activate;
}

/// Where there are buildings to man, the units that would hold them longest go first. A quarry
/// waits to see where the enemy is.
PieceId choose_unit(const Context& context) {
  const View& view = context.view;
  PieceList units = view.field().setup.deployable;
  const auto is_quarry = [&](PieceId unit) {
    return context.goals.has_errands() && context.goals.worth_of(view.field(), unit).is_quarry;
  };
  if (!context.judgement.is_blind() && !std::ranges::all_of(units, is_quarry)) {
    units.erase_if(is_quarry);
  }
  const auto is_building = [](const Feature& feature) { return feature.capacity > 0; };
  if (context.judgement.is_blind() || std::ranges::none_of(view.board().terrain(), is_building)) {
    return units[static_cast<std::size_t>(
        context.judgement.dice().below(static_cast<int>(units.size())))];
  }
  Best<PieceId> best(context.judgement, units.front(), worthless);
  for (const PieceId unit : units) {
    const Profile& profile = view.profile(unit);
    best.consider(unit, static_cast<float>(profile.figures * profile.melee_armour));
  }
  return best.option();
}

SetupChoice choose_place(const Context& context, PieceId unit) {
  const View& view = context.view;
  const Appraisal& warlord = context.units[view.side(context.seat).warlord];
  Outlook outlook;
  const Length pace = context.units[unit].pace.open;
  const Box& zone = current_zone(view.scenario(), view.field()).bounds;
  const Pursuit pursuit = context.goals.pursue(view.field(), unit, zone.centre(), pace, outlook);
  if (const SetupChoice indoors{.piece = unit, .building = pursuit.shelter};
      pursuit.shelter != FeatureId::None && allows_setup(view.scenario(), view.field(), indoors) &&
      (!context.judgement.is_blind() || context.judgement.dice().coin())) {
    return indoors;
  }

  add_dangers(context, unit, {}, 0, outlook);
  outlook.company.push_back({.at = view.board().table().centre(),
                             .peak = muster_pull * muster_range,
                             .slope = muster_pull});
  if (warlord.strength > 0) {
    outlook.company.push_back(
        {.at = warlord.at,
         .range = warlord.radius + context.units[unit].radius + view.numbers().bodyguard_range,
         .peak = muster_pull * muster_range,
         .slope = muster_pull});
  }
  const Point place =
      choose_deployment(view.scenario(), view.field(), unit, outlook, context.judgement);
  // Those who deploy later allow for where this unit is bound.
  Outlook unused;
  context.goals.pursue(view.field(), unit, place, pace, unused);
  return {.piece = unit, .at = place};
}

}  // namespace

Agent::Agent(const Ruleset& rules, const Preparation& preparation, Seat seat, GameKey key)
    : Seated(rules, preparation, seat, key), goals_(*rules.scenario, seat), units_(rules.numbers) {}

void Agent::begin_turn(const View& view) {
  const Clock& clock = view.field().clock;
  // Values are reckoned afresh for the agent's own turn, and serve for the enemy's too.
  if (!last_seen_ || clock.active == seat_ || last_seen_->round == 0) {
    goals_.adopt(style_in(view.field()), stakes_in(view.field()));
    judgement_.set_blind(goals_.style().blind);
    goals_.review(view.field());
    if (!last_seen_) {
      units_.appraise_all(view, goals_);
    } else {
      units_.revalue(view, goals_);
    }
  }
  last_seen_ = clock;
  plans_.discard_all();
  orders_ = {};
}

Context Agent::catch_up(const View& view) {
  const Clock& clock = view.field().clock;
  if (!last_seen_ || last_seen_->round != clock.round || last_seen_->active != clock.active) {
    begin_turn(view);
  }
  // Abilities change what units can do without moving or hurting them.
  const AbilitySet in_force = view.side(seat_).in_force;
  if (std::exchange(in_force_, in_force) != in_force) {
    units_.appraise_all(view, goals_);
    plans_.doubt_all();
  } else if (!units_.is_current(view.state()) || may_be_modified(view)) {
    const Appraiser::Changes changes = units_.refresh(view, goals_);
    plans_.notice(context_for(view), changes);
  }
  return context_for(view);
}

Context Agent::context_for(const View& view) {
  return {view,
          seat_,
          goals_,
          judgement_,
          units_,
          units_.standing() & view.side(seat_).units,
          (units_.standing() & view.side(seat_).rivals) - units_.sheltered()};
}

Action Agent::seal(const Field& field) {
  judgement_.set_blind(preparation_->lineup.by_seat[seat_]->blind);
  return {.verb = Verb::SetUp,
          .setup = {.value = preparation_->bidding.seal(field.setup.choice, seat_, judgement_)}};
}

Action Agent::choose(const State& state, Decision decision) {
  if (decision.topic == Topic::Choice) {
    return seal(state.field);
  }
  if (decision.topic == Topic::Placement) {
    last_seen_.reset();
    return {.verb = Verb::SetUp,
            .setup = choose_placement(*rules_->scenario, state.field, judgement_)};
  }
  const View view(*rules_, state);
  const Context context = catch_up(view);
  return decision.topic == Topic::Play ? play(context) : set_up(context, decision.topic);
}

std::vector<Deliberation> Agent::account_for(const State& state, Decision decision,
                                             const Action& action) {
  if (decision.topic != Topic::Play) {
    return account_in_setup(decision.topic, action.setup);
  }
  return account_in_play(
      [&](Notebook& notebook) { complete_account(View(*rules_, state), action, notebook); });
}

Action Agent::set_up(const Context& context, Topic topic) {
  const View& view = context.view;
  Action action{.verb = Verb::SetUp};
  if (topic == Topic::Edge) {
    action.setup = settle(view.field(), topic);
    if (goals_.awaits_edges()) {
      last_seen_.reset();
    }
  } else if (topic == Topic::FirstTurn) {
    action.setup = settle(view.field(), topic);
  } else {
    action.setup = choose_place(context, choose_unit(context));
  }
  return action;
}

Action Agent::disengage(const Context& context, const Disengagement& disengagement) {
  const PieceId unit = *disengagement.units.begin();
  Outlook outlook;
  const Appraisal& own = context.units[unit];
  const Neighbours enemies = enemies_round(context, unit);
  goals_.pursue(context.view.field(), unit, own.at, own.pace.open, outlook);
  add_dangers(context, unit, enemies, context.view.band(Band::Short), outlook);
  if (own.warlord) {
    add_company(context, unit, plans_.exposure(), outlook);
  }
  Probes places;
  for (const Point place : disengagement.options) {
    places.push_back(place);
  }
  Survey survey(context.view.board(), unit, places, {});
  survey.value_probes(outlook);
  Best<Point> best(judgement_);
  for (std::size_t position = 0; position < places.size(); ++position) {
    best.consider(places[position], survey.probe(position).value, [&] {
      return explain(context, {.verb = Verb::Disengage, .route = {places[position]}},
                     reasons_for(survey.probe(position), survey.here()));
    });
  }
  return {.verb = Verb::Disengage, .route = {best.option()}};
}

Action Agent::play(const Context& context) {
  const View& view = context.view;
  switch (view.state().prompt.question) {
    case Question::LiftDice:
      return Orders::choose_lift(context);
    case Question::PlaceDice:
      return orders_.choose_placement(context, plans_);
    case Question::Activate:
      return plans_.choose_activation(context);
    case Question::React:
      return choose_reaction(context, plans_, view.in_progress<Activation>());
    case Question::Move:
      return plans_.choose_move(context, view.in_progress<Activation>());
    case Question::Target:
      return plans_.choose_target(context, view.in_progress<Activation>());
    case Question::Trade:
      return choose_trade(context, view.in_progress<Melee>().combat);
    case Question::Divide:
      return choose_division(context, view.in_progress<Melee>().combat);
    case Question::Sacrifice:
      return choose_sacrifice(context, view.in_progress<Wounds>());
    case Question::Disengage:
      return disengage(context, view.in_progress<Disengagement>());
    case Question::Boost:
      break;
  }
  if (const Melee* melee = std::get_if<Melee>(&view.state().work.back())) {
    return choose_boost(context, melee->combat, opening_of(*melee));
  }
  const Shot& shot = view.in_progress<Shot>();
  return choose_boost(context, shot.combat, opening_of(shot));
}

}  // namespace evenfield::saga
