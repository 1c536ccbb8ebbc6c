#include "agents/saga/match.hpp"

#include "agents/play.hpp"
#include "agents/saga/players.hpp"

namespace evenfield::saga {
namespace {

class SagaMatch final : public Match {
 public:
  SagaMatch(Ruleset rules, Lineup lineup)
      : system_(std::move(rules)), players_(system_, std::move(lineup)) {}

  [[nodiscard]] const Scenario& scenario() const override { return system_.scenario(); }

  [[nodiscard]] GameRecord play(GameKey key, Journal* journal) const override {
    Game<State> game = system_.start(key, journal);
    std::array<Agent, 2> agents = players_.agents_for(key);
    play_out(system_, game, std::span<Agent>(agents), journal);
    GameRecord record = record_of(scenario(), game.state.field, players_.lineup());
    for (const Seat seat : game.state.field.all_seats()) {
      record.seats[seat].force = game.state.sides[seat].warband->name;
    }
    return record;
  }

 private:
  System system_;
  Players players_;
};

}  // namespace

std::unique_ptr<Match> make_match(Ruleset rules, Lineup lineup) {
  return std::make_unique<SagaMatch>(std::move(rules), std::move(lineup));
}

}  // namespace evenfield::saga
