#include "cli/report/study_sections.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "cli/difference_tables.hpp"
#include "cli/report/blocks.hpp"
#include "cli/solve_summary.hpp"
#include "cli/tune_summary.hpp"

namespace evenfield::cli {
namespace {

using ChartKind = page::Chart::Kind;

constexpr std::size_t most_featured = 6;
/// As many as have colours of their own.
constexpr std::size_t most_curves = 6;
constexpr std::size_t most_chart_rows = 60;

bool is_numeric(const Axis& axis) {
  return std::ranges::all_of(axis.values,
                             [](const std::string& value) { return number_in(value).has_value(); });
}

/// A curve needs its numbers in one direction.
bool makes_a_curve(const Axis& axis) {
  const auto number = [](const std::string& value) { return *number_in(value); };
  return axis.values.size() > 1 && is_numeric(axis) &&
         (std::ranges::is_sorted(axis.values, {}, number) ||
          std::ranges::is_sorted(axis.values, std::greater(), number));
}

page::Chart forest_plot(const SideView& view, bool is_vp) {
  page::Chart chart{
      .kind = ChartKind::Intervals,
      .caption = fmt::format("The change in the {} of {}, against {}, with 95% intervals",
                             is_vp ? "mean VP" : "score", view.name, view.standings.front().label),
      .value_axis = is_vp ? "VP" : "percentage points",
      .is_share = !is_vp,
      .reference = 0,
      .series = {{"change"}}};
  for (const Standing& standing : view.standings) {
    if (const Difference* const row = is_vp ? standing.vp_change : standing.score_change) {
      chart.labels.push_back(standing.label + (row->survives ? " *" : ""));
      chart.series.front().values.emplace_back(row->contrast.difference);
    }
  }
  return chart;
}

/// Along the first axis, with a series for each value of a second.
page::Chart sweep_chart(const SideView& view, const std::vector<Axis>& axes, bool is_vp) {
  const std::string_view noun = is_vp ? "mean VP" : "score";
  page::Chart chart{
      .kind = makes_a_curve(axes.front()) ? ChartKind::Curves : ChartKind::Intervals,
      .caption = fmt::format("The {} of {}, with 95% intervals", noun, view.name),
      .label_axis = axes.front().key,
      .value_axis = is_vp ? "VP" : "score (the dashed line is even)",
      .is_share = !is_vp,
      .reference = is_vp ? std::nullopt : std::optional(view.even),
      .labels = axes.front().values,
      .series{view.standings.size() / axes.front().values.size(), page::Series{std::string(noun)}}};
  for (std::size_t cell = 0; cell < view.standings.size(); ++cell) {
    const std::size_t position = cell % chart.series.size();
    if (axes.size() > 1) {
      chart.series[position].name =
          fmt::format("{}={}", axes.back().key, axes.back().values[position]);
    }
    chart.series[position].values.push_back(is_vp ? view.standings[cell].vp
                                                  : view.standings[cell].score);
  }
  return with_numbers(chart);
}

/// Adds a chart of the score and one of the VP, where each has anything to show.
template <class Make>
void add_charts(page::Section& section, Make make) {
  for (const bool is_vp : {false, true}) {
    page::Chart chart = make(is_vp);
    const bool has_values = std::ranges::any_of(chart.series, [](const page::Series& series) {
      return std::ranges::any_of(series.values,
                                 [](const auto& value) { return value.has_value(); });
    });
    if (has_values && (chart.kind == ChartKind::Curves || chart.labels.size() <= most_chart_rows)) {
      section.blocks.emplace_back(std::move(chart));
    }
  }
}

/// For each seat, the chance of each choice in its mix, or how often it is the best response.
std::vector<Mix> leanings_of(const Solution& solution, const std::vector<Axis>& axes) {
  if (solution.zero_sum) {
    return {solution.zero_sum->strategies[0].mix, solution.zero_sum->strategies[1].mix};
  }
  const std::size_t choices = axes.front().values.size();
  std::vector<Mix> shares(axes.size(), Mix(choices));
  const double each =
      static_cast<double>(choices) / static_cast<double>(solution.payoffs.front().size());
  for (const BestResponse& response : solution.best_responses) {
    shares[index_of(response.seat)][positions_of(axes, response.cell)[index_of(response.seat)]] +=
        each;
  }
  return shares;
}

}  // namespace

page::Section comparison_section(const SideView& view) {
  page::Section section{"What each change does"};
  add_charts(section, [&](bool is_vp) { return forest_plot(view, is_vp); });
  section.blocks.emplace_back(standings_table(view));
  return section;
}

page::Section sweep_section(const SideView& view, const std::vector<Axis>& axes) {
  page::Section section{"How the result moves"};
  if (axes.size() > 1) {
    std::vector<page::Table> grids = standings_grids(view, axes);
    grids.front().notes.insert(
        grids.front().notes.begin(),
        fmt::format("Blue is above an even {:.3g}%, and orange is below it.", 100 * view.even));
    std::ranges::move(grids, std::back_inserter(section.blocks));
  }
  if (axes.size() == 1 || (axes.size() == 2 && makes_a_curve(axes.front()) &&
                           axes.back().values.size() <= most_curves)) {
    add_charts(section, [&](bool is_vp) { return sweep_chart(view, axes, is_vp); });
  }
  if (axes.size() == 1) {
    section.blocks.emplace_back(standings_table(view));
  }
  return section;
}

std::vector<std::size_t> variants_to_feature(const SideView& view) {
  std::vector<std::size_t> all(view.standings.size());
  std::iota(all.begin(), all.end(), 0);
  if (all.size() <= most_featured) {
    return all;
  }
  std::vector<std::size_t> featured{0};
  std::erase_if(all, [&](std::size_t cell) { return !view.standings[cell].score; });
  if (all.empty()) {
    return featured;
  }
  const auto score = [&](std::size_t cell) { return view.standings[cell].score->value; };
  const auto [lowest, highest] = std::ranges::minmax(all, {}, score);
  const std::size_t fairest = std::ranges::min(
      all, {}, [&](std::size_t cell) { return std::abs(score(cell) - view.even); });
  for (const std::size_t cell : {fairest, lowest, highest}) {
    if (std::ranges::count(featured, cell) == 0) {
      featured.push_back(cell);
    }
  }
  return featured;
}

page::Section solution_section(const Solution& solution, const std::vector<Axis>& axes,
                               std::string_view choice) {
  page::Section section{fmt::format("Playing for {}", payoff_nouns[index_of(solution.payoff)])};
  std::vector<page::Table> tables = solution_tables(solution, axes);
  if (axes.size() > 2) {
    tables.insert(tables.begin(), payoff_grid(solution, axes, Seat{0}));
  }
  tables.front().notes.emplace_back("Blue is better for the seat, and orange is worse.");
  std::ranges::move(tables, std::back_inserter(section.blocks));

  page::Chart chart{
      .caption =
          solution.zero_sum ? "The equilibrium mix" : "How often each choice is the best response",
      .label_axis = std::string(choice),
      .value_axis = solution.zero_sum ? "chance of choosing it" : "share of the others' choices",
      .labels = axes.front().values};
  for (const Mix& mix : leanings_of(solution, axes)) {
    page::Series series{fmt::format("seat {}", letter_of(static_cast<Seat>(chart.series.size())))};
    std::ranges::transform(mix, std::back_inserter(series.values), bare);
    chart.series.push_back(std::move(series));
  }
  section.blocks.insert(section.blocks.end() - 1, chart);
  return section;
}

std::size_t likeliest_cell(const Solution& solution, const std::vector<Axis>& axes) {
  std::vector<std::size_t> positions;
  for (const Mix& mix : leanings_of(solution, axes)) {
    positions.push_back(static_cast<std::size_t>(std::ranges::max_element(mix) - mix.begin()));
  }
  return cell_at(axes, positions);
}

page::Section tuning_section(const std::string& heading, const Study& study,
                             const std::vector<RunResult>& results, const Tuning& tuning) {
  page::Section section{"The settings and the targets", {page::Text{heading + '.'}}};
  std::ranges::copy(tuning_tables(study, results, tuning), std::back_inserter(section.blocks));
  for (const Attainment& attainment : tuning.attainments) {
    const Metric& metric = attainment.target.metric;
    section.blocks.emplace_back(page::Chart{
        .kind = ChartKind::Intervals,
        .caption = fmt::format("{}, with 95% intervals", metric.text),
        .value_axis = "the dashed line is the target",
        .is_share = metric.measure != Measure::MeanVp,
        .reference = attainment.aim,
        .labels = {"default", "tuned"},
        .series = {{metric.text, {estimate_of(metric, results.front()), attainment.achieved}}}});
  }
  return section;
}

}  // namespace evenfield::cli
