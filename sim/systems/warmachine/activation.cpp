// A model's or a unit's activation, in which each deed is a decision.

#include "sim/systems/warmachine/command.hpp"
#include "sim/systems/warmachine/conduct.hpp"
#include "sim/systems/warmachine/magic.hpp"
#include "sim/systems/warmachine/movement.hpp"
#include "sim/systems/warmachine/play.hpp"
#include "sim/systems/warmachine/power_attacks.hpp"
#include "sim/systems/warmachine/strikes.hpp"
#include "sim/systems/warmachine/tokens.hpp"

namespace evenfield::warmachine {
namespace {

constexpr IdSet<Verb> moves{Verb::Aim, Verb::Advance, Verb::Run, Verb::Charge, Verb::Slam};
constexpr IdSet<Verb> power_attacks{Verb::Push, Verb::HeadButt, Verb::Throw};
constexpr IdSet<Verb> magic{Verb::Cast, Verb::Feat, Verb::Heal};
constexpr IdSet<Verb> token_actions{Verb::PickUp, Verb::Drop, Verb::ThrowToken};

bool allows_tending(const View& view, const Action& action) {
  const PieceId beast = action.target;
  const Length range = view.profile(action.model).tends_within;
  if (range == 0 || !can_act(view, action.model) || view.model(action.model).conduct.has_charged ||
      !view.is_alive(beast) || view.profile(beast).kind != Kind::Warbeast) {
    return false;
  }
  const int fury = view.model(beast).essence + action.amount;
  return view.owner(beast) == view.owner(action.model) && !view.model(beast).is_masterless &&
         within(view.piece(action.model), view.piece(beast), range) && fury >= 0 &&
         fury <= view.profile(beast).essence;
}

bool allows_small_deed(const View& view, const Action& action) {
  const Model& model = view.model(action.model);
  const Conduct& conduct = model.conduct;
  if (conduct.has_run) {
    return false;
  }
  switch (action.verb) {
    case Verb::Surge:
      return !conduct.has_begun && action.choice < model.profile->surges.size() &&
             model.profile->surges[action.choice].cost <= view.spendable(action.model);
    case Verb::StandUp:
      return model.is_down && !model.stays_down && !model.is_stationary() &&
             !(action.forfeits == Forfeit::Movement ? conduct.movement_spent
                                                    : conduct.action_spent);
    case Verb::Rile:
      return model.profile->kind == Kind::Warbeast && action.amount > 0 &&
             action.amount <= view.spendable(action.model);
    case Verb::Shed:
      return model.profile->kind == Kind::Warlock && action.amount > 0 &&
             action.amount <= model.essence;
    default:
      return action.verb == Verb::Tend && allows_tending(view, action);
  }
}

void apply_small_deed(Play& play, const Action& action) {
  const PieceId id = action.model;
  Model& model = play.edit(id);
  switch (action.verb) {
    case Verb::Surge:
      model.surge = &model.profile->surges[action.choice];
      play.spend(id, model.surge->cost);
      play.refresh(id);
      break;
    case Verb::StandUp:
      forfeit(model.conduct, action.forfeits);
      model.conduct.pressed = false;
      play.stand_up(id);
      break;
    case Verb::Rile:
    case Verb::Shed:
      play.spend(id, action.amount);
      break;
    default:
      begin_attacks(model.conduct, Conduct::Attacks::None);
      play.edit(action.target).essence += action.amount;
  }
}

void end_activation(Play& play, Activation activation) {
  const PieceId squad = activation.squad;
  Referee& referee = play.referee();
  const Seat seat = play.owner(squad);
  play.finish();
  if (activation.began_fleeing) {
    try_to_rally(play, squad);
  }
  for (const PieceId id : play.squad_mates(squad)) {
    referee.report({EventKind::ActivationEnd, id, seat});
  }
  referee.report({.kind = EventKind::AfterActivation, .actor = seat});
  play.edit().is_unsettled = true;
}

}  // namespace

void begin_activation(Play& play, PieceId squad, bool pressed) {
  State& state = play.edit();
  state.to_activate.erase(squad);
  state.activated.insert(squad);
  state.terror_faced = {};
  ++state.field.activations;
  for (const PieceId id : play.squad_mates(squad)) {
    Model& model = play.edit(id);
    model.conduct = {.start = play.piece(id).at,
                     .pressed = pressed && play.is_in_formation(id),
                     .action_spent = model.has_returned,
                     .is_done = model.is_stationary()};
  }
  play.begin(Activation{.squad = squad, .began_fleeing = play.squad_of(squad).is_fleeing});
}

Next step(Play& play, Activation& activation) {
  if (play.squad_mates(activation.squad).any_of([&](PieceId id) {
        return !play.model(id).conduct.is_done;
      })) {
    return Prompt{play.owner(activation.squad), Question::Act};
  }
  end_activation(play, activation);
  return {};
}

bool allows(const View& view, const Activation& activation, const Action& action) {
  if (action.verb < Verb::Surge) {
    return action.verb == Verb::Pass;
  }
  if (!view.is_alive(action.model) || view.model(action.model).squad != activation.squad ||
      view.model(action.model).conduct.is_done) {
    return false;
  }
  if (action.verb == Verb::Attack) {
    return allows_attack(view, action);
  }
  if (moves.contains(action.verb)) {
    return activation.fighter == PieceId::None && allows_move(view, action);
  }
  if (power_attacks.contains(action.verb)) {
    return allows_power_attack(view, action);
  }
  if (magic.contains(action.verb)) {
    return allows_magic(view, action);
  }
  return token_actions.contains(action.verb) ? allows_token_action(view, action)
                                             : allows_small_deed(view, action);
}

void apply(Play& play, Activation& activation, const Action& action) {
  if (action.verb == Verb::Pass) {
    end_activation(play, activation);
    return;
  }
  play.edit(action.model).conduct.has_begun = true;
  if (action.verb == Verb::Attack) {
    if (const PieceId last = std::exchange(activation.fighter, action.model);
        last != PieceId::None && last != action.model) {
      play.edit(last).conduct.is_done = true;
    }
    apply_attack(play, action);
  } else if (moves.contains(action.verb)) {
    apply_move(play, action);
  } else if (power_attacks.contains(action.verb)) {
    apply_power_attack(play, action);
  } else if (magic.contains(action.verb)) {
    apply_magic(play, action);
  } else if (token_actions.contains(action.verb)) {
    apply_token_action(play, action);
  } else {
    apply_small_deed(play, action);
  }
}

}  // namespace evenfield::warmachine
