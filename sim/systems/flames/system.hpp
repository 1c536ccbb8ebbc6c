#pragma once

#include <string>

#include "sim/referee/rule_system.hpp"
#include "sim/systems/flames/action.hpp"

namespace evenfield::flames {

/// The second edition of Flames of War, for two companies.
class System : public RuleSystem<System, Ruleset, State, Action> {
 public:
  /// Null for a side that buys its force. Each must outlive the game.
  using Commitments = std::array<const Commitment*, max_companies>;

  explicit System(Ruleset rules);

  using RuleSystem::start;
  /// The companies are mustered as soon as every seat has its role, which may be at once.
  [[nodiscard]] Game<State> start(GameKey key, Observer* observer, const Casting& casting,
                                  const Commitments& commitments = {}) const;
  [[nodiscard]] static std::string_view force_name(const State& state, Seat seat) {
    return state.sides[seat].company->name;
  }
  Decision advance(Game<State>& game, Observer* observer) const;
  [[nodiscard]] bool allows(const State& state, const Action& action) const;
  void apply(Game<State>& game, const Action& action, Observer* observer) const;
  [[nodiscard]] std::string describe(const State& state, const Action& action) const;
  [[nodiscard]] Focus focus_of(const State& state, const Action& action) const;
  [[nodiscard]] Remarks remarks_on(const State& state) const;
  [[nodiscard]] std::string broken_invariant(const State& state) const;
  /// Nothing sound can stand in for a force that is secret.
  [[nodiscard]] static bool veil(State& state, Seat seat) {
    return !state.sides[state.field.seat_after(seat)].has_secrets;
  }
};

static_assert(Rules<System>);

}  // namespace evenfield::flames
