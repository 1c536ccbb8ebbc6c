#include "agents/players.hpp"

#include <algorithm>

namespace evenfield {

std::vector<Casting> sample_castings(const Scenario& scenario) {
  Casting casting{.choices = scenario.casting.choices};
  for (const SealedChoice& choice : scenario.choices) {
    for (const Seat seat : IdRange<Seat>(scenario.seat_count)) {
      std::optional<int>& value = casting.choices[seat][choice.tally];
      value = value.value_or(choice.most);
    }
  }
  std::vector<Casting> castings;
  for (std::size_t shift = 0; shift < std::max<std::size_t>(scenario.roles.size(), 1); ++shift) {
    for (const Seat seat : IdRange<Seat>(scenario.roles.size())) {
      casting.roles[seat] = static_cast<RoleId>((index_of(seat) + shift) % scenario.roles.size());
    }
    castings.push_back(casting);
  }
  return castings;
}

}  // namespace evenfield
