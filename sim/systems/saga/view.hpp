#pragma once

#include "sim/referee/modifiers.hpp"
#include "sim/referee/position.hpp"
#include "sim/systems/saga/state.hpp"

namespace evenfield::saga {

/// Answers questions about a position, for the rules and for agents alike.
class View : public Position<Ruleset, State> {
 public:
  using Position::Position;

  [[nodiscard]] Length band(Band band) const { return numbers().bands[band]; }

  [[nodiscard]] const Unit& unit(PieceId id) const { return state().units[id]; }
  [[nodiscard]] const Profile& profile(PieceId id) const { return *unit(id).profile; }
  [[nodiscard]] const Side& side(Seat seat) const { return state().sides[seat]; }
  [[nodiscard]] const Ability& ability(Seat seat, AbilityId id) const {
    return (*side(seat).warband)[id];
  }
  template <class Record>
  [[nodiscard]] const Record& in_progress() const {
    return std::get<Record>(state().work.back());
  }

  /// The seat's units that are on the table.
  [[nodiscard]] UnitSet standing(Seat seat) const { return on_table(side(seat).units); }
  [[nodiscard]] UnitSet enemies_of(Seat seat) const { return on_table(side(seat).rivals); }
  /// Safe for any id, however wrong.
  [[nodiscard]] bool stands_for(PieceId id, Seat seat) const {
    return board().has(id) && piece(id).seat == seat && piece(id).on_table();
  }

  [[nodiscard]] float stat(PieceId id, Stat stat, float base) const {
    return rules().modifiable.contains(stat) ? modified(id, stat, base) : base;
  }
  [[nodiscard]] int whole_stat(PieceId id, Stat which, int base) const {
    return rules().modifiable.contains(which)
               ? static_cast<int>(modified(id, which, static_cast<float>(base)))
               : base;
  }
  /// A permission is a stat of 1, which a prohibition caps at 0.
  [[nodiscard]] bool may(PieceId id, Stat deed) const { return stat(id, deed, 1) > 0; }

  [[nodiscard]] int fatigue_limit(PieceId id) const {
    return whole_stat(id, Stat::FatigueLimit, profile(id).fatigue_limit);
  }
  [[nodiscard]] bool is_exhausted(PieceId id) const {
    return unit(id).fatigue >= fatigue_limit(id);
  }
  [[nodiscard]] bool can_take(PieceId id, Order order) const;
  /// Whether the unit is among those that the ability is for.
  [[nodiscard]] bool serves(const Ability& ability, PieceId id) const {
    const Profile& unit = profile(id);
    return unit.immune ? ability.effect == Effect::Activate && ability.repeatable &&
                             ability.users.meets(unit.activates_as)
                       : ability.users.meets(unit.tags) || (ability.effect == Effect::Activate &&
                                                            ability.users.meets(unit.activates_as));
  }
  /// A warlord who shares a building with a unit can be neither charged nor shot at.
  [[nodiscard]] bool is_sheltered(PieceId id) const {
    return piece(id).walls != nullptr && piece(id).lodges && board().housemate(id) != PieceId::None;
  }
  /// Safe for any id, like `stands_for`.
  [[nodiscard]] bool can_be_attacked(PieceId id, Seat attacker) const {
    return board().has(id) && piece(id).is_enemy_of(attacker) && piece(id).on_table() &&
           !is_sheltered(id);
  }
  /// The unsaved hits that a single figure would ignore in a combat now.
  [[nodiscard]] int hits_ignorable(PieceId id) const;
  /// Whether the warlord could give this unit his free move now.
  [[nodiscard]] bool can_obey(PieceId id) const {
    const Side& own = side(owner(id));
    return !own.we_obey_used && within(piece(own.warlord), piece(id), numbers().we_obey_range) &&
           would_obey(id);
  }
  [[nodiscard]] bool can_use_determination(Seat seat) const;

  [[nodiscard]] Length shooting_range(PieceId id) const;
  /// The kinds of ground that are uneven for the unit this turn.
  [[nodiscard]] Goings uneven_for(PieceId id) const;
  [[nodiscard]] Cover cover(PieceId id) const {
    return board().cover_of(piece(id), numbers().cover_share);
  }
  [[nodiscard]] int saga_dice_generated(Seat seat) const;

  /// The seat's abilities that hold dice, suit the moment and are not used up for this turn.
  [[nodiscard]] AbilitySet ready(Seat seat, Timing timing) const {
    return (side(seat).loaded & side(seat).warband->timed[timing]) - side(seat).used;
  }
  [[nodiscard]] bool can_pay(Seat seat, Timing timing, AbilityId id, Faces dice) const;

 private:
  [[nodiscard]] UnitSet on_table(UnitSet among) const;
  [[nodiscard]] bool would_obey(PieceId id) const;
  [[nodiscard, gnu::cold]] float modified(PieceId id, Stat stat, float base) const;
};

/// Whether these dice are exactly a price of the ability.
bool pays_for(const Ability& ability, Faces dice);

}  // namespace evenfield::saga
