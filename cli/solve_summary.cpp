#include "cli/solve_summary.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/figures.hpp"
#include "cli/study_frame.hpp"
#include "cli/text.hpp"

namespace evenfield::cli {
namespace {

constexpr double least_chance_told = 0.005;

bool is_in_vp(const Solution& solution) { return solution.payoff != Payoff::Score; }

std::string width_text(double width, bool is_vp) {
  return is_vp ? fmt::format("{:.2f} VP", width) : fmt::format("{:.1f} points", 100 * width);
}

page::Table equilibrium_table(const ZeroSumSolution& found, const std::vector<Axis>& axes,
                              bool is_vp) {
  page::Table table{"The equilibrium, and each choice's worth against the other seat's mix",
                    "lrrrrrr"};
  table.rows.push_back(
      {"", "a chooses it", "worth", "95% interval", "b chooses it", "worth", "95% interval"});
  for (std::size_t choice = 0; choice < axes.front().values.size(); ++choice) {
    std::vector<std::string> row{axes.front().values[choice]};
    for (const Strategy& strategy : found.strategies) {
      row.push_back(strategy.mix[choice] == 0 ? "never" : percent(strategy.mix[choice]));
      row.push_back(amount(strategy.worth[choice].value, is_vp));
      row.push_back(interval(strategy.worth[choice], is_vp));
    }
    table.rows.push_back(row);
  }
  table.notes = {fmt::format("The best-response gap is {} as measured, and at most {} at 95%.",
                             width_text(found.gap, is_vp), width_text(found.gap_high, is_vp))};
  return table;
}

page::Table replies_for_two(const Solution& solution, const std::vector<Axis>& axes) {
  const std::vector<std::string>& values = axes.front().values;
  std::vector<std::vector<std::string>> rows(values.size());
  for (const BestResponse& response : solution.best_responses) {
    const std::size_t seat = index_of(response.seat);
    const std::vector<std::size_t> positions = positions_of(axes, response.cell);
    std::vector<std::string>& row = rows[positions[1 - seat]];
    row.push_back(values[positions[seat]] + (response.is_clear ? " " : "?"));
    row.push_back(with_doubt(solution.payoffs[seat][response.cell]));
  }
  page::Table table{.caption = "Best responses",
                    .layout = "lrrrr",
                    .notes = {"? Another choice may be as good."}};
  table.rows.push_back({"against", "a's best ", "worth", "b's best ", "worth"});
  for (std::size_t against = 0; against < values.size(); ++against) {
    rows[against].insert(rows[against].begin(), values[against]);
    table.rows.push_back(rows[against]);
  }
  return table;
}

/// For each of the seat's choices, the combinations of the others' against which it is best.
std::vector<int> times_best(const Solution& solution, const std::vector<Axis>& axes, Seat seat) {
  std::vector<int> times(axes[index_of(seat)].values.size());
  for (const BestResponse& response : solution.best_responses) {
    times[positions_of(axes, response.cell)[index_of(seat)]] += response.seat == seat ? 1 : 0;
  }
  return times;
}

page::Table replies_for_many(const Solution& solution, const std::vector<Axis>& axes) {
  const std::vector<std::string>& values = axes.front().values;
  const std::size_t line_ups = solution.payoffs.front().size() / values.size();

  std::vector<std::vector<std::string>> rows(values.size() + 1, {""});
  for (const Seat seat : IdRange<Seat>(axes.size())) {
    rows.front().insert(rows.front().end(), {fmt::format("{}'s best", letter_of(seat)), "mean"});
    const std::vector<int> times = times_best(solution, axes, seat);
    std::vector<double> means(values.size());
    const std::vector<Estimate>& payoffs = solution.payoffs[index_of(seat)];
    for (std::size_t cell = 0; cell < payoffs.size(); ++cell) {
      means[positions_of(axes, cell)[index_of(seat)]] +=
          payoffs[cell].value / static_cast<double>(line_ups);
    }
    for (std::size_t choice = 0; choice < values.size(); ++choice) {
      std::vector<std::string>& row = rows[choice + 1];
      row.front() = values[choice];
      row.insert(row.end(), {fmt::format("{} of {}", times[choice], line_ups),
                             amount(means[choice], is_in_vp(solution))});
    }
  }
  return {fmt::format("Against how many of the others' choices each is the best response, "
                      "and its {} over them all",
                      payoff_nouns[index_of(solution.payoff)]),
          'l' + std::string(2 * axes.size(), 'r'),
          rows,
          {"Each one is in best_responses.csv, which --out writes."}};
}

/// `bid 4`, or `bid 4 (70%) and 5 (30%)`.
std::string mix_text(const Mix& mix, const Axis& axis, std::string_view choice) {
  std::vector<std::string> parts;
  for (std::size_t position = 0; position < mix.size(); ++position) {
    if (mix[position] > 1 - least_chance_told) {
      return fmt::format("choose {} {}", choice, axis.values[position]);
    }
    if (mix[position] >= least_chance_told) {
      parts.push_back(fmt::format("{} ({:.0f}%)", axis.values[position], 100 * mix[position]));
    }
  }
  return fmt::format("mix {} {}", choice, listed(parts));
}

/// The choices outside each seat's mix that the games cannot tell from those in it.
std::string close_calls(const ZeroSumSolution& found, const Axis& axis) {
  std::vector<std::string> parts;
  for (const Seat seat : IdRange<Seat>(found.strategies.size())) {
    const Strategy& strategy = found.strategies[index_of(seat)];
    const double best = std::ranges::max(strategy.worth, {}, &Estimate::value).value;
    std::vector<std::string> close;
    for (std::size_t choice = 0; choice < strategy.mix.size(); ++choice) {
      if (strategy.mix[choice] < least_chance_told && strategy.worth[choice].high >= best) {
        close.push_back(axis.values[choice]);
      }
    }
    if (!close.empty()) {
      parts.push_back(fmt::format("seat {} with {}", letter_of(seat), fmt::join(close, " or ")));
    }
  }
  return parts.empty()
             ? ""
             : fmt::format(" As far as these games show, {} may do as well.", listed(parts));
}

std::string answer_in_replies(const Solution& solution, const std::vector<Axis>& axes,
                              std::string_view choice) {
  const std::size_t line_ups = solution.payoffs.front().size() / axes.front().values.size();
  std::vector<std::string> usual;
  for (const Seat seat : IdRange<Seat>(axes.size())) {
    const std::vector<int> times = times_best(solution, axes, seat);
    const auto most = std::ranges::max_element(times);
    usual.push_back(fmt::format("{} for seat {} ({} of {} cases)",
                                axes.front().values[static_cast<std::size_t>(most - times.begin())],
                                letter_of(seat), *most, line_ups));
  }
  return fmt::format(
      "{}, so these are best responses and no equilibrium: for {}, the best {} is most often {}.",
      axes.size() > 2 ? fmt::format("There are {} seats", axes.size())
                      : "A player's own VP are not zero-sum",
      payoff_nouns[index_of(solution.payoff)], choice, listed(usual));
}

}  // namespace

page::Table payoff_grid(const Solution& solution, const std::vector<Axis>& axes, Seat seat) {
  std::vector<std::string> cells;
  std::vector<double> values;
  double widest = 0;
  for (const Estimate& payoff : solution.payoffs[index_of(seat)]) {
    cells.push_back(amount(payoff.value, is_in_vp(solution)));
    values.push_back(payoff.value);
    widest = std::max(widest, payoff.half_width());
  }
  page::Table grid =
      grid_table(fmt::format("The {} of seat {}, each within {} at 95%",
                             payoff_nouns[index_of(solution.payoff)], letter_of(seat),
                             width_text(widest, is_in_vp(solution))),
                 axes, cells);
  const auto [least, most] = std::ranges::minmax(values);
  const ById<Payoff, double, payoff_names.size()> middles{
      {1 / static_cast<double>(axes.size()), 0, (least + most) / 2}};
  grid.shades = shades_of(values, middles[solution.payoff], is_in_vp(solution) ? 0.5 : 0.1);
  return grid;
}

std::vector<page::Table> solution_tables(const Solution& solution, const std::vector<Axis>& axes) {
  if (axes.size() > 2) {
    return {replies_for_many(solution, axes)};
  }
  const page::Table for_a = payoff_grid(solution, axes, Seat{0});
  if (solution.zero_sum) {
    return {for_a, equilibrium_table(*solution.zero_sum, axes, is_in_vp(solution))};
  }
  return {for_a, payoff_grid(solution, axes, Seat{1}), replies_for_two(solution, axes)};
}

std::string answer_to_solve(const Solution& solution, const std::vector<Axis>& axes,
                            std::string_view choice) {
  if (!solution.zero_sum) {
    return answer_in_replies(solution, axes, choice);
  }
  const ZeroSumSolution& found = *solution.zero_sum;
  const std::string for_a = mix_text(found.strategies[0].mix, axes[0], choice);
  const std::string for_b = mix_text(found.strategies[1].mix, axes[1], choice);
  const std::string_view noun = payoff_nouns[index_of(solution.payoff)];
  return fmt::format("Playing for {}, {}, which gives seat a a {} of {} ({}).{}", noun,
                     for_a == for_b
                         ? "both seats should " + for_a
                         : fmt::format("seat a should {} and seat b should {}", for_a, for_b),
                     noun, amount(found.value.value, is_in_vp(solution)),
                     interval(found.value, is_in_vp(solution)), close_calls(found, axes.front()));
}

}  // namespace evenfield::cli
