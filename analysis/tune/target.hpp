#pragma once

// What `tune` aims for, and how near a variant's games come to it.

#include <optional>
#include <string>
#include <vector>

#include "analysis/batch/measure.hpp"
#include "analysis/batch/run.hpp"
#include "analysis/stats/paired_sample.hpp"

namespace evenfield {

/// `SIDE.COLUMN`, or in a campaign `STAGE.SIDE.COLUMN`.
struct Metric {
  std::string text;
  std::string stage{whole_stage};
  std::string side;
  Measure measure = Measure::Score;
};

struct Target {
  Metric metric;
  std::optional<Metric> other;  ///< To be equalled, in place of `value`.
  double value = 0;
  double tolerance = 0;
};

/// Reads `METRIC=VALUE` or `METRIC=METRIC`, with `~TOLERANCE` after it or else `tolerance` or a
/// usual one. Besides the match's own sides it takes those of `cast`, the forces and agents. Throws
/// `InputError`.
Target parse_target(std::string_view text, std::optional<double> tolerance, const Match& match,
                    const std::vector<std::string>& cast);

/// As outcomes.csv gives it. Nothing if the side never came up.
std::optional<Estimate> estimate_of(const Metric& metric, const RunResult& result);

/// Follows one match's games.
class Gauge {
 public:
  /// The match and the targets must outlive this.
  Gauge(const Match& match, const std::vector<Target>& targets);

  void add(const GameRecord& game);
  Gauge& operator+=(const Gauge& later);

  [[nodiscard]] Count games() const { return games_; }
  /// How far the metric is above its target. Nothing if a side has not come up.
  [[nodiscard]] std::optional<Estimate> miss(std::size_t target) const;
  /// The share of the games, or of the worst stage's.
  [[nodiscard]] Estimate unfinished() const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(samples_, unfinished_, games_);
  }

 private:
  [[nodiscard]] std::optional<int> parts_in(const GameRecord& game, const Metric& metric) const;

  const Match* match_;
  const std::vector<Target>* targets_;
  std::vector<PairedSample> samples_;
  std::vector<Count> unfinished_;  ///< Of the whole, and then of each stage.
  Count games_ = 0;
};

}  // namespace evenfield
