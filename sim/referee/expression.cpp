#include "sim/referee/expression.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "sim/core/sight.hpp"
#include "sim/core/spread.hpp"
#include "sim/referee/edges.hpp"

namespace evenfield {
namespace {

using Operation = Expression::Operation;

constexpr double largest_value = 1e6;
/// The distance to something that is not there.
constexpr Length out_of_reach = 1000;

constexpr double truth(bool value) { return value ? 1 : 0; }

// The dear and the rare stay out of line, so that each step of an expression is a light call.
[[noreturn, gnu::noinline]] void fail(const std::string& origin, const char* cause) {
  throw ScenarioFault(origin + ": " + cause);
}

[[gnu::noinline]] bool is_in(const Scope& scope, const Shape& area, bool wholly) {
  const Piece& piece = *scope.piece;
  if (piece.is_spread()) {
    return wholly ? members_wholly_inside(scope.field->board, piece, area) == piece.strength
                  : gap_to_area(scope.field->board, piece, area) < 0;
  }
  return wholly ? wholly_inside(piece, area) : area.overlaps_disc(piece.at, piece.radius);
}

[[gnu::noinline]] bool is_spread_in_terrain(const Board& board, const Piece& piece, Tag tag,
                                            bool wholly) {
  int members = 0;
  for (const FeatureId id : board.feature_ids()) {
    members += board[id].tags.contains(tag) ? members_standing_in(board, piece, id) : 0;
  }
  return members > 0 && (!wholly || members >= piece.strength);
}

[[gnu::noinline]] bool is_in_terrain(const Scope& scope, Tag tag, bool wholly) {
  if (scope.piece->is_spread()) {
    return is_spread_in_terrain(scope.field->board, *scope.piece, tag, wholly);
  }
  return std::ranges::any_of(scope.field->board.terrain(), [&](const Feature& feature) {
    return feature.tags.contains(tag) && is_in(scope, feature.shape, wholly);
  });
}

Length rounded_to_touch(Length apart) { return apart <= touching ? 0 : apart; }

[[gnu::noinline]] Length distance_to_terrain(const Scope& scope, Tag tag) {
  Length nearest = out_of_reach;
  for (const Feature& feature : scope.field->board.terrain()) {
    if (feature.tags.contains(tag)) {
      nearest = std::min(nearest, gap_to_area(scope.field->board, *scope.piece, feature.shape));
    }
  }
  return rounded_to_touch(nearest);
}

/// That of the feature which the piece touches; or with no piece, the sum of them all.
[[gnu::noinline]] int terrain_count(const Scope& scope, std::size_t counter, Tag tag) {
  const Board& board = scope.field->board;
  int total = 0;
  for (const FeatureId id : board.feature_ids()) {
    const int count = board[id].tags.contains(tag) ? scope.field->terrain_counts[id][counter] : 0;
    total += count;
    if (scope.piece != nullptr && board[id].tags.contains(tag) &&
        (scope.area != nullptr ? scope.area == &board[id].shape
                               : gap_to_area(board, *scope.piece, board[id].shape) <= touching)) {
      return count;
    }
  }
  return scope.piece == nullptr ? total : 0;
}

[[gnu::noinline]] std::ptrdiff_t tokens_in_play(const Field& field, Tag tag) {
  return std::ranges::count_if(field.tokens, [&](const TokenState& state) {
    const Piece& token = field.board[state.piece];
    return token.tags.contains(tag) && (token.on_table() || token.status == Status::Linked);
  });
}

[[gnu::noinline]] int unsearched_features(const Field& field, Tag tag) {
  IdSet<FeatureId> features;
  for (const FeatureId id : field.board.feature_ids()) {
    if (field.board[id].tags.contains(tag)) {
      features.insert(id);
    }
  }
  for (const Seat seat : field.all_seats()) {
    features = features - field.seats[seat].searched;
  }
  return features.size();
}

int best_enemy_tally(const Scope& scope, TallyId tally) {
  int best = std::numeric_limits<int>::min();
  for (const Seat seat : scope.field->all_seats()) {
    if (scope.field->are_rivals(seat, scope.side)) {
      best = std::max(best, scope.field->seats[seat].tally(tally));
    }
  }
  return best;
}

[[gnu::noinline]] int allied_tally(const Scope& scope, TallyId tally) {
  int sum = 0;
  for (const Seat seat : scope.field->side_of(scope.side)) {
    sum += scope.field->seats[seat].tally(tally);
  }
  return sum;
}

double pieces_to_come(const Field& field, Seat side) {
  return static_cast<double>(std::ranges::count_if(field.board.pieces(), [&](const Piece& piece) {
    return piece.seat == side && piece.status == Status::Waiting;
  }));
}

}  // namespace

Expression::Expression(std::vector<Instruction> code, std::string origin)
    : code_(std::move(code)), origin_(std::move(origin)) {
  reads_only_tallies_ = std::ranges::all_of(code_, [](const Instruction& instruction) {
    return instruction.operation < Operation::HasTag || instruction.reads_a_tally();
  });
  reads_the_piece_ = std::ranges::any_of(code_, [](const Instruction& instruction) {
    const Operation operation = instruction.operation;
    return (operation >= Operation::HasTag && operation <= Operation::DistanceToBorder) ||
           operation >= Operation::FiguresWithin;
  });
}

double Expression::bounded(const Scope& scope) const {
  const double result = value(scope);
  if (!(std::abs(result) <= largest_value)) {
    fail(origin_, "the value is beyond a million");
  }
  return result;
}

int Expression::whole(const Scope& scope) const {
  return static_cast<int>(std::floor(bounded(scope) + 0.5));
}

bool Expression::reads_the_game() const {
  return std::ranges::any_of(code_, [](const Instruction& instruction) {
    return instruction.operation >= Operation::InsideTerrain;
  });
}

template <Operation Which>
double Expression::calculate(const Instruction& instruction, const Scope& scope) const {
  const auto operand = [&](std::size_t position) {
    const Instruction& next = code_[instruction.operands[position]];
    return next.operation == Operation::Constant ? next.constant : run(next, scope);
  };
  switch (Which) {
    case Operation::Constant:
      return instruction.constant;
    case Operation::Add:
      return operand(0) + operand(1);
    case Operation::Subtract:
      return operand(0) - operand(1);
    case Operation::Multiply:
      return operand(0) * operand(1);
    case Operation::Divide: {
      const double divisor = operand(1);
      if (divisor == 0) {
        fail(origin_, "division by zero");
      }
      return operand(0) / divisor;
    }
    case Operation::Less:
      return truth(operand(0) < operand(1));
    case Operation::LessOrEqual:
      return truth(operand(0) <= operand(1));
    case Operation::Equal:
      return truth(operand(0) == operand(1));
    case Operation::Minimum:
      return std::min(operand(0), operand(1));
    case Operation::Maximum:
      return std::max(operand(0), operand(1));
    case Operation::Absolute:
      return std::abs(operand(0));
    case Operation::RoundDown:
      return std::floor(operand(0));
    case Operation::RoundUp:
      return std::ceil(operand(0));
    case Operation::Not:
      return 1 - operand(0);
    case Operation::And:
      return operand(0) != 0 ? operand(1) : 0;
    case Operation::Or:
      return operand(0) != 0 ? 1 : operand(1);
    default:
      return operand(0) != 0 ? operand(1) : operand(2);
  }
}

template <Operation Which>
double Expression::about_piece(const Instruction& instruction, const Scope& scope) {
  const Piece& piece = *scope.piece;
  switch (Which) {
    case Operation::HasTag:
      return truth(piece.tags.contains(Tag{instruction.subject}));
    case Operation::Figures:
      return piece.strength;
    case Operation::StartingFigures:
      return piece.full_strength;
    case Operation::Worth:
      return piece.worth;
    case Operation::Carries:
      return truth(piece.carried.contains(Tag{instruction.subject}));
    case Operation::Friendly:
      return truth(piece.seat == scope.side);
    case Operation::Neutral:
      return truth(piece.seat == Seat::None);
    case Operation::WoundsLeft:
      return piece.wounds_left;
    case Operation::PieceCounter:
      return piece.counts[instruction.subject];
    case Operation::Hostile:
      return truth(piece.is_enemy_of(scope.side) &&
                   (scope.field == nullptr || scope.side == Seat::None ||
                    scope.field->are_rivals(piece.seat, scope.side)));
    default:
      return truth(scope.area == nullptr ||
                   is_in(scope, *scope.area, Which == Operation::WhollyInside));
  }
}

template <Operation Which>
double Expression::about_game(const Instruction& instruction, const Scope& scope) const {
  switch (Which) {
    case Operation::InsideTerrain:
      return truth(is_in_terrain(scope, Tag{instruction.subject}, false));
    case Operation::WhollyInsideTerrain:
      return truth(is_in_terrain(scope, Tag{instruction.subject}, true));
    case Operation::DistanceToTerrain:
      return distance_to_terrain(scope, Tag{instruction.subject});
    case Operation::DistanceToBorder:
      return rounded_to_touch(
          gap_to_border(Border{instruction.subject}, *scope.field, *scope.piece));
    case Operation::GameCounter:
      return scope.field->counts[instruction.subject];
    case Operation::TerrainCounter:
      return terrain_count(scope, instruction.subject, static_cast<Tag>(instruction.constant));
    case Operation::InPlay:
      return static_cast<double>(tokens_in_play(*scope.field, Tag{instruction.subject}));
    case Operation::Unsearched:
      return unsearched_features(*scope.field, Tag{instruction.subject});
    case Operation::ToCome:
      return pieces_to_come(*scope.field, scope.side);
    case Operation::Round:
      return scope.field->clock.round;
    case Operation::GoesFirst:
      return truth(scope.field->seats[scope.side].order == 0);
    case Operation::OwnTurn:
      return truth(scope.field->clock.active == scope.side);
    case Operation::HasRole:
      return truth(scope.field->seats[scope.side].role == RoleId{instruction.subject});
    case Operation::Tally:
      return scope.field->seats[scope.side].tally(TallyId{instruction.subject});
    case Operation::EnemyTally:
      return best_enemy_tally(scope, TallyId{instruction.subject});
    case Operation::AlliedTally:
      return allied_tally(scope, TallyId{instruction.subject});
    default:
      return Which <= Operation::Sum ? count(instruction, scope)
                                     : about_neighbours(instruction, scope);
  }
}

template <Operation Which>
double Expression::step(const Expression& expression, const Instruction& instruction,
                        const Scope& scope) {
  if constexpr (Which <= Operation::If) {
    return expression.calculate<Which>(instruction, scope);
  } else if constexpr (Which < Operation::InsideTerrain) {
    return about_piece<Which>(instruction, scope);
  } else {
    return expression.about_game<Which>(instruction, scope);
  }
}

constinit const std::array<Expression::Step, Expression::operation_count> Expression::steps =
    []<std::size_t... Each>(std::index_sequence<Each...>) {
      return std::array<Step, operation_count>{&step<static_cast<Operation>(Each)>...};
    }(std::make_index_sequence<operation_count>());

[[gnu::noinline]] double Expression::count(const Instruction& instruction, Scope scope) const {
  double total = 0;
  for (const Piece& piece : scope.field->board.pieces()) {
    scope.piece = &piece;
    if (!piece.on_table() || !piece.solid || run(code_[instruction.operands[0]], scope) == 0) {
      continue;
    }
    if (instruction.operation == Operation::Sum) {
      total += run(code_[instruction.operands[1]], scope);
    } else {
      total += instruction.operation == Operation::CountFigures ? piece.strength : 1;
    }
  }
  return total;
}

[[gnu::noinline]] double Expression::about_neighbours(const Instruction& instruction,
                                                      Scope scope) const {
  const Board& board = scope.field->board;
  const Piece& subject = *scope.piece;
  const Operation operation = instruction.operation;
  const auto range = static_cast<Length>(
      operation == Operation::FiguresWithin ? run(code_[instruction.operands[1]], scope) : 0);
  // The subject may be a copy that an agent has imagined.
  const Piece* original = std::ranges::find_if(board.pieces(), [&](const Piece& piece) {
    return piece.name.data() == subject.name.data() && piece.seat == subject.seat &&
           piece.at == subject.at;
  });
  const auto subject_id = static_cast<PieceId>(original - board.pieces().begin());
  Length nearest = out_of_reach;
  int figures = 0;
  for (const PieceId id : board.ids()) {
    const Piece& piece = board[id];
    scope.piece = &piece;

    if (!piece.on_table() || id == subject_id || run(code_[instruction.operands[0]], scope) == 0) {
      continue;
    }
    nearest = std::min(nearest, gap(board, subject, piece));
    if (operation == Operation::FiguresWithin && piece.solid) {
      figures += members_within(board, piece, subject, range);
    } else if (operation == Operation::InSight &&
               Sight(board, subject_id, subject, id).sample(out_of_reach, 1).seeing > 0) {
      return 1;
    }
  }
  return operation == Operation::Nearest ? rounded_to_touch(nearest) : static_cast<Length>(figures);
}

}  // namespace evenfield
