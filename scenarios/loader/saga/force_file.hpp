#pragma once

#include <string>

#include "scenarios/loader/saga/rosters.hpp"

namespace evenfield::loader {

/// Reads and validates a force. Its abilities join the scenario's counted rules.
saga::Warband read_force(Fields& file, const std::string& name, const SagaSystem& system,
                         const std::vector<MusterTerms>& terms, Scenario& scenario);

}  // namespace evenfield::loader
