#pragma once

#include <span>
#include "sim/core/fixed_list.hpp"
#include "sim/systems/warmachine/state.hpp"

// The odds of attacks.

namespace evenfield::warmachine {

float hit_chance(int dice, int needed);
/// The mean of the dice plus `net`, kept between 0 and `most`.
float mean_damage(int dice, int net, int most);

/// One attack, apart from its target.
struct Blow {
  int skill = 0;
  int hit_dice = 2;
  int power = 0;
  int damage_dice = 2;
};

/// One model, as a target.
struct Guard {
  int defence = 0;
  int armour = 0;
  int boxes = 1;
  bool is_helpless = false;
};

/// One attack on one target.
struct Attempt {
  int hit_dice = 2;
  int needed = 0;
  bool is_sure = false;
  int damage_dice = 2;
  int net = 0;  ///< Power less armour.
  int boxes = 1;
};

/// The boosts that do more than the points would in further attacks, where those can be bought.
Boosts best_boosts(const Attempt& attack, int purse, bool can_buy, bool damage_is_boosted);

/// The damage that some attacks will do to one model.
struct Forecast {
  float mean = 0;
  float variance = 0;
  float hits = 0;  ///< That do damage.

  float unhurt = 1;  ///< The chance that none does.

  void add(const Attempt& attack, Boosts boosts);
  /// Adds attacks that are made only with some chance.
  void add(const Forecast& other, float chance);
  [[nodiscard]] float chance_of(int damage) const;
};

using Blows = FixedList<Blow, max_weapons>;

Attempt attempt_of(const Blow& blow, const Guard& guard, bool is_melee);
/// The mean damage of one blow with no boost.
float mean_of(const Blow& blow, const Guard& guard);
/// Every blow, and then the first again for as long as the purse lasts.
Forecast forecast_melee(std::span<const Blow> blows, const Guard& guard, int purse,
                        bool first_is_boosted);
/// Whether a sniper's flat 1 beats the roll.
bool is_better_flat(const Attempt& shot, const Weapon& weapon);
Forecast forecast_shots(const Attempt& shot, const Weapon& weapon, int purse);

}  // namespace evenfield::warmachine
