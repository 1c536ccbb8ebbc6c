#pragma once

// What each unit is worth and what it can do, kept up to date between decisions.

#include "agents/goals.hpp"
#include "agents/judgement.hpp"
#include "agents/saga/odds.hpp"
#include "sim/systems/saga/movement.hpp"

namespace evenfield::saga {

struct Appraisal {
  Point at;
  Length radius = 0;  ///< For a garrison, a rough one of its building.
  const Shape* walls = nullptr;
  int strength = 0;  ///< 0 while it is not on the table.
  int fatigue = 0;
  int fatigue_limit = 0;
  int melee_dice = 0;
  int shooting_dice = 0;
  int melee_armour = 0;
  int shooting_armour = 0;
  int melee_to_hit = 0;
  int target_armour = 0;  ///< Added to that of what it shoots at.
  int guards = 0;         ///< Figures that could fall in a warlord's place.
  int defence_dice = 0;
  int lodger_dice = 0;  ///< That a warlord adds to the defence of its building.
  int wounds = 0;       ///< Left to a single figure, who
  int ignores = 0;      ///< ignores so many hits in each combat. Both are 0 for a unit of several.
  bool warlord = false;
  bool in_uneven_ground = false;
  Cover cover = Cover::None;
  Reach pace;
  Length range = 0;
  TagSet carried;
  Counts counts{};
  IdSet<Stat> forbidden;
  Worth worth;
  OddsTable::Defence in_melee;    ///< Out of hard cover.
  OddsTable::Defence under_fire;  ///< Out of any cover.

  AbilitySet activators;  ///< The abilities that can activate it.

  [[nodiscard]] bool is_exhausted() const { return fatigue >= fatigue_limit; }
  [[nodiscard]] Length stride() const { return in_uneven_ground ? pace.uneven : pace.open; }
};

/// From a place to the unit's edge, or to its walls.
inline Length distance_to(Point place, const Appraisal& unit) {
  return unit.walls != nullptr ? unit.walls->signed_distance(place)
                               : distance(place, unit.at) - unit.radius;
}

inline Length gap_of_discs(const Appraisal& first, const Appraisal& second) {
  return distance(first.at, second.at) - first.radius - second.radius;
}

inline Length gap(const Appraisal& first, const Appraisal& second) {
  if (first.walls != nullptr || second.walls != nullptr) [[unlikely]] {
    return first.walls == nullptr ? distance_to(first.at, second) - first.radius
                                  : distance_to(second.at, first) - second.radius;
  }
  return gap_of_discs(first, second);
}

/// The expected outcome of a melee, in the agent's values.
struct Exchange {
  float to_defender = 0;
  float to_attacker = 0;
  float attacker_wins = 0;  ///< A chance.
};

/// A straight-line fit to the chance that an attacker who leads by this many expected kills wins.
inline float chance_to_win(float lead) { return std::clamp(0.4F + 0.22F * lead, 0.0F, 1.0F); }

/// The rest of an attacker's chances, less those of a tie.
inline float chance_to_lose(float wins) { return 0.75F * (1 - wins); }

/// A melee between an own and an enemy unit as they stand, whichever of them charges.
struct Duel {
  float to_enemy;
  float to_own;
  float to_own_escorted;
  float lead;  ///< The own unit's, in expected kills.
};

/// An escorted warlord is taken to have this many figures to fall for him.
inline constexpr int usual_guards = 3;

struct Charger {
  PieceId unit = PieceId::None;
  int fatigue = 0;  ///< When the melee begins.
  int guards = 0;
  int further_dice = 0;
};

class Appraiser {
 public:
  /// A unit that has moved, tired or lost figures.
  struct Change {
    Point was_at;
    PieceId unit;
  };
  using Changes = FixedList<Change, max_units>;

  explicit Appraiser(const Numbers& numbers) : numbers_(&numbers), odds_(&OddsTable::shared()) {}

  const Appraisal& operator[](PieceId id) const { return units_[id]; }
  [[nodiscard]] const Odds& odds(const Attack& attack) const { return (*odds_)[attack]; }

  [[nodiscard]] UnitSet standing() const { return standing_; }
  /// The warlords who cannot be attacked.
  [[nodiscard]] UnitSet sheltered() const { return sheltered_; }
  [[nodiscard]] UnitSet quarries() const { return quarries_; }

  void appraise_all(const View& view, const Goals& goals);
  /// Catches up with the units, and takes in new values from the goals.
  void revalue(const View& view, const Goals& goals);
  [[nodiscard]] bool is_current(const State& state) const {
    return board_seen_ == state.field.board.revision() &&
           fatigue_seen_ == state.fatigue_changes.revision();
  }
  /// Appraises again the units that have changed.
  Changes refresh(const View& view, const Goals& goals);

  [[nodiscard]] const Duel& duel(PieceId own, PieceId enemy) const {
    if (!known_duels_[own].contains(enemy)) {
      fight_duel(own, enemy);
    }
    return duels_[index_of(own)][index_of(enemy)];
  }
  [[nodiscard]] float harm(PieceId victim, const Odds& odds, Cause cause, int guards) const;

  [[nodiscard]] Exchange exchange(const Charger& charger, PieceId defender) const;
  [[nodiscard]] const Odds& shot(PieceId shooter, PieceId target, Cover cover) const;
  /// The harm of one volley at the target where it stands.
  [[nodiscard]] float volley(PieceId shooter, PieceId target) const;

 private:
  struct News {
    UnitSet touched;  ///< Moved or hurt.
    UnitSet tired;    ///< Or rested.
  };
  News take_news(const View& view);
  /// Reads again what modifiers can change, and returns the units for which that differs.
  UnitSet follow_modifiers(const View& view);
  /// Returns whether it fights differently for what has happened to it.
  bool follow(const View& view, PieceId id);
  [[nodiscard]] bool is_near_warlord(const View& view, PieceId id) const;
  void value_all(const View& view, const Goals& goals);
  void read_stats(const View& view, PieceId id);
  void read_place(const View& view, PieceId id);
  void read_worth(const View& view, const Goals& goals, PieceId id);
  void count_guards(const View& view, Seat seat);
  void forget_duels(const View& view, PieceId id);
  void fight_duel(PieceId own_id, PieceId enemy_id) const;
  [[nodiscard]] const Odds& blow(const Appraisal& striker, int fatigue, int further_dice,
                                 const Appraisal& victim, int victim_fatigue,
                                 bool is_in_hard_cover) const;

  const Numbers* numbers_;
  const OddsTable* odds_;
  ListById<PieceId, Appraisal, max_units> units_;
  UnitSet standing_;
  UnitSet sheltered_;
  UnitSet quarries_;
  std::uint32_t board_seen_ = 0;
  std::uint32_t fatigue_seen_ = 0;
  mutable ById<PieceId, UnitSet, max_units> known_duels_;
  mutable std::array<std::array<Duel, max_units>, max_units> duels_;  ///< Unset until known.
};

/// Figures that could fall in the warlord's place if he stood there.
int guards_at(const View& view, PieceId warlord, Point at);

/// What an agent has to hand while it makes one decision.
struct Context {
  const View& view;
  Seat seat;
  Goals& goals;
  Judgement& judgement;
  const Appraiser& units;
  UnitSet own;      ///< On the table.
  UnitSet enemies;  ///< On the table, and open to attack.

  [[nodiscard]] const Style& style() const { return goals.style(); }
  [[nodiscard]] bool explains() const { return judgement.notebook() != nullptr; }
  /// What it costs a unit to gain a fatigue on top of `held`.
  [[nodiscard]] float fatigue_cost(PieceId unit, int held) const;
  /// The same as the rules give, from what is already known where that is sure to hold.
  [[nodiscard]] Reach reach_of(PieceId unit, int bands_lost = 0) const;
};

/// `units` must not be empty.
PieceId nearest_of(const Context& context, UnitSet units, Point place);

/// The activations that the unit could have from dice on the battle board, or from Determination.
int activations_funded(const Context& context, PieceId unit);

/// Using an ability with the commonest dice on it, if they pay for it.
std::optional<Action> use_of(const View& view, Seat seat, AbilityId id);

}  // namespace evenfield::saga
