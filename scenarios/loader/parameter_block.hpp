#pragma once

// Declaring parameters, and giving them the values that `[set]` and `--set` ask for.

#include <string>

#include "scenarios/loader/fields.hpp"

namespace evenfield::loader {

/// Fills in the value, and adds the parameter. The type of its default is its type.
ParameterValue declare(Vocabulary& vocabulary, Parameter parameter, const Place& place);

/// Reads `[parameters]`.
void read_parameters(Fields& file);

/// What a block's `enabled` key says, unless `NAME.enabled` is set.
bool is_enabled(Fields& block);

/// Declares a tag that expressions can ask of a piece.
Tag declare_piece_tag(Vocabulary& vocabulary, const std::string& name, const Place& place);

/// Fails unless an expression could use the name, and nothing else has it.
void require_free_name(const Vocabulary& vocabulary, const std::string& name, const Place& place);

}  // namespace evenfield::loader
