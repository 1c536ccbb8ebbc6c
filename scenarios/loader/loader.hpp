#pragma once

// The one reader of scenario, force and agent files.

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "agents/match.hpp"
#include "sim/systems/epic/ruleset.hpp"
#include "sim/systems/flames/ruleset.hpp"
#include "sim/systems/mordheim/ruleset.hpp"
#include "sim/systems/saga/ruleset.hpp"
#include "sim/systems/warmachine/ruleset.hpp"

namespace evenfield {

/// A bad file or argument. The message names the place, the cause and the nearest valid name.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One `--set KEY=VALUE`.
struct Setting {
  std::string key;
  std::string value;
  std::string option = "--set";  ///< The one that gave it, for messages.
  std::string contents;  ///< Of the file that the value names, where that has not been written.
};

using ParameterValue = std::variant<bool, double, std::string>;

struct Parameter {
  enum class Group : std::uint8_t { Scenario, Ruling, Side, System };

  std::string name;
  Group group = Group::Scenario;
  ParameterValue default_value;
  ParameterValue value;
  double min = 0;  ///< For a number, like `max` and `whole`.
  double max = 0;
  bool whole = true;
  std::vector<std::string> choices;  ///< For a word; empty where it is a name or a path.
  std::string help;
  std::string ruling;  ///< The id of the ruling that it switches, if any.
  std::string origin;  ///< The file and line that declare it.
};

struct NamedNote {
  std::string name;
  std::string help;
};

/// A way to rank the seats' forces, in which the highest comes first.
struct ForceMeasure {
  std::string name;
  BySeat<int> values;
};

/// A scenario file with all that it refers to, and its settings applied.
struct Variant {
  std::string name;  ///< A built-in's name, or the file's name without its folder and extension.
  std::string title;
  std::string description;
  std::string source;  ///< Credit for the published scenario.
  std::string system;
  std::vector<Parameter> parameters;
  std::vector<NamedNote> tallies;     ///< In the order of the scenario's tallies.
  std::vector<NamedNote> vocabulary;  ///< The system's tags, stats, deeds and causes, a line each.
  std::vector<std::string> terrain_tags;  ///< In the order of their ids.
  std::vector<std::string> caveats;       ///< What a report must admit, such as stand-in rules.
  std::uint64_t hash = 0;                 ///< Of every file that was read.
  std::string fingerprint;                ///< Of the scenario's rules, for `[[solved]]` blocks.

  std::variant<saga::Ruleset, warmachine::Ruleset, mordheim::Ruleset, flames::Ruleset,
               epic::Ruleset>
      rules;
  Lineup lineup;
  std::vector<ForceMeasure> measures;
  std::shared_ptr<const Match> match;
  std::vector<Parameter> unused_parameters;
  std::vector<std::string> rule_blocks;    ///< The names of those in play that can be switched off.
  bool has_loose_terrain = false;          ///< Which `layout_shift` moves.
  std::vector<std::string> cramped_zones;  ///< A sentence for each that is too small for a unit.
  /// A game before deployment, for each way of dealing the roles, with the largest forces allowed.
  std::vector<Field> musters;

  /// A campaign's scenarios in order. It has no rules or lineup of its own.
  std::vector<Variant> stages;
  std::string stage_name;  ///< What the campaign that it is in calls it.
  /// For a table of scenarios: each roll, and what it brings.
  std::vector<NamedNote> rolls;

  /// Whether its stages are all played, and not drawn from.
  [[nodiscard]] bool is_campaign() const { return !stages.empty() && !match->scenario().is_drawn; }
};

/// `scenario` is a built-in name or a path.
Variant load_variant(std::string_view scenario, const std::vector<Setting>& settings);
/// The same, but a cramped zone is no error; the match may then be unplayable.
Variant load_for_checking(std::string_view scenario, const std::vector<Setting>& settings);

struct BuiltIn {
  enum class Kind : std::uint8_t { Scenario, RuleSet, Force, Agent };

  Kind kind = Kind::Scenario;
  std::string name;  ///< As a user types it: `saga/ford`, `vikings`, `balanced`.
  std::string system;
  std::string summary;
  std::string_view text;
  bool is_campaign = false;
  bool is_basket = false;  ///< Such a force is priced on a scale of its own.
};

std::vector<BuiltIn> built_ins();
/// Throws `InputError`, with the nearest name, if there is none.
BuiltIn built_in_named(std::string_view name);

/// The built-in forces of its system that are of a kind with its first seat's.
std::vector<std::string> forces_for(const Variant& variant);

/// The rows of a spreadsheet that stands for a built-in force, from its headings down.
std::vector<std::vector<std::string>> sheet_for(const BuiltIn& force);

/// Reads a force or agent file on its own and says what it holds. Nothing for a scenario.
std::optional<std::string> check_part(std::string_view name_or_path);

/// A value as a user would type it after `--set KEY=`.
std::string to_text(const ParameterValue& value);

/// `; did you mean "x"?` for the nearest of the names, or a list of them if none is near.
std::string suggestion(std::string_view wrong, const std::vector<std::string>& names);

}  // namespace evenfield
