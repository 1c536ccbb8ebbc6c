#pragma once

// What an audit has to say.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "analysis/stats/interval.hpp"
#include "analysis/study/study.hpp"

namespace evenfield::audit {

/// A note is no fault.
enum class Severity : std::uint8_t { High, Medium, Low, Note };
inline constexpr std::array<std::string_view, 4> severity_names{"high", "medium", "low", "note"};

enum class Kind : std::uint8_t {
  Order,
  Edge,
  Role,
  Force,
  Seat,
  Stalls,
  Draws,
  BlowOuts,
  DecidedEarly,
  DeadObjective,
  DominantPlan,
  Hole,
  NeverFires,
  NoEffect,
  Ruling,
  Remedy,
};
inline constexpr std::array<std::string_view, 16> kind_names{
    "order",       "edge",      "role",          "force",          "seat",          "stalls",
    "draws",       "blow_outs", "decided_early", "dead_objective", "dominant_plan", "hole",
    "never_fires", "no_effect", "ruling",        "remedy"};

enum class Robustness : std::uint8_t { Robust, Fragile, Undecided };
inline constexpr std::array<std::string_view, 3> robustness_names{"robust", "fragile", "undecided"};

/// The same measure as a finding's, with other agents or another layout.
struct Check {
  std::string name;
  Estimate estimate;
};

struct Example {
  Recipe recipe;
  GameKey key;
};

struct Finding {
  Severity severity = Severity::Low;
  Kind kind = Kind::Order;
  std::string subject;
  std::optional<Estimate> estimate;  ///< A share, or for a ruling a change in one.
  double size = 0;                   ///< Ranks those of one severity.
  std::string message;
  std::optional<Robustness> robustness;
  std::vector<Check> checks;
  std::optional<Example> example;
  std::vector<std::string> command;  ///< The words after the program's name.
};

using Findings = std::vector<Finding>;

/// A finding holds in a check whose interval is all on its side of a fair score. It fails in one
/// whose interval does not reach half the tolerance.
Robustness robustness_of(const Estimate& score, const std::vector<Check>& checks, double fair,
                         double tolerance);

/// `61.2% (60.5 to 61.9)`
std::string in_words(const Estimate& share);

/// The words of a command on the recipe, with its settings, and then the further ones.
std::vector<std::string> command_on(const Recipe& recipe, std::string_view name,
                                    const std::vector<std::string>& further = {});
/// For what only a run's files show.
std::vector<std::string> run_into_a_folder(const Recipe& recipe);

}  // namespace evenfield::audit
