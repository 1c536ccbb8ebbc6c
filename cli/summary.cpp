#include "cli/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/report/game_words.hpp"
#include "cli/campaign_summary.hpp"
#include "cli/figures.hpp"
#include "cli/grounds.hpp"
#include "cli/run_tables.hpp"
#include "cli/text.hpp"
#include "cli/verdict.hpp"
#include "sim/referee/verdict.hpp"

namespace evenfield::cli {
namespace {

void add_outcomes(TextTable& table, const Totals& totals, const Grouping& grouping) {
  const std::vector<Side> sides = sides_by(totals, grouping);
  if (sides.empty()) {
    return;
  }
  const bool awards_vp = totals.scenario().awards_vp;
  table.add({});
  table.add({heading_of(grouping), "score", "95% interval", "wins", "draws", "losses",
             awards_vp ? "mean VP" : ""});
  for (const Side& side : sides) {
    const SideTotals& counts = side.totals;
    const Estimate score = counts.score();
    const Estimate points = bounded_mean(counts.points, totals.point_bounds());
    table.add({"  " + side.label, percent(score.value),
               fmt::format("{:.1f} to {:.1f}", 100 * score.low, 100 * score.high),
               percent(share_of(counts.wins, counts.games())),
               percent(share_of(counts.draws, counts.games())),
               percent(share_of(counts.losses, counts.games())),
               awards_vp ? with_doubt(points) : ""});
  }
}

std::string outcomes(const Variant& variant, const RunPlan& plan, const Totals& totals) {
  TextTable table("lrrrrrr");
  for (const Grouping& grouping : groupings_to_show(variant, plan, totals)) {
    add_outcomes(table, totals, grouping);
  }
  return table.text() + "\n  A score counts a win as 1 and shares a draw.\n";
}

std::string histogram(const Totals& totals, const std::vector<Side>& sides) {
  constexpr std::int64_t most_rows = 16;
  constexpr std::size_t room_for_bars = 48;
  const Bands bands(totals.point_bounds(), most_rows);

  std::map<std::int64_t, std::vector<double>, std::greater<>> shares;  // By band, then by side.
  double tallest = 0;
  std::vector<std::string> heading{"VP"};
  std::string layout = "r";
  for (std::size_t side = 0; side < sides.size(); ++side) {
    for (const Distribution::Bin& bin : sides[side].totals.points.bins()) {
      std::vector<double>& row = shares[bands.of(bin.value)];
      row.resize(sides.size());
      row[side] += share_of(bin.count, sides[side].totals.games());
      tallest = std::max(tallest, row[side]);
    }
    heading.insert(heading.end(), {sides[side].label, ""});
    layout += "rl";
  }

  TextTable table(layout);
  table.add(heading);
  const double scale = room_for_bars / static_cast<double>(sides.size()) / tallest;
  for (const auto& [position, row] : shares) {
    std::vector<std::string> cells{bands.label(position)};
    for (const double share : row) {
      cells.push_back(percent(share));
      cells.emplace_back(static_cast<std::size_t>(std::lround(share * scale)), '#');
    }
    table.add(cells);
  }
  return table.text();
}

std::string endings(const Totals& totals) {
  std::map<EndingId, Distribution> rounds;
  for (const auto& [when, games] : totals.endings()) {
    rounds[when.first].add(when.second, games);
  }
  TextTable table("rll");
  for (const auto& [ending, lengths] : rounds) {
    const int shortest = lengths.quantile(0);
    const int longest = lengths.quantile(1);
    table.add({frequency(lengths.total(), totals.games()),
               totals.scenario().ending_names[index_of(ending)] +
                   (is_unfinished(ending) ? " (unfinished)" : ""),
               shortest == longest ? fmt::format("round {}", shortest)
                                   : fmt::format("rounds {} to {}, mean {:.1f}", shortest, longest,
                                                 lengths.mean())});
  }
  return table.text();
}

std::string results(const Totals& totals) {
  const Scenario& scenario = totals.scenario();
  TextTable table("rw");
  for (const Result& result : scenario.results) {
    table.add({frequency(totals.rules()[index_of(result.rule)].games, totals.games()),
               name_of(result, scenario)});
  }
  for (const Bonus& bonus : scenario.bonuses) {
    table.add({frequency(totals.rules()[index_of(bonus.rule)].games, totals.games()),
               "and the bonus for " + scenario.rule_names[index_of(bonus.rule)].result});
  }
  return table.text();
}

}  // namespace

std::string summary_of(const Variant& variant, const RunPlan& plan, const RunResult& result) {
  const Totals& totals = result.whole();
  std::string text =
      fmt::format("{} ({}): {}{}, seed {}\n\n", variant.title, variant.name,
                  counted(totals.games(), variant.is_campaign() ? "campaign" : "game"),
                  result.complete ? "" : " before it was interrupted", plan.seed);
  text += text_of(verdict_on(totals, !variant.stages.empty()));
  if (totals.games() == 0) {
    return text;
  }
  text += outcomes(variant, plan, totals);

  const std::vector<Side> sides = leading_sides_of(totals);
  text +=
      text_of({stage_table(result), band_table(totals), choice_table(totals.scenario(), sides)});
  if (totals.scenario().awards_vp) {
    text += section("How the VP fall", histogram(totals, sides));
  }
  text += text_of(tally_tables(totals));
  text += text_of(task_tables(totals));
  text += section("How games ended", endings(totals));
  text += section("Which result applied", results(totals));
  return text + text_of({grounds_of(variant, totals)});
}

void warn_of_unfinished(const Totals& totals) {
  if (totals.often_unfinished()) {
    fmt::print(stderr,
               "evenfield: warning: {} of {} {} unfinished (over 5%), so the rates say little\n",
               with_commas(totals.unfinished()), counted(totals.games(), "game"),
               totals.unfinished() == 1 ? "was" : "were");
  }
}

}  // namespace evenfield::cli
