#pragma once

// The final scores that a scenario's table of results could be asked about.

#include <functional>
#include <string>
#include <vector>

#include "sim/referee/scenario.hpp"
#include "sim/referee/tally_range.hpp"

namespace evenfield {

/// Whether the expression asks about the pieces or the round, of which only a few cases are tried.
bool reads_more_than_the_score(const Expression& expression);

/// Scores in which one side's value of one tally rises, and all else is held.
struct ScoreLine {
  Seat side;
  TallyId tally;
};

class ScoreSpace {
 public:
  /// Both must outlive this. `musters` holds the forces, for each way of dealing the roles.
  ScoreSpace(const Scenario& scenario, const std::vector<Field>& musters);

  struct Visitor {
    std::function<void(ScoreLine line)> on_line;
    std::function<void(const Field& ending)> on_score;
  };
  /// Runs every tally that matters through its range for each side, against the values of the
  /// rival's and a seeded sample of the other tallies. The plainest scores come first.
  void explore(const Visitor& visitor) const;

  /// `a: conquest 8; b: conquest 0`
  [[nodiscard]] std::string describe(const Field& ending) const;
  /// `conquest runs from 0 to 108`, for each tally that the expression reads.
  [[nodiscard]] std::string limits_in(const Expression& expression) const;

 private:
  using Values = std::vector<int>;
  using ValuesByTally = ById<TallyId, BySeat<Values>, max_tallies>;

  void note_what_is_read(const Expression& expression);
  void explore_from(const Field& level, const ValuesByTally& values, const Visitor& visitor) const;
  [[nodiscard]] Values values_in(TallyRange range) const;
  void shuffle(Field& ending, const ValuesByTally& values, Dice& dice) const;
  void sweep(Field ending, ScoreLine line, const BySeat<Values>& values,
             const Visitor& visitor) const;
  /// Whether whatever one side lacks of the tally, the other has.
  [[nodiscard]] bool is_zero_sum(TallyId tally) const;
  [[nodiscard]] bool is_reachable(const Field& ending) const;
  [[nodiscard]] bool is_final(const Field& ending) const;

  const Scenario& scenario_;
  const std::vector<Field>& musters_;
  IdSet<TallyId> tallies_;  ///< Those that a result, a bonus or an ending reads.
  Values thresholds_;       ///< The numbers that those are compared with.
  bool reads_pieces_ = false;
  bool reads_order_ = false;
};

}  // namespace evenfield
