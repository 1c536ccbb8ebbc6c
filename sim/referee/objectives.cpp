#include "sim/referee/objectives.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>

namespace evenfield {
namespace {

/// A piece counts in one area only, even where areas overlap.
int area_points(const Hold& hold, Scope scope, std::bitset<max_pieces>& counted) {
  const Board& board = scope.field->board;
  int points = 0;
  for (const PieceId id : board.ids()) {
    const Piece& piece = board[id];
    scope.piece = &piece;
    if (piece.seat == scope.side && piece.on_table() && !counted[index_of(id)] &&
        scope.area->overlaps_disc(piece.at, piece.radius) && hold.counts.holds(scope)) {
      counted.set(index_of(id));
      points += hold.worth.whole(scope);
    }
  }
  return std::min(points, hold.cap.value_or(points));
}

void score(Referee& referee, const Objective& objective, const Hold& hold, const Event& event) {
  const Field& field = referee.field();
  if (event.kind != hold.when.event) {
    return;
  }
  for (const Seat side : field.all_seats()) {
    if (!hold.when.suits(side, field.clock.active, field.clock.round)) {
      continue;
    }
    std::bitset<max_pieces> counted;
    int total = 0;
    for (const Feature& feature : field.board.terrain()) {
      if (!feature.tags.meets(hold.areas)) {
        continue;
      }
      const int points = area_points(hold, {&field, side, nullptr, &feature.shape}, counted);
      if (points != 0) {
        referee.note("{} has {} in the {}", letter_of(side), points, feature.name);
        total += points;
      }
    }
    if (total != 0) {
      referee.count(objective.rule);
      referee.score(side, objective.tally, total);
    }
  }
}

/// The worth of the claims that are rounded up together with this one.
int rounded_worth(const Field& field, const Claim& claim, Destroy::Rounding rounding) {
  float worth = 0;
  for (const Claim& other : field.claims) {
    const bool together = rounding == Destroy::Rounding::ByPiece
                              ? other.piece == claim.piece
                              : field.board[other.piece].group == field.board[claim.piece].group;
    if (together && other.tally == claim.tally && other.seat == claim.seat) {
      worth += other.worth_each * static_cast<float>(other.members);
    }
  }
  return static_cast<int>(std::ceil(worth - tolerance));
}

void credit(Referee& referee, const Objective& objective, const Destroy& destroy, Seat side,
            const Event& loss) {
  Field& field = referee.field();
  const float worth_each = bounty_of(destroy, {&field, side, &field.board[loss.piece]});
  if (worth_each == 0) {
    return;
  }
  Claim* claim = std::ranges::find_if(field.claims, [&](const Claim& other) {
    return other.tally == objective.tally && other.seat == side && other.piece == loss.piece &&
           other.worth_each == worth_each;
  });
  if (claim == field.claims.end()) {
    claim = &field.claims.push_back({objective.tally, side, loss.piece, 0, worth_each});
  }
  const int before = rounded_worth(field, *claim, destroy.rounding);
  claim->members = static_cast<std::uint8_t>(claim->members + loss.amount);
  const int gained = rounded_worth(field, *claim, destroy.rounding) - before;
  if (gained != 0) {
    referee.count(objective.rule);
    referee.score(side, objective.tally, gained);
  }
}

void score(Referee& referee, const Objective& objective, const Destroy& destroy,
           const Event& event) {
  if (event.kind != EventKind::Loss || !destroy.causes.contains(event.cause)) {
    return;
  }
  const Field& field = referee.field();
  const Seat owner = field.board[event.piece].seat;
  // Between two players, a loss that nobody inflicted still goes to the opponent.
  const bool by_default = field.seat_count == 2 && owner != Seat::None;
  const Seat side = by_default ? field.seat_after(owner) : event.actor;
  if (side != Seat::None && side != owner) {
    credit(referee, objective, destroy, side, event);
  }
}

/// Whether the piece that took a loss met the objective's condition before it, or does now.
bool was_or_is_counted(const Field& field, const Survive& survive, const Event& loss) {
  Piece piece = field.board[loss.piece];
  const Scope scope{&field, piece.seat, &piece};
  const bool now = piece.strength > 0 && survive.pieces.holds(scope);
  piece.strength += loss.amount;
  return now || survive.pieces.holds(scope);
}

void score(Referee& referee, const Objective& objective, const Survive& survive,
           const Event& event) {
  if (event.kind != EventKind::GameStart && event.kind != EventKind::Loss &&
      event.kind != EventKind::GameEnd) {
    return;
  }
  Field& field = referee.field();
  if (event.kind == EventKind::Loss && !survive.pieces.reads_the_game() &&
      !was_or_is_counted(field, survive, event)) {
    return;
  }
  for (const Seat side : field.all_seats()) {
    if (event.kind == EventKind::Loss && field.board[event.piece].seat != side) {
      continue;
    }
    const auto alive = std::ranges::count_if(field.board.pieces(), [&](const Piece& piece) {
      return piece.seat == side && piece.strength > 0 &&
             survive.pieces.holds({&field, side, &piece});
    });
    const int change = static_cast<int>(alive) - field.seats[side].earned[objective.tally];
    if (event.kind == EventKind::GameStart) {
      field.seats[side].earned[objective.tally] += change;
    } else if (change != 0) {
      referee.count(objective.rule);
      referee.score(side, objective.tally, change);
    }
  }
}

}  // namespace

float bounty_of(const Destroy& destroy, const Scope& scope) {
  if (!destroy.pieces.holds(scope)) {
    return 0;
  }
  return destroy.worth ? static_cast<float>(destroy.worth->bounded(scope)) : scope.piece->worth;
}

void score_objectives(Referee& referee, const Event& event) {
  for (const Objective& objective : referee.scenario().objectives) {
    std::visit([&](const auto& aim) { score(referee, objective, aim, event); }, objective.aim);
  }
}

}  // namespace evenfield
