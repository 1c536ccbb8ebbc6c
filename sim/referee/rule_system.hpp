#pragma once

#include <utility>

#include "sim/referee/game.hpp"
#include "sim/referee/scenario.hpp"

namespace evenfield {

/// The part of `Rules` that is the same in every `System`, which derives from it.
template <class System, class Ruleset, class GameState, class Answer>
class RuleSystem {
 public:
  using State = GameState;
  using Action = Answer;

  [[nodiscard]] const Ruleset& rules() const { return rules_; }
  [[nodiscard]] const Scenario& scenario() const { return *rules_.scenario; }

  [[nodiscard]] Game<State> start(GameKey key, Observer* observer) const {
    return system().start(key, observer, scenario().casting);
  }
  /// A game with the forces mustered, and none deployed.
  [[nodiscard]] Field sample_muster(const Casting& casting) const {
    return system().start({}, nullptr, casting).state.field;
  }

 protected:
  explicit RuleSystem(Ruleset rules) : rules_(std::move(rules)) {}

  Ruleset rules_;

 private:
  [[nodiscard]] const System& system() const { return static_cast<const System&>(*this); }
};

}  // namespace evenfield
