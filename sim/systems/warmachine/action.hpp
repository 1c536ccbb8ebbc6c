#pragma once

#include "sim/referee/setup.hpp"
#include "sim/systems/warmachine/state.hpp"

namespace evenfield::warmachine {

/// Each verb reads the members of `Action` that its comment names. From `Surge` on, all read
/// `model`.
enum class Verb : std::uint8_t {
  Pass,      ///< Ends the activation, or declines to transfer.
  SetUp,     ///< setup
  Assign,    ///< model, who is to carry a token from an earlier game
  Control,   ///< allotment
  Activate,  ///< model, pressed
  Transfer,  ///< target
  Place,     ///< at
  Surge,     ///< choice
  StandUp,   ///< forfeits
  Aim,
  Advance,     ///< route, facing
  Run,         ///< route, facing
  Charge,      ///< target, at
  Slam,        ///< target, boosts
  Attack,      ///< choice of weapon, target, boosts; for a sniper, column and flat
  Push,        ///< target
  HeadButt,    ///< target, boosts
  Throw,       ///< target, boosts, two_handed
  Cast,        ///< choice of spell, target, boosts, channeler
  Feat,        ///< by its effect: target and at, or amount
  Heal,        ///< target, amount
  Rile,        ///< amount
  Shed,        ///< amount
  Tend,        ///< target, amount, which is negative to remove fury
  PickUp,      ///< target, forfeits
  Drop,        ///< target, at
  ThrowToken,  ///< target, facing as the direction
};

enum class Forfeit : std::uint8_t { Movement, Action };

/// A caster's Control phase.
struct Allotment {
  /// Focus for each warjack, or fury from each warbeast. A warlock's own entry is his wounds taken.
  ById<PieceId, std::uint8_t, max_models> points;
  IdSet<SpellId> upkept;
  ModelSet rising;  ///< They pay a point to stand up.
};

struct Action {
  Verb verb = Verb::Pass;
  PieceId model = PieceId::None;
  PieceId target = PieceId::None;
  std::size_t choice = 0;
  Boosts boosts;
  Point at;
  Point facing{0, 1};
  int amount = 0;
  Forfeit forfeits = Forfeit::Movement;
  PieceId channeler = PieceId::None;
  int column = 0;
  bool flat = false;
  bool two_handed = false;
  bool pressed = false;
  Route route;
  Allotment allotment;
  SetupChoice setup;
};

}  // namespace evenfield::warmachine
