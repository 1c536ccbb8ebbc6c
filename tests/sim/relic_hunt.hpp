#pragma once

// A toy rule system for three seats, which keeps the core from being shaped by any real one.
//
// Each seat has a band of three. In its turn the band moves, and picks up the relic if it ends on
// it. A rival near the end of the move may then try an ambush, which costs the band a member
// on a 4+. Each seat also has a hidden snare, which costs an enemy who ends on it a member and is
// then seen by all. Carrying the relic through a turn scores a point; six points win at once.

#include "sim/referee/setup.hpp"

namespace evenfield::testing {

class RelicHunt {
 public:
  static constexpr std::size_t seat_count = 3;
  static constexpr Length stride = 6;
  static constexpr PieceId relic{2 * seat_count};
  static constexpr TallyId glory{0};

  struct State {
    Field field;
    bool in_turn = false;
    bool has_moved = false;
    SeatSet may_ambush;
  };

  struct Action {
    SetupChoice setup;
    Route route;  ///< Empty to stand still.
    bool ambush = false;
  };

  RelicHunt();

  static constexpr PieceId band_of(Seat seat) { return static_cast<PieceId>(index_of(seat)); }
  static constexpr PieceId snare_of(Seat seat) {
    return static_cast<PieceId>(seat_count + index_of(seat));
  }

  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] Game<State> start(GameKey key, Observer* observer) const;
  Decision advance(Game<State>& game, Observer* observer) const;
  [[nodiscard]] bool allows(const State& state, const Action& action) const;
  void apply(Game<State>& game, const Action& action, Observer* observer) const;
  [[nodiscard]] std::string describe(const State& state, const Action& action) const;
  [[nodiscard]] static std::string broken_invariant(const State& state);

 private:
  Scenario scenario_;
};

static_assert(Rules<RelicHunt>);

}  // namespace evenfield::testing
