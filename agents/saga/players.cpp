#include "agents/saga/players.hpp"

namespace evenfield::saga {

std::unique_ptr<Match> make_match(Ruleset rules, Lineup lineup) {
  return std::make_unique<MatchOf<System, Players>>(System(std::move(rules)), std::move(lineup));
}

}  // namespace evenfield::saga
