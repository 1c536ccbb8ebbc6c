#pragma once

#include <optional>

#include "sim/core/passage.hpp"
#include "sim/systems/saga/view.hpp"

namespace evenfield::saga {

/// How far one activation may take a unit.
struct Reach {
  Length open = 0;
  Length uneven = 0;  ///< If any of the move is in uneven ground.
  Length road = 0;    ///< If all of it is along a road, for a unit that gains by that.
  Goings slowed_by = any_uneven;
};

/// The unit's ordinary move, shortened by some bands.
Reach pace_of(const View& view, PieceId unit, int bands_lost = 0);
/// To S.
Reach held_if_pinned(const View& view, PieceId unit, Reach pace);
inline Reach reach_of(const View& view, PieceId unit, int bands_lost = 0) {
  return held_if_pinned(view, unit, pace_of(view, unit, bands_lost));
}

/// Whether the unit's next move is a later one begun within S of an enemy, so must engage.
bool is_pinned(const View& view, PieceId unit);

/// Whether an enemy is so near that a unit which enemies can hold may not move at all.
bool is_held(const View& view, PieceId unit);

/// The gap that a move which does not engage leaves to every enemy.
Length enemy_berth(const View& view);

bool fits_reach(const View& view, PieceId unit, Reach reach, const Route& route);
bool is_legal_move(const View& view, PieceId unit, Reach reach, const Route& route);
bool is_legal_charge(const View& view, PieceId unit, Reach reach, PieceId target,
                     const Route& route);

/// The most direct way into contact. Where two are alike, `left_first` picks between them.
std::optional<Route> find_charge(const View& view, PieceId unit, Reach reach, PieceId target,
                                 bool left_first = true, Supposition supposed = {});

/// The enemies one of which this move must engage, by Pride, pinning or Side by Side. Empty for a
/// free move, and nothing if the move must engage but cannot.
std::optional<UnitSet> obligation_of(const View& view, const Activation& move);

}  // namespace evenfield::saga
