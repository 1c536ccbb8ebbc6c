#include "analysis/batch/patterns.hpp"

#include <algorithm>

namespace evenfield {
namespace {

/// Keeps memory from growing with the games where VP take very many values.
constexpr std::size_t most_results = 20'000;

void add_conversions(Patterns::Conversions& rounds, const Patterns::Conversions& more) {
  rounds.resize(std::max(rounds.size(), more.size()));
  for (std::size_t round = 0; round < more.size(); ++round) {
    for (std::size_t side = 0; side < max_seats; ++side) {
      rounds[round][side].ahead += more[round][side].ahead;
      rounds[round][side].won += more[round][side].won;
    }
  }
}

void add_squares(std::vector<Count>& squares, const std::vector<Count>& more) {
  squares.resize(std::max(squares.size(), more.size()));
  std::ranges::transform(more, squares, squares.begin(), std::plus());
}

}  // namespace

Trait leading_trait(const Scenario& scenario) {
  if (scenario.roles.size() == scenario.seat_count) {
    return Trait::Role;
  }
  return scenario.deployment.edges.empty() ? Trait::Seat : Trait::Order;
}

std::vector<std::string> leading_sides(const Scenario& scenario) {
  const Trait trait = leading_trait(scenario);
  std::vector<std::string> sides;
  for (std::size_t side = 0; side < scenario.seat_count; ++side) {
    if (trait == Trait::Role) {
      sides.push_back(scenario.roles[side].name);
    } else if (trait == Trait::Order) {
      sides.emplace_back(order_names[side]);
    } else {
      sides.emplace_back(1, letter_of(static_cast<Seat>(side)));
    }
  }
  return sides;
}

std::optional<std::size_t> leading_side_of(const Scenario& scenario, const GameRecord& game,
                                           Seat seat) {
  const SeatRecord& record = game.seats[seat];
  switch (leading_trait(scenario)) {
    case Trait::Role:
      return record.role == RoleId::None ? std::nullopt : std::optional(index_of(record.role));
    case Trait::Order:
      return record.order < 0 ? std::nullopt
                              : std::optional(static_cast<std::size_t>(record.order));
    default:
      return index_of(seat);
  }
}

std::vector<Seat> leaders_by_stage(const Scenario& scenario, const GameRecord& campaign) {
  std::vector<Seat> leaders;
  BySeat<int> standing;
  for (std::size_t stage = 0; stage + 1 < campaign.stages.size(); ++stage) {
    const GameRecord& game = campaign.stages[stage];
    for (const Seat seat : IdRange<Seat>(scenario.seat_count)) {
      standing[seat] =
          scenario.awards_vp
              ? standing[seat] + game.seats[seat].points
              : static_cast<int>(std::ranges::count(game.legacy, seat, &Heirloom::seat));
    }
    const std::span<const int> seats = std::span(standing.items).first(scenario.seat_count);
    const auto best = std::ranges::max_element(seats);
    leaders.push_back(std::ranges::count(seats, *best) == 1
                          ? static_cast<Seat>(best - seats.begin())
                          : Seat::None);
  }
  return leaders;
}

void Patterns::add(const GameRecord& game) {
  add_result(game);
  std::size_t stage = 0;
  for (const Seat leader : leaders_by_stage(*scenario_, game)) {
    add_lead(game, conversions_[Lead::OnScore], stage++, leader);
  }
  const Course& course = game.course;
  for (std::size_t round = 0; round < course.leaders.size(); ++round) {
    for (const Lead lead : IdRange<Lead>(lead_count)) {
      add_lead(game, conversions_[lead], round, course.leaders[round][lead]);
    }
  }
  for (std::size_t round = 0; round < course.tally_leaders.size(); ++round) {
    for (const TallyId tally : IdRange<TallyId>(scenario_->tally_names.size())) {
      add_lead(game, tally_conversions_[tally], round, course.tally_leaders[round][tally]);
    }
  }
  if (game.stages.empty()) {
    add_heat(game);
  }
}

std::size_t Patterns::winner_in(const Scenario& scenario, const GameRecord& game) {
  if (!game.is_won()) {
    return game.leaders.empty() ? unfinished : drawn;
  }
  const Seat winner = *game.leaders.begin();
  return game.leaders.size() > 1
             ? allies
             : leading_side_of(scenario, game, winner).value_or(index_of(winner));
}

void Patterns::add_result(const GameRecord& game) {
  ++winners_[{winner_in(*scenario_, game), game.ending}];
  if (game.leaders.empty()) {
    return;
  }
  const auto side_of = [&](Seat seat) {
    return leading_side_of(*scenario_, game, seat).value_or(index_of(seat));
  };

  Points points{};
  for (const Seat seat : IdRange<Seat>(scenario_->seat_count)) {
    points[side_of(seat)] = game.seats[seat].points;
  }
  add_points(points, 1);
}

void Patterns::add_points(const Points& points, Count games) {
  const bool is_listed = results_.size() < most_results || results_.contains(points);
  (is_listed ? results_[points] : unlisted_results_) += games;
}

Patterns& Patterns::operator+=(const Patterns& later) {
  for (const auto& [points, games] : later.results_) {
    add_points(points, games);
  }
  unlisted_results_ += later.unlisted_results_;
  for (const auto& [who_and_how, games] : later.winners_) {
    winners_[who_and_how] += games;
  }
  for (const Lead lead : IdRange<Lead>(lead_count)) {
    add_conversions(conversions_[lead], later.conversions_[lead]);
  }
  for (const TallyId tally : IdRange<TallyId>(max_tallies)) {
    add_conversions(tally_conversions_[tally], later.tally_conversions_[tally]);
  }
  for (const Edge edge : IdRange<Edge>(edge_count)) {
    add_squares(heat_[edge].stands, later.heat_[edge].stands);
    add_squares(heat_[edge].falls, later.heat_[edge].falls);
  }
  return *this;
}

void Patterns::add_lead(const GameRecord& game, Conversions& rounds, std::size_t round,
                        Seat leader) {
  rounds.resize(std::max(rounds.size(), round + 1));
  if (const std::optional<std::size_t> side =
          leader == Seat::None ? std::nullopt : leading_side_of(*scenario_, game, leader)) {
    Conversion& conversion = rounds[round][*side];
    ++conversion.ahead;
    conversion.won += game.is_won() && game.leaders.contains(leader) ? 1 : 0;
  }
}

void Patterns::add_heat(const GameRecord& game) {
  const Squares squares(scenario_->table_size);
  BySeat<Heat*> by_seat;
  for (const Seat seat : IdRange<Seat>(scenario_->seat_count)) {
    Heat& heat = heat_[game.seats[seat].edge];
    heat.stands.resize(static_cast<std::size_t>(squares.columns()) *
                       static_cast<std::size_t>(squares.rows()));
    heat.falls.resize(heat.stands.size());
    by_seat[seat] = &heat;
  }
  for (const Mark& mark : game.course.stands) {
    by_seat[mark.seat]->stands[mark.square] += mark.members;
  }
  for (const Mark& mark : game.course.falls) {
    by_seat[mark.seat]->falls[mark.square] += mark.members;
  }
}

}  // namespace evenfield
