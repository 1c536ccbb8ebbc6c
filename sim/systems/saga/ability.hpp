#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/referee/field.hpp"

namespace evenfield::saga {

inline constexpr std::size_t max_abilities = 24;

enum class AbilityId : std::uint8_t {};
using AbilitySet = IdSet<AbilityId>;

enum class Face : std::uint8_t { Common, Uncommon, Rare };
inline constexpr std::array<Face, 3> all_faces{Face::Common, Face::Uncommon, Face::Rare};
inline constexpr std::array<std::string_view, 3> face_names{"common", "uncommon", "rare"};

/// Some Saga dice, counted by the face they show. One byte a face, so that sums are one addition.
class Faces {
 public:
  constexpr Faces() = default;
  constexpr explicit Faces(Face face) : counts_(1U << (8 * index_of(face))) {}

  constexpr int operator[](Face face) const {
    return static_cast<int>((counts_ >> (8 * index_of(face))) & 0xFFU);
  }
  [[nodiscard]] constexpr int size() const {
    return (*this)[Face::Common] + (*this)[Face::Uncommon] + (*this)[Face::Rare];
  }
  [[nodiscard]] constexpr bool empty() const { return counts_ == 0; }
  [[nodiscard]] constexpr bool includes(Faces part) const {
    // A byte's top bit survives the subtraction unless that face runs short.
    constexpr std::uint32_t top_bits = 0x808080;
    return (((counts_ | top_bits) - part.counts_) & top_bits) == top_bits;
  }
  constexpr void operator+=(Faces more) { counts_ += more.counts_; }
  constexpr void operator-=(Faces fewer) { counts_ -= fewer.counts_; }
  constexpr bool operator==(const Faces&) const = default;

 private:
  std::uint32_t counts_ = 0;
};

enum class Timing : std::uint8_t {
  Orders,
  Activation,
  MeleeReaction,
  Attacking,
  Defending,
  Shooting,
  ShotAt,
  EnemyActivation,
  EnemyMove,
};
inline constexpr std::size_t timing_count = 9;

enum class Effect : std::uint8_t {
  Boost,  ///< Changes one melee or shot.
  Activate,
  Volley,
  RollDice,
  ShedFatigue,
  TireEnemies,
  CullExhausted,
  ExtendRange,
  IgnoreUneven,
  Cancel,
  Shorten,
  CounterActivate,
};

/// One box of a battle board.
struct Ability {
  std::string name;
  RuleId rule{};
  std::vector<Faces> payments;  ///< Every set of dice that pays for it, the commonest first.
  bool repeatable = false;
  IdSet<Timing> timings;
  Effect effect = Effect::Boost;
  TagSet users = TagSet::everything();  ///< A unit needs any one of these tags.
  int amount = 0;
  Length range = 0;

  int attack_dice = 0;
  int defence_dice = 0;
  bool one_or_the_other = false;  ///< The player takes the attack dice or the defence dice.
  int rare_bonus = 0;             ///< Further dice when a rare face pays.
  int armour = 0;
  int enemy_armour = 0;
  bool reroll_misses = false;
  int enemy_fatigue = 0;  ///< Given at once to the unit that is fought.
  int fatigue_after = 0;
};

}  // namespace evenfield::saga
