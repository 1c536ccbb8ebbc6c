#include "analysis/study/study.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/cluster/cluster.hpp"
#include "scenarios/loader/wording.hpp"

namespace evenfield {
namespace {

void add_edited_parameters(Study& study) {
  const Cell& base = study.cells.front();
  for (const Cell& cell : study.cells) {
    if (cell.recipe.scenario == base.recipe.scenario) {
      continue;
    }
    for (const Parameter& parameter : cell.variant.parameters) {
      const std::vector<const Parameter*> usual = parameters_for(base.variant, parameter.name);
      if (usual.size() == 1 && usual.front()->default_value != parameter.default_value) {
        loader::add_once(study.varied, parameter.name);
      }
    }
  }
}

/// A block's switch is a parameter only where it is set. The other cells have its default.
std::string value_when_unlisted(const Study& study, const Cell& cell, std::string_view key) {
  for (const Cell& other : study.cells) {
    const std::vector<const Parameter*> listed = parameters_for(other.variant, key);
    if (!listed.empty() && other.recipe.scenario == cell.recipe.scenario) {
      return to_text(listed.front()->default_value);
    }
  }
  return "";
}

void tell_labels_apart(std::vector<Cell>& cells) {
  loader::Names taken;
  for (Cell& cell : cells) {
    const std::string plain = cell.recipe.label;
    for (int copy = 2; loader::contains(taken, cell.recipe.label); ++copy) {
      cell.recipe.label = fmt::format("{} ({})", plain, copy);
    }
    taken.push_back(cell.recipe.label);
  }
}

SchedulePlayer player_of(const Study& study) {
  std::vector<cluster::Origin> origins;
  origins.reserve(study.cells.size());
  for (const Cell& cell : study.cells) {
    origins.push_back({cell.recipe.scenario, cell.recipe.settings, cell.variant.hash});
  }
  return cluster::player_for(std::move(origins));
}

}  // namespace

Recipe changed(const Recipe& base, const std::vector<Setting>& changes) {
  Recipe recipe = base;
  loader::Names parts;
  for (const Setting& change : changes) {
    std::erase_if(recipe.settings, [&](const Setting& own) { return own.key == change.key; });
    parts.push_back(change.key + '=' + change.value);
  }
  recipe.settings.insert(recipe.settings.end(), changes.begin(), changes.end());
  recipe.label = loader::joined(parts, ",");
  return recipe;
}

void require_free_keys(const Recipe& base, const std::vector<Axis>& axes, std::string_view option) {
  for (const Axis& axis : axes) {
    if (std::ranges::count(axes, axis.key, &Axis::key) > 1) {
      throw InputError(
          fmt::format("{} names {} twice; give all its values in one list", option, axis.key));
    }
    if (std::ranges::count(base.settings, axis.key, &Setting::key) > 0) {
      throw InputError(fmt::format("--set and {} both give {}; leave one out", option, axis.key));
    }
  }
}

std::vector<Axis> with_every_value(std::vector<Axis> axes, const Recipe& base) {
  for (Axis& axis : axes) {
    if (axis.values.empty()) {
      axis.values = every_value("--vary", load_variant(base.scenario, base.settings), axis.key);
    }
  }
  return axes;
}

std::vector<Recipe> grid_of(const Recipe& base, const std::vector<Axis>& axes,
                            std::string_view option) {
  require_free_keys(base, axes, option);
  std::vector<Recipe> recipes(grid_size(axes, most_cells));
  for (std::size_t cell = 0; cell < recipes.size(); ++cell) {
    recipes[cell] = changed(base, settings_at(axes, cell, option));
  }
  return recipes;
}

std::string value_in(const Variant& variant, std::string_view key) {
  loader::Names values;
  for (const Parameter* parameter : parameters_for(variant, key)) {
    loader::add_once(values, to_text(parameter->value));
  }
  return loader::joined(values, "/");
}

Study load_study(const std::vector<Recipe>& recipes, std::vector<std::string> varied, int threads) {
  if (recipes.size() > most_cells) {
    throw InputError(
        fmt::format("there are {} variants, and the limit is {}", recipes.size(), most_cells));
  }
  Study study{std::vector<Cell>(recipes.size()), std::move(varied)};
  for_each_in_parallel(recipes.size(), threads, [&](std::size_t cell) {
    const Recipe& recipe = recipes[cell];
    study.cells[cell] = {recipe, load_variant(recipe.scenario, recipe.settings)};
  });
  tell_labels_apart(study.cells);
  add_edited_parameters(study);
  for (Cell& cell : study.cells) {
    for (const std::string& key : study.varied) {
      const std::string value = value_in(cell.variant, key);
      cell.values.push_back(value.empty() ? value_when_unlisted(study, cell, key) : value);
    }
  }
  return study;
}

std::vector<RunResult> play_study(const Study& study, const RunPlan& plan, RunHooks hooks,
                                  std::vector<RunResult> earlier) {
  hooks.player = player_of(study);
  try {
    return play_runs(matches_of(study), plan, hooks, std::move(earlier));
  } catch (const GameFailure& failure) {
    throw CellFailure(failure, study.cells[failure.match()].recipe);
  }
}

void require_same_files_on_every_rank(const Study& study) {
  player_of(study)(matches_of(study), {}, {.games = 0}, {});
}

std::vector<const Match*> matches_of(const Study& study) {
  std::vector<const Match*> matches(study.cells.size());
  std::ranges::transform(study.cells, matches.begin(),
                         [](const Cell& cell) { return cell.variant.match.get(); });
  return matches;
}

std::vector<std::string> keys_of(const std::vector<Axis>& axes) {
  std::vector<std::string> keys(axes.size());
  std::ranges::transform(axes, keys.begin(), &Axis::key);
  return keys;
}

std::vector<std::string> caveats_of(const Study& study) {
  loader::Names caveats;
  for (const Cell& cell : study.cells) {
    for (const std::string& caveat : cell.variant.caveats) {
      loader::add_once(caveats, caveat);
    }
  }
  return caveats;
}

}  // namespace evenfield
