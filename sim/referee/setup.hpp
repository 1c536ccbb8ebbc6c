#pragma once

// The set-up that every system shares: edges, deployment, and who starts.

#include <optional>
#include <string>

#include "sim/referee/game.hpp"
#include "sim/referee/referee.hpp"

namespace evenfield {

/// Answers a set-up decision. Only the members for its topic are read.
struct SetupChoice {
  Edge edge = Edge::South;
  PieceId piece = PieceId::None;
  Point at;
  bool go_first = true;
};

/// Runs set-up to its next decision. With none left, the game has started.
std::optional<Decision> advance_setup(Referee& referee);
bool allows_setup(const Scenario& scenario, const Field& field, const SetupChoice& choice);
void apply_setup(Referee& referee, const SetupChoice& choice);
std::string describe_setup(const Field& field, const SetupChoice& choice);

inline bool is_setting_up(const Field& field) {
  return field.setup.stage != SetupProgress::Stage::Done;
}

FixedList<Edge, 4> free_edges(const Scenario& scenario, const Field& field);

/// Who will start, unless that is a player's choice. Only for dealing out what must be settled
/// before the roll is seen, such as the first player's force.
Seat foreseen_starter(const Scenario& scenario, GameKey key);

}  // namespace evenfield
