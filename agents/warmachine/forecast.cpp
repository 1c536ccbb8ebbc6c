#include "agents/warmachine/forecast.hpp"

#include <algorithm>
#include <cmath>

namespace evenfield::warmachine {
namespace {

/// Two, and one each for a boost, a free boost, Weapon Master and Flank, and three for a feat.
constexpr int most_dice = 9;
constexpr int highest_sum = 6 * most_dice;
/// Sums are looked up from this far below 0.
constexpr int lowest_mark = -40;

/// For some dice and a mark: the chance of passing it, and the first two moments of the excess.
struct Tail {
  float chance;
  float mean;
  float mean_square;
};
using Tails = std::array<std::array<Tail, highest_sum - lowest_mark + 2>, most_dice + 1>;

constexpr Tails tails = [] {
  Tails table{};
  std::array<double, highest_sum + 1> chances{1};
  for (auto& row : table) {
    double chance = 0;
    double mean = 0;
    double mean_square = 0;
    for (int mark = highest_sum; mark >= lowest_mark; --mark) {
      mean_square += 2 * mean + chance;
      mean += chance;
      row[static_cast<std::size_t>(mark - lowest_mark)] = {
          static_cast<float>(chance), static_cast<float>(mean), static_cast<float>(mean_square)};
      chance += mark >= 0 ? chances[static_cast<std::size_t>(mark)] : 0;
    }
    for (std::size_t sum = chances.size(); sum-- > 0;) {
      chances[sum] = 0;
      for (std::size_t face = 1; face <= std::min<std::size_t>(6, sum); ++face) {
        chances[sum] += chances[sum - face] / 6;
      }
    }
  }
  return table;
}();

constexpr const Tail& tail_of(int dice, int mark) {
  return tails[static_cast<std::size_t>(dice)][static_cast<std::size_t>(
      std::clamp(mark, lowest_mark, highest_sum + 1) - lowest_mark)];
}

constexpr int most_hit_dice = 4;
constexpr int hardest_roll = 6 * most_hit_dice;

/// All ones miss, and all sixes hit unless there is only one.
constexpr auto hit_chances = [] {
  std::array<std::array<float, hardest_roll + 1>, most_hit_dice + 1> table{};
  for (int dice = 1; dice <= most_hit_dice; ++dice) {
    for (int needed = 0; needed <= hardest_roll; ++needed) {
      table[static_cast<std::size_t>(dice)][static_cast<std::size_t>(needed)] =
          tail_of(dice, std::clamp(needed, dice + 1, dice == 1 ? 7 : 6 * dice) - 1).chance;
    }
  }
  return table;
}();

/// The least gain in damage that is worth a point which has no other use.
constexpr float least_gain = 0.03F;

void add_blow(Forecast& forecast, float chance, const Tail& damage) {
  const float mean = chance * damage.mean;
  const float hurt = chance * damage.chance;
  forecast.mean += mean;
  forecast.variance += chance * damage.mean_square - mean * mean;
  forecast.hits += hurt;
  forecast.unhurt *= 1 - hurt;
}

float chance_with(const Attempt& attack, bool is_boosted) {
  return attack.is_sure ? 1 : hit_chance(attack.hit_dice + (is_boosted ? 1 : 0), attack.needed);
}

}  // namespace

float hit_chance(int dice, int needed) {
  return hit_chances[static_cast<std::size_t>(dice)]
                    [static_cast<std::size_t>(std::clamp(needed, 0, hardest_roll))];
}

float mean_damage(int dice, int net, int most) {
  return tail_of(dice, -net).mean - tail_of(dice, most - net).mean;
}

Boosts best_boosts(const Attempt& attack, int purse, bool can_buy, bool damage_is_boosted) {
  if (purse <= 0) {
    return {};
  }
  const float plain = mean_damage(attack.damage_dice, attack.net, attack.boxes);
  const float boosted = mean_damage(attack.damage_dice + 1, attack.net, attack.boxes);
  const float chance = attack.is_sure ? 1 : hit_chance(attack.hit_dice, attack.needed);
  const float alternative = std::max(can_buy ? chance * plain : 0, least_gain);
  const float hit_gain = attack.is_sure
                             ? 0
                             : (hit_chance(attack.hit_dice + 1, attack.needed) - chance) *
                                   (damage_is_boosted || purse > 1 ? boosted : plain);
  const float damage_gain = damage_is_boosted ? 0 : boosted - plain;
  const bool hit = hit_gain >= alternative && (purse > 1 || hit_gain >= damage_gain * chance);
  return {hit, damage_gain >= alternative && (purse > 1 || !hit)};
}

void Forecast::add(const Attempt& attack, Boosts boosts) {
  add_blow(*this, chance_with(attack, boosts.hit),
           tail_of(attack.damage_dice + (boosts.damage ? 1 : 0), -attack.net));
}

void Forecast::add(const Forecast& other, float chance) {
  mean += chance * other.mean;
  variance += chance * (other.variance + (1 - chance) * square(other.mean));
  hits += chance * other.hits;
}

float Forecast::chance_of(int damage) const {
  // A smooth step is near enough to the normal curve, and the same on every platform.
  const float step = std::clamp(
      0.5F + (mean - static_cast<float>(damage) + 0.5F) / (4 * std::sqrt(variance + 0.1F)), 0.0F,
      1.0F);
  return std::min(step * step * (3 - 2 * step), hits);
}

Attempt attempt_of(const Blow& blow, const Guard& guard, bool is_melee) {
  return {blow.hit_dice,    guard.defence - blow.skill, is_melee && guard.is_helpless,
          blow.damage_dice, blow.power - guard.armour,  guard.boxes};
}

float mean_of(const Blow& blow, const Guard& guard) {
  return hit_chance(blow.hit_dice, guard.defence - blow.skill) *
         tail_of(blow.damage_dice, guard.armour - blow.power).mean;
}

Forecast forecast_melee(std::span<const Blow> blows, const Guard& guard, int purse,
                        bool first_is_boosted) {
  Forecast forecast;
  if (blows.empty()) {
    return forecast;
  }
  const Attempt best = attempt_of(blows.front(), guard, true);
  const float chance = chance_with(best, false);
  const float boosted_chance = purse > 0 ? chance_with(best, true) : 0;
  const Tail& damage = tail_of(best.damage_dice, -best.net);
  const Tail& boosted_damage = tail_of(best.damage_dice + 1, -best.net);
  // A boost is bought where it does more than another attack would.
  const bool boosts_hit = boosted_chance >= 2 * chance;
  const bool boosts_damage = boosted_damage.mean >= (1 + chance) * damage.mean;
  for (bool is_free = first_is_boosted;; is_free = false) {
    const bool hit = boosts_hit && purse-- > 0;
    const bool harder = is_free || (boosts_damage && purse-- > 0);
    add_blow(forecast, hit ? boosted_chance : chance, harder ? boosted_damage : damage);
    if (purse-- <= 0) {
      break;
    }
  }
  for (const Blow& blow : blows.subspan(1)) {
    forecast.add(attempt_of(blow, guard, true), {});
  }
  return forecast;
}

bool is_better_flat(const Attempt& shot, const Weapon& weapon) {
  return weapon.sniper && mean_damage(shot.damage_dice, shot.net, shot.boxes) < 1;
}

Forecast forecast_shots(const Attempt& shot, const Weapon& weapon, int purse) {
  Forecast forecast;
  if (is_better_flat(shot, weapon)) {
    add_blow(forecast, chance_with(shot, purse > 0), {1, 1, 1});
    return forecast;
  }
  for (int made = 0; made < weapon.rate_of_fire && (made == 0 || purse-- > 0); ++made) {
    const bool hit = purse > 0 && (weapon.powerful || purse > 1 || chance_with(shot, false) < 0.5F);
    purse -= hit ? 1 : 0;
    const bool harder = weapon.powerful ? hit : purse-- > 0;
    forecast.add(shot, {hit, harder});
  }
  return forecast;
}

}  // namespace evenfield::warmachine
