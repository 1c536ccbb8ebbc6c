#include "agents/errands/holdings.hpp"

#include <algorithm>

#include "agents/ways.hpp"

namespace evenfield {
namespace {

/// The share of its future scoring that a piece can expect to collect.
constexpr float scoring_prospect = 0.5F;
/// The same where each member scores, so that no loss is wasted.
constexpr float member_prospect = 1;
/// Being in place, as a share of one scoring: when that is due before the next turn, and when not.
constexpr float arrival_share = 0.8F;
constexpr float early_arrival_share = 0.1F;
/// A piece for which an area has no room is still wanted near it, in case a friend falls.
constexpr float reserve_share = 0.2F;
/// A turn's delay costs this many scorings, as an area is harder to take once the enemy has it.
constexpr float urgency_of_goals = 3.5F;
/// The same for an area that scores only as the game ends.
constexpr float urgency_at_the_end = 2;

/// How often a side will yet score, from the present turn of this round on.
int scorings_left(const Moment& when, const Field& field, Seat side, int round, int last_round) {
  if (when.event == EventKind::GameEnd) {
    return round <= last_round ? 1 : 0;
  }
  const int first_round = std::max({round, when.from_round, 1});
  const int rounds = std::max(last_round - first_round + 1, 0);
  const bool under_way = first_round == round && rounds > 0;
  if (when.event != EventKind::TurnEnd && when.event != EventKind::TurnStart) {
    return rounds - (under_way && when.event != EventKind::RoundEnd ? 1 : 0);
  }
  int scorings = 0;
  for (const Seat active : field.all_seats()) {
    if (when.suits(side, active, first_round)) {
      const int turns_ago =
          under_way ? field.seats[field.clock.active].order - field.seats[active].order : -1;
      const bool past = turns_ago > 0 || (turns_ago == 0 && when.event == EventKind::TurnStart);
      scorings += rounds - (past ? 1 : 0);
    }
  }
  return scorings;
}

bool reads_the_game(const Hold& hold) {
  return hold.counts.reads_the_game() || hold.worth.reads_the_game();
}

const Shape& shape_of(const Field& field, FeatureId area) {
  return field.board.terrain()[index_of(area)].shape;
}

BySeat<IdSet<FeatureId>> areas_of(const Field& field, const Hold& hold) {
  BySeat<IdSet<FeatureId>> areas;
  for (const Seat side : field.all_seats()) {
    for (const FeatureId id : field.board.feature_ids()) {
      if (hold.areas.include(field.board[id], field.seats[side].edge)) {
        areas[side].insert(id);
      }
    }
  }
  return areas;
}

}  // namespace

void Holdings::study_holder(const Field& field, PieceId id) {
  Piece piece = field.board[id];
  const int strength = piece.strength;
  const Piece* like = std::ranges::find_if(field.board.pieces(), [&](const Piece& other) {
    return other.tags == piece.tags && other.strength == strength &&
           other.full_strength == piece.full_strength && other.worth == piece.worth &&
           other.seat != Seat::None;
  });
  const auto twin = static_cast<PieceId>(like - field.board.pieces().begin());
  for (Holding& holding : holdings_) {
    if (twin != id && !drifts_) {
      holding.holders[id] = holding.holders[twin];
      continue;
    }
    const Scope scope{&field, piece.seat, &piece};
    Holder& holder = holding.holders[id] = {};
    piece.strength = strength;
    if (!holding.hold->counts.holds(scope)) {
      continue;
    }
    holder.points = static_cast<float>(holding.hold->worth.bounded(scope));
    for (piece.strength = 1; !holding.hold->counts.holds(scope);) {
      ++piece.strength;
    }
    holder.least_strength = static_cast<std::uint8_t>(piece.strength);
  }
}

void Holdings::study(const Field& field, const Stakes& stakes) {
  holdings_.clear();
  drifts_ = false;
  awaits_edges_ = false;
  for (const Objective& objective : scenario_->objectives) {
    if (const auto* hold = std::get_if<Hold>(&objective.aim)) {
      holdings_.push_back({hold, stakes.of[objective.tally], areas_of(field, *hold)});
      drifts_ = drifts_ || reads_the_game(*hold);
      awaits_edges_ = awaits_edges_ || (hold->areas.whose != Moment::Whose::Any &&
                                        field.setup.stage < SetupProgress::Stage::Deployment);
    }
  }
  for (const PieceId id : field.board.ids()) {
    if (!holdings_.empty() && field.board[id].seat != Seat::None && field.board[id].strength > 0) {
      study_holder(field, id);
    }
  }
}

void Holdings::review(const Field& field, int last_round, float scale) {
  scale_ = scale;
  turns_left_ = last_round - std::max(field.clock.round, 1) + 1;
  for (Holding& holding : holdings_) {
    const Moment& when = holding.hold->when;
    const int now = field.clock.round;
    for (const Seat side : field.all_seats()) {
      const int left = scorings_left(when, field, side, now, last_round);
      holding.scorings_left[side] = turns_left_ > horizon ? std::min(left, horizon) : left;
      if (side == seat_) {
        holding.scores_soon =
            now > 0 && scorings_left(when, field, side, now + 1, last_round) < left;
      }
    }
  }
  turns_left_ = std::min(turns_left_, horizon);
}

void Holdings::add_worth(const Field& field, PieceId id, Worth& worth) const {
  const Piece& piece = field.board[id];
  const bool own = piece.seat == seat_;
  for (const Holding& holding : holdings_) {
    const Holder holder = holding.holders[id];
    const int scorings = holding.scorings_left[piece.seat];
    if (holder.points <= 0 || piece.strength < holder.least_strength || scorings == 0) {
      continue;
    }
    const float each = scale_ * (own ? holding.stake.own : holding.stake.enemy) * holder.points;
    const bool in_place = holding.areas[piece.seat].any_of([&](FeatureId area) {
      return shape_of(field, area).holds_disc(piece.at, piece.base_radius);
    });
    const float next = in_place ? 1 : scoring_prospect / 2;
    const float prospect = each * (next + scoring_prospect * static_cast<float>(scorings - 1));
    if (holding.hold->by_member) {
      worth.add_to_each_member(std::max(prospect, each * member_prospect));
      continue;
    }
    worth.disabling += prospect;
    worth.losses_to_disable = piece.strength - holder.least_strength + 1;
    worth.displacing += in_place ? each * scoring_prospect : 0;
  }
}

float Holdings::arrival_worth(const Field& field, PieceId id, Length reach) const {
  const Piece& piece = field.board[id];
  float worth = 0;
  for (const Holding& holding : holdings_) {
    const Holder holder = holding.holders[id];
    if (piece.strength < holder.least_strength || holding.scorings_left[piece.seat] == 0) {
      continue;
    }
    for (const FeatureId area : holding.areas[piece.seat]) {
      const Length left = shape_of(field, area).signed_distance(piece.at) + piece.radius;
      if (left > 0 && left <= reach) {
        worth = std::max(
            worth, scale_ * holding.stake.enemy * arrival_share * holding.points_of(id, piece));
      }
    }
  }
  return worth;
}

Length Holdings::detour_to(const Field& field, const Journey& journey, const Lure& lure) const {
  const std::optional<Way> way =
      way_round(field.board, scenario_->routes, journey.piece, journey.from, lure);
  return way ? std::max(way->length - lure.beyond(journey.from), 0.0F) : 0;
}

float Holdings::points_free(const Field& field, const Holding& holding, PieceId id,
                            Intention intention) const {
  const Piece& piece = field.board[id];
  const float points = holding.points_of(id, piece);
  if (!holding.hold->cap || bound_for_[intention.area].empty()) {
    return holding.hold->cap ? std::min(points, static_cast<float>(*holding.hold->cap)) : points;
  }
  const Point centre = shape_of(field, intention.area).centre();
  const Length to_go = distance(piece.at, centre) + intention.detour;
  auto room = static_cast<float>(*holding.hold->cap);
  for (const PieceId other_id : bound_for_[intention.area]) {
    const Piece& other = field.board[other_id];
    const Holder holder = holding.holders[other_id];
    if (other.strength >= holder.least_strength && other.on_table() &&
        (!piece.on_table() || distance(other.at, centre) + intentions_[other_id].detour < to_go)) {
      room -= holding.points_of(other_id, other);
    }
  }
  return std::min(points, room);
}

void Holdings::add_goals(const Field& field, const Journey& journey) {
  const PieceId id = journey.id;
  const Piece& piece = journey.piece;
  Pursuit& pursuit = journey.pursuit;
  const Length range = journey.pace * moves_per_turn * static_cast<float>(turns_left_);
  bound_for_[intentions_[id].area].erase_if([&](PieceId other) { return other == id; });
  for (const Holding& holding : holdings_) {
    const Holder holder = holding.holders[id];
    const auto scorings = static_cast<float>(holding.scorings_left[seat_]);
    const float point_worth = scale_ * holding.stake.own;
    if (scorings == 0 || point_worth <= 0 || holder.points <= 0 ||
        piece.strength < holder.least_strength) {
      continue;
    }
    const float urgency =
        holding.hold->when.event == EventKind::GameEnd ? urgency_at_the_end : urgency_of_goals;
    const bool detours_matter = holding.hold->cap && scenario_->routes.has_obstacles();
    for (const FeatureId area : holding.areas[seat_]) {
      const Shape& shape = shape_of(field, area);
      Lure lure{.area = &shape, .at = shape.centre(), .range = -piece.radius, .feature = area};
      const Intention intention{area, detours_matter ? detour_to(field, journey, lure) : 0};
      const float each = point_worth * std::max(points_free(field, holding, id, intention),
                                                reserve_share * holding.points_of(id, piece));
      lure.peak = urgency * each * scorings;
      lure.slope = lure.peak / range;
      lure.bonus = each * (holding.scores_soon ? arrival_share : early_arrival_share);
      journey.suggest(lure);

      const Length left = std::max(lure.beyond(journey.from), 0.0F) + intention.detour;
      if (const float pull = lure.peak - lure.slope * left; pull > pursuit.pull) {
        pursuit = {pull, lure.slope, left <= 0};
        intentions_[id] = intention;
      }
    }
  }
  if (auto& bound = bound_for_[intentions_[id].area]; pursuit.pull > 0 && !bound.full()) {
    bound.push_back(id);
  }
}

}  // namespace evenfield
