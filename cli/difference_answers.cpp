#include "cli/difference_answers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/figures.hpp"
#include "cli/text.hpp"

namespace evenfield::cli {
namespace {

std::vector<Standing> with_scores(std::vector<Standing> standings) {
  std::erase_if(standings, [](const Standing& standing) { return !standing.score; });
  return standings;
}

std::string effect_of(const Standing& standing, const SideView& view) {
  const Difference& row = *standing.score_change;
  const Estimate& difference = row.contrast.difference;
  const std::string doubt = fmt::format("95% interval {} to {}", change(difference.low, false),
                                        change(difference.high, false));
  const std::string winners = row.winner_changed == 0 ? "no game changes winner"
                                                      : frequency(row.winner_changed, row.games) +
                                                            " of games change winner";
  if (difference.covers(0)) {
    return fmt::format("{} makes no clear difference to the score of {} ({} points, {}), and {}.",
                       standing.label, view.name, change(difference.value, false), doubt, winners);
  }
  return fmt::format(
      "{} {} the score of {} by {:.1f} points, from {} to {} ({}{}), and {}.", standing.label,
      difference.value > 0 ? "raises" : "lowers", view.name, 100 * std::abs(difference.value),
      percent(row.contrast.base), percent(row.contrast.value), doubt,
      row.survives ? "" : "; this does not survive the correction for multiple comparisons",
      winners);
}

std::string nearest_to_even(const SideView& view) {
  const std::vector<Standing> standings = with_scores(view.standings);
  const Standing& nearest = *std::ranges::min_element(
      standings, {}, [&](const Standing& one) { return std::abs(one.score->value - one.even); });
  return fmt::format("Nearest to an even {:.3g}% is {}, at {}.", 100 * nearest.even, nearest.label,
                     percent_with_doubt(*nearest.score));
}

/// As a number, so that 1812 is written 1810 and not 1.81e+03.
double to_three_figures(double value) {
  return number_in(fmt::format("{:.3g}", value)).value_or(value);
}

/// Where a straight line between neighbouring values crosses an even score, if the scores cross it
/// once, and clearly.
std::string break_even(const SideView& view, const Axis& axis) {
  std::vector<double> crossings;
  bool is_ever_above = false;
  bool is_ever_below = false;
  std::optional<std::pair<double, double>> last;  // A value, and its score's lead over even.
  for (std::size_t position = 0; position < axis.values.size(); ++position) {
    const std::optional<double> value = number_in(axis.values[position]);
    const std::optional<Estimate>& score = view.standings[position].score;
    if (!value || !score || (last && *value < last->first)) {
      return "";
    }
    const double even = view.standings[position].even;
    const double lead = score->value - even;
    if (last && (lead < 0) != (last->second < 0)) {
      crossings.push_back(std::lerp(last->first, *value, last->second / (last->second - lead)));
    }
    is_ever_above = is_ever_above || score->low > even;
    is_ever_below = is_ever_below || score->high < even;
    last.emplace(*value, lead);
  }
  return crossings.size() == 1 && is_ever_above && is_ever_below
             ? fmt::format(" It breaks even at about {}={}.", axis.key,
                           to_three_figures(crossings.front()))
             : "";
}

bool is_matchup(const SideView& view, const std::vector<Axis>& axes) {
  return axes.size() == 2 && axes[0].key == view.side + ".force" &&
         axes[1].key.ends_with(".force") && axes[0].values == axes[1].values &&
         axes[0].values.size() > 1;
}

std::string ranking_of_forces(const SideView& view, const Axis& forces) {
  const std::size_t count = forces.values.size();
  std::vector<std::pair<double, std::string>> means;
  for (std::size_t own = 0; own < count; ++own) {
    double total = 0;
    for (std::size_t other = 0; other < count; ++other) {
      total +=
          own == other ? 0 : view.standings[own * count + other].score.value_or(Estimate()).value;
    }
    means.emplace_back(total / static_cast<double>(count - 1), forces.values[own]);
  }
  std::ranges::sort(means, std::greater());
  std::vector<std::string> entries;
  entries.reserve(count);
  for (const auto& [mean, name] : means) {
    entries.push_back(fmt::format("{} with {}", percent(mean), name));
  }
  double widest = 0;
  for (const Standing& standing : with_scores(view.standings)) {
    widest = std::max(widest, standing.score->half_width());
  }
  return fmt::format("Against the other forces, {} averages {}, each within {:.1f} points.{}",
                     view.name, listed(entries), 100 * widest,
                     view.even == 0.5
                         ? ""
                         : fmt::format(" The other seats' forces do not vary, and {:.3g}% is even.",
                                       100 * view.even));
}

std::string nothing_to_compare(const SideView& view) {
  return fmt::format(
      "There is nothing to compare for {}, which did not come up in enough variants; "
      "choose another with --side.",
      view.name);
}

}  // namespace

std::string note_on_presence(const SideView& view) {
  constexpr double nearly_all = 0.995;
  return view.presence >= nearly_all
             ? ""
             : fmt::format(
                   "As few as {} of a variant's games had {}. Its scores are for "
                   "those games; new winners are counted in all.",
                   percent(view.presence), view.name);
}

std::string answer_to_compare(const SideView& view) {
  std::vector<Standing> rivals = view.standings;
  std::erase_if(rivals, [](const Standing& one) { return one.score_change == nullptr; });
  if (rivals.empty()) {
    return nothing_to_compare(view);
  }
  const Standing& largest = *std::ranges::max_element(rivals, {}, [](const Standing& one) {
    return std::abs(one.score_change->contrast.difference.value);
  });
  if (rivals.size() == 1) {
    return effect_of(largest, view);
  }
  const auto clear =
      std::ranges::count_if(rivals, [](const Standing& one) { return one.score_change->survives; });
  return fmt::format(
      "Of {} variants, {} clearly change{} the score of {}. The largest change: {} {}",
      rivals.size(), clear == 0 ? "none" : std::to_string(clear), clear > 1 ? "" : "s", view.name,
      effect_of(largest, view), nearest_to_even(view));
}

std::string answer_to_sweep(const SideView& view, const std::vector<Axis>& axes) {
  const std::vector<Standing> standings = with_scores(view.standings);
  if (standings.empty()) {
    return nothing_to_compare(view);
  }
  if (is_matchup(view, axes)) {
    return ranking_of_forces(view, axes.front());
  }
  const auto [lowest, highest] = std::ranges::minmax_element(
      standings, {}, [](const Standing& one) { return one.score->value; });
  const bool moves = std::ranges::any_of(standings, [](const Standing& one) {
    return one.score_change != nullptr && one.score_change->survives;
  });
  if (!moves && highest->score->low <= lowest->score->high) {
    return fmt::format("The score of {} does not clearly move: it stays between {} and {}.",
                       view.name, percent(lowest->score->value), percent(highest->score->value));
  }
  return fmt::format("The score of {} runs from {} with {} to {} with {}.{} {}", view.name,
                     percent(lowest->score->value), lowest->label, percent(highest->score->value),
                     highest->label, axes.size() == 1 ? break_even(view, axes.front()) : "",
                     nearest_to_even(view));
}

}  // namespace evenfield::cli
