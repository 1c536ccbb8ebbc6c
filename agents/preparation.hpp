#pragma once

#include <array>

#include "agents/bidding.hpp"
#include "agents/match.hpp"
#include "agents/stakes.hpp"

namespace evenfield {

/// What agents know of a match before any of its games.
struct Preparation {
  Lineup lineup;
  BySeat<std::array<Stakes, max_seats>> stakes;  ///< Then by `part_of`.
  Bidding bidding;

  /// The seat's role, or 0 in a scenario without roles.
  static std::size_t part_of(const Field& field, Seat seat) {
    const RoleId role = field.seats[seat].role;
    return role == RoleId::None ? 0 : index_of(role);
  }
};

}  // namespace evenfield
