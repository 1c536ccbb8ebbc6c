#include <algorithm>
#include <filesystem>

#include "analysis/report/study_files.hpp"
#include "cli/commands.hpp"
#include "cli/grounds.hpp"
#include "cli/report/study_sections.hpp"
#include "cli/runner.hpp"
#include "cli/side_view.hpp"
#include "cli/study_frame.hpp"
#include "cli/tune_summary.hpp"

namespace evenfield::cli {
namespace {

/// Loads each word of each axis, and the ends of each range, so that a slip shows before any game.
/// The first cell has the keys' defaults.
Study try_axes(const Recipe& base, const std::vector<Axis>& axes, int threads) {
  constexpr std::size_t most_tried = 12;
  std::vector<Recipe> recipes{base};
  for (const Axis& axis : axes) {
    for (const std::string& value : axis.values) {
      if (axis.values.size() <= most_tried || !number_in(value) || value == axis.values.front() ||
          value == axis.values.back()) {
        recipes.push_back(changed(base, {{axis.key, value, "--vary"}}));
      }
    }
  }
  return load_study(recipes, keys_of(axes), threads);
}

std::vector<Target> read_targets(const Request& request, const std::vector<Axis>& axes) {
  const Variant base = load_variant(request.operands.front(), request.settings);
  std::vector<std::string> cast = cast_of(base);
  for (const Axis& axis : axes) {
    if (axis.key.ends_with("force") || axis.key.ends_with("agent")) {
      std::ranges::transform(
          axis.values, std::back_inserter(cast),
          [](const std::filesystem::path& path) { return path.stem().string(); });
    }
  }
  std::vector<Target> targets(request.targets.size());
  std::ranges::transform(request.targets, targets.begin(), [&](const std::string& text) {
    return parse_target(text, request.tolerance, *base.match, cast);
  });
  return targets;
}

std::shared_ptr<const Match> load_match(const Recipe& recipe) {
  return load_variant(recipe.scenario, recipe.settings).match;
}

}  // namespace

ExitCode tune_settings(const Request& request) {
  const Recipe base = base_recipe(request);
  const std::vector<Axis> axes = with_every_value(request.axes, base);
  require_free_keys(base, axes, "--vary");
  Space::require_searchable(axes);
  const Study tried = try_axes(base, axes, request.plan.threads);
  const std::vector<std::string>& defaults = tried.cells.front().values;
  TuningTask task{base, Space(axes, defaults), read_targets(request, axes), load_match};

  require_same_files_on_every_rank(tried);
  Runner runner(request, tried);
  if (Keeper* const keeper = runner.keeper()) {
    task.log = keeper->search();
    task.on_round = [keeper](const std::vector<std::string>& log) { keeper->save_search(log); };
  }
  const Proposal proposal =
      search(task, request.plan, runner.hooks("the search usually stops far sooner, but may take"));

  std::vector<Recipe> recipes{base};
  const std::vector<Setting> settings = settings_at(axes, proposal.cell, "--vary");
  if (!std::ranges::equal(settings, defaults, {}, &Setting::value)) {
    recipes.push_back(changed(base, settings));
  }
  const Study study = load_study(recipes, keys_of(axes), request.plan.threads);
  Comparison comparison(matches_of(study), request.plan.groupings);
  Gauge gauge(*study.cells.back().variant.match, task.targets);
  const std::vector<RunResult>& results =
      runner.play(study, {.comparison = &comparison, .gauge = &gauge});
  const Tuning tuning = confirm(proposal, task.targets, gauge, results.back());
  if (RunFiles* files = runner.files()) {
    write_differences(*files, study, comparison.differences(results));
    write_tuning(*files, study, tuning);
  }
  const std::string heading = tuning_heading(study, results, task.space, tuning);
  return runner.finish({.summary = paragraph(heading) +
                                   text_of(tuning_tables(study, results, tuning)) +
                                   text_of({grounds_of(study, request.settings, results)}),
                        .answer = answer_to_tune(study, tuning, results.back().complete),
                        .search_games = proposal.games,
                        .sections = {tuning_section(heading, study, results, tuning)},
                        .featured = study.cells.size() > 1 ? std::vector<std::size_t>{1, 0}
                                                           : std::vector<std::size_t>{0}});
}

}  // namespace evenfield::cli
