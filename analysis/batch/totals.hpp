#pragma once

#include <compare>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "agents/match.hpp"
#include "analysis/stats/interval.hpp"

namespace evenfield {

/// One side's games.
struct SideTotals {
  Count wins = 0;
  Count draws = 0;
  Count losses = 0;
  Count unfinished = 0;
  Distribution shares;  ///< Its share of each game, in parts of `whole_share`.
  Distribution points;
  std::vector<Distribution> tallies;

  /// Divides exactly among any number of seats.
  static constexpr int whole_share = 60;
  static_assert(max_seats <= 6);

  SideTotals& operator+=(const SideTotals& other);

  [[nodiscard]] Count games() const { return wins + draws + losses + unfinished; }
  [[nodiscard]] Estimate win_rate() const { return wilson(wins, games()); }
  [[nodiscard]] Estimate score() const;
};

/// What a seat was in one game. The force and the agent are indices for `Totals::name`.
struct Position {
  std::int8_t order = -1;
  Edge edge = Edge::South;
  RoleId role = RoleId::None;
  Seat team = Seat::None;
  std::uint8_t force = 0;
  std::uint8_t agent = 0;

  auto operator<=>(const Position&) const = default;
};

using Seating = std::array<Position, max_seats>;

struct RuleTotals {
  Count times = 0;
  Count games = 0;
};

/// The seats that began a game as allies of this one, with itself.
SeatSet team_in(const BySeat<SeatRecord>& seats, Seat seat);

/// The exact counts of a batch. A game is filed once, under its seating, and every grouping is
/// added up from those afterwards; so counting costs the same however many groupings are wanted.
class Totals {
 public:
  using Endings = std::map<std::pair<EndingId, int>, Count>;  ///< By ending and round.

  /// The scenario must outlive this.
  explicit Totals(const Scenario& scenario);

  void add(const GameRecord& game);
  Totals& operator+=(const Totals& later);

  [[nodiscard]] const Scenario& scenario() const { return *scenario_; }
  [[nodiscard]] Count games() const { return games_; }
  [[nodiscard]] Count unfinished() const { return unfinished_; }
  [[nodiscard]] Count drawn() const { return drawn_; }
  [[nodiscard]] Count activations() const { return activations_; }
  [[nodiscard]] const Endings& endings() const { return endings_; }
  /// In the order of the scenario's rule names.
  [[nodiscard]] const std::vector<RuleTotals>& rules() const { return rules_; }
  /// For each seating that came up, the totals of each seat.
  [[nodiscard]] const std::map<Seating, std::vector<SideTotals>>& seatings() const {
    return seatings_;
  }
  /// Of an alliance as one side: it wins if any of it does, and its tallies are summed.
  [[nodiscard]] const SideTotals& team(const Seating& seating, Seat first) const {
    return teams_.at({seating, first});
  }
  [[nodiscard]] const std::string& name(std::uint8_t index) const { return names_[index]; }

  /// The fewest and the most VP that any side took from a game.
  [[nodiscard]] Bounds point_bounds() const;
  /// Whether more than 5% of the games were stopped with no result.
  [[nodiscard]] bool often_unfinished() const { return unfinished_ * 20 > games_; }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(games_, unfinished_, drawn_, activations_, endings_, rules_, seatings_, teams_, names_);
  }

 private:
  std::uint8_t index_of_name(std::string_view name);
  Seating seating_of(const GameRecord& game);
  void add_side(SideTotals& side, const GameRecord& game, SeatSet seats) const;

  const Scenario* scenario_;
  Count games_ = 0;
  Count unfinished_ = 0;
  Count drawn_ = 0;
  Count activations_ = 0;
  Endings endings_;
  std::vector<RuleTotals> rules_;
  std::map<Seating, std::vector<SideTotals>> seatings_;
  std::map<std::pair<Seating, Seat>, SideTotals> teams_;
  std::vector<std::string> names_;
};

}  // namespace evenfield
