#pragma once

#include <array>
#include <vector>

#include "agents/saga/agent.hpp"
#include "sim/systems/saga/system.hpp"

namespace evenfield::saga {

/// A game before deployment for each role that seat a could have, with the largest choices allowed.
std::vector<Field> sample_musters(const System& system);

/// What the agents of a match share from game to game.
class Players {
 public:
  /// The system must outlive the players, and they their agents.
  Players(const System& system, Lineup lineup);

  [[nodiscard]] const Lineup& lineup() const { return preparation_.lineup; }
  [[nodiscard]] std::array<Agent, 2> agents_for(GameKey key) const;
  [[nodiscard]] GameRecord play(GameKey key, const Casting& casting, Journal* journal) const;

 private:
  const System& system_;
  Preparation preparation_;
};

}  // namespace evenfield::saga
