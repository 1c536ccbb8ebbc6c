// Step 8 of a melee: the loser falls back as far as it can.

#include <algorithm>

#include "sim/referee/tokens.hpp"
#include "sim/systems/saga/buildings.hpp"
#include "sim/systems/saga/movement.hpp"
#include "sim/systems/saga/play.hpp"

namespace evenfield::saga {
namespace {

/// From straight back to square to either side.
constexpr std::array<Point, 7> turns{
    direction(0),         direction(1.0 / 12), direction(-1.0 / 12), direction(2.0 / 12),
    direction(-2.0 / 12), direction(3.0 / 12), direction(-3.0 / 12)};
constexpr int distances_tried = 8;

Point away_from_nearest_enemy(const View& view, const Piece& piece) {
  Point away = piece.facing * -1;
  Length nearest = std::numeric_limits<Length>::max();
  for (const PieceId id : view.enemies_of(piece.seat)) {
    const Piece& enemy = view.piece(id);
    if (const Length apart = gap(piece, enemy); apart < nearest) {
      nearest = apart;
      away =
          heading(enemy.walls != nullptr ? enemy.walls->beside(piece.at, 0) : enemy.at, piece.at);
    }
  }
  return away;
}

FixedList<Point, 7> furthest_retreats(const View& view, PieceId unit) {
  const Piece& piece = view.piece(unit);
  const Length most = view.band(Band::Short);
  if (piece.walls != nullptr) {
    return exits_of(view, unit, most, enemy_berth(view));
  }
  const Passage passage(view.board(), unit, {most, 0, enemy_berth(view)});
  const Point away = away_from_nearest_enemy(view, piece);
  FixedList<Point, 7> options;
  for (int share = distances_tried; share > 0 && options.empty(); --share) {
    const Length length = most * static_cast<float>(share) / distances_tried;
    for (const Point turn : turns) {
      const Point to = piece.at + rotated(away, turn) * length;
      if (passage.is_clear({to})) {
        options.push_back(to);
      }
    }
  }
  return options;
}

bool stands_fast(const View& view, const Disengagement& disengagement, PieceId unit) {
  const bool driven_out =
      view.rules().options.garrisons_driven_out && disengagement.beaten.contains(unit);
  return !view.may(unit, Stat::MayDisengage) || (view.piece(unit).walls != nullptr && !driven_out);
}

}  // namespace

Next step(Play& play, Disengagement& disengagement) {
  if (disengagement.units.empty()) {
    play.finish();
    return std::nullopt;
  }
  const PieceId unit = *disengagement.units.begin();
  if (play.piece(unit).on_table()) {
    const bool stays = stands_fast(play, disengagement, unit);
    disengagement.options = stays ? FixedList<Point, 7>() : furthest_retreats(play, unit);
    if (!disengagement.options.empty()) {
      return Prompt{play.owner(unit), Question::Disengage};
    }
    play.note_about(unit, stays ? "never falls back" : "has no room to fall back");
    disengagement.units = disengagement.units | std::exchange(disengagement.otherwise, {});
  }
  disengagement.units.erase(unit);
  return std::nullopt;
}

bool allows(const View& /*view*/, const Disengagement& disengagement, const Action& action) {
  return action.verb == Verb::Disengage && action.route.size() == 1 &&
         std::ranges::count(disengagement.options, action.route.back()) > 0;
}

void apply(Play& play, Disengagement& disengagement, const Action& action) {
  const PieceId unit = *disengagement.units.begin();
  disengagement.units.erase(unit);
  play.count(Counted::Disengagement);
  const PieceId captor = disengagement.captors[play.owner(unit)];
  // A unit that steps back only because its enemy cannot has given up nothing.
  const bool gives_way = (disengagement.beaten | disengagement.withdrawing).contains(unit);
  if (gives_way &&
      capture_tokens(play.referee(), {unit, captor, disengagement.withdrawing.contains(unit)})) {
    play.edit(captor).halted = true;
  }
  play.referee().move(unit, action.route);
  play.referee().report(
      {EventKind::Disengaged, unit, disengagement.foes[play.owner(unit)], Cause::Melee});
  play.referee().settle();
}

}  // namespace evenfield::saga
