#pragma once

#include <string>

#include "sim/referee/rule_system.hpp"
#include "sim/systems/saga/action.hpp"

namespace evenfield::saga {

/// Saga, first edition, for two to four players.
class System : public RuleSystem<System, Ruleset, State, Action> {
 public:
  explicit System(Ruleset rules);

  using RuleSystem::start;
  /// The warbands are mustered as soon as every choice is sealed, which may be at once.
  [[nodiscard]] Game<State> start(GameKey key, Observer* observer, const Casting& casting) const;
  [[nodiscard]] static std::string_view force_name(const State& state, Seat seat) {
    return state.sides[seat].warband->name;
  }
  Decision advance(Game<State>& game, Observer* observer) const;
  [[nodiscard]] bool allows(const State& state, const Action& action) const;
  void apply(Game<State>& game, const Action& action, Observer* observer) const;

  [[nodiscard]] std::string describe(const State& state, const Action& action) const;
  [[nodiscard]] Focus focus_of(const State& state, const Action& action) const;
  [[nodiscard]] Remarks remarks_on(const State& state) const;
  [[nodiscard]] std::string broken_invariant(const State& state) const;
};

static_assert(Rules<System>);

}  // namespace evenfield::saga
