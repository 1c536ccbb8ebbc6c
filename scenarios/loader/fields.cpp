#include "scenarios/loader/fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace evenfield::loader {
namespace {

constexpr std::size_t longest_name = 60;

/// How a value came about, where that is not plain to see.
std::string working(const Node& node, double value) {
  const bool is_formula = node.kind == Node::Kind::Text && node.text != to_text(value);
  return is_formula ? fmt::format(" (the value of {})", in_quotes(node.text)) : "";
}

}  // namespace

double number_of(const Node& node, Range range, const Vocabulary& vocabulary) {
  double value = compile(node, Type::Number, {}, vocabulary).value({});
  // Arithmetic on fractions can miss a whole number by a rounding error.
  if (std::abs(value - std::round(value)) < 1e-9) {
    value = std::round(value);
  }
  if (value < range.min || value > range.max || (range.whole && value != std::round(value))) {
    fail(node.place, fmt::format("{} must be a {}number from {:g} to {:g}, not {}{}",
                                 in_quotes(node.key), range.whole ? "whole " : "", range.min,
                                 range.max, to_text(value), working(node, value)));
  }
  return value;
}

bool truth_of(const Node& node, const Vocabulary& vocabulary) {
  return compile(node, Type::Truth, {}, vocabulary).holds({});
}

std::size_t word_of(const Node& node, const Names& choices, const Vocabulary& vocabulary) {
  if (node.kind != Node::Kind::Text) {
    fail_kind(node, alternatives(choices));
  }
  std::string word = node.text;
  const bool is_formula = vocabulary.parameters.find(word) != nullptr || word.starts_with("if(");
  if (is_formula && !contains(choices, word)) {
    word = parse_term(node, Type::Word, {}, vocabulary).word;
  }
  if (const std::optional<std::size_t> position =
          node.is_loose ? loose_position_in(choices, word) : position_in(choices, word)) {
    return *position;
  }
  Names word_parameters;
  for (const Parameter& parameter : vocabulary.parameters.all()) {
    if (!parameter.choices.empty() && contains(choices, to_text(parameter.value))) {
      word_parameters.push_back(parameter.name);
    }
  }
  const bool means_parameter = !nearest_name(word, choices) && nearest_name(word, word_parameters);
  fail(node.place, fmt::format("{} cannot be {}{}", in_quotes(node.key), in_quotes(word),
                               suggestion(word, means_parameter ? word_parameters : choices)));
}

Fields::Fields(const Node& table, std::string title, Vocabulary& vocabulary)
    : table_(&table), title_(std::move(title)), vocabulary_(&vocabulary) {
  if (table.kind != Node::Kind::Table) {
    fail_kind(table, "a table of keys and values");
  }
}

void Fields::reject(std::string_view cause) const {
  fail(place(), fmt::format("{} {}", title_, cause));
}

const Node* Fields::find(std::string_view key) {
  add_once(asked_, key);
  return table_->find(key);
}

const Node& Fields::require(std::string_view key) { return one_of({std::string(key)}); }

const Node& Fields::one_of(const Names& keys) {
  const Node* found = nullptr;
  for (const std::string& key : keys) {
    const Node* entry = find(key);
    if (entry != nullptr && found != nullptr) {
      fail(entry->key_place, fmt::format("{} takes {} or {}, not both", title_,
                                         in_quotes(found->key), in_quotes(key)));
    }
    found = entry != nullptr ? entry : found;
  }
  if (found == nullptr) {
    reject_missing(keys);
  }
  return *found;
}

void Fields::reject_missing(const Names& keys) const {
  for (const Node& entry : table_->items) {
    if (!contains(asked_, entry.key) && nearest_name(entry.key, keys)) {
      fail(entry.key_place, fmt::format("{}: {}", title_, unknown("key", entry.key, keys)));
    }
  }
  const std::string& inherited = table_->text;
  reject("needs " + alternatives(keys) +
         (inherited.empty() ? "" : "; or did you mean to change " + in_quotes(inherited) + "?"));
}

std::vector<const Node*> Fields::list(std::string_view key) {
  const Node* node = find(key);
  return node == nullptr ? std::vector<const Node*>{} : items_of(*node);
}

double Fields::number(std::string_view key, Range range, std::optional<double> fallback) {
  if (fallback && find(key) == nullptr) {
    return *fallback;
  }
  return number_of(require(key), range, *vocabulary_);
}

Length Fields::length(std::string_view key, Range range, std::optional<double> fallback) {
  return static_cast<Length>(number(key, range, fallback));
}

int Fields::whole(std::string_view key, int min, int max, std::optional<int> fallback) {
  return static_cast<int>(number(key, whole_from(min, max), fallback));
}

bool Fields::truth(std::string_view key, bool fallback) {
  const Node* node = find(key);
  return node == nullptr ? fallback : truth_of(*node, *vocabulary_);
}

std::size_t Fields::word(std::string_view key, const Names& choices,
                         std::optional<std::size_t> fallback) {
  if (fallback && find(key) == nullptr) {
    return *fallback;
  }
  return word_of(require(key), choices, *vocabulary_);
}

std::string Fields::text(std::string_view key) {
  const Node* node = find(key);
  return node == nullptr ? "" : std::string(trimmed(text_of(*node)));
}

std::string Fields::name() {
  const Node& node = require("name");
  const std::string& name = text_of(node);
  const auto is_control = [](unsigned char letter) { return letter < ' '; };
  if (name.empty() || name != trimmed(name) || name.size() > longest_name ||
      std::ranges::any_of(name, is_control)) {
    fail_kind(node, fmt::format("one line of 1 to {} characters, with no space at either end",
                                longest_name));
  }
  return name;
}

Expression Fields::condition(std::string_view key, Context context) {
  const Node* node = find(key);
  return node == nullptr ? Expression() : compile(*node, Type::Truth, context, *vocabulary_);
}

Fields Fields::table(const Node& node) { return {node, in_quotes(node.key), *vocabulary_}; }

std::vector<Fields> Fields::blocks(std::string_view key) {
  const Node* node = find(key);
  if (node == nullptr) {
    return {};
  }
  if (node->kind != Node::Kind::List) {
    fail(node->key_place,
         fmt::format("write each {0} under a heading with double brackets: [[{0}]]", key));
  }
  std::vector<Fields> blocks;
  for (const Node& block : node->items) {
    const std::string name = block.text_at("name");
    const std::string label = name.empty() ? "" : " " + in_quotes(name);
    blocks.emplace_back(block, fmt::format("[[{}]]{}", key, label), *vocabulary_);
  }
  return blocks;
}

void Fields::allow_only(const Names& keys) const {
  Names allowed = asked_;
  for (const std::string& key : keys) {
    add_once(allowed, key);
  }
  for (const Node& entry : table_->items) {
    if (!contains(allowed, entry.key)) {
      fail(entry.key_place, fmt::format("{}: {}", title_, unknown("key", entry.key, allowed)));
    }
  }
}

}  // namespace evenfield::loader
