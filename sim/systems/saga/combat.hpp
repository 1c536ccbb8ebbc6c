#pragma once

// The arithmetic that melee and shooting share, for the rules to roll and for agents to weigh.

#include "sim/systems/saga/play.hpp"

namespace evenfield::saga {

/// One unit's dice against another.
struct Attack {
  int dice = 0;
  int needs = 0;  ///< To hit, on a D6.
  bool reroll_misses = false;
  int save = 0;  ///< To cancel a hit.
  int extra_defence = 0;
};

inline constexpr int lowest_armour = 2;
inline constexpr int highest_armour = 6;

/// Figures times dice each, rounded up.
inline int dice_for(int figures, float each) {
  return static_cast<int>(static_cast<float>(figures) * each + 1 - tolerance);
}
constexpr int half_rounded_up(int dice) { return (dice + 1) / 2; }

constexpr int defence_dice(int hits, int extra) { return std::min(hits + extra, 2 * hits); }

/// How many figures abreast can fight enemies who are `enemy_width` across.
int files_against(const View& view, Length enemy_width);
/// Step 1 of a melee.
int melee_pool(const View& view, const Fighter& fighter, int files);
int shooting_dice(const View& view, PieceId shooter, int figures);
/// Counts the figures in range and sight.
int shooting_pool(const View& view, PieceId shooter, PieceId target);

/// Step 2 of a melee.
inline void trade_for_defence(Fighter& defender) {
  const int given_up = half_rounded_up(defender.pool);
  defender.pool -= given_up;
  defender.extra_defence += half_rounded_up(given_up);
}

inline int attack_dice(const Numbers& numbers, const Fighter& fighter) {
  return std::clamp(fighter.pool + fighter.extra_attack, 0, numbers.dice_cap * fighter.pool);
}

/// `cover` is the victim's; an attacker in melee has none.
Attack melee_attack(const View& view, const Fighter& striker, const Fighter& victim, Cover cover);
Attack shooting_attack(const View& view, const Fighter& shooter, const Fighter& victim,
                       Cover cover);

int roll_to_hit(Play& play, const Attack& attack, PieceId striker);
/// Returns the hits that are left.
int roll_to_cancel(Play& play, const Attack& attack, PieceId victim, int hits);

struct Hits {
  PieceId victim;
  int count;
};

/// Removes the losses of simultaneous attacks. A single figure's become work of their own.
void inflict(Play& play, std::span<const Hits> hits, Cause cause);

}  // namespace evenfield::saga
