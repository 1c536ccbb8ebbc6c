#include "cli/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/terminal.hpp"

namespace evenfield::cli {
namespace {

constexpr std::size_t widest_page = 100;
constexpr std::size_t narrowest_wrap = 24;
/// Stands for a space until the lines have been broken.
constexpr char tie = '\x1F';
constexpr std::string_view gutter = "  ";

/// In characters rather than UTF-8 bytes.
std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(
      text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }));
}

/// For text that starts `indent` characters into a line.
std::string wrapped(std::string_view text, std::size_t indent) {
  constexpr std::string_view spaces = " \n";
  static const std::size_t page_width =
      std::min(terminal_columns(stdout).value_or(widest_page), widest_page);
  const std::size_t room = std::max(page_width, indent + narrowest_wrap) - indent;
  std::string lines;
  std::size_t used = 0;
  std::size_t start = text.find_first_not_of(spaces);
  while (start != std::string_view::npos) {
    const std::size_t end = text.find_first_of(spaces, start);
    const std::string_view word = text.substr(start, end - start);
    if (used > 0 && used + 1 + width_of(word) > room) {
      lines += '\n' + std::string(indent, ' ');
      used = 0;
    } else if (used > 0) {
      lines += ' ';
      ++used;
    }
    lines += word;
    used += width_of(word);
    start = text.find_first_not_of(spaces, end);
  }
  return untied(lines);
}

}  // namespace

std::string TextTable::text() const {
  std::vector<std::size_t> widths(layout_.size());
  for (const std::vector<std::string>& row : rows_) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], width_of(row[column]));
    }
  }
  std::string text;
  for (const std::vector<std::string>& row : rows_) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string& cell = row[column];
      const std::string padding(widths[column] - width_of(cell), ' ');
      line += gutter;
      if (layout_[column] == 'w') {
        line += wrapped(cell, width_of(line));
      } else {
        line += layout_[column] == 'r' ? padding + cell : cell + padding;
      }
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string unbroken(std::string phrase) {
  std::ranges::replace(phrase, ' ', tie);
  return phrase;
}

std::string untied(std::string text) {
  std::ranges::replace(text, tie, ' ');
  return text;
}

std::string paragraph(std::string_view text) { return wrapped(text, 0) + '\n'; }

std::string text_of(const Paragraphs& paragraphs) {
  std::string text;
  for (const std::string& words : paragraphs) {
    text += paragraph(words);
  }
  return text;
}

std::string text_of(const std::vector<page::Table>& tables) {
  std::string text;
  for (const page::Table& table : tables) {
    TextTable columns(table.layout);
    for (const page::Table::Row& row : table.rows) {
      columns.add(row);
    }
    std::string notes;
    for (const std::string& note : table.notes) {
      notes += fmt::format("{}{}{}\n", notes.empty() ? "\n" : "", gutter, note);
    }
    text += table.rows.empty() ? "" : section(table.caption, columns.text() + notes);
  }
  return text;
}

std::string section(std::string_view heading, std::string_view body) {
  return body.empty() ? "" : fmt::format("\n{}\n{}", heading, body);
}

std::string quoted_for_shell(const std::string& word) {
  constexpr std::string_view harmless =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./,:";
  if (word.find_first_not_of(harmless) == std::string::npos) {
    return word;
  }
  std::string quoted = "'";
  for (const char letter : word) {
    quoted += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
  }
  return quoted + "'";
}

std::string listed(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t position = 0; position < items.size(); ++position) {
    if (position > 0) {
      text += position + 1 == items.size() ? " and " : ", ";
    }
    text += items[position];
  }
  return text;
}

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) {
    digits.insert(end - 3, 1, ',');
  }
  return digits;
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string duration_text(double seconds) {
  const long long whole = std::llround(seconds);
  if (whole < 10) {
    return fmt::format("{:.1f} s", seconds);
  }
  if (whole < 60) {
    return fmt::format("{} s", whole);
  }
  if (whole < 3600) {
    return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  }
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

}  // namespace evenfield::cli
