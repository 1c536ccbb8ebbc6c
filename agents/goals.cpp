#include "agents/goals.hpp"

#include <algorithm>

#include "agents/errands/foresight.hpp"
#include "sim/referee/objectives.hpp"
#include "sim/referee/verdict.hpp"

namespace evenfield {
namespace {

// Where the last side with a vital piece wins: one such piece as a share of the game, when its
// death leaves several sides in the running, and when it leaves one.
constexpr float own_lifeline_share = 0.75F;
constexpr float rival_lifeline_share = 0.16F;
constexpr float last_lifeline_share = 0.8F;

// Where the order is rolled each round: the first to play may have to stand two turns of the
// enemy's, and the last may well play again before he can answer.
constexpr float wariness_when_first = 1.4F;
constexpr float wariness_when_last = 0.5F;

/// Of a piece that will come back.
constexpr float returning_share = 0.4F;

bool will_return(const Scenario& scenario, const Field& field, PieceId id) {
  return std::ranges::any_of(field.absentees, [&](const Absentee& absentee) {
    return absentee.piece == id && absentee.returns < scenario.reserves[absentee.rule].returns;
  });
}

}  // namespace

float Goals::scale() const { return style_->objectives * victory_; }

Brief Goals::brief_for(const Field& field, const Objective& objective,
                       const PieceList& singled_out) const {
  const Stake& stake = stakes_->of[objective.tally];
  return {*scenario_,
          field,
          seat_,
          objective.tally,
          turns_left_,
          scale() * stake.own,
          scale() * stake.enemy,
          singled_out,
          race_,
          stake.to_win > 0};
}

template <class Visit>
void Goals::visit_errands(const Field& field, Visit visit) const {
  if (!has_errands() || scale() == 0) {
    return;
  }
  for (const Assignment& errand : errands_) {
    const auto visit_errand = [&](const auto& aim) {
      if constexpr (Errand<decltype(aim)>) {
        visit(brief_for(field, *errand.objective, errand.singled_out), aim);
      }
    };
    std::visit(visit_errand, errand.objective->aim);
  }
}

void Goals::study_prize(const Field& field, PieceId id) {
  const Piece& piece = field.board[id];
  const bool own = piece.seat == seat_;
  const Scope as_victim{&field, own ? field.next_rival(seat_) : seat_, &piece};
  Prize& prize = prizes_[id];
  for (const Objective& objective : scenario_->objectives) {
    const Stake stake = stakes_->of[objective.tally];
    const float to_owner = own ? stake.own : stake.enemy;
    const float to_attacker = own ? stake.enemy : stake.own;
    const auto* survive = std::get_if<Survive>(&objective.aim);
    const auto* wound = std::get_if<Wound>(&objective.aim);
    if (const auto* destroy = std::get_if<Destroy>(&objective.aim)) {
      const float bounty = bounty_of(*destroy, as_victim) * to_attacker;
      prize.member_in_melee += destroy->causes.contains(Cause::Melee) ? bounty : 0;
      prize.member_at_range += destroy->causes.contains(Cause::Shooting) ? bounty : 0;
    } else if (survive != nullptr && piece.seat != Seat::None &&
               survive->pieces.holds({&field, piece.seat, &piece})) {
      prize.death += to_owner;
      prize.lifeline = stake.outlasts ? objective.tally : prize.lifeline;
      race_[id].is_vital = race_[id].is_vital || stake.outlasts ||
                           (to_owner > 0 && stake.ends_game_for.contains(piece.seat));
      prize.ends_game = prize.ends_game || stake.ends_game_for.contains(piece.seat);
    } else if (wound != nullptr && wound->pieces.holds(as_victim)) {
      prize.wound += to_attacker;
    }
  }
}

void Goals::study(const Field& field) {
  has_studied_ = true;
  holdings_.study(field, *stakes_);
  prizes_.items.clear();
  errands_.clear();
  race_.enter(field.board);
  has_races_ = scenario_->spoils.has_value();
  local_rules_ = local_rules_of(*scenario_);
  for (const Objective& objective : scenario_->objectives) {
    has_races_ = has_races_ || std::holds_alternative<Control>(objective.aim) ||
                 std::holds_alternative<Deliver>(objective.aim);
    if (std::visit([](const auto& aim) { return Errand<decltype(aim)>; }, objective.aim)) {
      errands_.push_back({&objective});
    }
  }
  for (const PieceId id : field.board.ids()) {
    prizes_.items.push_back({});
    if (field.board[id].solid && field.board[id].strength > 0) {
      study_prize(field, id);
    }
  }
}

void Goals::single_out(const Field& field) {
  for (Assignment& errand : errands_) {
    const Objective& objective = *errand.objective;
    PieceList& pieces = errand.singled_out;
    pieces.clear();
    if (const auto* leave = std::get_if<Leave>(&objective.aim)) {
      pieces = leavers(field, *leave);
    } else if (const auto* collect = std::get_if<Collect>(&objective.aim)) {
      pieces = raiders(field, *collect, seat_);
    } else if (const auto* deliver = std::get_if<Deliver>(&objective.aim)) {
      pieces = review_deliveries(brief_for(field, objective, pieces), *deliver, race_);
    } else if (const auto* carry = std::get_if<Carry>(&objective.aim);
               carry != nullptr && are_gathered(*scenario_, carry->token)) {
      pieces = gatherers(*scenario_, field, race_, seat_, carry->token);
    } else if (const auto* carry_off = std::get_if<CarryOff>(&objective.aim)) {
      pieces = gatherers(*scenario_, field, race_, seat_, carry_off->token);
    } else if (const auto* search = std::get_if<Search>(&objective.aim)) {
      pieces = searchers(field, race_, *search, seat_);
    }
  }
}

void Goals::review_races(const Field& field) {
  race_.restart(field, scale());
  controls_.review(field, *stakes_, race_);
}

float Goals::lifeline_worth(const Field& field, Seat side, TallyId tally) const {
  int in_the_running = 0;
  for (const Seat seat : field.all_seats()) {
    in_the_running += field.seats[seat].tally(tally) > 0 ? 1 : 0;
  }
  if (in_the_running > 2) {
    return side == seat_ ? own_lifeline_share : rival_lifeline_share;
  }
  // A side that is out of the running would only hand the game to the other.
  return field.seats[seat_].tally(tally) > 0 ? last_lifeline_share : -last_lifeline_share;
}

void Goals::review(const Field& field) {
  if (!has_studied_ || holdings_.needs_study()) {
    study(field);
  }
  const int round = std::max(field.clock.round, 1);
  const int last_round = scenario_->rounds ? field.clock.last_round : round + horizon - 1;
  turns_left_ = last_round - round + 1;
  enemy_moves_again_ =
      turns_left_ > 1 || field.seats[seat_].order + 1 < static_cast<int>(field.seat_count);
  if (scenario_->deployment.starter_rolled_each_round && field.clock.round > 0 && turns_left_ > 1) {
    const int order = field.seats[seat_].order;
    wariness_ = order == 0
                    ? wariness_when_first
                    : (order + 1 == static_cast<int>(field.seat_count) ? wariness_when_last : 1);
  } else {
    wariness_ = 1;
  }
  turns_left_ = std::min(turns_left_, horizon);
  holdings_.review(field, last_round, scale());
  if (has_races_) {
    review_races(field);
  }
  single_out(field);
  lean_ = 0;
  future_ = 1;
  if (style_->objectives == 0 || field.clock.round == 0) {
    return;
  }
  future_ = std::min(0.35F * static_cast<float>(turns_left_), 1.0F);
  // A race with no last round has no standing result to lean on.
  if (const std::optional<Verdict> verdict =
          has_races_ && !scenario_->rounds ? std::nullopt : judge(*scenario_, field)) {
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
  const float material = piece.worth * future_ * (own ? style_->losses : style_->kills) *
                         (will_return(*scenario_, field, id) ? returning_share : 1);
  const float attitude = own ? 1 + lean_ / 2 : 1;
  const Prize& prize = prizes_[id];
  Worth worth{.member_in_melee = (material + scale() * prize.member_in_melee) * attitude,
              .member_at_range = (material + scale() * prize.member_at_range) * attitude,
              .death = scale() * prize.death * attitude,
              .wound = scale() * prize.wound * attitude};
  if (piece.seat == Seat::None) {
    return worth;
  }
  if (prize.ends_game && prize.death == 0) {
    // Stopping the game suits the side that is ahead.
    worth.death += scale() * future_ * (own ? std::max(-lead_, 0.0F) : lead_) / 2;
  }
  if (prize.lifeline) {
    worth.death += scale() * lifeline_worth(field, piece.seat, *prize.lifeline);
  }
  if (has_races_) {
    controls_.add_worth(field, race_, id, worth);
    add_heirloom_worth(field, race_, id, worth);
  }
  holdings_.add_worth(field, id, worth);
  visit_errands(field,
                [&](const Brief& brief, const auto& aim) { add_worth(brief, aim, id, worth); });
  return worth;
}

float Goals::arrival_worth(const Field& field, PieceId id, Length reach) const {
  float worth = holdings_.arrival_worth(field, id, reach);
  visit_errands(field, [&](const Brief& brief, const auto& aim) {
    worth += advance_worth(brief, aim, id, reach);
  });
  return worth;
}

Pursuit Goals::pursue(const Field& field, PieceId id, Point from, Length pace, Outlook& outlook) {
  Pursuit pursuit;
  const Journey journey{id, field.board[id], from, std::max(pace, 1.0F), outlook, pursuit};
  if (!holdings_.empty()) {
    holdings_.add_goals(field, journey);
  }
  if (has_races_ && scale() > 0) {
    controls_.add_goals(field, race_, journey);
    add_heirloom_goals(*scenario_, field, race_, journey);
  }
  visit_errands(field,
                [&](const Brief& brief, const auto& aim) { add_goals(brief, aim, journey); });
  if (!local_rules_.empty()) {
    const Worth own = worth_of(field, id);
    foresee({*scenario_, field, *stakes_, scale(), own.member_in_melee, own.death + own.disabling},
            local_rules_, journey);
  }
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
