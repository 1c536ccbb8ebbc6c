#pragma once

#include <cstdint>

#include "sim/core/board.hpp"
#include "sim/core/dice.hpp"

namespace evenfield {

inline constexpr std::size_t max_tallies = 12;
inline constexpr std::size_t max_triggers = 64;
inline constexpr std::size_t max_rules = 256;

enum class TallyId : std::uint8_t {};
enum class RuleId : std::uint8_t {};
enum class TriggerId : std::uint8_t {};
enum class StatId : std::uint8_t {};  ///< Numbered by the rule system.
enum class Edge : std::uint8_t { South, West, North, East };

/// A scenario's own endings are numbered from `FirstNamed`.
enum class EndingId : std::uint8_t {
  LastRound,
  RoundCap,
  DecisionCap,
  TriggerCap,
  NoResult,
  FirstNamed,
  StillPlaying = 0xFF,
};

using Tallies = ById<TallyId, int, max_tallies>;

struct SeatState {
  Edge edge = Edge::South;
  int order = -1;  ///< Its place in the turn order from 0, once that is known.
  Tallies earned;
  Tallies head_start;

  [[nodiscard]] int tally(TallyId id) const { return earned[id] + head_start[id]; }
};

struct Clock {
  int round = 0;  ///< From 1; 0 during set-up.
  Seat active = Seat::None;
  EndingId ending = EndingId::StillPlaying;
};

/// The members of a piece that a seat has credit for under one objective.
struct Claim {
  TallyId tally;
  Seat seat;
  PieceId piece;
  std::uint8_t members;
  float worth_each;
};

/// A modifier that a trigger has laid on a piece.
struct LaidModifier {
  TriggerId source;  ///< The trigger, which holds the change and its duration.
  PieceId target;
  std::uint16_t stacked;
};

struct SetupProgress {
  enum class Stage : std::uint8_t { EdgeRoll, Edges, Deployment, FirstTurn, Done };

  Stage stage = Stage::EdgeRoll;
  Seat leader = Seat::None;  ///< Winner of the latest roll-off.
  Seat to_act = Seat::None;
  std::size_t step = 0;
  SeatSet with_edge;
  /// Each piece's class in this step's order of deployment, from 1; or 0 if it is in none.
  ById<PieceId, std::uint16_t, max_pieces> classes;
  bool classed = false;
  PieceList deployable;  ///< From which `to_act` must now deploy one.
};

/// The part of a game's state that every rule system shares.
struct Field {
  Board board;
  std::size_t seat_count = 0;
  BySeat<SeatState> seats;
  Clock clock;
  SetupProgress setup;
  FixedList<Claim, 2 * max_pieces> claims;
  FixedList<LaidModifier, 4 * max_pieces> modifiers;
  BySeat<IdSet<TriggerId>> spent_triggers;
  ById<RuleId, int, max_rules> rule_counts;
  int activations = 0;

  [[nodiscard]] IdRange<Seat> all_seats() const { return IdRange<Seat>(seat_count); }
  [[nodiscard]] Seat seat_after(Seat seat) const {
    return static_cast<Seat>((index_of(seat) + 1) % seat_count);
  }
  [[nodiscard]] bool is_over() const { return clock.ending != EndingId::StillPlaying; }
};

/// The rules' luck. It is kept beside the state, so that agents cannot read it.
struct RuleDice {
  GameKey key;
  Dice command;  ///< Restarted each turn, so variants that diverge share their luck again.
  Dice combat;
  ById<TriggerId, std::uint32_t, max_triggers> trigger_rolls;
};

}  // namespace evenfield
