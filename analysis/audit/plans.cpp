#include "analysis/audit/plans.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/solve/matrix_game.hpp"
#include "scenarios/loader/wording.hpp"

namespace evenfield::audit {
namespace {

constexpr Count games_of_a_pairing = 2000;
constexpr Count games_looking_ahead = 300;
constexpr int layouts_of_a_pairing = 2;
/// Where a seat is further than this from even, no way of playing could show its worth.
constexpr double foregone = 0.25;
/// A choice with more values than this is for `solve`.
constexpr std::size_t most_plans = 8;
constexpr std::size_t balanced = 0;
constexpr std::size_t killer = 3;

Party seat_a() { return {Trait::Seat, "a"}; }

Estimate around(double value, double half_width) {
  return {value, std::max(value - half_width, 0.0), std::min(value + half_width, 1.0)};
}

/// The party's games in one seat.
SideTotals seated(const Trial& trial, const Party& party, std::string_view seat) {
  const bool is_a_seat = party.trait == Trait::Seat;
  const Grouping grouping = is_a_seat ? Grouping{Trait::Seat} : Grouping{Trait::Seat, party.trait};
  const std::string label = is_a_seat ? party.label : fmt::format("{}+{}", seat, party.label);
  for (Side& side : sides_by(trial.totals, grouping)) {
    if (side.label == label && side.label.starts_with(seat)) {
      return std::move(side.totals);
    }
  }
  return {};
}

/// `counterpart` has the plans swapped if there are two seats, and otherwise the others' in all.
std::optional<Estimate> score_in(const Trial* as_a, const Trial* counterpart) {
  if (as_a == nullptr || counterpart == nullptr) {
    return std::nullopt;
  }
  const Scenario& scenario = as_a->totals.scenario();
  if (scenario.seat_count == 2) {
    SideTotals both = seated(*as_a, seat_a(), "a");
    both += seated(*counterpart, {Trait::Seat, "b"}, "b");
    return both.score();
  }
  const std::optional<Contrast> gain = contrast_of(*counterpart, *as_a);
  return gain ? std::optional(around(std::max(scenario.even_score() + gain->difference.value, 0.0),
                                     gain->difference.half_width()))
              : std::nullopt;
}

std::optional<Example> win_in(const Trial& trial) {
  return trial.first_where(
      [&](std::size_t game) { return trial.games[game].parts == SideTotals::whole_share; });
}

void report_dominance(Trials& trials, const Tournament& tournament, std::size_t plan,
                      Findings& findings) {
  const double fair = trials.fair_score();
  std::optional<Estimate> worst;
  std::size_t best_answer = 0;
  for (std::size_t other = 0; other < tournament.plans().size(); ++other) {
    const std::optional<Estimate> score =
        other == plan ? std::nullopt : tournament.score(plan, other);
    if (score && (!worst || score->value < worst->value)) {
      worst = score;
      best_answer = other;
    }
  }
  if (!worst || worst->low <= fair || worst->value <= fair + trials.task().tolerance) {
    return;
  }
  const std::string subject = fmt::format("{}={}", tournament.key(), tournament.plans()[plan]);
  const std::vector<Check> checks = tournament.checks_on(trials, plan, best_answer);
  findings.push_back(
      {.severity = Severity::Medium,
       .kind = Kind::DominantPlan,
       .subject = subject,
       .estimate = worst,
       .size = worst->value - fair,
       .message = fmt::format("One plan beats all the others: {} scores {} even against its best "
                              "answer, {}.",
                              subject, in_words(*worst), tournament.plans()[best_answer]),
       .robustness = robustness_of(*worst, checks, fair, trials.task().tolerance),
       .checks = checks,
       .example = win_in(*tournament.trial(plan, best_answer)),
       .command = tournament.command(trials.task().base)});
}

}  // namespace

Tournament::Tournament(Trials& trials, std::string key, std::vector<std::string> plans)
    : key_(std::move(key)),
      plans_(std::move(plans)),
      is_for_two_(trials.scenario().seat_count == 2) {
  for (std::size_t own = 0; own < plans_.size(); ++own) {
    for (std::size_t others = 0; others < plans_.size(); ++others) {
      trials_.push_back(
          trials.play(settings_for(trials, own, others, false), {games_of_a_pairing, seat_a()}));
    }
  }
}

std::vector<Setting> Tournament::settings_for(const Trials& trials, std::size_t own,
                                              std::size_t others, bool looks_ahead) const {
  if (key_ != "agent") {
    std::vector<Setting> settings =
        looks_ahead ? trials.seating("lookahead", "lookahead") : std::vector<Setting>();
    settings.push_back({"a." + key_, plans_[own]});
    settings.push_back({"b." + key_, plans_[others]});
    return settings;
  }
  std::vector<Setting> settings = trials.seating(plans_[own], plans_[others]);
  for (Setting& setting : settings) {
    if (looks_ahead && loader::contains(plans_, setting.value)) {
      setting.contents =
          fmt::format("format = 1\nextends = '{}'\nlooks_ahead = true\n", setting.value);
      setting.value += "-looking-ahead.toml";
    }
  }
  return settings;
}

const Trial* Tournament::trial(std::size_t first, std::size_t second) const {
  const std::optional<Trial>& trial = trials_[first * plans_.size() + second];
  return trial ? &*trial : nullptr;
}

std::optional<Estimate> Tournament::score(std::size_t own, std::size_t others) const {
  return score_in(trial(own, others), trial(others, is_for_two_ ? own : others));
}

std::vector<Check> Tournament::checks_on(Trials& trials, std::size_t own,
                                         std::size_t others) const {
  std::vector<Check> checks;
  // Layout 0 is the scenario's own, and is played looking ahead.
  const int layouts = trials.variant().has_loose_terrain ? layouts_of_a_pairing : 0;
  for (int layout = 0; layout <= layouts; ++layout) {
    const bool looks_ahead = layout == 0;
    const auto play = [&](std::size_t first, std::size_t rest) {
      std::vector<Setting> settings = settings_for(trials, first, rest, looks_ahead);
      if (!looks_ahead) {
        settings.push_back({"layout_shift", std::to_string(layout)});
      }
      return trials.play(settings,
                         {looks_ahead ? games_looking_ahead : games_of_a_pairing, seat_a()});
    };
    const std::optional<Trial> as_a = play(own, others);
    const std::optional<Trial> counterpart = play(others, is_for_two_ ? own : others);
    const bool is_new = as_a && counterpart && first_change(*trial(own, others), *as_a);
    if (const std::optional<Estimate> found =
            is_new ? score_in(&*as_a, &*counterpart) : std::nullopt) {
      checks.push_back(
          {looks_ahead ? "lookahead" : fmt::format("shifted terrain {}", layout), *found});
    }
  }
  return checks;
}

std::vector<std::string> Tournament::command(const Recipe& base) const {
  const std::string values = fmt::format("{}={}", key_, loader::joined(plans_, ","));
  return command_on(base, "sweep",
                    {"--vary", "a." + values, "--vary", (is_for_two_ ? "b." : "") + values,
                     "--side", "a", "--games", std::to_string(games_of_a_pairing)});
}

std::optional<Estimate> Tournament::equilibrium_for(const Party& party) const {
  const std::size_t count = plans_.size();
  Matrix payoffs(count, std::vector<double>(count));
  Matrix doubts = payoffs;
  for (std::size_t cell = 0; cell < trials_.size(); ++cell) {
    const std::size_t own = cell / count;
    const std::size_t rivals = cell % count;
    if (!is_for_two_ || trial(own, rivals) == nullptr || trial(rivals, own) == nullptr) {
      return std::nullopt;
    }
    SideTotals side = seated(*trial(own, rivals), party, "a");
    side += seated(*trial(rivals, own), party, "b");
    if (side.games() == 0) {
      return std::nullopt;
    }
    payoffs[own][rivals] = side.score().value;
    doubts[own][rivals] = side.score().half_width();
  }
  const Equilibrium equilibrium = solve_zero_sum(payoffs);
  // The pairings share their dice, so their errors are added as if they all leant one way.
  double half_width = 0;
  const std::vector<double> by_row = worth_of_rows(doubts, equilibrium.columns);
  for (std::size_t own = 0; own < count; ++own) {
    half_width += equilibrium.rows[own] * by_row[own];
  }
  return around(equilibrium.value, half_width);
}

Tournament tournament_of_styles(Trials& trials) {
  return {trials, "agent", {"balanced", "rush", "turtle", "killer", "runner"}};
}

void find_dead_objective(Trials& trials, const Tournament& styles, Findings& findings) {
  const std::optional<Estimate> score = styles.score(killer, balanced);
  const double enough = trials.fair_score() - trials.task().tolerance;
  const Trial* const usual = styles.trial(balanced, balanced);
  if (!score || score->low <= enough || usual == nullptr ||
      std::abs(seated(*usual, seat_a(), "a").score().value - trials.fair_score()) > foregone) {
    return;
  }
  const Trial& trial = *styles.trial(killer, balanced);
  const std::vector<Check> checks = styles.checks_on(trials, killer, balanced);
  findings.push_back(
      {.severity = Severity::Medium,
       .kind = Kind::DeadObjective,
       .subject = "killer",
       .estimate = score,
       .size = score->value - enough,
       .message = fmt::format("The objectives are not worth playing for: killer, which ignores "
                              "them, scores {} against balanced, where {:.0f}% is even.",
                              in_words(*score), 100 * trials.fair_score()),
       .robustness = robustness_of(*score, checks, enough, 0),
       .checks = checks,
       .example = win_in(trial),
       .command = command_on(usual->recipe, "compare",
                             {"--vs", "a.agent=killer", "--vs", "b.agent=killer", "--side", "a"})});
}

void find_dominant_plans(Trials& trials, const Tournament& styles, Findings& findings) {
  // A scenario is meant to reward balanced, which is a blend of the other styles.
  for (std::size_t style = balanced + 1; style < styles.plans().size(); ++style) {
    report_dominance(trials, styles, style, findings);
  }
  for (const Parameter& parameter : trials.variant().parameters) {
    if (trials.scenario().seat_count != 2 || !parameter.name.starts_with("a.") ||
        to_text(parameter.value) != "auto") {
      continue;
    }
    std::vector<std::string> values = parameter.choices;
    std::erase(values, "auto");
    std::erase(values, "practice");
    if (values.size() > most_plans) {
      continue;
    }
    const Tournament choices(trials, parameter.name.substr(2), values);
    for (std::size_t value = 0; value < values.size(); ++value) {
      report_dominance(trials, choices, value, findings);
    }
  }
}

}  // namespace evenfield::audit
