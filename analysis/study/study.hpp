#pragma once

// The variants that one command plays side by side.

#include <string>
#include <string_view>
#include <vector>

#include "analysis/batch/run.hpp"
#include "analysis/study/axis.hpp"

namespace evenfield {

/// The most variants that are loaded and played at once.
inline constexpr std::size_t most_cells = 1000;

inline constexpr std::string_view base_label = "base";

/// How to load a variant.
struct Recipe {
  std::string label;
  std::string scenario;
  std::vector<Setting> settings;
};

struct Cell {
  Recipe recipe;
  Variant variant;
  std::vector<std::string>
      values;  ///< Of the study's varied keys; empty where it has no such parameter.
};

struct Study {
  std::vector<Cell> cells;
  std::vector<std::string> varied;
};

/// A game failed, and this says which variant to replay.
class CellFailure : public GameFailure {
 public:
  CellFailure(const GameFailure& failure, Recipe recipe)
      : GameFailure(failure), recipe_(std::move(recipe)) {}

  [[nodiscard]] const Recipe& recipe() const { return recipe_; }

 private:
  Recipe recipe_;
};

/// The base with these settings in place of its own for the same keys, and labelled by them.
Recipe changed(const Recipe& base, const std::vector<Setting>& changes);

/// Gives each axis that has no values all that its parameter can take. Throws `InputError`.
std::vector<Axis> with_every_value(std::vector<Axis> axes, const Recipe& base);

/// A recipe for each cell of the grid, in the order of `positions_of`. Throws `InputError`.
std::vector<Recipe> grid_of(const Recipe& base, const std::vector<Axis>& axes,
                            std::string_view option);

/// Throws `InputError` if a key is on two axes, or is also among the base's settings.
void require_free_keys(const Recipe& base, const std::vector<Axis>& axes, std::string_view option);

/// The key's value as a user would type it. Where a campaign's stages differ, their values with `/`
/// between.
std::string value_in(const Variant& variant, std::string_view key);

/// Parameters whose values differ between two scenario files are added to `varied`. Throws
/// `InputError`.
Study load_study(const std::vector<Recipe>& recipes, std::vector<std::string> varied, int threads);

/// A result for each cell, on from the earlier ones if there are any. Throws `CellFailure`.
std::vector<RunResult> play_study(const Study& study, const RunPlan& plan, RunHooks hooks,
                                  std::vector<RunResult> earlier = {});

/// Throws `InputError` if any other rank of an MPI job finds other files for it.
void require_same_files_on_every_rank(const Study& study);

std::vector<const Match*> matches_of(const Study& study);
std::vector<std::string> keys_of(const std::vector<Axis>& axes);

/// Those of every cell, each once.
std::vector<std::string> caveats_of(const Study& study);

}  // namespace evenfield
