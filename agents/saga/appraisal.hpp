#pragma once

// What each unit is worth and what it can do, kept up to date between decisions.

#include "agents/goals.hpp"
#include "agents/judgement.hpp"
#include "agents/saga/odds.hpp"
#include "sim/systems/saga/movement.hpp"

namespace evenfield::saga {

struct Appraisal {
  Point at;
  Length radius = 0;
  int strength = 0;  ///< 0 while it is not on the table.
  int fatigue = 0;
  int fatigue_limit = 0;
  int melee_dice = 0;
  int shooting_dice = 0;
  int melee_armour = 0;
  int shooting_armour = 0;
  int melee_to_hit = 0;
  int guards = 0;  ///< Figures that could fall in a warlord's place.
  bool warlord = false;
  bool in_uneven_ground = false;
  Cover cover = Cover::None;
  Reach pace;
  Length range = 0;
  Worth worth;

  [[nodiscard]] bool is_exhausted() const { return fatigue >= fatigue_limit; }
  [[nodiscard]] Length stride() const { return in_uneven_ground ? pace.uneven : pace.open; }
};

inline Length gap(const Appraisal& first, const Appraisal& second) {
  return distance(first.at, second.at) - first.radius - second.radius;
}

/// The expected outcome of a melee, in the agent's values.
struct Exchange {
  float to_defender = 0;
  float to_attacker = 0;
  float attacker_wins = 0;  ///< A chance.
};

/// A straight-line fit to the chance that an attacker who leads by this many expected kills wins.
inline float chance_to_win(float lead) { return std::clamp(0.4F + 0.22F * lead, 0.0F, 1.0F); }

struct Charger {
  PieceId unit = PieceId::None;
  int fatigue = 0;  ///< When the melee begins.
  int guards = 0;
  int further_dice = 0;
};

class Appraiser {
 public:
  /// Where a unit moved from or to, or changed.
  struct Change {
    Point at;
    PieceId unit;
    bool only_moved;
  };
  using Changes = FixedList<Change, 2 * max_units>;

  explicit Appraiser(const Numbers& numbers) : numbers_(&numbers), odds_(&OddsTable::shared()) {}

  const Appraisal& operator[](PieceId id) const { return units_[id]; }
  [[nodiscard]] const Odds& odds(const Attack& attack) const { return (*odds_)[attack]; }

  void appraise_all(const View& view, const Goals& goals);
  /// Appraises again the units that have changed.
  Changes refresh(const View& view, const Goals& goals);

  [[nodiscard]] float harm(PieceId victim, const Odds& odds, Cause cause, int guards) const;
  [[nodiscard]] Attack charge_attack(const Charger& charger, PieceId defender) const;
  [[nodiscard]] Exchange exchange(const Charger& charger, PieceId defender, int guards) const;
  [[nodiscard]] Exchange exchange(const Charger& charger, PieceId defender) const {
    return exchange(charger, defender, units_[defender].guards);
  }
  [[nodiscard]] Attack shot_attack(const View& view, PieceId shooter, int dice, PieceId target,
                                   Cover cover) const;
  /// The harm of one volley at the target where it stands.
  [[nodiscard]] float volley(const View& view, PieceId shooter, int dice, PieceId target) const;

 private:
  void appraise(const View& view, const Goals& goals, PieceId id);
  void count_guards(const View& view, Seat seat);

  const Numbers* numbers_;
  const OddsTable* odds_;
  ById<PieceId, Appraisal, max_units> units_;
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
  UnitSet own;  ///< On the table, like `enemies`.
  UnitSet enemies;

  [[nodiscard]] const Style& style() const { return goals.style(); }
  /// What it costs a unit to gain a fatigue on top of `held`.
  [[nodiscard]] float fatigue_cost(PieceId unit, int held) const;
};

/// `units` must not be empty.
PieceId nearest_of(const Context& context, UnitSet units, Point place);

/// Using an ability with the commonest dice on it, if they pay for it.
std::optional<Action> use_of(const View& view, Seat seat, AbilityId id);

}  // namespace evenfield::saga
