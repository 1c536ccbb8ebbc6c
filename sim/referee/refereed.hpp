#pragma once

#include "sim/referee/game.hpp"
#include "sim/referee/referee.hpp"

namespace evenfield {

/// What every system's `Play` adds to its `View`: the state to change, and the referee beside it.
template <class View, class State>
class Refereed : public View {
 public:
  template <class Ruleset>
  Refereed(const Ruleset& rules, Game<State>& game, Observer* observer,
           Procedures* procedures = nullptr)
      : View(rules, game.state),
        edited_(game.state),
        referee_(*rules.scenario, game.state.field, game.dice, observer, procedures) {}

  [[nodiscard]] Referee& referee() { return referee_; }
  [[nodiscard]] Journal* journal() const { return referee_.journal(); }
  [[nodiscard]] Board& edit_board() { return edited_.field.board; }

  /// Writes a line to the replay, about anything that the view can name.
  template <class... Values>
  void tell(auto subject, fmt::format_string<Values...> format, Values&&... values) const {
    if (journal() != nullptr) [[unlikely]] {
      referee_.note("{} {}", this->name_of(subject),
                    fmt::format(format, std::forward<Values>(values)...));
    }
  }
  /// Notes that one of the system's own rules has come into play.
  void count(auto rule) { referee_.count(this->rules().counted[rule]); }
  /// Untold.
  int d6() { return referee_.dice().combat.d6(); }

 protected:
  State& edited_;
  Referee referee_;
};

}  // namespace evenfield
