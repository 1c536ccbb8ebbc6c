#pragma once

#include "sim/referee/scenario.hpp"

namespace evenfield {

/// What one point of a tally does for a seat, as a share of the widest margin of victory.
struct Stake {
  float own = 0;          ///< When the seat gains it.
  float enemy = 0;        ///< When the seat keeps it from its rivals.
  SeatSet ends_game_for;  ///< The sides whose first point, lost or gained, stops the game.
  int to_win = 0;         ///< Above 0 where so many points win at once.
  bool outlasts = false;  ///< Among three or more, the last side with any of it wins.
};

struct Stakes {
  ById<TallyId, Stake, max_tallies> of;
  float widest_margin = 1;
};

/// Learns the stakes by trying scores on the scenario's table of results. `field` holds the forces.
Stakes find_stakes(const Scenario& scenario, Field field, Seat seat);

}  // namespace evenfield
