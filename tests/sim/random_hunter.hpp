#pragma once

#include "sim/core/passage.hpp"
#include "tests/sim/relic_hunt.hpp"

namespace evenfield::testing {

/// Plays every seat of a relic hunt at random.
class RandomHunter {
 public:
  RandomHunter(const RelicHunt& rules, GameKey key) : rules_(rules), choices_(key, Stream::Agent) {}

  RelicHunt::Action choose(const RelicHunt::State& state, Decision decision) {
    RelicHunt::Action action = propose(state.field, decision);
    while (!rules_.allows(state, action)) {
      action = propose(state.field, decision);
    }
    return action;
  }

 private:
  RelicHunt::Action propose(const Field& field, Decision decision) {
    const Point anywhere{24 * choices_.fraction(), 24 * choices_.fraction()};
    if (decision.topic != Topic::Play) {
      return {.setup = {static_cast<Edge>(choices_.below(4)),
                        static_cast<PieceId>(choices_.below(6)), anywhere, choices_.coin()}};
    }
    if (decision.seat != field.clock.active) {
      return {.ambush = choices_.coin()};
    }
    const Passage passage(field.board, RelicHunt::band_of(decision.seat), {RelicHunt::stride});
    const Point from = field.board[RelicHunt::band_of(decision.seat)].at;
    const Point goal = choices_.coin() ? field.board[RelicHunt::relic].at : anywhere;
    const Point to = from + heading(from, goal) * (RelicHunt::stride * choices_.fraction());
    return {.route = passage.find(to, rules_.scenario().routes).value_or(Route{})};
  }

  const RelicHunt& rules_;
  Dice choices_;
};

}  // namespace evenfield::testing
