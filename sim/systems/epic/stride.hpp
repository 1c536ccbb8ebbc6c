#pragma once

// One unit's move, among the bases and the terrain that might be in its way.

#include "sim/core/bases.hpp"
#include "sim/systems/epic/play.hpp"

namespace evenfield::epic {

/// Only a charge comes nearer than this to an enemy's base.
inline constexpr Length standoff = 0.5F;

/// Of a detachment in good order, to the middle of its outermost base.
inline Length spread_of(const View& view, PieceId id) {
  const Piece& piece = view.piece(id);
  return (formation_of(piece.strength).radius - 1) *
         (piece.base_radius + view.detachment(id).gap / 2);
}

/// What lies within reach of a detachment that is about to move or deploy.
class Surroundings {
 public:
  /// `is_hasty`: it marches or makes an assault move, so that razorwire stops it.
  Surroundings(const View& view, PieceId mover, Box reach, bool is_hasty);

  [[nodiscard]] std::span<const Patch> ground() const { return {ground_.begin(), ground_.size()}; }
  /// Whether the unit's base would be on the table, on ground that it may enter, and on no other.
  [[nodiscard]] bool has_room(MemberId member, Point at) const;
  /// Whether it can go straight there. It may pass through friends, but only touch enemies.
  [[nodiscard]] bool is_open(MemberId member, Segment way) const;
  /// Where it goes to get as near as it can, with no bends if it has to stay.
  [[nodiscard]] Route way_towards(MemberId member, Segment journey, Length allowance) const;
  /// Whether the whole of the way is on one road.
  [[nodiscard]] bool is_on_a_road(Segment way) const;

  /// Takes the unit along the route, unless dangerous ground halts it. Returns whether that has
  /// also hit it.
  bool follow(Play& play, MemberId member, Point from, const Route& route);
  void settle(MemberId member, Point at);

 private:
  struct Enemy {
    Point at;
    Length clearance;
  };

  void add_bases_of(PieceId other, Box reach);
  [[nodiscard]] Arm arm_of(MemberId member) const { return view_.type({mover_, member}).arm; }
  [[nodiscard]] bool is_vacant(MemberId member, Point at) const {
    return bases_.have_room_for(index_of(member), at);
  }
  [[nodiscard]] bool is_barred(Arm arm, Segment way) const;
  /// The share of the way that it can go before it is so near to an enemy.
  [[nodiscard]] float share_clear(Segment way, Length gap) const;
  [[nodiscard]] Route way_round(MemberId member, Segment journey, Length allowance) const;
  [[nodiscard]] Point halting_place(MemberId member, Segment leg, const Shape& shape) const;

  const View& view_;
  PieceId mover_;
  Length radius_;
  Box table_;
  Box known_;  ///< No move may end outside it.
  bool is_hasty_;
  bool has_barriers_ = false;
  FixedList<Patch, max_features> ground_;
  Bases bases_;  ///< The mover's own come first, each at its member's position.
  FixedList<Enemy, max_spread_members> enemies_;
};

}  // namespace evenfield::epic
