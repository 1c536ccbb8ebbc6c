#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "analysis/study/study.hpp"
#include "analysis/tune/space.hpp"
#include "analysis/tune/target.hpp"

namespace evenfield {

/// The share of unfinished games beyond which no setting will do.
inline constexpr double most_unfinished = 0.05;

/// Loads a variant. Several threads may call it at once.
using MatchMaker = std::function<std::shared_ptr<const Match>(const Recipe&)>;

struct TuningTask {
  Recipe base;
  Space space;
  std::vector<Target> targets;
  MatchMaker make_match;
  /// What an earlier search for the same had measured, which is not played again.
  std::vector<std::string> log;
  std::function<void(const std::vector<std::string>& log)> on_round;
};

struct Proposal {
  /// The nearest to the defaults that seems to meet every target, or else the one that misses
  /// least.
  std::size_t cell = 0;
  bool seems_to_meet = false;
  bool is_ruled_out = false;  ///< That any cell meets them.
  bool is_settled = false;    ///< No cell was left that might be better, when the search stopped.
  Count games = 0;
  std::size_t cells_played = 0;
};

/// The most games that a search may play.
Count search_budget(const Space& space, const RunPlan& plan);

/// Spends games on the cells that might beat the best so far. None of its games has the plan's own
/// seed, which is left fresh for a confirmation. Throws `CellFailure` and `InputError`.
Proposal search(const TuningTask& task, const RunPlan& plan, const RunHooks& hooks);

}  // namespace evenfield
