#pragma once

// Typed, range-checked reading of values and tables.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scenarios/loader/compiler.hpp"

namespace evenfield::loader {

struct Range {
  double min = 0;
  double max = 0;
  bool whole = false;
};

constexpr Range whole_from(double min, double max) { return {min, max, true}; }

/// Each of these takes a plain value, or an expression over parameters.
double number_of(const Node& node, Range range, const Vocabulary& vocabulary);
bool truth_of(const Node& node, const Vocabulary& vocabulary);
/// The position among `choices` of a word, or of a word parameter's value.
std::size_t word_of(const Node& node, const Names& choices, const Vocabulary& vocabulary);

/// Reads one table, and remembers which keys were asked for.
class Fields {
 public:
  /// `title` is what messages call the table.
  Fields(const Node& table, std::string title, Vocabulary& vocabulary);

  [[nodiscard]] const Place& place() const { return table_->place; }
  [[nodiscard]] Vocabulary& vocabulary() const { return *vocabulary_; }
  [[noreturn]] void reject(std::string_view cause) const;

  const Node* find(std::string_view key);
  const Node& require(std::string_view key);
  /// The one of these keys that the table has.
  const Node& one_of(const Names& keys);
  /// A list, or a lone value; empty if the key is absent.
  std::vector<const Node*> list(std::string_view key);

  double number(std::string_view key, Range range, std::optional<double> fallback = {});
  Length length(std::string_view key, Range range, std::optional<double> fallback = {});
  int whole(std::string_view key, int min, int max, std::optional<int> fallback = {});
  bool truth(std::string_view key, bool fallback);
  std::size_t word(std::string_view key, const Names& choices,
                   std::optional<std::size_t> fallback = {});
  /// Empty if the key is absent.
  std::string text(std::string_view key);
  /// The block's `name`, which must be there.
  std::string name();
  /// Always true if the key is absent.
  Expression condition(std::string_view key, Context context);

  Fields table(const Node& node);
  /// The tables under the headings `[[key]]`.
  std::vector<Fields> blocks(std::string_view key);

  /// Fails on any key but these and those already asked for.
  void allow_only(const Names& keys) const;
  void reject_unread() const { allow_only({}); }

 private:
  [[noreturn]] void reject_missing(const Names& keys) const;

  const Node* table_;
  std::string title_;
  Vocabulary* vocabulary_;
  Names asked_;
};

}  // namespace evenfield::loader
