#pragma once

#include <array>

#include "agents/bidding.hpp"
#include "agents/match.hpp"
#include "agents/stakes.hpp"
#include "sim/referee/roles.hpp"

namespace evenfield {

/// What agents know of a match before any of its games.
struct Preparation {
  Lineup lineup;
  BySeat<std::array<Stakes, max_seats>> stakes;  ///< Then by `part_of`.
  Bidding bidding;

  /// The seat's role, or 0 in a scenario that deals none.
  static std::size_t part_of(const Scenario& scenario, const Field& field, Seat seat) {
    return role_of(scenario, field, seat) == nullptr ? 0 : index_of(field.seats[seat].role);
  }
};

}  // namespace evenfield
