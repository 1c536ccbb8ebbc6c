// Hits on a single figure. By Resilience, followers may fall in a warlord's place.

#include "sim/systems/saga/play.hpp"

namespace evenfield::saga {
namespace {

bool can_fall(const View& view, const Wounds& wounds, PieceId unit) {
  return view.stands_for(unit, view.owner(wounds.victim)) && wounds.followers[unit] > 0;
}

void take_hit(Play& play, Wounds& wounds) {
  --wounds.hits;
  play.wound(wounds.victim, wounds.cause);
}

}  // namespace

Next step(Play& play, Wounds& wounds) {
  if (wounds.hits == 0 || !play.piece(wounds.victim).on_table()) {
    play.finish();
    return std::nullopt;
  }
  const Seat seat = play.owner(wounds.victim);
  for (const PieceId unit : play.side(seat).units) {
    if (can_fall(play, wounds, unit)) {
      return Prompt{seat, Question::Sacrifice};
    }
  }
  take_hit(play, wounds);
  return std::nullopt;
}

bool allows(const View& view, const Wounds& wounds, const Action& action) {
  return action.verb == Verb::Pass ||
         (action.verb == Verb::Sacrifice && can_fall(view, wounds, action.unit));
}

void apply(Play& play, Wounds& wounds, const Action& action) {
  if (action.verb == Verb::Pass) {
    take_hit(play, wounds);
    return;
  }
  --wounds.hits;
  --wounds.followers[action.unit];
  play.count(Counted::Sacrifice);
  play.remove_figures(action.unit, 1, wounds.cause);
}

}  // namespace evenfield::saga
