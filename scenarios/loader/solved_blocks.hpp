#pragma once

// `[[solved]]` blocks: the mixes that `solve` found for a sealed choice, which agents then follow.

#include <array>
#include <string>
#include <vector>

#include "scenarios/loader/fields.hpp"

namespace evenfield::loader {

/// Stands for all in a composed file that can change a game, and for nothing else.
std::string fingerprint_of(const Node& root);

/// Gives the lineup the mixes for its forces, and the variant a caveat for any that it lacks or
/// that were solved for another game. Every parameter must have been declared.
void read_solved_blocks(Fields& file, const Scenario& scenario, Variant& variant);

/// The block for a variant, in which each of two seats has a chance for each of the values.
std::string solved_block_text(const Variant& variant, const std::string& choice,
                              const Names& values, const std::array<std::vector<double>, 2>& mixes);

}  // namespace evenfield::loader
