#pragma once

#include "agents/saga/outlook.hpp"

namespace evenfield::saga {

/// A unit whose move is being planned, for its activation as that now stands.
struct Mover {
  Mover(const Context& context, const Activation& activation)
      : move(activation),
        unit(activation.unit),
        own(context.units[unit]),
        reach(context.reach_of(unit, activation.bands_lost)),
        tiring(activation.tires && context.view.unit(unit).exertions > 0),
        effort(tiring ? context.fatigue_cost(unit, own.fatigue) : 0),
        enemies(enemies_round(context, unit)) {}

  [[nodiscard]] int fatigue_after() const { return own.fatigue + (tiring ? 1 : 0); }
  /// Until then the unit need not move at all, and the opponent may yet shorten its move.
  [[nodiscard]] bool is_paid_for() const { return move.step != Activation::Step::Reactions; }

  const Activation& move;
  PieceId unit;
  const Appraisal& own;
  Reach reach;
  bool tiring;
  float effort;  ///< The cost of the move's fatigue.
  Neighbours enemies;
};

}  // namespace evenfield::saga
