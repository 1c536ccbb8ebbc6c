#pragma once

#include "sim/referee/setup.hpp"
#include "sim/systems/saga/state.hpp"

namespace evenfield::saga {

/// Each verb reads the members of `Action` that its comment names.
enum class Verb : std::uint8_t {
  Pass,           ///< Declines, or ends the phase. A unit that is moving stays where it is.
  SetUp,          ///< setup
  Lift,           ///< ability, dice
  Place,          ///< ability, dice
  Use,            ///< ability, dice, and by its effect: unit and order, targets, for_defence
  Determination,  ///< order
  WeObey,         ///< unit
  ShortenMove,    ///< Spends the moving enemy's fatigue.
  Move,           ///< route
  Enter,          ///< building
  Charge,         ///< target, route, partner
  Shoot,          ///< target
  Trade,          ///< Gives up attack dice for defence dice.
  RaiseArmour,    ///< unit, by spending the fatigue of target
  LowerArmour,    ///< target, by spending its fatigue
  Divide,         ///< amount: the dice that go at the warlord's partner
  Sacrifice,      ///< unit
  Disengage,      ///< route
};

struct Action {
  Verb verb = Verb::Pass;
  AbilityId ability{};
  Faces dice;
  PieceId unit = PieceId::None;
  Order order = Order::Move;
  PieceId target = PieceId::None;
  PieceId partner = PieceId::None;
  FeatureId building = FeatureId::None;
  bool for_defence = false;
  int amount = 0;
  UnitSet targets;
  Route route;
  SetupChoice setup;
};

}  // namespace evenfield::saga
