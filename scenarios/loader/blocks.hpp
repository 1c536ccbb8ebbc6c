#pragma once

// The blocks of a scenario file, which are the same in every rule system.

#include <array>
#include <string>
#include <vector>

#include "scenarios/loader/fields.hpp"

namespace evenfield::loader {

/// What a rule system lets modifiers change, and then forbid. A `StatId` counts through both.
struct SystemWords {
  Names stats;
  Names deeds;
};

inline constexpr std::array<std::string_view, 4> cause_names{"melee", "shooting", "ability",
                                                             "scenario"};

struct TerrainKind {
  std::string name;
  Feature feature;  ///< Without a shape.
};

/// Adds the file's `[[terrain_kind]]` blocks. One with a known name changes that kind.
void read_terrain_kinds(Fields& file, std::vector<TerrainKind>& kinds);
/// Reads `[table]` and `[[terrain]]`.
void read_table(Fields& file, const std::vector<TerrainKind>& kinds, Scenario& scenario);

/// Reads `[deployment]` and `first_turn`.
void read_deployment(Fields& file, Scenario& scenario);
/// Fails unless every piece belongs to some step and fits its zone.
void require_deployable(Fields& file, const Scenario& scenario, const Piece& piece,
                        std::string_view force);

/// Declares the tallies of `[[objective]]` and `[[tally]]`, which any expression may then use.
std::vector<NamedNote> read_tallies(Fields& file, Scenario& scenario);
/// Reads the game's length, objectives, modifiers, triggers and endings.
void read_rules(Fields& file, const SystemWords& words, Scenario& scenario);
void read_results(Fields& file, Scenario& scenario);

/// The id of a counted rule, which is added to the scenario's if it is new.
RuleId declare_rule(Scenario& scenario, const RuleName& name, const Place& place);

Names moment_names();

}  // namespace evenfield::loader
