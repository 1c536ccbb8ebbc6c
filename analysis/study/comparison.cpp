#include "analysis/study/comparison.hpp"

#include <algorithm>
#include <utility>

#include "analysis/stats/significance.hpp"

namespace evenfield {
namespace {

/// Null where another stage was drawn.
const GameRecord* stage_of(const GameRecord& game, std::size_t stage) {
  return stage == 0 ? &game : game.stage_at(stage - 1);
}

std::optional<int> parts_if_present(Measure measure, const GameRecord& game,
                                    std::optional<Seat> seat, const Scenario& scenario) {
  return seat ? std::optional(parts_of(measure, game, *seat, scenario.side_count())) : std::nullopt;
}

}  // namespace

Comparison::Comparison(Matches matches, std::vector<Grouping> groupings)
    : groupings_(std::move(groupings)) {
  const Match& base = *matches.front();
  for (std::size_t cell = 1; cell < matches.size(); ++cell) {
    const Match& match = *matches[cell];
    stages_.push_back({cell, {0, &base.scenario()}, {0, &match.scenario()}});
    for (std::size_t position = 0; position < match.stages().size(); ++position) {
      const Match::Stage& stage = match.stages()[position];
      const std::span<const Match::Stage> usual = base.stages();
      const auto namesake = std::ranges::find(usual, stage.name, &Match::Stage::name);
      if (namesake != usual.end()) {
        const auto in_base = static_cast<std::size_t>(namesake - usual.begin());
        stages_.push_back({cell,
                           {in_base + 1, &namesake->match->scenario()},
                           {position + 1, &stage.match->scenario()}});
      }
    }
  }
  for (StagePairs& pairs : stages_) {
    pairs.by_grouping.resize(groupings_.size());
  }
}

void Comparison::add(std::span<const GameRecord> records) {
  for (StagePairs& pairs : stages_) {
    const GameRecord* base = stage_of(records.front(), pairs.base.stage);
    const GameRecord* variant = stage_of(records[pairs.cell], pairs.variant.stage);
    if (base != nullptr && variant != nullptr) {
      add(pairs, *base, *variant);
    }
  }
}

void Comparison::add(StagePairs& pairs, const GameRecord& base, const GameRecord& variant) const {
  pairs.winner_changed += base.leaders == variant.leaders ? 0 : 1;
  for (std::size_t grouping = 0; grouping < groupings_.size(); ++grouping) {
    std::map<std::string, SidePairs>& sides = pairs.by_grouping[grouping];
    const auto find_seats = [&](const GameRecord& game, const Scenario& scenario,
                                std::optional<Seat> SidePairs::*found) {
      const BySeat<std::string> labels = sides_in(game, scenario, groupings_[grouping]);
      for (const Seat seat : IdRange<Seat>(scenario.seat_count)) {
        if (!labels[seat].empty()) {
          sides[labels[seat]].*found = seat;
        }
      }
    };
    find_seats(base, *pairs.base.scenario, &SidePairs::in_base);
    find_seats(variant, *pairs.variant.scenario, &SidePairs::in_variant);
    for (auto& [label, side] : sides) {
      for (const Measure measure : measures) {
        side.samples[measure].add(
            parts_if_present(measure, base, side.in_base, *pairs.base.scenario),
            parts_if_present(measure, variant, side.in_variant, *pairs.variant.scenario));
      }
      side.in_base.reset();
      side.in_variant.reset();
    }
  }
}

Comparison& Comparison::operator+=(const Comparison& later) {
  for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
    const StagePairs& more = later.stages_.at(stage);
    stages_[stage].winner_changed += more.winner_changed;
    for (std::size_t grouping = 0; grouping < groupings_.size(); ++grouping) {
      for (const auto& [label, side] : more.by_grouping.at(grouping)) {
        for (const Measure measure : measures) {
          stages_[stage].by_grouping[grouping][label].samples[measure] += side.samples[measure];
        }
      }
    }
  }
  return *this;
}

double Comparison::widest_half_width() const {
  double widest = 0;
  for (const StagePairs& pairs : stages_) {
    for (const std::map<std::string, SidePairs>& sides : pairs.by_grouping) {
      for (const auto& [label, side] : sides) {
        if (side.samples[Measure::Score].has_both()) {
          widest =
              std::max({widest, side.samples[Measure::WinRate].contrast().difference.half_width(),
                        side.samples[Measure::Score].contrast().difference.half_width()});
        }
      }
    }
  }
  return widest;
}

void Comparison::add_rows(const StagePairs& pairs, const StageResult& stage,
                          std::vector<Difference>& rows) const {
  const bool award_vp = pairs.base.scenario->awards_vp && pairs.variant.scenario->awards_vp;
  for (std::size_t grouping = 0; grouping < groupings_.size(); ++grouping) {
    for (const Side& side : sides_by(stage.totals, groupings_[grouping])) {
      if (!pairs.by_grouping[grouping].contains(side.label)) {
        continue;
      }
      for (const Measure measure : measures) {
        const PairedSample& sample = pairs.by_grouping[grouping].at(side.label).samples[measure];
        if (sample.has_both() && (award_vp || measure != Measure::MeanVp)) {
          rows.push_back({.cell = pairs.cell,
                          .stage = stage.name,
                          .by = name_of(groupings_[grouping]),
                          .side = side.label,
                          .measure = measure,
                          .contrast = sample.contrast(),
                          .games = stage.totals.games(),
                          .winner_changed = pairs.winner_changed});
        }
      }
    }
  }
}

std::vector<Difference> Comparison::differences(const std::vector<RunResult>& results) const {
  std::vector<Difference> rows;
  for (const StagePairs& pairs : stages_) {
    add_rows(pairs, results[pairs.cell].stages[pairs.variant.stage], rows);
  }
  std::vector<double> p_values(rows.size());
  std::ranges::transform(rows, p_values.begin(),
                         [](const Difference& row) { return row.contrast.p_value; });
  const std::vector<bool> survives = survivors_of(p_values);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows[row].survives = survives[row];
  }
  return rows;
}

}  // namespace evenfield
