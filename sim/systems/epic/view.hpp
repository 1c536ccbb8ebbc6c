#pragma once

#include "sim/referee/modifiers.hpp"
#include "sim/referee/position.hpp"
#include "sim/systems/epic/state.hpp"

namespace evenfield::epic {

/// Bases this near are in contact, and distances this alike are equal.
inline constexpr Length contact = 0.05F;

inline Length distance_to(const Box& box, Point at) { return distance(at, clamped(at, box)); }

/// Reads a position. Rules and agents both use it.
class View : public Position<Ruleset, State> {
 public:
  using Position::Position;

  using Position::name_of;
  [[nodiscard]] static std::string name_of(Seat seat) { return {letter_of(seat)}; }
  [[nodiscard]] std::string name_of(UnitId id) const;

  [[nodiscard]] const Side& side(Seat seat) const { return state().sides[seat]; }
  [[nodiscard]] const Detachment& detachment(PieceId id) const { return state().detachments[id]; }
  [[nodiscard]] bool is(PieceId id, Mark mark) const {
    return piece(id).tags.contains(tag_of(mark));
  }
  [[nodiscard]] static bool is_among(PieceId id, DetachmentSet among) {
    return index_of(id) < max_detachments && among.contains(id);
  }
  /// Those on the table that it could fight.
  [[nodiscard]] DetachmentSet enemies_of(PieceId id) const {
    return side(enemy_of(owner(id))).present;
  }

  /// Those that are on the table.
  [[nodiscard]] UnitSet units(PieceId id) const {
    return piece(id).on_table() ? piece(id).members - detachment(id).away : UnitSet{};
  }
  [[nodiscard]] const Unit& unit(UnitId id) const { return state().units[position_of(id)]; }
  [[nodiscard]] const UnitType& type(UnitId id) const { return *unit(id).type; }
  [[nodiscard]] Point place(UnitId id) const {
    return board().member(piece(id.detachment), id.member).at;
  }
  /// Those within command distance of the HQ, who is the first of them.
  [[nodiscard]] UnitSet in_command(PieceId id) const;
  /// Its living units, or for engines their damage capacity.
  [[nodiscard]] int size(PieceId id) const;
  [[nodiscard]] bool is_stubborn(PieceId id) const;
  [[nodiscard]] int leadership_bonus(PieceId id) const {
    return piece(id).strength >= numbers().large_detachment ? 1 : 0;
  }

  [[nodiscard]] float stat(PieceId id, Stat which, float base) const {
    return rules().has_modifiers
               ? std::max(stat_value(scenario(), field(), id, static_cast<StatId>(which), base),
                          0.0F)
               : base;
  }
  [[nodiscard]] int whole_stat(PieceId id, Stat which, int base) const {
    return rules().has_modifiers
               ? static_cast<int>(std::lround(stat(id, which, static_cast<float>(base))))
               : base;
  }
  [[nodiscard]] bool may(PieceId id, Stat deed) const { return stat(id, deed, 1) > 0; }
  [[nodiscard]] int armour(UnitId id) const {
    return std::clamp(
        whole_stat(id.detachment, Stat::Armour, type(id).armour + unit(id).armour_bonus), 1,
        numbers().most_armour);
  }
  /// That of its slowest unit, with which the rest keep pace.
  [[nodiscard]] Length speed(PieceId id) const;

  /// From its nearest base to the place. It must be on the table.
  [[nodiscard]] Length gap_to(PieceId id, Point at) const;
  /// Whether any of their bases are so near.
  [[nodiscard]] bool are_within(PieceId first, PieceId second, Length range) const;
  /// Its units that are so near to a base of any of the others.
  [[nodiscard]] UnitSet units_within(PieceId id, DetachmentSet others, Length range) const;
  /// Those of the units, which must not be none, from the nearest to the place.
  [[nodiscard]] FixedList<MemberId, max_members> nearest_first(PieceId id, UnitSet among,
                                                               Point at) const;
  [[nodiscard]] MemberId nearest(PieceId id, UnitSet among, Point at) const;
  [[nodiscard]] bool has_unit_in(PieceId id, const Box& area) const;

  [[nodiscard]] Edge edge(Seat seat) const { return field().seats[seat].edge; }
  [[nodiscard]] Box zone(Seat seat) const { return scenario().deployment.zones[edge(seat)].bounds; }
  [[nodiscard]] Box half(Seat seat) const;
  /// The line along one edge of the table.
  [[nodiscard]] Box line_of(Edge which) const;
  /// The turns that are still to be played, with this one.
  [[nodiscard]] int turns_left() const {
    // A game of no set length is played as if a few turns were always left.
    constexpr int usual = 4;
    const Clock& clock = field().clock;
    return clock.last_round > 0 ? clock.last_round - std::max(clock.round, 1) + 1 : usual;
  }

 protected:
  [[nodiscard]] std::size_t position_of(UnitId id) const {
    return static_cast<std::size_t>(piece(id.detachment).first_member) + index_of(id.member);
  }
};

}  // namespace evenfield::epic
