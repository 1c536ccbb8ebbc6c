#include "agents/saga/players.hpp"

namespace evenfield::saga {

Players::Players(const System& system, Lineup lineup)
    : system_(system), lineup_(std::move(lineup)) {
  const Game<State> game = system.start({}, nullptr);
  for (const Seat seat : game.state.field.all_seats()) {
    stakes_[seat] = find_stakes(system.scenario(), game.state.field, seat);
  }
}

std::array<Agent, 2> Players::agents_for(GameKey key) const {
  const auto agent = [&](Seat seat) {
    return Agent(system_.rules(), lineup_, stakes_[seat], seat, key);
  };
  return {agent(Seat{0}), agent(Seat{1})};
}

}  // namespace evenfield::saga
