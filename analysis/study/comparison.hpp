#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "analysis/batch/measure.hpp"
#include "analysis/batch/run.hpp"
#include "analysis/stats/paired_sample.hpp"

namespace evenfield {

/// A row of differences.csv.
struct Difference {
  std::size_t cell = 0;
  std::string stage;
  std::string by;
  std::string side;
  Measure measure = Measure::Score;
  Contrast contrast;
  bool survives = false;  ///< The correction for looking at all the study's differences.
  Count games = 0;
  Count winner_changed = 0;  ///< Games whose winners were not the base's.
};

/// Pairs each game of each match with the same game of the first.
class Comparison {
 public:
  /// The matches must outlive this.
  Comparison(Matches matches, std::vector<Grouping> groupings);

  /// Takes a record for each match.
  void add(std::span<const GameRecord> records);
  Comparison& operator+=(const Comparison& later);

  /// Among the differences of win rates and scores.
  [[nodiscard]] double widest_half_width() const;

  /// For the sides that a match and the first have in common, in the order of outcomes.csv.
  [[nodiscard]] std::vector<Difference> differences(const std::vector<RunResult>& results) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(stages_);
  }

 private:
  static constexpr std::array<Measure, 3> measures{Measure::WinRate, Measure::Score,
                                                   Measure::MeanVp};

  struct SidePairs {
    static constexpr int parts = SideTotals::whole_share;

    ById<Measure, PairedSample, measures.size()> samples{
        {PairedSample(parts), PairedSample(parts), PairedSample(parts)}};
    // Its seats in the game that is being added.
    std::optional<Seat> in_base;
    std::optional<Seat> in_variant;

    template <class Archive>
    void serialize(Archive& archive) {
      archive(samples);
    }
  };

  /// A stage of one match. Stage 0 is the whole.
  struct Played {
    std::size_t stage = 0;
    const Scenario* scenario = nullptr;
  };

  /// A stage that a match has in common with the first.
  struct StagePairs {
    std::size_t cell = 0;
    Played base;
    Played variant;
    Count winner_changed = 0;
    std::vector<std::map<std::string, SidePairs>> by_grouping;

    template <class Archive>
    void serialize(Archive& archive) {
      archive(winner_changed, by_grouping);
    }
  };

  void add(StagePairs& pairs, const GameRecord& base, const GameRecord& variant) const;
  void add_rows(const StagePairs& pairs, const StageResult& stage,
                std::vector<Difference>& rows) const;

  std::vector<Grouping> groupings_;
  std::vector<StagePairs> stages_;
};

}  // namespace evenfield
