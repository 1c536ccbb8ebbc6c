#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "scenarios/loader/document.hpp"

namespace evenfield::loader {

struct Token {
  enum class Kind : std::uint8_t { Number, Name, Word, Sign, End };

  Kind kind = Kind::End;
  std::string text;  ///< A word's is without its quotes.
  double number = 0;
};

/// Splits the expression in a text node. The last token is `End`.
std::vector<Token> tokens_of(const Node& expression);

/// Fails at the node, quoting its expression.
[[noreturn]] void fail_in(const Node& expression, std::string_view cause);

/// Letters, digits and underscores, and not a digit first.
bool is_plain_name(std::string_view text);

}  // namespace evenfield::loader
