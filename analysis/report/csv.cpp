#include "analysis/report/csv.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/study/axis.hpp"

namespace evenfield {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_date_separator(char letter) {
  return std::string_view(" -/.:,").find(letter) != std::string_view::npos;
}
char lower_case(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool is_month(std::string_view word) {
  constexpr std::array<std::string_view, 12> months{
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december"};
  return word.size() >= 3 && std::ranges::any_of(months, [&](std::string_view month) {
           return std::ranges::equal(word, month.substr(0, word.size()), {}, lower_case);
         });
}

/// Two or three numbers and months, as in `5-1`, `3/4` or `March 2`.
bool looks_like_date(std::string_view text) {
  int numbers = 0;
  int months = 0;
  while (!text.empty()) {
    if (is_date_separator(text.front())) {
      text.remove_prefix(1);
      continue;
    }
    const bool numeric = is_digit(text.front());
    const auto* const end = std::ranges::find_if(text, [&](char letter) {
      return is_digit(letter) != numeric || is_date_separator(letter);
    });
    const std::string_view word(text.begin(), end);
    if (!numeric && !is_month(word)) {
      return false;
    }
    ++(numeric ? numbers : months);
    text.remove_prefix(word.size());
  }
  return numbers > 0 && numbers + months >= 2 && numbers + months <= 3;
}

bool looks_like_formula(std::string_view text) { return text.find_first_of("=+-@\t\r") == 0; }

}  // namespace

CsvWriter::CsvWriter(PendingFile& file, CsvStyle style)
    : file_(file), style_(style), separator_(separator_of(style)) {
  if (style != CsvStyle::Plain) {
    file_.write(byte_order_mark);
  }
}

CsvWriter& CsvWriter::text(std::string_view text) {
  const std::string_view guard = looks_like_formula(text) || looks_like_date(text) ? "'" : "";
  // Both separators are quoted in every style, as a spreadsheet may split at either.
  const bool quoted = text.find_first_of(",;\"\r\n") != std::string_view::npos;
  std::string content(quoted ? "\"" : "");
  content += guard;
  for (const char letter : text) {
    content.append(letter == '"' ? 2 : 1, letter);
  }
  content += quoted ? "\"" : "";
  return cell(content);
}

CsvWriter& CsvWriter::decimal(double number) {
  const std::string digits = fmt::format("{:.6f}", number);
  return this->number(digits == "-0.000000" ? digits.substr(1) : digits);
}

CsvWriter& CsvWriter::scientific(double number) {
  // Spreadsheets take anything much smaller for text.
  return this->number(fmt::format("{:.2e}", number < 1e-300 ? 0 : number));
}

CsvWriter& CsvWriter::value(std::string_view text) {
  const std::optional<double> read = number_in(text);
  return read && to_text(*read) == text ? number(std::string(text)) : this->text(text);
}

CsvWriter& CsvWriter::number(std::string digits) {
  if (style_ == CsvStyle::ExcelEu) {
    std::ranges::replace(digits, '.', ',');
  }
  return cell(digits);
}

CsvWriter& CsvWriter::estimate(const Estimate& estimate) {
  return decimal(estimate.value).decimal(estimate.low).decimal(estimate.high);
}

void CsvWriter::end_row() {
  row_.back() = '\r';
  row_ += '\n';
  file_.write(row_);
  row_.clear();
}

CsvWriter& CsvWriter::cell(std::string_view content) {
  row_ += content;
  row_ += separator_;
  return *this;
}

}  // namespace evenfield
