#pragma once

// The plans of all a seat's units, and the choice of whom to activate next.

#include "agents/saga/plan.hpp"

namespace evenfield::saga {

/// An activation worth less than this is not taken.
inline constexpr float least_gain = 0.05F;

class TurnPlan {
 public:
  void discard_all();
  /// Marks every plan for checking, but keeps what was promised and chosen.
  void doubt_all();
  /// Discards the plans that these changes could affect.
  void notice(const Context& context, const Appraiser::Changes& changes);

  /// The unit's plan, made afresh if need be.
  const Plan& plan_for(const Context& context, PieceId unit);
  Exposure& exposure() { return exposure_; }

  /// Sets We Obey aside for a unit that has been given no die.
  void promise_we_obey(PieceId unit) { promised_we_obey_ = unit; }

  Action choose_activation(const Context& context);
  Action choose_move(const Context& context, const Activation& move);
  Action choose_target(const Context& context, const Activation& shot);

 private:
  struct Choice {
    PieceId unit = PieceId::None;
    Intent intent = Intent::Move;
    float value = least_gain;
  };

  [[nodiscard]] Choice best_for(const Context& context, PieceId unit) const;
  [[nodiscard]] Action pay_for(const Context& context, const Choice& choice) const;
  /// For a replay. With no unit chosen, the turn ends.
  void explain_choice(const Context& context, std::span<const Choice> choices) const;

  ById<PieceId, Plan, max_units> plans_;
  UnitSet current_;   ///< The units whose plans are up to date.
  UnitSet finished_;  ///< Those with nothing more to do this turn.
  Exposure exposure_;
  PieceId promised_we_obey_ = PieceId::None;
  Choice chosen_;
};

/// What an ability that lets many units shoot is worth now.
float volley_worth(const Context& context, TurnPlan& plans, const Ability& ability);

}  // namespace evenfield::saga
