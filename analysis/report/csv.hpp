#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "analysis/report/output.hpp"
#include "analysis/stats/interval.hpp"

namespace evenfield {

enum class CsvStyle : std::uint8_t { Plain, Excel, ExcelEu };

inline constexpr std::array<std::string_view, 3> csv_style_names{"plain", "excel", "excel-eu"};

constexpr char separator_of(CsvStyle style) { return style == CsvStyle::ExcelEu ? ';' : ','; }
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Writes RFC 4180 in UTF-8, cell by cell, the same in every locale.
class CsvWriter {
 public:
  CsvWriter(PendingFile& file, CsvStyle style);

  /// Text that a spreadsheet would take for a formula or a date gets a leading apostrophe.
  CsvWriter& text(std::string_view text);
  CsvWriter& whole(std::integral auto number) { return cell(std::to_string(number)); }
  CsvWriter& decimal(double number);
  /// A parameter's value: a number if it is written as one, and otherwise text.
  CsvWriter& value(std::string_view text);
  CsvWriter& truth(bool is_true) { return cell(is_true ? "true" : "false"); }
  /// Three digits of a number that may be tiny.
  CsvWriter& scientific(double number);
  /// A cell just as another writer of the same style left it.
  CsvWriter& cell(std::string_view content);
  /// Three cells: value, low and high.
  CsvWriter& estimate(const Estimate& estimate);
  CsvWriter& blank() { return cell({}); }
  void end_row();

 private:
  CsvWriter& number(std::string digits);

  PendingFile& file_;
  CsvStyle style_;
  char separator_;
  std::string row_;
};

}  // namespace evenfield
