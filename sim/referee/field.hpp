#pragma once

#include <cstdint>
#include <optional>

#include "sim/core/board.hpp"
#include "sim/core/dice.hpp"

namespace evenfield {

inline constexpr std::size_t max_tallies = 20;
inline constexpr std::size_t max_triggers = 64;
inline constexpr std::size_t max_rules = 256;
inline constexpr std::size_t max_tokens = 24;
inline constexpr std::size_t max_heirlooms = 8;

enum class TallyId : std::uint8_t {};
enum class RuleId : std::uint8_t {};
enum class TriggerId : std::uint8_t {};
enum class StatId : std::uint8_t {};  ///< Numbered by the rule system.
enum class RoleId : std::uint8_t { None = 0xFF };

/// A scenario's own endings are numbered from `FirstNamed`.
enum class EndingId : std::uint8_t {
  LastRound,
  RoundCap,
  DecisionCap,
  NoResult,
  FirstNamed,
  StillPlaying = 0xFF,
};

using Tallies = ById<TallyId, int, max_tallies>;

struct SeatState {
  Edge edge = Edge::South;
  int order = -1;  ///< Its place in this round's turn order from 0, once that is known.
  int opening_order =
      -1;  ///< The same in the first round, which is what reports and settings go by.
  int first_turn_bonus = 0;  ///< Added to its rolls for the first turn.
  RoleId role = RoleId::None;
  Seat next = Seat::None;  ///< Who plays after it, where that is not the next letter.
  Seat team = Seat::None;  ///< The first seat of its alliance, if it is in one.
  Tallies earned;
  Tallies head_start;
  Tallies due_at_the_end;  ///< From the rule system, which works it out only for an observer.
  IdSet<FeatureId> searched;

  [[nodiscard]] int tally(TallyId id) const { return earned[id] + head_start[id]; }
};

struct Clock {
  int round = 0;       ///< From 1; 0 during set-up.
  int last_round = 0;  ///< 0 in a game of no set length.
  Seat active = Seat::None;
  EndingId ending = EndingId::StillPlaying;
  bool turn_cut_short = false;  ///< A rule has ended the turn, which the system has yet to notice.
};

/// The members of a piece that a seat has credit for under one objective.
struct Claim {
  TallyId tally;
  Seat seat;
  PieceId piece;
  std::uint16_t members;
  float worth_each;
};

/// A modifier that a trigger has laid on a piece.
struct LaidModifier {
  TriggerId source;  ///< The trigger, which holds the change and its duration.
  PieceId target;
  std::uint16_t stacked;
};

inline constexpr std::size_t max_dice_tables = 4;

/// A token that a side takes from one game of a campaign to the next.
struct Heirloom {
  Seat seat = Seat::None;
  std::string_view bearer;  ///< The name of the piece that carries it; empty if it was awarded.
  int face = 0;
};
using Legacy = FixedList<Heirloom, max_heirlooms>;

/// What is settled before a game, by a user or for practice, in place of the rules' own procedure.
struct Casting {
  BySeat<std::optional<RoleId>> roles;
  BySeat<ById<TallyId, std::optional<int>, max_tallies>> choices;
  Legacy legacy;
};

struct TokenState {
  PieceId piece;
  PieceId bearer = PieceId::None;  ///< One who falls in a melee has it until that is over.
  std::uint8_t rule = 0;           ///< A position among the scenario's tokens.
  bool is_heirloom = false;
  int face = 0;  ///< What its dice table last gave, or 0.
};

/// A piece that has come on as a reserve, or may yet.
struct Absentee {
  /// For one that the rule system holds back, and brings on in its own way.
  static constexpr std::uint8_t no_rule = 0xFF;

  PieceId piece;
  std::uint8_t rule;  ///< A position among the scenario's reserves.
  std::uint8_t returns;
  bool is_held_back;
};

/// What the players have still to put on the table, and the thing in hand.
struct Placing {
  std::size_t scatter = 0;  ///< Past the last, it is a token.
  int pieces = -1;          ///< Of that scatter, once they have been rolled for.
  int drawn = 0;
  int placed = 0;
  int favoured = 0;
  bool is_in_hand = false;
  std::size_t kind = 0;
  Point size;
  PieceId token = PieceId::None;
  Point open_place;  ///< One at which it is known to fit.
};

inline constexpr std::size_t max_picked = 32;
inline constexpr std::size_t max_pick_items = 32;

struct Picked {
  Point at;
  Seat seat;
  std::uint8_t pick;
  std::uint8_t item;
};

struct Picking {
  std::size_t pick = 0;  ///< A position among the scenario's.
  bool is_open = false;
  SeatSet finished;
  int pieces_in_hand = 0;  ///< Of the last that was taken.
  // What later picks with no budget will need.
  std::uint8_t items_reserved = 0;
  std::uint8_t features_reserved = 0;
  FixedList<Picked, max_picked> taken;
};

struct SetupProgress {
  enum class Stage : std::uint8_t {
    Choices,
    EdgeRoll,
    Edges,
    Placement,
    Deployment,
    FirstTurn,
    Done
  };

  Stage stage = Stage::Choices;
  std::size_t choice = 0;    ///< The one that `to_act` must now seal, in the stage of choices.
  Seat leader = Seat::None;  ///< Winner of the latest roll-off.
  Seat to_act = Seat::None;
  std::size_t step = 0;
  SeatSet with_edge;
  /// Each piece's class in this step's order of deployment, from 1; or 0 if it is in none.
  ById<PieceId, std::uint16_t, max_pieces> classes;
  bool classed = false;
  PieceList deployable;        ///< From which `to_act` must now deploy one.
  bool has_held_back = false;  ///< The reserves are known, and the placing has begun.
  Placing placing;
  Picking picking;
};

/// The edge of the table that is called `edge` when `south` counts as south.
constexpr Edge edge_from(Edge south, Edge edge) {
  return static_cast<Edge>((index_of(edge) + index_of(south)) % 4);
}

/// The part of a game's state that every rule system shares.
struct Field {
  Board board;
  std::size_t seat_count = 0;
  BySeat<SeatState> seats;
  Clock clock;
  SetupProgress setup;
  FixedList<Claim, 2 * max_pieces> claims;
  FixedList<TokenState, max_tokens> tokens;
  FixedList<Absentee, max_pieces> absentees;
  Counts counts{};  ///< Of the counters that belong to the game.
  ById<FeatureId, Counts, max_features> terrain_counts;
  FixedList<LaidModifier, 4 * max_pieces> modifiers;
  BySeat<IdSet<TriggerId>> spent_triggers;
  ById<RuleId, int, max_rules> rule_counts;
  int activations = 0;
  bool has_score_moved = true;  ///< Since sudden death was last judged.

  Edge south = Edge::South;  ///< The edge that the scenario's rules call south.
  bool alliances_hold = true;
  Legacy legacy;  ///< What the sides take away, once the game is over.

  [[nodiscard]] IdRange<Seat> all_seats() const { return IdRange<Seat>(seat_count); }
  [[nodiscard]] SeatSet seat_set() const {
    SeatSet set;
    for (const Seat seat : all_seats()) {
      set.insert(seat);
    }
    return set;
  }
  [[nodiscard]] Seat seat_after(Seat seat) const {
    return seats[seat].next != Seat::None ? seats[seat].next
                                          : static_cast<Seat>((index_of(seat) + 1) % seat_count);
  }
  /// The seat with its allies.
  [[nodiscard]] SeatSet side_of(Seat seat) const {
    SeatSet side{seat};
    if (seats[seat].team != Seat::None && alliances_hold) {
      for (const Seat other : all_seats()) {
        if (seats[other].team == seats[seat].team) {
          side.insert(other);
        }
      }
    }
    return side;
  }
  [[nodiscard]] bool are_rivals(Seat first, Seat second) const {
    return first != second && (seats[first].team == Seat::None ||
                               seats[first].team != seats[second].team || !alliances_hold);
  }
  /// There is always one.
  [[nodiscard]] Seat next_rival(Seat seat) const {
    Seat rival = seat_after(seat);
    while (!are_rivals(seat, rival)) {
      rival = seat_after(rival);
    }
    return rival;
  }
  /// The edge of the table that a scenario's rule means by this one.
  [[nodiscard]] Edge edge_called(Edge edge) const { return edge_from(south, edge); }
  [[nodiscard]] bool is_over() const { return clock.ending != EndingId::StillPlaying; }
};

/// The rules' luck and the seats' secrets, kept beside the state so that agents cannot read them.
struct RuleDice {
  GameKey key;
  Dice command;  ///< Restarted each turn, so variants that diverge share their luck again.
  Dice combat;
  ById<TriggerId, std::uint32_t, max_triggers> trigger_rolls;
  std::array<std::uint32_t, max_dice_tables> table_rolls{};
  Casting sealed;
};

}  // namespace evenfield
