#include "scenarios/loader/tokens.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "scenarios/loader/wording.hpp"

namespace evenfield::loader {
namespace {

constexpr std::size_t most_tokens = 500;
constexpr std::array<std::string_view, 13> signs{"<=", ">=", "==", "!=", "<", ">", "+",
                                                 "-",  "*",  "/",  "(",  ")", ","};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_name_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
         is_digit(letter);
}

std::string complaint_about(char letter) {
  switch (letter) {
    case '=':
      return "compare with ==, <= or >=";
    case '&':
      return R"(write "and" in place of &)";
    case '|':
      return R"(write "or" in place of |)";
    case '!':
      return R"(write "not" in place of !)";
    default:
      return letter > ' ' && letter <= '~' ? fmt::format("unexpected {}", letter)
                                           : "there is a typeset character, such as a curly quote "
                                             "or a dash; type a plain one";
  }
}

Token take_number(const Node& expression, std::string_view& rest) {
  const std::string_view start = rest;
  const std::optional<double> number = take_decimal(rest);
  if (!number) {
    fail_in(expression, "a number is malformed or too large");
  }
  Token token{.kind = Token::Kind::Number};
  token.number = *number;
  token.text = start.substr(0, start.size() - rest.size());
  return token;
}

Token take_name(std::string_view& rest) {
  std::size_t length = 0;
  while (length < rest.size() && (is_name_letter(rest[length]) || rest[length] == '.')) {
    ++length;
  }
  Token token{Token::Kind::Name, std::string(rest.substr(0, length))};
  rest.remove_prefix(length);
  return token;
}

Token take_word(const Node& expression, std::string_view& rest) {
  const std::size_t close = rest.find(rest.front(), 1);
  if (close == std::string_view::npos) {
    fail_in(expression, fmt::format("a {} is never closed", rest.front()));
  }
  Token token{Token::Kind::Word, std::string(rest.substr(1, close - 1))};
  rest.remove_prefix(close + 1);
  return token;
}

Token take_token(const Node& expression, std::string_view& rest) {
  const char first = rest.front();
  if (is_digit(first) || first == '.') {
    return take_number(expression, rest);
  }
  if (is_name_letter(first)) {
    return take_name(rest);
  }
  if (first == '\'' || first == '"') {
    return take_word(expression, rest);
  }
  for (const std::string_view sign : signs) {
    if (rest.starts_with(sign)) {
      rest.remove_prefix(sign.size());
      return {Token::Kind::Sign, std::string(sign)};
    }
  }
  fail_in(expression, complaint_about(first));
}

}  // namespace

std::vector<Token> tokens_of(const Node& expression) {
  std::vector<Token> tokens;
  for (std::string_view rest = trimmed(expression.text); !rest.empty(); rest = trimmed(rest)) {
    if (tokens.size() == most_tokens) {
      fail_in(expression, fmt::format("an expression has at most {} parts", most_tokens));
    }
    tokens.push_back(take_token(expression, rest));
  }
  tokens.emplace_back();
  return tokens;
}

void fail_in(const Node& expression, std::string_view cause) {
  // An argument is its own place, and so is quoted already.
  if (expression.place.line == 0) {
    fail(expression.place, cause);
  }
  fail(expression.place,
       fmt::format("in {} = {}: {}", expression.key, in_quotes(expression.text), cause));
}

bool is_plain_name(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, is_name_letter);
}

}  // namespace evenfield::loader
