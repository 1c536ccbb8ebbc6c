#pragma once

#include <cstdint>

#include "sim/core/ids.hpp"

namespace evenfield {

enum class EventKind : std::uint8_t {
  GameStart,
  RoundStart,
  TurnStart,
  TurnEnd,
  RoundEnd,
  GameEnd,
  Deployed,
  MoveEnd,
  Loss,
  Destroyed,
  MeleeLost,
  QuietMoveEnd,  ///< Of a move activation with no melee and no shooting in it.
  Disengaged,
  Wounded,
  TokenTaken,
  TokenDropped,
  LeftTable,
};

enum class Cause : std::uint8_t { Melee, Shooting, Ability, Scenario };

struct Event {
  EventKind kind = EventKind::GameStart;
  PieceId piece = PieceId::None;  ///< Whom it happened to.
  Seat actor = Seat::None;        ///< Who did it, or whose turn it is.
  Cause cause = Cause::Scenario;
  int amount = 0;
};

}  // namespace evenfield
