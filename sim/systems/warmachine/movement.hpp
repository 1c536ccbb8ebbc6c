#pragma once

#include "sim/core/slide.hpp"
#include "sim/systems/warmachine/play.hpp"

namespace evenfield::warmachine {

inline Length run_allowance(const View& view, PieceId id) {
  return view.speed(id) * static_cast<Length>(view.numbers().run_multiple);
}
inline Length charge_allowance(const View& view, PieceId id) {
  return view.speed(id) + view.numbers().charge_bonus;
}

/// The movement that a route uses up, with rough ground counted twice.
Length cost_of_route(const View& view, PieceId id, const Route& route);
/// The part of a route that an allowance pays for.
Route route_afforded(const View& view, PieceId id, const Route& route, Length allowance);
/// Where a charge or a slam at a place would stop.
Slide rush_towards(const View& view, PieceId id, Point place, Length allowance);

/// Where along a route an enemy has its free strike.
struct Escape {
  std::size_t leg = 0;
  Length along = 0;
};
std::optional<Escape> escape_from(const View& view, PieceId enemy, PieceId mover,
                                  const Route& route);
/// The enemies that would have one.
ModelSet free_strikers(const View& view, PieceId mover, const Route& route);

/// `Aim`, `Advance`, `Run`, `Charge` and `Slam`.
bool allows_move(const View& view, const Action& action);
void apply_move(Play& play, const Action& action);
/// Sends a beast at the nearest model that it can see.
void begin_frenzy(Play& play, PieceId beast);

}  // namespace evenfield::warmachine
