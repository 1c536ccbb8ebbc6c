// Step 8 of a melee: the loser falls back as far as it can.

#include <algorithm>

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
  for (const PieceId id : view.standing(opponent_of(piece.seat))) {
    if (const Length apart = gap(piece, view.piece(id)); apart < nearest) {
      nearest = apart;
      away = heading(view.piece(id).at, piece.at);
    }
  }
  return away;
}

FixedList<Point, 7> furthest_retreats(const View& view, PieceId unit) {
  const Piece& piece = view.piece(unit);
  const Length most = view.band(Band::Short);
  const Passage passage(view.board(), unit, {most, 0, enemy_berth(view)});
  const Point away = away_from_nearest_enemy(view, piece);
  FixedList<Point, 7> options;
  for (int share = distances_tried; share > 0 && options.empty(); --share) {
    const Length length = most * static_cast<float>(share) / distances_tried;
    for (const Point turn : turns) {
      const Point to = piece.at + rotated(away, turn) * length;
      if (passage.can_stand(to) && passage.is_clear({to})) {
        options.push_back(to);
      }
    }
  }
  return options;
}

}  // namespace

Next step(Play& play, Disengagement& disengagement) {
  if (disengagement.units.empty()) {
    play.finish();
    return std::nullopt;
  }
  const PieceId unit = *disengagement.units.begin();
  if (play.piece(unit).on_table()) {
    disengagement.options = furthest_retreats(play, unit);
    if (!disengagement.options.empty()) {
      return Prompt{play.owner(unit), Question::Disengage};
    }
    play.note_about(unit, "has no room to fall back");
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
  play.referee().move(unit, action.route);
}

}  // namespace evenfield::saga
