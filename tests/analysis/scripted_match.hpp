#pragma once

#include <functional>
#include <utility>

#include "agents/match.hpp"

namespace evenfield::testing {

inline constexpr Seat seat_a{0};
inline constexpr Seat seat_b{1};
inline constexpr Seat seat_c{2};

/// A game in which the seats play in alphabetical order, with the same force and agent.
inline GameRecord game_led_by(SeatSet leaders) {
  GameRecord game{.rounds = 3, .leaders = leaders, .activations = 10};
  game.ending = leaders.empty() ? EndingId::RoundCap : EndingId::LastRound;
  for (const Seat seat : IdRange<Seat>(3)) {
    game.seats[seat] = {.order = static_cast<int>(index_of(seat)),
                        .edge = static_cast<Edge>(index_of(seat)),
                        .points = leaders.contains(seat) ? 4 : 0,
                        .force = "raiders",
                        .agent = "steady"};
  }
  return game;
}

/// Its games end as a test says.
class ScriptedMatch final : public Match {
 public:
  explicit ScriptedMatch(std::function<GameRecord(GameKey)> script) : script_(std::move(script)) {}

  [[nodiscard]] const Scenario& scenario() const override { return rules; }
  [[nodiscard]] GameRecord play(GameKey key, Observer* /*observer*/) const override {
    return script_(key);
  }

  Scenario rules;

 private:
  std::function<GameRecord(GameKey)> script_;
};

}  // namespace evenfield::testing
