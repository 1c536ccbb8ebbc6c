// Resilience: followers fall in the warlord's place, or he dies.

#include "sim/systems/saga/play.hpp"

namespace evenfield::saga {
namespace {

bool can_fall(const View& view, const Wounds& wounds, PieceId unit) {
  return view.stands_for(unit, view.owner(wounds.warlord)) && wounds.followers[unit] > 0;
}

void kill_warlord(Play& play, const Wounds wounds) {
  play.finish();
  play.remove_figures(wounds.warlord, 1, wounds.cause);
}

}  // namespace

Next step(Play& play, Wounds& wounds) {
  if (wounds.hits == 0) {
    play.finish();
    return std::nullopt;
  }
  const Seat seat = play.owner(wounds.warlord);
  for (const PieceId unit : play.side(seat).units) {
    if (can_fall(play, wounds, unit)) {
      return Prompt{seat, Question::Sacrifice};
    }
  }
  kill_warlord(play, wounds);
  return std::nullopt;
}

bool allows(const View& view, const Wounds& wounds, const Action& action) {
  return action.verb == Verb::Pass ||
         (action.verb == Verb::Sacrifice && can_fall(view, wounds, action.unit));
}

void apply(Play& play, Wounds& wounds, const Action& action) {
  if (action.verb == Verb::Pass) {
    kill_warlord(play, wounds);
    return;
  }
  --wounds.hits;
  --wounds.followers[action.unit];
  play.count(Counted::Sacrifice);
  play.remove_figures(action.unit, 1, wounds.cause);
}

}  // namespace evenfield::saga
