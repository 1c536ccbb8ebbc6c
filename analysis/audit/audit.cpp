#include "analysis/audit/audit.hpp"

#include <algorithm>

#include "analysis/audit/remedy.hpp"
#include "analysis/audit/rules.hpp"
#include "analysis/batch/patterns.hpp"

namespace evenfield::audit {
namespace {

void look_into(Trials& trials, Findings& findings) {
  const Scenario& scenario = trials.scenario();
  Survey survey(scenario);
  trials.begin_step("the scenario as it stands");
  const Trial base =
      trials.play_base({.games = base_games, .on_game = [&](Count number, const GameRecord& game) {
                          survey.add(number, game);
                        }});
  survey.report(base, findings);
  const std::vector<Imbalance> imbalances = imbalances_in(base.totals, trials.task().tolerance);

  trials.begin_step("styles and plans");
  const Tournament styles = tournament_of_styles(trials);
  find_dead_objective(trials, styles, findings);
  find_dominant_plans(trials, styles, findings);

  trials.begin_step("whether the imbalances hold");
  Findings edges = weigh_imbalances(trials, styles, imbalances);
  for (std::size_t position = 0; position < edges.size(); ++position) {
    const Imbalance& imbalance = imbalances[position];
    edges[position].example = survey.win_for(base, imbalance.strongest);
    findings.push_back(std::move(edges[position]));
  }
  // Each stage has rules of its own, and can be audited alone.
  if (!trials.variant().stages.empty()) {
    return;
  }

  trials.begin_step("rules that do nothing");
  find_holes_met(trials, base, survey, findings);
  find_idle_rules(trials, base, findings);
  trials.begin_step("rulings");
  find_weighty_rulings(trials,
                       imbalances.empty()
                           ? Party{leading_trait(scenario), leading_sides(scenario).front()}
                           : imbalances.front().party,
                       findings);
  if (!imbalances.empty()) {
    trials.begin_step("a remedy");
    find_remedy(trials, imbalances.front(), findings);
  }
}

}  // namespace

Report examine(const Task& task) {
  Trials trials(task);
  Report report{.base_games = trials.scaled(base_games)};
  try {
    look_into(trials, report.findings);
    report.is_complete = true;
  } catch (const Interruption&) {
    // What has been found so far still stands.
  }
  report.games = trials.games_played();
  std::ranges::stable_sort(report.findings, {}, [](const Finding& finding) {
    return std::pair(finding.severity, -finding.size);
  });
  return report;
}

}  // namespace evenfield::audit
