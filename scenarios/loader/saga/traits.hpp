#pragma once

// The numbers that a class, a piece of equipment or one unit can state.

#include <cstdint>
#include <optional>
#include <string>

#include "scenarios/loader/fields.hpp"
#include "sim/systems/saga/ruleset.hpp"

namespace evenfield::loader {

inline constexpr std::array<std::string_view, 4> band_names{"VS", "S", "M", "L"};

enum class Trait : std::uint8_t {
  Armour,
  MeleeDice,
  ShootingDice,
  SlaughterPoints,
  FatigueLimit,
  SagaDice,
  Base,
  Ranks,
  Range,
  Move,
  ShootsAfterMoving,
  TiresInUnevenGround,
  Bodyguard,
  Wounds,
  IgnoresHits,
  IgnoresOnce,
  DefenceDice,
  RoadMove,
  WholeBaseOnRoad,
  AvoidsUnevenGround,
  HeldByEnemies,
  Immune,
  GivesDiceAfterLeaving,
  // These add up, where those above replace an earlier value.
  ArmourBonus,
  MeleeArmourBonus,
  ShootingArmourBonus,
  MeleeToHit,
  TargetArmour,
};
inline constexpr std::size_t trait_count = 28;

using Traits = ById<Trait, std::optional<double>, trait_count>;

Names trait_keys();
Type type_of_trait(std::string_view key);
Traits read_traits(Fields& block);
/// Reads them, and makes each a parameter called `OWNER.KEY`.
Traits declare_traits(Fields& block, const std::string& owner);
/// Fails unless the block states all that a class must.
void require_class_traits(Fields& block, bool is_single_figure);

void lay_over(Traits& traits, const Traits& more);
/// The numbers of a profile, from traits that began as a class's.
saga::Profile profile_from(const Traits& traits);

/// Gives a unit whose figures are known these tags, the block's own, and those that follow from its
/// numbers. Fails if it has a trait that only a single figure can.
void finish_profile(Fields& block, Names tags, saga::Profile& profile);

}  // namespace evenfield::loader
