// Getting pieces off the table, and stopping the enemy's.

#include <algorithm>

#include "agents/errands/errand.hpp"

namespace evenfield {
namespace {

/// What a move towards the way out is worth, as a share of the prize: at the least, and when every
/// move that is left will be needed.
constexpr float unhurried_share = 0.1F;
constexpr float hurried_share = 0.35F;
/// A fair guess at the ground that any piece can cover in a turn.
constexpr Length turn_of_travel = 12;

float prize_for(const Brief& brief, const Leave& leave, const Piece& piece) {
  const Scope scope{&brief.field, piece.seat, &piece};
  return leave.pieces.holds(scope)
             ? brief.worth_to(piece.seat) * static_cast<float>(leave.worth.whole(scope))
             : 0;
}

const Shape& exit_for(const Brief& brief, const Leave& leave, const Piece& piece) {
  return leave.exits[brief.edge_of(piece.seat)];
}

}  // namespace

void add_worth(const Brief& brief, const Leave& leave, PieceId id, Worth& worth) {
  const Piece& piece = brief.field.board[id];
  const float prize = prize_for(brief, leave, piece);
  const Length left = exit_for(brief, leave, piece).signed_distance(piece.at) - piece.radius;
  const Length range = turn_of_travel * static_cast<float>(brief.turns_left);
  if (prize <= 0 || left > range) {
    return;
  }
  const float prospect = 1 - left / range / 2;
  worth.death += prize * prospect;
  worth.displacing += prize * unhurried_share;
  worth.is_quarry = true;
}

void add_goals(const Brief& brief, const Leave& leave, const Journey& journey) {
  const float prize = prize_for(brief, leave, journey.piece);
  const Shape& exit = exit_for(brief, leave, journey.piece);
  const Lure way_out{
      .area = &exit, .at = exit.centre(), .range = touching_range(journey.piece), .bonus = prize};
  const Length left = way_out.beyond(journey.from);
  if (prize <= 0 || !journey.can_cover(left, brief.turns_left)) {
    return;
  }
  const float moves_at_ease = moves_per_turn * static_cast<float>(brief.turns_left);
  const float hurry = std::min(left / journey.pace / moves_at_ease, 1.0F);
  journey.demand(journey.drawing(
      way_out, prize * (unhurried_share + hurry * (hurried_share - unhurried_share))));
  if (left <= 0) {
    journey.pursuit.toil += prize;
  }
}

}  // namespace evenfield
