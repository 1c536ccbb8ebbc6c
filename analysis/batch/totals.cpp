#include "analysis/batch/totals.hpp"

#include <algorithm>

namespace evenfield {
namespace {

void add_outcome(SideTotals& side, Seat seat, SeatSet leaders, std::size_t seat_count) {
  if (leaders.empty()) {
    ++side.unfinished;
    side.shares.add(SideTotals::whole_share / static_cast<int>(seat_count));
  } else if (leaders.contains(seat)) {
    const int level = leaders.size();
    ++(level == 1 ? side.wins : side.draws);
    side.shares.add(SideTotals::whole_share / level);
  } else {
    ++side.losses;
    side.shares.add(0);
  }
}

}  // namespace

SideTotals& SideTotals::operator+=(const SideTotals& other) {
  wins += other.wins;
  draws += other.draws;
  losses += other.losses;
  unfinished += other.unfinished;
  shares += other.shares;
  points += other.points;
  tallies.resize(std::max(tallies.size(), other.tallies.size()));
  for (std::size_t tally = 0; tally < other.tallies.size(); ++tally) {
    tallies[tally] += other.tallies[tally];
  }
  return *this;
}

Estimate SideTotals::score() const {
  const Estimate parts = bounded_mean(shares, {0, whole_share});
  return {parts.value / whole_share, parts.low / whole_share, parts.high / whole_share};
}

Totals::Totals(const Scenario& scenario)
    : scenario_(&scenario), rules_(scenario.rule_names.size()) {}

void Totals::add(const GameRecord& game) {
  ++games_;
  unfinished_ += game.leaders.empty() ? 1 : 0;
  activations_ += static_cast<Count>(game.activations);
  ++endings_[{game.ending, game.rounds}];

  const int* times = game.rule_counts.items.data();
  for (RuleTotals& rule : rules_) {
    if (*times > 0) {
      rule.times += static_cast<Count>(*times);
      ++rule.games;
    }
    ++times;
  }

  std::vector<SideTotals>& sides = sides_for(game);
  for (const Seat seat : IdRange<Seat>(scenario_->seat_count)) {
    SideTotals& side = sides[index_of(seat)];
    add_outcome(side, seat, game.leaders, scenario_->seat_count);
    side.points.add(game.seats[seat].points);
    for (const TallyId tally : IdRange<TallyId>(side.tallies.size())) {
      side.tallies[index_of(tally)].add(game.seats[seat].tallies[tally]);
    }
  }
}

Bounds Totals::point_bounds() const {
  Distribution points;
  for (const auto& [seating, sides] : seatings_) {
    for (const SideTotals& side : sides) {
      points += side.points;
    }
  }
  return {points.quantile(0), points.quantile(1)};
}

std::uint8_t Totals::index_of_name(std::string_view name) {
  const auto index = std::find(names_.begin(), names_.end(), name) - names_.begin();
  if (index == std::ssize(names_)) {
    names_.emplace_back(name);
  }
  return static_cast<std::uint8_t>(index);
}

std::vector<SideTotals>& Totals::sides_for(const GameRecord& game) {
  Seating seating;
  for (const Seat seat : IdRange<Seat>(scenario_->seat_count)) {
    const SeatRecord& record = game.seats[seat];
    seating[index_of(seat)] = {static_cast<std::int8_t>(record.order), record.edge, record.role,
                               index_of_name(record.force), index_of_name(record.agent)};
  }
  std::vector<SideTotals>& sides = seatings_[seating];
  if (sides.empty()) {
    sides.resize(scenario_->seat_count);
    for (SideTotals& side : sides) {
      side.tallies.resize(scenario_->tally_names.size());
    }
  }
  return sides;
}

}  // namespace evenfield
