// The activation phase: paying to activate units, one after another.

#include "sim/systems/saga/play.hpp"

namespace evenfield::saga {

Next step(Play& play, ActivationPhase& /*phase*/) {
  if (play.field().clock.turn_cut_short) {
    play.finish();
    play.referee().end_turn();
    return std::nullopt;
  }
  return Prompt{play.field().clock.active, Question::Activate};
}

bool allows(const View& view, const ActivationPhase& /*phase*/, const Action& action) {
  const Seat seat = view.field().clock.active;
  switch (action.verb) {
    case Verb::Pass:
      return true;
    case Verb::Determination:
      return view.can_use_determination(seat) &&
             view.can_take(view.side(seat).warlord, action.order);
    case Verb::WeObey:
      return view.stands_for(action.unit, seat) && view.can_obey(action.unit);
    case Verb::Use: {
      if (!view.can_pay(seat, Timing::Activation, action.ability, action.dice)) {
        return false;
      }
      const Ability& ability = view.ability(seat, action.ability);
      return ability.effect == Effect::Volley ||
             (view.stands_for(action.unit, seat) && view.can_take(action.unit, action.order) &&
              view.serves(ability, action.unit));
    }
    default:
      return false;
  }
}

void apply(Play& play, ActivationPhase& /*phase*/, const Action& action) {
  const Seat seat = play.field().clock.active;
  if (action.verb == Verb::Pass) {
    play.finish();
    play.referee().end_turn();
  } else if (action.verb == Verb::Determination) {
    play.edit(seat).determination_used = true;
    play.count(Counted::Determination);
    play.begin(Activation{.unit = play.side(seat).warlord, .order = action.order});
  } else if (action.verb == Verb::WeObey) {
    play.edit(seat).we_obey_used = true;
    play.count(Counted::WeObey);
    play.begin(Activation{.unit = action.unit, .order = Order::Move});
  } else if (const Ability& ability = play.spend(seat, action); ability.effect == Effect::Volley) {
    Volley volley;
    for (const PieceId id : play.standing(seat)) {
      if (play.serves(ability, id)) {
        volley.shooters.insert(id);
      }
    }
    play.begin(volley);
  } else {
    play.begin(
        Activation{.unit = action.unit, .order = action.order, .frightens = ability.enemy_fatigue});
  }
}

Next step(Play& play, Volley& volley) {
  if (volley.shooters.empty()) {
    play.finish();
    return std::nullopt;
  }
  const PieceId shooter = *volley.shooters.begin();
  volley.shooters.erase(shooter);
  if (play.can_take(shooter, Order::Shoot)) {
    play.begin(Activation{.unit = shooter, .order = Order::Shoot, .tires = false});
  }
  return std::nullopt;
}

}  // namespace evenfield::saga
