#include "analysis/solve/payoffs.hpp"

#include <algorithm>
#include <limits>

#include "analysis/batch/measure.hpp"

namespace evenfield {

void Payoffs::add(std::span<const GameRecord> records) {
  for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
    const GameRecord& game = records[cell];
    for (const Seat seat : IdRange<Seat>(seat_count_)) {
      int best_rival = std::numeric_limits<int>::min();
      for (const Seat rival : IdRange<Seat>(seat_count_)) {
        best_rival = rival == seat ? best_rival : std::max(best_rival, game.seats[rival].points);
      }
      auto& taken = cells_[cell][seat];
      taken[Payoff::Score].add(parts_of(Measure::Score, game, seat, seat_count_));
      taken[Payoff::VpMargin].add(game.seats[seat].points - best_rival);
      taken[Payoff::Vp].add(game.seats[seat].points);
    }
  }
}

Payoffs& Payoffs::operator+=(const Payoffs& later) {
  for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
    for (const Seat seat : IdRange<Seat>(seat_count_)) {
      for (const Payoff payoff : IdRange<Payoff>(payoff_names.size())) {
        cells_[cell][seat][payoff] += later.cells_.at(cell)[seat][payoff];
      }
    }
  }
  return *this;
}

std::vector<Estimate> Payoffs::of(Payoff payoff, Seat seat) const {
  Distribution all;
  for (const auto& cell : cells_) {
    for (const Seat side : IdRange<Seat>(seat_count_)) {
      all += cell[side][payoff];
    }
  }
  const Bounds bounds{all.quantile(0), all.quantile(1)};
  std::vector<Estimate> estimates;
  estimates.reserve(cells_.size());
  for (const auto& cell : cells_) {
    const Distribution& values = cell[seat][payoff];
    estimates.push_back(payoff == Payoff::Score ? SideTotals{.shares = values}.score()
                                                : bounded_mean(values, bounds));
  }
  return estimates;
}

}  // namespace evenfield
