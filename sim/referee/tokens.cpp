#include "sim/referee/tokens.hpp"

#include <limits>
#include <utility>

namespace evenfield {
namespace {

bool may_bear(const Field& field, const TokenRule& rule, PieceId id) {
  const Piece& piece = field.board[id];
  return piece.on_table() && piece.solid && rule.bearers.holds({&field, piece.seat, &piece});
}

void give(Referee& referee, TokenState& token, PieceId bearer, std::string_view how) {
  Board& board = referee.field().board;
  board.link(token.piece, Link::CarriedBy, bearer);
  token.bearer = bearer;
  if (referee.journal() != nullptr) {
    referee.note("{} {} the {}", label(board[bearer]), how, board[token.piece].name);
  }
  referee.report({.kind = EventKind::TokenTaken, .piece = bearer, .actor = board[bearer].seat});
}

void drop(Referee& referee, const TokenRule& rule, TokenState& token) {
  const PieceId bearer = std::exchange(token.bearer, PieceId::None);
  referee.count(rule.dropped);
  referee.note("the {} falls to the ground", rule.name);
  referee.report({.kind = EventKind::TokenDropped, .piece = bearer});
}

/// The active seat's piece that stands most squarely on the token, if any stands on it.
PieceId finder_of(const Field& field, const TokenRule& rule, const Piece& token) {
  PieceId finder = PieceId::None;
  Length least = std::numeric_limits<Length>::max();
  for (const PieceId id : field.board.near(token.at, token.radius)) {
    const Length apart = gap(field.board[id], token);
    if (field.board[id].seat == field.clock.active && apart < least && may_bear(field, rule, id)) {
      least = apart;
      finder = id;
    }
  }
  return finder;
}

void pick_up(Referee& referee, const TokenRule& rule, TokenState& token, const Event& event) {
  Field& field = referee.field();
  const PieceId finder = finder_of(field, rule, field.board[token.piece]);
  if (finder == PieceId::None || (event.piece != PieceId::None && event.piece != finder)) {
    return;
  }
  referee.count(rule.picked_up);
  field.clock.turn_cut_short = field.clock.turn_cut_short || rule.taking_ends_turn;
  give(referee, token, finder, "picks up");
}

}  // namespace

void lay_tokens(Referee& referee) {
  Field& field = referee.field();
  for (const TokenRule& rule : referee.scenario().tokens) {
    const PieceId id = field.board.add(
        {.base_radius = rule.radius, .solid = false, .tags = {rule.tag}, .name = rule.name});
    field.board.place(id, rule.at, {0, 1});
    field.tokens.push_back({id});
  }
}

void handle_tokens(Referee& referee, const Event& event) {
  Field& field = referee.field();
  for (std::size_t position = 0; position < field.tokens.size(); ++position) {
    TokenState& token = field.tokens[position];
    const TokenRule& rule = referee.scenario().tokens[position];
    if (!field.board[token.piece].on_table()) {
      continue;
    }
    if (event.kind == EventKind::TurnEnd ||
        (event.kind == EventKind::QuietMoveEnd && rule.taken_on_contact)) {
      pick_up(referee, rule, token, event);
    } else if (event.kind == EventKind::Destroyed && event.piece == token.bearer &&
               event.cause != Cause::Melee) {
      drop(referee, rule, token);
    }
  }
}

void drop_unclaimed_tokens(Referee& referee) {
  Field& field = referee.field();
  for (std::size_t position = 0; position < field.tokens.size(); ++position) {
    TokenState& token = field.tokens[position];
    if (token.bearer != PieceId::None && field.board[token.piece].on_table()) {
      drop(referee, referee.scenario().tokens[position], token);
    }
  }
}

bool capture_tokens(Referee& referee, const Defeat& defeat) {
  Field& field = referee.field();
  bool halts = false;
  for (std::size_t position = 0; position < field.tokens.size(); ++position) {
    TokenState& token = field.tokens[position];
    const TokenRule& rule = referee.scenario().tokens[position];
    if (token.bearer != defeat.loser || (defeat.was_a_tie && !rule.lost_on_tie)) {
      continue;
    }
    if (may_bear(field, rule, defeat.victor)) {
      referee.count(rule.captured);
      halts = halts || rule.halts_captor;
      give(referee, token, defeat.victor, "captures");
    } else if (!field.board[token.piece].on_table()) {
      field.board.place(token.piece, field.board[defeat.loser].at, {0, 1});
      drop(referee, rule, token);
    }
  }
  return halts;
}

}  // namespace evenfield
