// The commands that report paired differences: `compare` and `sweep`.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "analysis/report/study_files.hpp"
#include "cli/commands.hpp"
#include "cli/difference_answers.hpp"
#include "cli/difference_tables.hpp"
#include "cli/grounds.hpp"
#include "cli/report/study_sections.hpp"
#include "cli/runner.hpp"
#include "cli/study_frame.hpp"
#include "scenarios/loader/wording.hpp"

namespace evenfield::cli {
namespace {

constexpr std::size_t widest_grid = 13;

bool names_a_file(const std::string& text) {
  std::error_code unreadable;  // Reported when the file is opened.
  return std::filesystem::is_regular_file(text, unreadable);
}

/// Reads one `--vs`: settings, with or without a scenario before them.
Recipe rival_of(const Recipe& base, const std::string& text, loader::Names& varied) {
  std::vector<std::string> items = names_a_file(text) ? std::vector{text} : split_list(text);
  std::optional<std::string> scenario;
  if (items.front().find('=') == std::string::npos || names_a_file(items.front())) {
    scenario = items.front();
    items.erase(items.begin());
  }
  const std::vector<Setting> changes = parse_settings("--vs", items);
  for (const Setting& change : changes) {
    loader::add_once(varied, change.key);
  }
  Recipe recipe = changed(base, changes);
  if (scenario) {
    recipe.scenario = *scenario;
    const std::string name =
        names_a_file(*scenario) ? std::filesystem::path(*scenario).stem().string() : *scenario;
    recipe.label = name + (changes.empty() ? "" : ",") + recipe.label;
  }
  return recipe;
}

/// `axes` is empty for `compare`.
ExitCode report_differences(const Request& request, const Study& study,
                            const std::vector<Axis>& axes) {
  const std::string side = choose_side(study, request.side);
  Runner runner(request, study);
  Comparison comparison(matches_of(study), request.plan.groupings);
  std::function<double()> half_width;
  if (study.cells.size() > 1) {
    half_width = [&] { return comparison.widest_half_width(); };
  }
  const std::vector<RunResult>& results =
      runner.play(study, {.comparison = &comparison}, half_width);
  const std::vector<Difference> differences = comparison.differences(results);
  if (RunFiles* files = runner.files()) {
    write_differences(*files, study, differences);
  }

  Findings findings{study_heading(study, request.plan, results.front())};
  if (results.front().whole().games() == 0) {
    return runner.finish_with_no_answer(std::move(findings));
  }
  const SideView view = view_from(side, study, results, differences);
  const bool fits_a_grid = axes.size() == 2 && axes.back().values.size() <= widest_grid;
  const page::Table others = other_differences(view, differences);
  findings.summary +=
      text_of(fits_a_grid ? standings_grids(view, axes) : std::vector{standings_table(view)});
  findings.summary += text_of({others, grounds_of(study, request.settings, results)});
  if (const std::string note = note_on_presence(view); !note.empty()) {
    findings.answer.paragraphs.push_back(note);
  }
  findings.answer.paragraphs.push_back(axes.empty() ? answer_to_compare(view)
                                                    : answer_to_sweep(view, axes));
  findings.sections = {axes.empty() ? comparison_section(view) : sweep_section(view, axes)};
  findings.sections.back().blocks.emplace_back(others);
  findings.featured = variants_to_feature(view);
  return runner.finish(findings);
}

}  // namespace

ExitCode compare_variants(const Request& request) {
  std::vector<Recipe> recipes{base_recipe(request)};
  loader::Names varied;
  for (const std::string& text : request.rivals) {
    recipes.push_back(rival_of(recipes.front(), text, varied));
  }
  return report_differences(request, load_study(recipes, varied, request.plan.threads), {});
}

ExitCode sweep_grid(const Request& request) {
  const Recipe base = base_recipe(request);
  const std::vector<Axis> axes = with_every_value(request.axes, base);
  return report_differences(
      request, load_study(grid_of(base, axes, "--vary"), keys_of(axes), request.plan.threads),
      axes);
}

}  // namespace evenfield::cli
