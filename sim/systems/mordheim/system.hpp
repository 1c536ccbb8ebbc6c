#pragma once

#include <string>

#include "sim/referee/rule_system.hpp"
#include "sim/systems/mordheim/action.hpp"

namespace evenfield::mordheim {

/// Mordheim in the wilderness of Empire in Flames, for two to six warbands.
class System : public RuleSystem<System, Ruleset, State, Action> {
 public:
  explicit System(Ruleset rules);

  using RuleSystem::start;
  /// The warbands are mustered as soon as every seat has its role, which may be at once.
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

 private:
  bool removes_models_ = false;  ///< The scenario's own rules may take one off the table.
  bool pushes_models_ = false;
};

static_assert(Rules<System>);

}  // namespace evenfield::mordheim
