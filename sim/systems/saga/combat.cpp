#include "sim/systems/saga/combat.hpp"

#include <vector>

#include "sim/core/sight.hpp"

namespace evenfield::saga {
namespace {

/// The room that one figure takes in a rank.
constexpr Length file_width = 1;

int clamped(int armour) { return std::clamp(armour, lowest_armour, highest_armour); }

struct Roll {
  PieceId roller;
  std::string_view purpose;
  int dice;
  int needs;
};

int count_successes(Play& play, const Roll& roll) {
  Dice& dice = play.referee().dice().combat;
  std::vector<int> shown;  // Stays empty, so unallocated, without a journal.
  int successes = 0;
  for (int die = 0; die < roll.dice; ++die) {
    const int face = dice.d6();
    successes += face >= roll.needs ? 1 : 0;
    if (play.journal() != nullptr) {
      shown.push_back(face);
    }
  }
  if (!shown.empty()) {
    play.journal()->roll(
        fmt::format("{} {} on {}+", label(play.piece(roll.roller)), roll.purpose, roll.needs),
        shown, std::to_string(successes));
  }
  return successes;
}

/// A warlord or a baggage train, as against a unit that is down to its last figure.
bool is_individual(const View& view, PieceId id) { return view.profile(id).figures == 1; }

Wounds wounds_on(const View& view, PieceId warlord, int hits, Cause cause) {
  Wounds wounds{warlord, hits, cause};
  for (const PieceId id :
       view.profile(warlord).warlord ? view.standing(view.owner(warlord)) : UnitSet{}) {
    if (view.profile(id).bodyguard && id != warlord) {
      wounds.followers[id] = static_cast<std::uint8_t>(
          members_within(view.piece(id), view.piece(warlord), view.numbers().bodyguard_range));
    }
  }
  return wounds;
}

}  // namespace

int files_against(const View& view, Length enemy_width) {
  return static_cast<int>((enemy_width + view.band(Band::VeryShort)) / file_width + tolerance);
}

int melee_pool(const View& view, const Fighter& fighter, int files) {
  const Profile& profile = view.profile(fighter.unit);
  const int figures = std::min({view.piece(fighter.unit).strength, fighter.figures_in_reach,
                                std::max(files, 1) * profile.ranks});
  const int pool = std::max(
      view.whole_stat(fighter.unit, Stat::MeleeDice, dice_for(figures, profile.melee_dice)), 0);
  return view.is_exhausted(fighter.unit) ? half_rounded_up(pool) : pool;
}

int shooting_dice(const View& view, PieceId shooter, int figures) {
  if (figures == 0) {
    return 0;
  }
  const int pool = dice_for(figures, view.profile(shooter).shooting_dice);
  return std::max(view.whole_stat(shooter, Stat::ShootingDice, pool), 0);
}

int shooting_pool(const View& view, PieceId shooter, PieceId target) {
  const Length range = view.shooting_range(shooter);
  if (!within(view.piece(shooter), view.piece(target), range)) {
    return 0;
  }
  const Sight sight(view.board(), shooter, view.piece(shooter), target);
  return shooting_dice(view, shooter, sight.members_seeing(range));
}

Attack melee_attack(const View& view, const Fighter& striker, const Fighter& victim, Cover cover) {
  const Numbers& numbers = view.numbers();
  const int armour =
      view.whole_stat(victim.unit, Stat::MeleeArmour, view.profile(victim.unit).melee_armour);
  return {.dice = attack_dice(numbers, striker),
          .needs = clamped(armour + victim.armour_change) - view.profile(striker.unit).melee_to_hit,
          .reroll_misses = striker.reroll_misses,
          .save = cover == Cover::Hard ? numbers.melee_hard_cover_save : numbers.melee_save,
          .extra_defence = victim.extra_defence + view.profile(victim.unit).defence_dice};
}

Attack shooting_attack(const View& view, const Fighter& shooter, const Fighter& victim,
                       Cover cover) {
  const Numbers& numbers = view.numbers();
  const int armour = view.whole_stat(victim.unit, Stat::ShootingArmour,
                                     view.profile(victim.unit).shooting_armour) +
                     view.profile(shooter.unit).target_armour +
                     (cover == Cover::Hard ? numbers.hard_cover_armour : 0);
  return {.dice = attack_dice(numbers, shooter),
          .needs = clamped(armour + victim.armour_change),
          .reroll_misses = shooter.reroll_misses,
          .save = cover == Cover::None ? numbers.shooting_save : numbers.shooting_cover_save,
          .extra_defence = victim.extra_defence + view.profile(victim.unit).defence_dice};
}

int roll_to_hit(Play& play, const Attack& attack, PieceId striker) {
  int hits = count_successes(play, {striker, "to hit", attack.dice, attack.needs});
  if (attack.reroll_misses) {
    hits += count_successes(play, {striker, "re-rolling", attack.dice - hits, attack.needs});
  }
  return hits;
}

int roll_to_cancel(Play& play, const Attack& attack, PieceId victim, int hits) {
  const int dice = defence_dice(hits, attack.extra_defence);
  return std::max(hits - count_successes(play, {victim, "to cancel", dice, attack.save}), 0);
}

void inflict(Play& play, std::span<const Hits> hits, Cause cause) {
  // Who stands near a warlord is measured before anyone falls.
  for (const auto [victim, count] : hits) {
    if (!is_individual(play, victim) || count == 0) {
      continue;
    }
    const int ignored = std::min(play.hits_ignorable(victim), count);
    play.edit(victim).hits_ignored += ignored;
    if (ignored > 0 && play.journal() != nullptr) {
      play.note_about(victim, fmt::format("ignores {} of {}{}", ignored, count,
                                          play.profile(victim).warlord ? " (Resilience)" : ""));
    }
    if (count > ignored) {
      play.begin(wounds_on(play, victim, count - ignored, cause));
    }
  }
  for (const auto [victim, count] : hits) {
    if (!is_individual(play, victim)) {
      play.remove_figures(victim, count, cause);
    }
  }
}

}  // namespace evenfield::saga
