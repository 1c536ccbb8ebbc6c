#pragma once

// The counts that only the HTML report shows. Like `Totals`, they are exact.

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/batch/grouping.hpp"

namespace evenfield {

/// What tells sides apart when only one trait can be shown: a dealt role, or else the turn order,
/// or for a whole campaign the seat.
Trait leading_trait(const Scenario& scenario);
/// The labels of its sides, which the counts below number from 0.
std::vector<std::string> leading_sides(const Scenario& scenario);
/// Nothing if the game stopped before that was known.
std::optional<std::size_t> leading_side_of(const Scenario& scenario, const GameRecord& game,
                                           Seat seat);

/// The games in which a side was ahead at some point.
struct Conversion {
  Count ahead = 0;
  Count won = 0;
};

/// Members in each square, summed over games.
struct Heat {
  std::vector<Count> stands;
  std::vector<Count> falls;
};

class Patterns {
 public:
  using Points = std::array<int, max_seats>;  ///< By side.
  using Conversions =
      std::vector<std::array<Conversion, max_seats>>;  ///< By round from 1, then side.
  /// In place of a winning side.
  static constexpr std::size_t allies = max_seats;
  static constexpr std::size_t drawn = max_seats + 1;
  static constexpr std::size_t unfinished = max_seats + 2;
  /// The side that won a game, or one of those.
  static std::size_t winner_in(const Scenario& scenario, const GameRecord& game);

  /// The scenario must outlive this.
  explicit Patterns(const Scenario& scenario) : scenario_(&scenario) {}

  void add(const GameRecord& game);
  Patterns& operator+=(const Patterns& later);

  /// Finished games, by the VP of all the sides.
  [[nodiscard]] const std::map<Points, Count>& results() const { return results_; }
  /// Those left out of `results`, which holds only so many different ones.
  [[nodiscard]] Count unlisted_results() const { return unlisted_results_; }
  [[nodiscard]] const std::map<std::pair<std::size_t, EndingId>, Count>& winners() const {
    return winners_;
  }
  /// A campaign's stages take the place of rounds.
  [[nodiscard]] const Conversions& conversions(Lead lead) const { return conversions_[lead]; }
  /// Of having the most of a tally.
  [[nodiscard]] const Conversions& conversions(TallyId tally) const {
    return tally_conversions_[tally];
  }
  /// Of the pieces that deployed at an edge. Empty if none did.
  [[nodiscard]] const Heat& heat(Edge edge) const { return heat_[edge]; }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(results_, unlisted_results_, winners_, conversions_, tally_conversions_, heat_);
  }

 private:
  void add_result(const GameRecord& game);
  void add_points(const Points& points, Count games);
  void add_lead(const GameRecord& game, Conversions& rounds, std::size_t round, Seat leader);
  void add_heat(const GameRecord& game);

  const Scenario* scenario_;
  std::map<Points, Count> results_;
  Count unlisted_results_ = 0;
  std::map<std::pair<std::size_t, EndingId>, Count> winners_;
  ById<Lead, Conversions, lead_count> conversions_;
  ById<TallyId, Conversions, max_tallies> tally_conversions_;
  ById<Edge, Heat, edge_count> heat_;
};

/// Who is ahead after each stage of a campaign but the last: on total VP, or else on tokens held.
std::vector<Seat> leaders_by_stage(const Scenario& scenario, const GameRecord& campaign);

}  // namespace evenfield
