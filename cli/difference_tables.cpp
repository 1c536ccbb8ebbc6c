#include "cli/difference_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "cli/figures.hpp"
#include "cli/study_frame.hpp"
#include "cli/text.hpp"

namespace evenfield::cli {
namespace {

constexpr std::size_t most_standings = 40;
constexpr std::size_t most_other_differences = 8;
constexpr std::string_view star_note =
    "* differs from the first variant even after correcting for multiple comparisons.";

std::string star_for(const Difference* row) { return row != nullptr && row->survives ? "*" : " "; }

std::string starred_change(const Difference* row) {
  return row == nullptr ? ""
                        : change(row->contrast.difference.value, row->measure == Measure::MeanVp) +
                              star_for(row);
}

std::string interval_of_change(const Difference* row) {
  return row == nullptr ? ""
                        : fmt::format("{} to {}", change(row->contrast.difference.low, false),
                                      change(row->contrast.difference.high, false));
}

double size_of(const Difference* row) {
  return row == nullptr ? 0 : std::abs(row->contrast.difference.value);
}

}  // namespace

page::Table standings_table(const SideView& view) {
  std::vector<Standing> shown = view.standings;
  page::Table table{"How " + view.name + " fares", "lrrrrrr"};
  if (shown.size() > most_standings) {
    std::ranges::stable_sort(shown.begin() + 1, shown.end(), std::greater(),
                             [](const Standing& one) { return size_of(one.score_change); });
    shown.resize(most_standings / 2);
    table.notes.push_back(fmt::format("These differ most, of {}; --out writes them all.",
                                      counted(view.standings.size(), "variant")));
  }
  const bool has_vp =
      std::ranges::any_of(shown, [](const Standing& one) { return one.vp.has_value(); });

  table.rows.push_back({"", "score", "change ", "95% interval", "new winner",
                        has_vp ? "mean VP" : "", has_vp ? "change " : ""});
  for (const Standing& standing : shown) {
    const Difference* const row = standing.score_change;
    table.rows.push_back(
        {standing.label, standing.score ? percent_with_doubt(*standing.score) : "no games",
         starred_change(row), interval_of_change(row),
         row == nullptr ? "" : frequency(row->winner_changed, row->games),
         standing.vp ? amount(standing.vp->value, true) : "", starred_change(standing.vp_change)});
  }
  table.notes.emplace_back(
      "Changes of score are in percentage points. New winners are counted game by game.");
  table.notes.emplace_back(star_note);
  return table;
}

std::vector<page::Table> standings_grids(const SideView& view, const std::vector<Axis>& axes) {
  std::vector<std::string> scores;
  std::vector<std::string> points;
  std::vector<double> score_values;
  std::vector<double> point_values;
  double widest = 0;
  for (const Standing& standing : view.standings) {
    scores.push_back(standing.score
                         ? percent(standing.score->value) + star_for(standing.score_change)
                         : "no games");
    points.push_back(standing.vp ? amount(standing.vp->value, true) + star_for(standing.vp_change)
                                 : "");
    score_values.push_back(standing.score ? standing.score->value : view.even);
    point_values.push_back(
        standing.vp.value_or(view.standings.front().vp.value_or(Estimate())).value);
    widest = std::max(widest, standing.score ? standing.score->half_width() : 0);
  }
  std::vector grids{grid_table(
      fmt::format("The score of {}, each within {:.1f} points at 95%", view.name, 100 * widest),
      axes, scores)};
  grids.back().shades = shades_of(score_values, view.even, 0.1);
  if (view.standings.front().vp) {
    const auto [least, most] = std::ranges::minmax(point_values);
    grids.push_back(grid_table("Its mean VP", axes, points));
    grids.back().shades = shades_of(point_values, (least + most) / 2, 0.5);
  }
  grids.back().notes.emplace_back(star_note);
  return grids;
}

page::Table other_differences(const SideView& view, const std::vector<Difference>& differences) {
  std::vector<const Difference*> rows;
  for (const Difference& row : differences) {
    // Where a seat or an edge goes with the side shown, its change is no news.
    const bool is_echo =
        std::abs(size_of(&row) - size_of(view.standings[row.cell].score_change)) < 1e-9;
    if (row.survives && row.measure == Measure::Score && !is_echo &&
        (row.stage != view.stage || row.by != trait_names[index_of(view.trait)])) {
      rows.push_back(&row);
    }
  }
  // The rounding keeps the first of two sides whose changes mirror each other.
  std::ranges::stable_sort(rows, std::greater(),
                           [](const Difference* row) { return std::lround(size_of(row) * 1e9); });
  page::Table table{.caption = "The largest other changes of score that survive the correction",
                    .layout = "llrr",
                    .has_heading = false};
  std::set<std::tuple<std::size_t, std::string, std::string>> told;
  for (const Difference* row : rows) {
    if (table.rows.size() < most_other_differences &&
        told.emplace(row->cell, row->stage, row->by).second) {
      table.rows.push_back({view.standings[row->cell].label,
                            fmt::format("{} {}{}", row->by, row->side,
                                        row->stage == whole_stage ? "" : " in " + row->stage),
                            starred_change(row), interval_of_change(row)});
    }
  }
  return table;
}

}  // namespace evenfield::cli
