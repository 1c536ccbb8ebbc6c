#pragma once

// What one unit could best do with its next activation.

#include "agents/saga/outlook.hpp"

namespace evenfield::saga {

enum class Intent : std::uint8_t {
  Move,
  Charge,
  Approach,  ///< A move that only a charge with the next activation justifies.
  Shoot,
  Rest,
};
inline constexpr std::size_t intent_count = 5;

constexpr Order order_for(Intent intent) {
  if (intent == Intent::Shoot) {
    return Order::Shoot;
  }
  return intent == Intent::Rest ? Order::Rest : Order::Move;
}

struct Option {
  float value = worthless;
  float follow_up = 0;  ///< What a further activation would then be worth.
  PieceId target = PieceId::None;
  PieceId partner = PieceId::None;
  FeatureId building = FeatureId::None;  ///< To enter, in place of a route.
  Route route;                           ///< Empty for a move in which the unit stays where it is.
};

struct Plan {
  ById<Intent, Option, intent_count> options;
  int further_moves = 0;             ///< That it has a use for, after the move and its follow-up.
  bool provisional = false;          ///< Good enough only for giving orders.
  bool hindered = false;             ///< A better move was blocked,
  float unhindered_value = 0;        ///< and would have been worth this.
  std::uint32_t board_revision = 0;  ///< When its choice was last known to be legal.
};

/// Fills the plan's three kinds of move, for an activation as it now stands.
void plan_moves(const Context& context, const Activation& move, Exposure& exposure, Plan& plan);

/// The best target that the unit can hit from where it is.
Option best_shot(const Context& context, PieceId unit, Length range);

void plan_unit(const Context& context, PieceId unit, Exposure& exposure, Plan& plan);

}  // namespace evenfield::saga
