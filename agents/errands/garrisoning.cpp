// Manning buildings, and storming the enemy's.

#include <algorithm>

#include "agents/errands/errand.hpp"

namespace evenfield {
namespace {

// What one move is worth, as a share of a building.
constexpr float manning_pull = 0.3F;
constexpr float storming_pull = 0.2F;
constexpr float relieving_pull = 0.04F;
/// Each member of a garrison puts its attackers off as much as this length of march.
constexpr Length deterrent_per_member = 0.5F;
/// Walls are worth something to a piece whose friend already holds them.
constexpr float lodging_share = 0.25F;

float building_worth(const Brief& brief) { return brief.own + brief.enemy; }

/// Whether a building that nobody is in counts for the side.
bool has_empty_ones(const Brief& brief, const Garrison& garrison, Seat side) {
  return garrison.otherwise != RoleId::None && brief.field.seats[side].role == garrison.otherwise;
}

struct Occupants {
  Seat seat = Seat::None;
  int members = 0;
};

Occupants occupants_of(const Board& board, FeatureId building, PieceId leaving_out) {
  Occupants occupants;
  for (const PieceId id : board.garrisons()) {
    if (id != leaving_out && board[id].building == building) {
      occupants = {board[id].seat, occupants.members + board[id].strength};
    }
  }
  return occupants;
}

/// Whether an enemy is outside, and could walk in were the building left empty.
bool is_coveted(const Brief& brief, FeatureId building) {
  const Feature& feature = brief.field.board[building];
  return std::ranges::any_of(brief.field.board.pieces(), [&](const Piece& piece) {
    return piece.blocks() && piece.is_enemy_of(brief.seat) && piece.strength <= feature.capacity &&
           piece.tags.meets(feature.admits);
  });
}

/// What the seat gains by having a piece in a building that would otherwise be empty.
float manning_worth(const Brief& brief, const Garrison& garrison, FeatureId building) {
  if (garrison.otherwise == RoleId::None) {
    return brief.own;
  }
  if (!has_empty_ones(brief, garrison, brief.seat)) {
    return building_worth(brief);
  }
  return is_coveted(brief, building) ? building_worth(brief) * square(brief.finality()) : 0;
}

void man(const Brief& brief, FeatureId building, float worth, const Journey& journey) {
  const Board& board = brief.field.board;
  Lure lure = lure_beside(board, building, journey.piece.radius + 1);
  if (journey.piece.building == building) {
    lure.range = 0;
    lure.bonus = worth;
    journey.demand(journey.drawing(lure, manning_pull * building_worth(brief)));
    return;
  }
  const Length left = lure.beyond(journey.from);
  if (!board.can_house(journey.id, building) || !journey.can_cover(left, brief.turns_left)) {
    return;
  }
  journey.suggest(journey.drawing(lure, manning_pull * worth));
  journey.pursuit.toil_on_arrival = std::max(journey.pursuit.toil_on_arrival, worth);
  // Before deployment, a piece takes the smallest building that will do.
  const float gain = journey.piece.on_table()
                         ? worth * (left <= journey.pace ? 1.0F : 0.0F)
                         : worth - tolerance * static_cast<float>(board[building].capacity);
  if (gain > journey.pursuit.shelter_worth) {
    journey.pursuit.shelter = building;
    journey.pursuit.shelter_worth = gain;
  }
}

void storm(const Brief& brief, FeatureId building, int defenders, const Journey& journey) {
  Lure lure = journey.drawing(
      lure_beside(brief.field.board, building, journey.piece.radius + journey.pace / 2),
      storming_pull * building_worth(brief));
  lure.peak -= lure.slope * deterrent_per_member * static_cast<float>(defenders);
  journey.suggest(lure);
}

}  // namespace

void add_worth(const Brief& brief, const Garrison& garrison, PieceId id, Worth& worth) {
  const Board& board = brief.field.board;
  const Piece& piece = board[id];
  if (piece.walls == nullptr || !board[piece.building].tags.meets(garrison.buildings) ||
      has_empty_ones(brief, garrison, piece.seat)) {
    return;
  }
  const int others = occupants_of(board, piece.building, id).members;
  const float share = building_worth(brief) * static_cast<float>(piece.strength) /
                      static_cast<float>(piece.strength + others);
  // With time in hand, every loss is a step towards the fall of the building.
  const float by_the_last = square(brief.finality()) / 2;
  worth.add_to_each_member(share * (1 - by_the_last) / static_cast<float>(piece.strength));
  worth.death += share * by_the_last;
  worth.displacing += share;
}

void add_goals(const Brief& brief, const Garrison& garrison, const Journey& journey) {
  const Board& board = brief.field.board;
  if (building_worth(brief) <= 0) {
    return;
  }
  for (const FeatureId building : board.feature_ids()) {
    if (!board[building].tags.meets(garrison.buildings)) {
      continue;
    }
    const Occupants occupants = occupants_of(board, building, journey.id);
    if (occupants.seat == Seat::None) {
      if (const float worth = manning_worth(brief, garrison, building); worth > 0) {
        man(brief, building, worth, journey);
      }
    } else if (occupants.seat != brief.seat) {
      storm(brief, building, occupants.members, journey);
    } else if (!has_empty_ones(brief, garrison, brief.seat)) {
      man(brief, building, lodging_share * building_worth(brief), journey);
      const Lure post = lure_beside(board, building, journey.piece.radius + journey.pace / 2);
      journey.suggest(journey.drawing(post, relieving_pull * building_worth(brief)));
    }
  }
}

float advance_worth(const Brief& brief, const Garrison& garrison, PieceId enemy, Length reach) {
  const Board& board = brief.field.board;
  const Piece& piece = board[enemy];
  if (piece.walls != nullptr || has_empty_ones(brief, garrison, piece.seat)) {
    return 0;
  }
  for (const FeatureId building : board.feature_ids()) {
    if (board[building].tags.meets(garrison.buildings) &&
        occupants_of(board, building, enemy).members == 0 && board.can_house(enemy, building) &&
        members_near(piece, board[building].shape, reach) == piece.strength) {
      return building_worth(brief) / 2;
    }
  }
  return 0;
}

}  // namespace evenfield
