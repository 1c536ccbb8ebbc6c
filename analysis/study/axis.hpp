#pragma once

// The values that a study gives to a parameter.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scenarios/loader/loader.hpp"

namespace evenfield {

struct Axis {
  std::string key;
  std::vector<std::string> values;
};

/// The whole text as a finite number.
std::optional<double> number_in(std::string_view text);

/// Splits at commas and trims the items. `\,` is a comma within one.
std::vector<std::string> split_list(std::string_view text);

/// Reads a `KEY=VALUE` from each item. Messages start with the option. Throws `InputError`.
std::vector<Setting> parse_settings(std::string_view option, const std::vector<std::string>& items);

/// Reads `KEY=off,1..6,8..12:1.5`, or a bare `KEY`, which has no values yet. Messages start with
/// the option. Throws `InputError`.
Axis parse_axis(std::string_view option, std::string_view text);

/// The parameters that a key sets: one, or in a campaign one for each stage that has it.
std::vector<const Parameter*> parameters_for(const Variant& variant, std::string_view key);

/// All the values that the key can take, or for a force or an agent the built-in ones. Throws
/// `InputError` if they cannot be listed.
std::vector<std::string> every_value(std::string_view option, const Variant& variant,
                                     const std::string& key);

/// The number of cells in the grid. Throws `InputError`, with its size, if that is over `limit`.
std::size_t grid_size(const std::vector<Axis>& axes, std::size_t limit);

/// The position on each axis of a cell of the grid. The last axis changes fastest.
std::vector<std::size_t> positions_of(const std::vector<Axis>& axes, std::size_t cell);
std::size_t cell_at(const std::vector<Axis>& axes, const std::vector<std::size_t>& positions);
std::vector<Setting> settings_at(const std::vector<Axis>& axes, std::size_t cell,
                                 std::string_view option);

}  // namespace evenfield
