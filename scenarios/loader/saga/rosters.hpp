#pragma once

// What a scenario does to a force: shrinks it, strips it of equipment, and adds units of its own.

#include "scenarios/loader/saga/system_file.hpp"

namespace evenfield::loader {

/// How the side in one role musters.
struct MusterTerms {
  Names without;  ///< Equipment that its units leave behind.
  saga::Roster extra_units;
};

/// Reads `[[extra_unit]]` and the roles' `without`. Without roles, there is one entry for all.
std::vector<MusterTerms> read_muster_terms(Fields& file, const SagaSystem& system);

/// The warlord, and the units that so many points buy, from the top of the list.
saga::Roster shrunk_to(int points, const saga::Roster& units, const SagaSystem& system);

}  // namespace evenfield::loader
