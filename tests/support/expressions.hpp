#pragma once

// Expressions built by hand, for tests that do without the loader.

#include "sim/referee/expression.hpp"

namespace evenfield::testing {

using Operation = Expression::Operation;

/// An expression of one instruction, such as a tag, a tally or the round.
inline Expression reading(Operation operation, std::uint8_t subject = 0) {
  return {{{operation, subject}}, "test"};
}

/// `left OPERATION right`, for two instructions without operands of their own.
inline Expression combining(Expression::Instruction left, Operation operation,
                            Expression::Instruction right) {
  return {{left, right, {.operation = operation, .operands = {0, 1}}}, "test"};
}

constexpr Expression::Instruction number(double value) { return {.constant = value}; }

}  // namespace evenfield::testing
