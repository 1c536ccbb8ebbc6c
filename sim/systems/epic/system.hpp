#pragma once

#include <string>

#include "sim/referee/rule_system.hpp"
#include "sim/systems/epic/action.hpp"

namespace evenfield::epic {

/// Epic 40,000, for two armies.
class System : public RuleSystem<System, Ruleset, State, Action> {
 public:
  explicit System(Ruleset rules);

  using RuleSystem::start;
  [[nodiscard]] Game<State> start(GameKey key, Observer* observer, const Casting& casting) const;
  [[nodiscard]] static std::string_view force_name(const State& state, Seat seat) {
    return state.sides[seat].army->list->name;
  }
  Decision advance(Game<State>& game, Observer* observer) const;
  [[nodiscard]] bool allows(const State& state, const Action& action) const;
  void apply(Game<State>& game, const Action& action, Observer* observer) const;
  [[nodiscard]] std::string describe(const State& state, const Action& action) const;
  [[nodiscard]] static Focus focus_of(const State& state, const Action& action);
  [[nodiscard]] Remarks remarks_on(const State& state) const;
  [[nodiscard]] std::string broken_invariant(const State& state) const;
  /// Leaves out the objectives that the seat has yet to scout.
  static bool veil(State& state, Seat seat);
  void foresee(Game<State>& game) const;
  [[nodiscard]] static bool is_in_a_turn(const State& state) { return state.phase == Phase::Move; }
};

static_assert(Rules<System>);

}  // namespace evenfield::epic
