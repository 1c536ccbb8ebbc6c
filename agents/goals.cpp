#include "agents/goals.hpp"

#include <algorithm>

#include "agents/ways.hpp"
#include "sim/referee/objectives.hpp"
#include "sim/referee/verdict.hpp"

namespace evenfield {
namespace {

/// The widest margin of victory, in points of worth.
constexpr float worth_of_victory = 14;
/// Agents plan no further ahead than this many rounds.
constexpr int horizon = 7;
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

float Goals::scale() const { return style_->objectives * worth_of_victory; }

template <class Visit>
void Goals::visit_errands(const Field& field, Visit visit) const {
  if (!has_errands_ || scale() == 0) {
    return;
  }
  const PieceList* singled_out = singled_out_.begin();
  for (const Objective& objective : scenario_->objectives) {
    const auto visit_errand = [&](const auto& aim) {
      if constexpr (Errand<decltype(aim)>) {
        const Stake& stake = stakes_->of[objective.tally];
        visit(Brief{*scenario_, field, seat_, objective.tally, turns_left_, scale() * stake.own,
                    scale() * stake.enemy, *singled_out},
              aim);
      }
    };
    std::visit(visit_errand, objective.aim);
    ++singled_out;
  }
}

void Goals::study_prize(const Field& field, PieceId id) {
  const Piece& piece = field.board[id];
  const bool own = piece.seat == seat_;
  Prize& prize = prizes_[id];
  for (const Objective& objective : scenario_->objectives) {
    const Stake stake = stakes_->of[objective.tally];
    if (const auto* destroy = std::get_if<Destroy>(&objective.aim)) {
      const Scope scope{&field, own ? field.seat_after(seat_) : seat_, &piece};
      const float bounty = bounty_of(*destroy, scope) * (own ? stake.enemy : stake.own);
      prize.member_in_melee += destroy->causes.contains(Cause::Melee) ? bounty : 0;
      prize.member_at_range += destroy->causes.contains(Cause::Shooting) ? bounty : 0;
    } else if (const auto* survive = std::get_if<Survive>(&objective.aim)) {
      if (survive->pieces.holds({&field, piece.seat, &piece})) {
        prize.death += own ? stake.own : stake.enemy;
        prize.ends_game = prize.ends_game || stake.ends_game_for.contains(piece.seat);
      }
    } else if (const auto* wound = std::get_if<Wound>(&objective.aim)) {
      if (wound->pieces.holds({&field, own ? field.seat_after(seat_) : seat_, &piece})) {
        prize.wound += own ? stake.enemy : stake.own;
      }
    }
  }
}

void Goals::study_holder(const Field& field, PieceId id) {
  Piece piece = field.board[id];
  const int strength = piece.strength;
  const Piece* like = std::ranges::find_if(field.board.pieces(), [&](const Piece& other) {
    return other.tags == piece.tags && other.strength == strength &&
           other.full_strength == piece.full_strength && other.seat != Seat::None;
  });
  const auto twin = static_cast<PieceId>(like - field.board.pieces().begin());
  for (Holding& holding : holdings_) {
    if (twin != id && !needs_study_) {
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

void Goals::study(const Field& field) {
  needs_study_ = false;
  awaits_edges_ = false;
  prizes_.items.clear();
  holdings_.clear();
  for (const Objective& objective : scenario_->objectives) {
    if (const auto* hold = std::get_if<Hold>(&objective.aim)) {
      holdings_.push_back({hold, stakes_->of[objective.tally], areas_of(field, *hold)});
      needs_study_ = needs_study_ || reads_the_game(*hold);
      awaits_edges_ = awaits_edges_ || (hold->areas.whose != Moment::Whose::Any &&
                                        field.setup.stage < SetupProgress::Stage::Deployment);
    }
    has_errands_ = has_errands_ ||
                   std::visit([](const auto& aim) { return Errand<decltype(aim)>; }, objective.aim);
  }
  for (const PieceId id : field.board.ids()) {
    prizes_.items.push_back({});
    if (field.board[id].seat != Seat::None && field.board[id].strength > 0) {
      study_prize(field, id);
      study_holder(field, id);
    }
  }
}

void Goals::single_out(const Field& field) {
  singled_out_.clear();
  for (const Objective& objective : scenario_->objectives) {
    PieceList& pieces = singled_out_.push_back({});
    if (const auto* leave = std::get_if<Leave>(&objective.aim)) {
      pieces = leavers(field, *leave);
    } else if (const auto* collect = std::get_if<Collect>(&objective.aim)) {
      pieces = raiders(field, *collect, seat_);
    }
  }
}

void Goals::review(const Field& field) {
  if (needs_study_ || awaits_edges_) {
    study(field);
  }
  const int round = std::max(field.clock.round, 1);
  const int last_round = scenario_->rounds.value_or(round + horizon - 1);
  turns_left_ = last_round - round + 1;
  enemy_moves_again_ =
      turns_left_ > 1 || field.seats[seat_].order + 1 < static_cast<int>(field.seat_count);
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
  if (has_errands_) {
    single_out(field);
  }
  lean_ = 0;
  future_ = 1;
  if (style_->objectives == 0 || field.clock.round == 0) {
    return;
  }
  future_ = std::min(0.35F * static_cast<float>(turns_left_), 1.0F);
  if (const std::optional<Verdict> verdict = judge(*scenario_, field)) {
    const float urgency = static_cast<float>(round) / static_cast<float>(last_round);
    const int margin = verdict->margin(field, seat_);
    lead_ = std::clamp(static_cast<float>(margin) / stakes_->widest_margin, -1.0F, 1.0F);
    // A side that is level still needs a win.
    const float standing = margin == 0 ? -0.5F : static_cast<float>(std::clamp(margin, -1, 1));
    lean_ = style_->score_sense * urgency * standing;
  }
}

Worth Goals::worth_of(const Field& field, PieceId id) const {
  const Piece& piece = field.board[id];
  const bool own = piece.seat == seat_;
  const float material = piece.worth * future_ * (own ? style_->losses : style_->kills);
  const float attitude = own ? 1 + lean_ / 2 : 1;
  const Prize& prize = prizes_[id];
  Worth worth{.member_in_melee = (material + scale() * prize.member_in_melee) * attitude,
              .member_at_range = (material + scale() * prize.member_at_range) * attitude,
              .death = scale() * prize.death * attitude,
              .wound = scale() * prize.wound * attitude};
  if (prize.ends_game && prize.death == 0) {
    // Stopping the game suits the side that is ahead.
    worth.death += scale() * future_ * (own ? std::max(-lead_, 0.0F) : lead_) / 2;
  }
  add_holding_worth(field, id, worth);
  visit_errands(field,
                [&](const Brief& brief, const auto& aim) { add_worth(brief, aim, id, worth); });
  return worth;
}

void Goals::add_holding_worth(const Field& field, PieceId id, Worth& worth) const {
  const Piece& piece = field.board[id];
  const bool own = piece.seat == seat_;
  for (const Holding& holding : holdings_) {
    const Holder holder = holding.holders[id];
    const int scorings = holding.scorings_left[piece.seat];
    if (holder.points <= 0 || piece.strength < holder.least_strength || scorings == 0) {
      continue;
    }
    const float each = scale() * (own ? holding.stake.own : holding.stake.enemy) * holder.points;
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

float Goals::arrival_worth(const Field& field, PieceId id, Length reach) const {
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
            worth, scale() * holding.stake.enemy * arrival_share * holding.points_of(id, piece));
      }
    }
  }
  return worth;
}

Length Goals::detour_to(const Field& field, const Journey& journey, const Lure& lure) const {
  const std::optional<Way> way =
      way_round(field.board, scenario_->routes, journey.piece, journey.from, lure);
  return way ? std::max(way->length - lure.beyond(journey.from), 0.0F) : 0;
}

float Goals::points_free(const Field& field, const Holding& holding, PieceId id,
                         Intention intention) const {
  const Piece& piece = field.board[id];
  const float points = holding.points_of(id, piece);
  if (!holding.hold->cap) {
    return points;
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

void Goals::pursue_holdings(const Field& field, const Journey& journey) {
  const PieceId id = journey.id;
  const Piece& piece = journey.piece;
  Pursuit& pursuit = journey.pursuit;
  const Length range = journey.pace * moves_per_turn * static_cast<float>(turns_left_);
  bound_for_[intentions_[id].area].erase_if([&](PieceId other) { return other == id; });
  for (const Holding& holding : holdings_) {
    const Holder holder = holding.holders[id];
    const auto scorings = static_cast<float>(holding.scorings_left[seat_]);
    const float point_worth = scale() * holding.stake.own;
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

Pursuit Goals::pursue(const Field& field, PieceId id, Point from, Length pace, Outlook& outlook) {
  Pursuit pursuit;
  const Journey journey{id, field.board[id], from, std::max(pace, 1.0F), outlook, pursuit};
  if (!holdings_.empty()) {
    pursue_holdings(field, journey);
  }
  visit_errands(field,
                [&](const Brief& brief, const auto& aim) { add_goals(brief, aim, journey); });
  return pursuit;
}

float Goals::toil_of(const Field& field, PieceId id) const {
  Pursuit pursuit;
  Outlook unused;
  const Journey journey{id, field.board[id], field.board[id].at, 1, unused, pursuit};
  visit_errands(field,
                [&](const Brief& brief, const auto& aim) { add_goals(brief, aim, journey); });
  return pursuit.toil;
}

}  // namespace evenfield
