#pragma once

#include <string>

#include "sim/referee/field.hpp"
#include "sim/referee/scenario.hpp"

namespace evenfield {

/// What every system's `View` starts from: a state, and the rules under which to read it.
template <class Ruleset, class State>
class Position {
 public:
  /// Both must outlive it.
  Position(const Ruleset& rules, const State& state) : rules_(&rules), state_(&state) {}

  [[nodiscard]] const Ruleset& rules() const { return *rules_; }
  [[nodiscard]] const auto& numbers() const { return rules_->numbers; }
  [[nodiscard]] const Scenario& scenario() const { return *rules_->scenario; }
  [[nodiscard]] const State& state() const { return *state_; }
  [[nodiscard]] const Field& field() const { return state_->field; }
  [[nodiscard]] const Board& board() const { return state_->field.board; }

  [[nodiscard]] const Piece& piece(PieceId id) const { return board()[id]; }
  [[nodiscard]] Seat owner(PieceId id) const { return piece(id).seat; }
  [[nodiscard]] std::string name_of(PieceId id) const { return label(piece(id)); }

 private:
  const Ruleset* rules_;
  const State* state_;
};

}  // namespace evenfield
