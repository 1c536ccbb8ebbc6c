#pragma once

// Lists of names, and the phrases that messages make of them.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace evenfield::loader {

using Names = std::vector<std::string>;

template <class Words>
Names names_of(const Words& words) {
  return {words.begin(), words.end()};
}

/// The `name` of each item.
template <class Items>
Names names_in(const Items& items) {
  Names names;
  for (const auto& item : items) {
    names.emplace_back(item.name);
  }
  return names;
}

std::optional<std::size_t> position_in(const Names& names, std::string_view name);
inline bool contains(const Names& names, std::string_view name) {
  return position_in(names, name).has_value();
}
/// Appends the name unless it is there already, and returns its position.
std::size_t add_once(Names& names, std::string_view name);

/// In double quotes, as TOML would have it.
std::string toml_text(std::string_view text);

/// The name that `wrong` is most likely a slip for, if any is near.
std::optional<std::string> nearest_name(std::string_view wrong, const Names& names);

/// In double quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);
/// `a, b, c`
std::string joined(const Names& names, std::string_view separator = ", ");
/// `"a", "b" or "c"`
std::string alternatives(const Names& names);
/// `unknown WHAT "wrong"; did you mean ...`
std::string unknown(std::string_view what, std::string_view wrong, const Names& names);

std::string lower_case(std::string_view text);
/// In lower case, with underscores for spaces and hyphens.
std::string loosely(std::string_view text);
/// Of that very name, or else of the first that is loosely the same.
std::optional<std::size_t> loose_position_in(const Names& names, std::string_view name);
std::string_view trimmed(std::string_view text);

/// Takes a finite number off the front of the text, the same in every locale.
std::optional<double> take_decimal(std::string_view& text);

}  // namespace evenfield::loader
