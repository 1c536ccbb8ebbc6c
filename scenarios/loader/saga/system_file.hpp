#pragma once

#include <string>
#include <vector>

#include "scenarios/loader/blocks.hpp"
#include "scenarios/loader/saga/traits.hpp"
#include "scenarios/loader/sources.hpp"

namespace evenfield::loader {

struct TroopClass {
  std::string name;
  Traits traits;
  int per_point = 0;  ///< 0 for a warlord, who is free.
  bool warlord = false;
};

struct Equipment {
  std::string name;
  Traits traits;
};

/// What Saga's system file holds.
struct SagaSystem {
  saga::Numbers numbers;
  int smallest_unit = 0;
  int largest_unit = 0;
  std::vector<TroopClass> classes;
  std::vector<Equipment> equipment;
  std::vector<TerrainKind> terrain_kinds;
  Reference default_force;
  Names caveats;
};

/// Declares each of its numbers as a parameter, and its classes and equipment as tags.
SagaSystem read_saga_system(const Node& root, Vocabulary& vocabulary);

}  // namespace evenfield::loader
