#include "agents/saga/players.hpp"

#include <algorithm>
#include <utility>

#include "agents/play.hpp"

namespace evenfield::saga {

std::vector<Field> sample_musters(const System& system) {
  const Scenario& scenario = system.scenario();
  Casting casting{.choices = scenario.casting.choices};
  for (const SealedChoice& choice : scenario.choices) {
    for (const Seat seat : IdRange<Seat>(scenario.seat_count)) {
      std::optional<int>& value = casting.choices[seat][choice.tally];
      value = value.value_or(choice.most);
    }
  }
  std::vector<Field> musters;
  for (const RoleId role : IdRange<RoleId>(std::max<std::size_t>(scenario.roles.size(), 1))) {
    if (!scenario.roles.empty()) {
      casting.roles[Seat{0}] = role;
    }
    musters.push_back(system.start({}, nullptr, casting).state.field);
  }
  return musters;
}

Players::Players(const System& system, Lineup lineup)
    : system_(system),
      preparation_{.lineup = std::move(lineup),
                   .bidding{system.scenario(), [this](GameKey key, const Casting& casting) {
                              return play(key, casting, nullptr);
                            }}} {
  for (const Field& muster : sample_musters(system)) {
    for (const Seat seat : muster.all_seats()) {
      preparation_.stakes[seat][Preparation::part_of(muster, seat)] =
          find_stakes(system.scenario(), muster, seat);
    }
  }
}

std::array<Agent, 2> Players::agents_for(GameKey key) const {
  return {Agent(system_.rules(), preparation_, Seat{0}, key),
          Agent(system_.rules(), preparation_, Seat{1}, key)};
}

GameRecord Players::play(GameKey key, const Casting& casting, Journal* journal) const {
  Game<State> game = system_.start(key, journal, casting);
  std::array<Agent, 2> agents = agents_for(key);
  play_out(system_, game, std::span<Agent>(agents), journal);
  GameRecord record = record_of(system_.scenario(), game.state.field, lineup());
  for (const Seat seat : game.state.field.all_seats()) {
    record.seats[seat].force = game.state.sides[seat].warband->name;
  }
  return record;
}

}  // namespace evenfield::saga
