#pragma once

// A side as users name it: by its label alone, such as `first` or `defender`.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/batch/run.hpp"

namespace evenfield {

/// Where a label could mean two things, the earlier trait has it.
struct NamedSide {
  Trait trait = Trait::Seat;
  SideTotals totals;
};

std::optional<NamedSide> find_side(const Totals& totals, std::string_view label);
std::optional<Seat> find_seat(const GameRecord& game, const Scenario& scenario,
                              std::string_view label);

/// The seats, places in the turn order, edges and roles that a match's games can have.
std::vector<std::string> side_names(const Match& match);

}  // namespace evenfield
