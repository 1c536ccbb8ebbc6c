#include "agents/saga/match.hpp"

#include "agents/saga/players.hpp"

namespace evenfield::saga {
namespace {

class SagaMatch final : public Match {
 public:
  SagaMatch(Ruleset rules, Lineup lineup)
      : system_(std::move(rules)), players_(system_, std::move(lineup)) {}

  [[nodiscard]] const Scenario& scenario() const override { return system_.scenario(); }

  [[nodiscard]] GameRecord play(GameKey key, Journal* journal) const override {
    return players_.play(key, scenario().casting, journal);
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
