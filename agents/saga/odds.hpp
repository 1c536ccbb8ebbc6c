#pragma once

#include <array>

#include "sim/systems/saga/combat.hpp"

namespace evenfield::saga {

/// The exact distribution of an attack's uncancelled hits.
class alignas(128) Odds {
 public:
  static constexpr int most_hits = max_figures + 1;

  Odds() = default;
  /// `chances[k]` is the chance of exactly k, and the last of that many or more.
  explicit Odds(const std::array<double, most_hits + 1>& chances);

  [[nodiscard]] float at_least(int hits) const { return at_least_[column(hits)]; }
  /// The mean, where hits beyond `most` are wasted.
  [[nodiscard]] float mean_up_to(int most) const { return mean_up_to_[column(most)]; }

 private:
  static std::size_t column(int hits) {
    return static_cast<std::size_t>(std::min(hits, most_hits));
  }

  std::array<float, most_hits + 1> at_least_{};
  std::array<float, most_hits + 1> mean_up_to_{};
};

/// Every attack that agents weigh. One beyond the table is read as the nearest in it.
class OddsTable {
 public:
  static const OddsTable& shared();

  /// The attacks on one save, with one number of extra defence dice.
  class Defence {
   public:
    Defence() = default;
    explicit Defence(const Odds* first) : first_(first) {}

    [[nodiscard]] const Odds& against(int dice, int needs, bool reroll = false) const {
      return first_[row(reroll, std::min(dice, most_dice)) + column(needs)];
    }

   private:
    const Odds* first_ = nullptr;
  };

  [[nodiscard]] Defence defence(int save, int extra) const {
    return Defence(&odds_[position(std::clamp(save, 2, 6), std::min(extra, most_extra), false, 0)]);
  }
  const Odds& operator[](const Attack& attack) const {
    return defence(attack.save, attack.extra_defence)
        .against(attack.dice, attack.needs, attack.reroll_misses);
  }

 private:
  static constexpr int most_dice = 32;
  static constexpr int most_extra = 4;
  static constexpr int never = 7;

  OddsTable();
  static std::size_t row(bool reroll, int dice) {
    return static_cast<std::size_t>((reroll ? most_dice + 1 : 0) + dice) * (never + 1);
  }
  static std::size_t position(int save, int extra, bool reroll, int dice) {
    const int defence = (save - 2) * (most_extra + 1) + extra;
    return static_cast<std::size_t>(defence) * row(true, most_dice + 1) + row(reroll, dice);
  }
  static std::size_t column(int needs) {
    return static_cast<std::size_t>(std::clamp(needs, 1, never));
  }
  void add_defence(int save, int extra);

  std::vector<Odds> odds_;
};

}  // namespace evenfield::saga
