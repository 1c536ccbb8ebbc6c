#include "scenarios/loader/sheet/cells.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace evenfield::loader {
namespace {

using CellForm = SheetColumn::Form;

constexpr std::string_view cell_digits = "0123456789";
constexpr std::size_t longest_number = 15;

const Names inch_marks{"\"", "''", "\u201D", "\u2033", "in", "inch", "inches"};
/// As in `4+` and `35 gc`.
const Names other_marks{"+", "pt", "pts", "points", "gc"};
const Names words_for_yes{"yes", "y", "true", "x", "1", "ja", "wahr", "oui", "vrai", "\u2713"};
const Names words_for_no{"no", "n", "false", "0", "nein", "falsch", "non", "faux"};

bool is_all_digits(std::string_view text) {
  return !text.empty() && text.size() <= longest_number &&
         text.find_first_not_of(cell_digits) == std::string_view::npos;
}

Names items_in(std::string_view text, std::string_view separators) {
  Names items;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    if (const std::string_view item = trimmed(text.substr(start, end - start)); !item.empty()) {
      items.emplace_back(item);
    }
    start = end + 1;
  }
  return items;
}

class CellReader {
 public:
  CellReader(const SheetCell& cell, const SheetColumn& column) : cell_(cell), column_(column) {}

  [[nodiscard]] Node read() const {
    switch (column_.form) {
      case CellForm::Name:
        return text(cell_.text);
      case CellForm::Word:
        return word(cell_.text);
      case CellForm::Truth:
        return truth();
      case CellForm::Words:
      case CellForm::Boxes:
        return list();
      case CellForm::Counts:
      case CellForm::Amounts:
        return table();
      default:
        return number(cell_.text);
    }
  }

 private:
  [[noreturn]] void reject(std::string_view wanted) const {
    fail(cell_.place, fmt::format("{} must be {}, not {}", in_quotes(column_.heading), wanted,
                                  in_quotes(cell_.text)));
  }

  [[nodiscard]] Node blank(Node::Kind kind) const {
    return {.kind = kind, .place = cell_.place, .key = column_.key, .key_place = cell_.place};
  }

  [[nodiscard]] Node text(std::string words) const {
    Node node = blank(Node::Kind::Text);
    node.text = std::move(words);
    return node;
  }

  [[nodiscard]] Node word(std::string_view typed) const {
    Node node = text(lower_case(typed));
    node.is_loose = true;
    return node;
  }

  [[nodiscard]] Node truth() const {
    Node node = blank(Node::Kind::Truth);
    node.truth = contains(words_for_yes, lower_case(cell_.text));
    if (!node.truth && !contains(words_for_no, lower_case(cell_.text))) {
      reject("yes or no");
    }
    return node;
  }

  void require_fitting_mark(const std::string& mark) const {
    const bool is_a_length = mark == "cm" || contains(inch_marks, mark);
    if (column_.form == CellForm::Inches && mark == "cm") {
      reject("in inches");
    }
    if (column_.form == CellForm::Centimetres && contains(inch_marks, mark)) {
      reject("in centimetres");
    }
    if (is_a_length ? column_.form == CellForm::Number
                    : !mark.empty() && !contains(other_marks, mark)) {
      reject("a number (a spreadsheet may have made a date or a formula of it)");
    }
  }

  [[nodiscard]] Node number(std::string typed) const {
    if (const std::optional<std::size_t> named = loose_position_in(column_.words, typed)) {
      return text(column_.words[*named]);
    }
    if (const Names parts = items_in(typed, "/");
        parts.size() == 2 && std::ranges::all_of(parts, is_all_digits)) {
      // As in 45/15, a stroke often stands between two values.
      if (column_.form != CellForm::Number || std::stoll(parts[0]) >= std::stoll(parts[1])) {
        reject("one number, or a fraction below 1");
      }
      return text(joined(parts, "/"));
    }
    if (constexpr std::string_view minus = "\u2212"; typed.starts_with(minus)) {
      typed.replace(0, minus.size(), "-");
    }
    std::ranges::replace(typed, ',', '.');
    const std::string_view whole = std::string_view(typed).substr(typed.starts_with('+') ? 1 : 0);
    std::string_view mark = whole;
    const std::optional<double> value = take_decimal(mark);
    if (!value) {
      reject("a number");
    }
    const std::string_view digits = whole.substr(0, whole.size() - mark.size());
    if (*value >= 1 && digits.size() > 4 && digits.find('.') == digits.size() - 4 &&
        is_all_digits(digits.substr(digits.size() - 3))) {
      reject(
          "written so that it cannot be read as thousands: with no separator, or fewer decimals");
    }
    require_fitting_mark(lower_case(trimmed(mark)));
    Node node = blank(Node::Kind::Number);
    node.number = *value;
    return node;
  }

  [[nodiscard]] Node list() const {
    Node node = blank(Node::Kind::List);
    const bool is_grid = column_.form == CellForm::Boxes;
    for (const std::string& item : items_in(cell_.text, is_grid ? " ,;/" : ",;")) {
      Node& added = node.items.emplace_back(word(item));
      for (char& box : added.text) {
        const bool is_a_system = is_grid && box >= 'a' && box < 'x';
        box = is_a_system ? static_cast<char>(box - 'a' + 'A') : box;
      }
    }
    return node;
  }

  /// `2 HMG`, `2x HMG`, `2 x HMG`, `HMG x2`, or `HMG` for one.
  [[nodiscard]] Node count_in(const std::string& item) const {
    Names words = items_in(item, " ");
    const auto is_times = [](std::string_view sign) {
      return sign == "x" || sign == "X" || sign == "\u00D7";
    };
    std::string count = "1";
    const std::string first = words.front();
    const std::string last = words.back();
    const std::size_t digits = std::min(first.find_first_not_of(cell_digits), first.size());
    if (words.size() > 1 && digits > 0 &&
        (digits == first.size() || is_times(first.substr(digits)))) {
      count = first.substr(0, digits);
      words.erase(words.begin(), words.begin() + (words.size() > 2 && is_times(words[1]) ? 2 : 1));
    } else if (words.size() > 1 && is_times(last.substr(0, 1)) && is_all_digits(last.substr(1))) {
      count = last.substr(1);
      words.pop_back();
    }
    Node node = number(count);
    node.key = joined(words, " ");
    node.is_loose = true;
    return node;
  }

  [[nodiscard]] Node amount_in(const std::string& item) const {
    const std::size_t space = item.rfind(' ');
    const std::optional<std::size_t> stat =
        loose_position_in(column_.words, trimmed(std::string_view(item).substr(0, space)));
    if (space == std::string::npos || !stat) {
      reject(fmt::format("stats with their amounts, such as \"{} +2\"", column_.words.front()));
    }
    Node node = number(item.substr(space + 1));
    node.key = column_.words[*stat];
    return node;
  }

  [[nodiscard]] Node table() const {
    Node node = blank(Node::Kind::Table);
    for (const std::string& item : items_in(cell_.text, ",;")) {
      Node entry = column_.form == CellForm::Counts ? count_in(item) : amount_in(item);
      if (std::ranges::any_of(node.items, [&](const Node& other) {
            return loosely(other.key) == loosely(entry.key);
          })) {
        fail(cell_.place, in_quotes(entry.key) + " is in this cell twice");
      }
      node.items.push_back(std::move(entry));
    }
    return node;
  }

  const SheetCell& cell_;
  const SheetColumn& column_;
};

}  // namespace

Node node_in(const SheetCell& cell, const SheetColumn& column) {
  return CellReader(cell, column).read();
}

std::string cell_for(const Node& value, const SheetColumn& column) {
  if (value.kind == Node::Kind::Truth) {
    return value.truth ? "yes" : "no";
  }
  if (value.kind == Node::Kind::Number || value.kind == Node::Kind::Text) {
    return value.kind == Node::Kind::Text ? value.text : to_text(value.number);
  }
  Names items;
  for (const Node& item : value.items) {
    std::string& text = items.emplace_back(cell_for(item, column));
    if (column.form == CellForm::Counts) {
      text = fmt::format("{} {}", text, item.key);
    } else if (column.form == CellForm::Amounts) {
      text = fmt::format("{} {}", item.key, text);
    }
  }
  return joined(items, column.form == CellForm::Boxes ? " " : ", ");
}

}  // namespace evenfield::loader
