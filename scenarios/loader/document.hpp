#pragma once

// A TOML file as a tree in which every value knows where it was written.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace evenfield::loader {

struct Place {
  std::string file;  ///< Or the argument, such as `--set rounds=5`, where `line` is 0.
  int line = 0;
  int column = 0;

  [[nodiscard]] std::string text() const;
};

/// Throws `InputError`.
[[noreturn]] void fail(const Place& place, std::string_view cause);

struct Node {
  enum class Kind : std::uint8_t { Truth, Number, Text, List, Table };

  Kind kind = Kind::Table;
  Place place;
  std::string key;  ///< The items of a list share its key.
  Place key_place;
  bool truth = false;
  double number = 0;
  std::string text;         ///< For a block: an inherited name that its own may be a slip for.
  std::vector<Node> items;  ///< Of a list or a table, in the order written.
  bool is_loose =
      false;  ///< From a sheet, where a word or a counted key may be in any letter case.

  [[nodiscard]] const Node* find(std::string_view wanted) const;
  [[nodiscard]] Node* find(std::string_view wanted);
  /// The text under that key; empty if there is none.
  [[nodiscard]] std::string text_at(std::string_view wanted) const;
  /// What it is, for messages: `the number 3`, `a list`.
  [[nodiscard]] std::string description() const;
};

/// Fails with `"KEY" must be WANTED, not ...`.
[[noreturn]] void fail_kind(const Node& node, std::string_view wanted);
const std::string& text_of(const Node& node);
/// The items of a list. A lone value stands for a list of one.
std::vector<const Node*> items_of(const Node& node);

Node parse_document(std::string_view text, const std::string& file);

}  // namespace evenfield::loader
