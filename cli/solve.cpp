#include <fmt/format.h>

#include <algorithm>

#include "analysis/report/study_files.hpp"
#include "cli/commands.hpp"
#include "cli/grounds.hpp"
#include "cli/report/study_sections.hpp"
#include "cli/runner.hpp"
#include "cli/solve_summary.hpp"
#include "cli/study_frame.hpp"
#include "cli/text.hpp"
#include "scenarios/loader/solved_blocks.hpp"

namespace evenfield::cli {
namespace {

/// Blocks that a designer can paste into the scenario, if the choice is a sealed one.
std::string blocks_to_paste(const Variant& base, const std::vector<Axis>& axes,
                            const std::string& choice, const std::vector<Solution>& solutions) {
  const Scenario& scenario = base.match->scenario();
  const auto is_it = [&](const SealedChoice& sealed) {
    return scenario.tally_names[index_of(sealed.tally)] == choice;
  };
  const auto solved =
      std::ranges::find_if(solutions, [](const Solution& one) { return one.zero_sum.has_value(); });
  const auto is_number = [](const std::string& value) { return number_in(value).has_value(); };
  if (solved == solutions.end() || std::ranges::none_of(scenario.choices, is_it) ||
      !std::ranges::all_of(axes.front().values, is_number)) {
    return "";
  }
  const std::array<Strategy, 2>& strategies = solved->zero_sum->strategies;
  return section(fmt::format("To have agents choose so for {}, add this to the scenario file",
                             payoff_names[index_of(solved->payoff)]),
                 loader::solved_block_text(base, choice, axes.front().values,
                                           {strategies[0].mix, strategies[1].mix}));
}

}  // namespace

ExitCode solve_choice(const Request& request) {
  const Recipe recipe = base_recipe(request);
  const Variant base = load_variant(recipe.scenario, recipe.settings);
  const std::vector<Payoff> wanted =
      request.payoffs.empty() ? std::vector{Payoff::Score} : request.payoffs;
  if (!base.match->scenario().awards_vp && wanted != std::vector{Payoff::Score}) {
    throw InputError("--metric: the scenario awards no VP, so it can be solved only for score");
  }
  const std::vector<Axis> axes = axes_for_choice(base, *request.choice);
  const Study study =
      load_study(grid_of(recipe, axes, "--choice"), keys_of(axes), request.plan.threads);

  Runner runner(request, study);
  Payoffs payoffs(study.cells.size(), axes.size());
  const std::vector<RunResult>& results = runner.play(study, {.payoffs = &payoffs});
  Findings findings{study_heading(study, request.plan, results.front())};
  if (results.front().whole().games() == 0) {
    return runner.finish_with_no_answer(std::move(findings));
  }

  std::vector<Solution> solutions;

  for (const Payoff payoff : wanted) {
    std::vector<std::vector<Estimate>> by_seat;
    for (const Seat seat : IdRange<Seat>(axes.size())) {
      by_seat.push_back(payoffs.of(payoff, seat));
    }
    solutions.push_back(solve(payoff, axes, std::move(by_seat)));
    findings.summary += text_of(solution_tables(solutions.back(), axes));
    findings.answer.paragraphs.push_back(
        answer_to_solve(solutions.back(), axes, request.choice->key));
    findings.sections.push_back(solution_section(solutions.back(), axes, request.choice->key));
  }
  if (RunFiles* files = runner.files()) {
    write_solutions(*files, study, axes, solutions);
  }
  findings.summary += blocks_to_paste(base, axes, request.choice->key, solutions) +
                      text_of({grounds_of(study, request.settings, results)});
  findings.featured = {likeliest_cell(solutions.front(), axes)};
  return runner.finish(findings);
}

}  // namespace evenfield::cli
