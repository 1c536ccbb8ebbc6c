#pragma once

#include "scenarios/loader/composition.hpp"
#include "scenarios/loader/fields.hpp"

namespace evenfield::loader {

/// What a scenario and a campaign both say of themselves.
Variant read_heading(const Composed& composed, Fields& file);

/// Reads a scenario of one game, with the settings that the vocabulary holds.
Variant read_scenario(Sources& sources, const Composed& composed, Vocabulary& vocabulary);

}  // namespace evenfield::loader
