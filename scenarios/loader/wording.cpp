#include "scenarios/loader/wording.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "scenarios/loader/loader.hpp"

namespace evenfield {
namespace loader {
namespace {

constexpr std::size_t longest_quotation = 120;

/// Letters added, dropped or changed; swapping two neighbours counts as one slip.
std::size_t slips_between(std::string_view left, std::string_view right) {
  std::vector<std::size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  for (std::size_t i = 1; i <= left.size(); ++i) {
    const std::vector<std::size_t> two_above = above;
    above = row;
    row[0] = i;
    for (std::size_t j = 1; j <= right.size(); ++j) {
      const std::size_t change = left[i - 1] == right[j - 1] ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
      if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::size_t> position_in(const Names& names, std::string_view name) {
  for (std::size_t position = 0; position < names.size(); ++position) {
    if (names[position] == name) {
      return position;
    }
  }
  return std::nullopt;
}

std::size_t add_once(Names& names, std::string_view name) {
  if (!contains(names, name)) {
    names.emplace_back(name);
  }
  return *position_in(names, name);
}

std::optional<std::string> nearest_name(std::string_view wrong, const Names& names) {
  const std::string typed = lower_case(wrong.substr(0, longest_quotation));
  std::optional<std::string> nearest;
  std::size_t fewest = std::max<std::size_t>(1, (typed.size() + 1) / 3) + 1;
  for (const std::string& name : names) {
    const std::size_t slips = slips_between(typed, lower_case(name));
    if (slips < fewest && slips < typed.size()) {
      fewest = slips;
      nearest = name;
    }
  }
  // Failing that, part of a name may have been left out.
  for (const std::string& name : names) {
    if (!nearest && typed.size() >= 4 && lower_case(name).find(typed) != std::string::npos) {
      nearest = name;
    }
  }
  return nearest;
}

std::string in_quotes(std::string_view text) {
  if (text.size() <= longest_quotation) {
    return fmt::format("\"{}\"", text);
  }
  std::size_t length = longest_quotation;
  // Never cut inside a UTF-8 character.
  while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U) {
    --length;
  }
  return fmt::format("\"{}...\"", text.substr(0, length));
}

std::string joined(const Names& names, std::string_view separator) {
  return fmt::format("{}", fmt::join(names, separator));
}

std::string alternatives(const Names& names) {
  std::string text;
  for (std::size_t position = 0; position < names.size(); ++position) {
    if (position > 0) {
      text += position + 1 == names.size() ? " or " : ", ";
    }
    text += in_quotes(names[position]);
  }
  return text;
}

std::string unknown(std::string_view what, std::string_view wrong, const Names& names) {
  return fmt::format("unknown {} {}{}", what, in_quotes(wrong), suggestion(wrong, names));
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') {
      letter = static_cast<char>(letter - 'A' + 'a');
    }
  }
  return lower;
}

std::string loosely(std::string_view text) {
  std::string loose = lower_case(text);
  std::ranges::replace_if(
      loose, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
  return loose;
}

std::optional<std::size_t> loose_position_in(const Names& names, std::string_view name) {
  Names loose(names.size());
  std::ranges::transform(names, loose.begin(), loosely);
  return contains(names, name) ? position_in(names, name) : position_in(loose, loosely(name));
}

std::optional<double> take_decimal(std::string_view& text) {
  double number = 0;
  // Apple's std::from_chars reads only whole numbers.
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || !std::isfinite(number)) {
    return std::nullopt;
  }
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return number;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  const std::size_t first = text.find_first_not_of(spaces);
  if (first == std::string_view::npos) {
    return {};
  }
  return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::string toml_text(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    quoted.append(letter == '"' || letter == '\\' ? "\\" : "") += letter;
  }
  return quoted + '"';
}

}  // namespace loader

std::string suggestion(std::string_view wrong, const std::vector<std::string>& names) {
  constexpr std::size_t longest_list = 24;
  if (names.empty()) {
    return "";
  }
  if (const std::optional<std::string> nearest = loader::nearest_name(wrong, names)) {
    return fmt::format("; did you mean {}?", loader::in_quotes(*nearest));
  }
  if (names.size() <= longest_list) {
    return "; expected " + loader::alternatives(names);
  }
  const loader::Names first(names.begin(), names.begin() + longest_list);
  return fmt::format("; expected one of {} and {} more", loader::joined(first),
                     names.size() - longest_list);
}

std::string to_text(const ParameterValue& value) {
  if (const double* number = std::get_if<double>(&value)) {
    return fmt::format("{}", *number == 0 ? 0.0 : *number);  // Never "-0".
  }
  if (const bool* truth = std::get_if<bool>(&value)) {
    return *truth ? "true" : "false";
  }
  return std::get<std::string>(value);
}

}  // namespace evenfield
