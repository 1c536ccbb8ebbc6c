#include "analysis/batch/totals.hpp"

#include <algorithm>

namespace evenfield {
namespace {

void add_outcome(SideTotals& side, SeatSet seats, const GameRecord& game, std::size_t side_count) {
  if (game.leaders.empty()) {
    ++side.unfinished;
    side.shares.add(SideTotals::whole_share / static_cast<int>(side_count));
  } else if (game.leaders.meets(seats)) {
    const int level = game.sides_among(game.leaders);
    ++(level == 1 ? side.wins : side.draws);
    side.shares.add(SideTotals::whole_share / level);
  } else {
    ++side.losses;
    side.shares.add(0);
  }
}

}  // namespace

SeatSet team_in(const BySeat<SeatRecord>& seats, Seat seat) {
  SeatSet team{seat};
  for (const Seat other : IdRange<Seat>(seats[seat].team == Seat::None ? 0 : max_seats)) {
    if (seats[other].team == seats[seat].team) {
      team.insert(other);
    }
  }
  return team;
}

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
  drawn_ += game.sides_among(game.leaders) > 1 ? 1U : 0U;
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

  const Seating seating = seating_of(game);
  std::vector<SideTotals>& sides = seatings_[seating];
  sides.resize(scenario_->seat_count);
  for (const Seat seat : IdRange<Seat>(scenario_->seat_count)) {
    add_side(sides[index_of(seat)], game, {seat});
    if (game.seats[seat].team == seat) {
      add_side(teams_[{seating, seat}], game, team_in(game.seats, seat));
    }
  }
}

Totals& Totals::operator+=(const Totals& later) {
  games_ += later.games_;
  unfinished_ += later.unfinished_;
  drawn_ += later.drawn_;
  activations_ += later.activations_;
  for (const auto& [how_and_when, games] : later.endings_) {
    endings_[how_and_when] += games;
  }
  for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
    rules_[rule].times += later.rules_.at(rule).times;
    rules_[rule].games += later.rules_.at(rule).games;
  }

  // Names are numbered as they first come up, so the two may number them differently.
  for (const std::string& name : later.names_) {
    index_of_name(name);
  }
  const auto renumbered = [&](Seating seating) {
    for (Position& seat : std::span(seating).first(scenario_->seat_count)) {
      seat.force = index_of_name(later.name(seat.force));
      seat.agent = index_of_name(later.name(seat.agent));
    }
    return seating;
  };
  for (const auto& [seating, later_sides] : later.seatings_) {
    std::vector<SideTotals>& sides = seatings_[renumbered(seating)];
    sides.resize(later_sides.size());
    for (std::size_t seat = 0; seat < sides.size(); ++seat) {
      sides[seat] += later_sides[seat];
    }
  }
  for (const auto& [team, side] : later.teams_) {
    teams_[{renumbered(team.first), team.second}] += side;
  }
  return *this;
}

void Totals::add_side(SideTotals& side, const GameRecord& game, SeatSet seats) const {
  add_outcome(side, seats, game, scenario_->side_count());
  int points = game.seats[*seats.begin()].points;
  for (const Seat seat : seats) {
    points = std::max(points, game.seats[seat].points);
  }
  side.points.add(points);
  side.tallies.resize(scenario_->tally_names.size());
  for (const TallyId tally : IdRange<TallyId>(side.tallies.size())) {
    int sum = 0;
    for (const Seat seat : seats) {
      sum += game.seats[seat].tallies[tally];
    }
    side.tallies[index_of(tally)].add(sum);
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

Seating Totals::seating_of(const GameRecord& game) {
  Seating seating;
  for (const Seat seat : IdRange<Seat>(scenario_->seat_count)) {
    const SeatRecord& record = game.seats[seat];
    seating[index_of(seat)] = {static_cast<std::int8_t>(record.order),
                               record.edge,
                               record.role,
                               record.team,
                               index_of_name(record.force),
                               index_of_name(record.agent)};
  }
  return seating;
}

}  // namespace evenfield
