#include "scenarios/loader/term.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "scenarios/loader/tokens.hpp"

namespace evenfield::loader {
namespace {

using Code = std::vector<Expression::Instruction>;

bool divides_by_zero(const Term& term) {
  return term.operation == Operation::Divide && term.operands[1].is_constant() &&
         term.operands[1].constant == 0;
}

std::uint16_t emit(const Term& term, Code& code) {
  Expression::Instruction instruction{term.operation, term.subject, {}, term.constant};
  for (std::size_t position = 0; position < term.operands.size(); ++position) {
    instruction.operands[position] = emit(term.operands[position], code);
  }
  code.push_back(instruction);
  return static_cast<std::uint16_t>(code.size() - 1);
}

Expression expression_of(const Term& term, std::string origin) {
  Code code;
  emit(term, code);
  return {std::move(code), std::move(origin)};
}

/// The one operand that matters, where a constant settles a choice or a logical operator.
std::optional<std::size_t> deciding_operand(const Term& term) {
  if (term.operation == Operation::If && term.operands[0].is_constant()) {
    return term.operands[0].constant != 0 ? 1 : 2;
  }
  if (term.operation != Operation::And && term.operation != Operation::Or) {
    return std::nullopt;
  }
  for (std::size_t position = 0; position < 2; ++position) {
    const Term& operand = term.operands[position];
    if (operand.is_constant()) {
      const bool settles = (operand.constant != 0) == (term.operation == Operation::Or);
      return settles ? position : 1 - position;
    }
  }
  return std::nullopt;
}

/// Only what is left after folding is checked, so `if(n > 0, 6 / n, 0)` is sound when n is 0.
void reject_faults(const Term& term, const Node& source) {
  if (divides_by_zero(term)) {
    fail_in(source, "division by zero");
  }
  if (!std::isfinite(term.constant)) {
    fail_in(source, "the value is too large");
  }
  for (const Term& operand : term.operands) {
    reject_faults(operand, source);
  }
}

}  // namespace

Term number_term(double value) { return {.constant = value}; }

Term truth_term(bool value) { return {.type = Type::Truth, .constant = value ? 1.0 : 0.0}; }

Term combine(Type type, Operation operation, std::vector<Term> operands) {
  Term term{.type = type, .operation = operation, .operands = std::move(operands)};
  if (const std::optional<std::size_t> position = deciding_operand(term)) {
    return std::move(term.operands[*position]);
  }
  const bool is_arithmetic = operation < Operation::HasTag;
  if (is_arithmetic && std::ranges::all_of(term.operands, &Term::is_constant) &&
      !divides_by_zero(term)) {
    return {.type = type, .constant = expression_of(term, "").value({})};
  }
  return term;
}

Expression assemble(const Term& term, const Node& source) {
  reject_faults(term, source);
  return expression_of(term, source.place.text());
}

}  // namespace evenfield::loader
