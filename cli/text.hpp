#pragma once

// Lays out text for a terminal.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/page/page.hpp"

namespace evenfield::cli {

using Paragraphs = std::vector<std::string>;

/// Columns that line up, indented under a heading.
class TextTable {
 public:
  /// A letter for each column: `l` left, `r` right, and for the last `w`, which wraps.
  explicit TextTable(std::string_view layout) : layout_(layout) {}

  void add(std::vector<std::string> row) { rows_.push_back(std::move(row)); }
  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] std::string text() const;

 private:
  std::string layout_;
  std::vector<std::vector<std::string>> rows_;
};

/// Marks a phrase that wrapping must keep on one line.
std::string unbroken(std::string phrase);
/// Takes the marks out again.
std::string untied(std::string text);
/// Wrapped and ended with a new line.
std::string paragraph(std::string_view text);
std::string text_of(const Paragraphs& paragraphs);
/// A section for each table that has any rows.
std::string text_of(const std::vector<page::Table>& tables);
/// A blank line, a heading and its body; nothing if the body is empty.
std::string section(std::string_view heading, std::string_view body);

std::string quoted_for_shell(const std::string& word);
/// `a, b and c`
std::string listed(const std::vector<std::string>& items);
/// `1,234,567`
std::string with_commas(std::uint64_t number);
/// `1 game`, `1,000 games`
std::string counted(std::uint64_t number, std::string_view noun);
/// `0.4 s`, `35 s`, `2 min 05 s`, `3 h 20 min`
std::string duration_text(double seconds);

}  // namespace evenfield::cli
