#pragma once

// The loop in which agents answer a game's decisions.

#include <span>
#include <stdexcept>

#include "agents/match.hpp"
#include "sim/referee/game.hpp"
#include "sim/referee/referee.hpp"

namespace evenfield {

/// A game that asks more than this is given up as unfinished.
inline constexpr int max_decisions = 200'000;

/// Answers one decision. Returns false once the game is over.
template <Rules System, class Agent>
bool play_step(const System& system, Game<typename System::State>& game, std::span<Agent> agents,
               Journal* journal) {
  const Decision decision = system.advance(game, journal);
  if (decision.topic == Topic::GameOver) {
    return false;
  }
  const typename System::Action action =
      agents[index_of(decision.seat)].choose(game.state, decision);
  if (!system.allows(game.state, action)) [[unlikely]] {
    throw std::logic_error("an agent broke the rules: it " + system.describe(game.state, action));
  }
  if (journal != nullptr) [[unlikely]] {
    journal->decision(decision.seat, system.describe(game.state, action));
  }
  system.apply(game, action, journal);
  return true;
}

template <Rules System, class Agent>
void play_out(const System& system, Game<typename System::State>& game, std::span<Agent> agents,
              Journal* journal) {
  for (int decisions = 1; play_step(system, game, agents, journal); ++decisions) {
    if (decisions == max_decisions) {
      Referee(system.scenario(), game.state.field, game.dice, journal)
          .finish(EndingId::DecisionCap);
    }
  }
}

/// The style that plays a seat, from what is known so far of its role and its place in the order.
const Style& style_for(const Lineup& lineup, const Field& field, Seat seat);

/// All of a finished game's record but the names of its forces.
GameRecord record_of(const Scenario& scenario, const Field& field, const Lineup& lineup);

}  // namespace evenfield
