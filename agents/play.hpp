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

template <Rules System>
[[gnu::cold, gnu::noinline]] void set_scene(const System& system,
                                            const typename System::State& state, Journal& journal) {
  if constexpr (requires { system.remarks_on(state); }) {
    journal.scene(state.field, system.remarks_on(state));
  } else {
    journal.scene(state.field, {});
  }
}

/// A system or an agent that has nothing to add is still replayed, from its events.
template <Rules System, class Agent>
[[gnu::cold, gnu::noinline]] void tell_decision(const System& system,
                                                const typename System::State& state, Agent& agent,
                                                Decision decision,
                                                const typename System::Action& action,
                                                Journal& journal) {
  set_scene(system, state, journal);
  journal.decision(decision.seat, system.describe(state, action));
  Focus focus;
  if constexpr (requires { system.focus_of(state, action); }) {
    focus = system.focus_of(state, action);
  }
  if constexpr (requires { agent.account_for(state, decision, action); }) {
    journal.grounds(focus, agent.account_for(state, decision, action));
  } else {
    journal.grounds(focus, {});
  }
}

/// Answers one decision. Returns false once the game is over.
template <Rules System, class Agent>
bool play_step(const System& system, Game<typename System::State>& game, std::span<Agent> agents,
               Observer* observer) {
  const Decision decision = system.advance(game, observer);
  if (decision.topic == Topic::GameOver) {
    return false;
  }
  Agent& agent = agents[index_of(decision.seat)];
  const typename System::Action action = agent.choose(game.state, decision);
  if (!system.allows(game.state, action)) [[unlikely]] {
    throw std::logic_error("an agent broke the rules: it " + system.describe(game.state, action));
  }
  if (Journal* const journal = as_journal(observer)) [[unlikely]] {
    tell_decision(system, game.state, agent, decision, action, *journal);
  }
  system.apply(game, action, observer);
  return true;
}

template <Rules System, class Agent>
void play_out(const System& system, Game<typename System::State>& game, std::span<Agent> agents,
              Observer* observer) {
  for (int decisions = 1; play_step(system, game, agents, observer); ++decisions) {
    if (decisions == max_decisions) {
      Referee(system.scenario(), game.state.field, game.dice, observer)
          .finish(EndingId::DecisionCap);
    }
  }
  if (Journal* const journal = as_journal(observer)) {
    set_scene(system, game.state, *journal);
  }
  if (observer != nullptr) {
    observer->end(game.state.field);
  }
}

/// The style that plays a seat, from what is known so far of its role and its place in the order.
const Style& style_for(const Lineup& lineup, const Field& field, Seat seat);

/// All of a finished game's record but the names of its forces.
GameRecord record_of(const Scenario& scenario, const Field& field, const Lineup& lineup);

}  // namespace evenfield
