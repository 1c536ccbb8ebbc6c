#pragma once

// An expression as a typed tree, folded as it is built.

#include <cstdint>
#include <string>
#include <vector>

#include "scenarios/loader/document.hpp"
#include "scenarios/loader/wording.hpp"
#include "sim/referee/expression.hpp"

namespace evenfield::loader {

using Operation = Expression::Operation;

enum class Type : std::uint8_t { Number, Truth, Word };

struct Term {
  Type type = Type::Number;
  Operation operation = Operation::Constant;
  std::uint8_t subject = 0;
  double constant = 0;
  std::string word;  ///< Words are always constant, so none reaches a game.
  Names choices;     ///< What the word could have been, where it is a parameter's.
  std::vector<Term> operands;

  [[nodiscard]] bool is_constant() const { return operation == Operation::Constant; }
};

Term number_term(double value);
Term truth_term(bool value);

/// Works out at once whatever does not depend on the game.
Term combine(Type type, Operation operation, std::vector<Term> operands);

/// `source` is where the term was written, for faults.
Expression assemble(const Term& term, const Node& source);

}  // namespace evenfield::loader
