#pragma once

#include "scenarios/loader/composition.hpp"
#include "scenarios/loader/fields.hpp"

namespace evenfield::loader {

inline bool is_campaign(const Composed& file) { return file.root.find("stage") != nullptr; }

/// Reads each `[[stage]]`, and hands it the settings in the vocabulary that are meant for it.
Variant read_campaign(Sources& sources, const Composed& composed, Vocabulary& vocabulary);

}  // namespace evenfield::loader
