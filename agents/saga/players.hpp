#pragma once

#include <array>

#include "agents/saga/agent.hpp"
#include "sim/systems/saga/system.hpp"

namespace evenfield::saga {

/// What the agents of a match share from game to game.
class Players {
 public:
  /// The system must outlive the players, and they their agents.
  Players(const System& system, Lineup lineup);

  [[nodiscard]] const Lineup& lineup() const { return lineup_; }
  [[nodiscard]] std::array<Agent, 2> agents_for(GameKey key) const;

 private:
  const System& system_;
  Lineup lineup_;
  BySeat<Stakes> stakes_;
};

}  // namespace evenfield::saga
