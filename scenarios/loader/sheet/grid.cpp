#include "scenarios/loader/sheet/grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "scenarios/loader/encoding.hpp"
#include "scenarios/loader/wording.hpp"

namespace evenfield::loader {
namespace {

constexpr std::size_t most_sheet_columns = 200;
constexpr std::size_t most_sheet_rows = 1000;

std::string tidied(std::string text) {
  for (const std::string_view space : {"\u00A0", "\u202F", "\n", "\t"}) {
    for (std::size_t at = text.find(space); at != std::string::npos; at = text.find(space, at)) {
      text.replace(at, space.size(), " ");
    }
  }
  const std::string_view core = trimmed(text);
  // An apostrophe keeps a spreadsheet from taking text for a date.
  const std::string_view said = core.substr(core.starts_with('\'') ? 1 : 0);
  return said == "-" || said == "\u2013" || said == "\u2014" ? "" : std::string(said);
}

class RowSplitter {
 public:
  RowSplitter(std::string_view text, char separator, std::string file)
      : rest_(text), separator_(separator), place_{std::move(file), 1, 1} {}

  [[nodiscard]] bool is_done() const { return rest_.empty(); }
  /// Of a quotation mark that was never closed.
  [[nodiscard]] const std::optional<Place>& open_quote() const { return open_quote_; }
  /// Of the last row, with its empty cells.
  [[nodiscard]] std::size_t width() const { return width_; }

  /// Without the empty cells at its end.
  SheetRow next() {
    SheetRow row;
    place_.column = 1;
    for (char end = separator_; end == separator_; ++place_.column) {
      const Place start = place_;
      std::string text = take_quoted();
      const std::size_t size =
          std::min(rest_.find_first_of(std::string{separator_, '\n'}), rest_.size());
      text += rest_.substr(0, size);
      end = size < rest_.size() ? rest_[size] : '\n';
      rest_.remove_prefix(std::min(size + 1, rest_.size()));
      row.push_back({tidied(std::move(text)), start});
    }
    ++place_.line;
    width_ = row.size();
    while (!row.empty() && row.back().text.empty()) {
      row.pop_back();
    }
    return row;
  }

 private:
  /// Only a mark at the start of a cell quotes it, so `6"` stands for itself.
  std::string take_quoted() {
    const std::size_t first = rest_.find_first_not_of(' ');
    if (first == std::string_view::npos || rest_[first] != '"') {
      return "";
    }
    const Place start = place_;
    std::string text;
    for (std::size_t at = first + 1; at < rest_.size(); ++at) {
      if (rest_[at] == '"' && rest_.substr(++at, 1) != "\"") {
        rest_.remove_prefix(at);
        return text;
      }
      place_.line += rest_[at] == '\n' ? 1 : 0;
      text += rest_[at];
    }
    open_quote_ = start;
    rest_ = {};
    return text;
  }

  std::string_view rest_;
  char separator_;
  Place place_;
  std::optional<Place> open_quote_;
  std::size_t width_ = 0;
};

/// Empty if there are none.
SheetRow find_headings(RowSplitter& splitter) {
  const auto is_faction = [](const SheetCell& cell) {
    return loosely(cell.text) == faction_heading;
  };
  while (!splitter.is_done()) {
    if (SheetRow row = splitter.next(); row.size() > 1 && std::ranges::any_of(row, is_faction)) {
      return row;
    }
  }
  return {};
}

bool holds_a_unit(const SheetRow& row) {
  const auto first =
      std::ranges::find_if(row, [](const SheetCell& cell) { return !cell.text.empty(); });
  if (first == row.end()) {
    return false;
  }
  // "#1" may start a name.
  const bool is_a_comment =
      row.front().text.starts_with("# ") || (row.size() == 1 && first->text.starts_with('#'));
  return !is_a_comment && !contains({"total", "totals", "total:", "sum"}, lower_case(first->text));
}

void reject_failed_formulas(const SheetRow& row) {
  const Names failures{"#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!"};
  for (const SheetCell& cell : row) {
    if (contains(failures, cell.text)) {
      fail(cell.place, "this cell holds a formula's error, " + cell.text);
    }
  }
}

[[noreturn]] void reject_overflow(const Place& place) {
  fail(place,
       "this row has more cells than there are headings; put a list or a decimal comma in "
       "quotation marks");
}

void read_rows(RowSplitter& splitter, Grid& grid) {
  if (grid.headings.size() > most_sheet_columns) {
    fail(grid.headings.back().place,
         fmt::format("a sheet has at most {} columns", most_sheet_columns));
  }
  std::size_t narrowest = std::string::npos;
  std::size_t widest = splitter.width();
  std::optional<Place> end_of_widest;  ///< Once that is wider than the headings.
  while (!splitter.is_done()) {
    SheetRow row = splitter.next();
    if (const std::optional<Place>& quote = splitter.open_quote()) {
      fail(*quote, "this cell opens a quotation mark that is never closed");
    }
    reject_failed_formulas(row);
    if (!holds_a_unit(row)) {
      continue;
    }
    if (row.size() > grid.headings.size()) {
      reject_overflow(row.back().place);
    }
    // An empty last cell hides an overflow, unless every row ends in spare separators alike.
    narrowest = std::min(narrowest, splitter.width());
    if (splitter.width() > widest) {
      widest = splitter.width();
      end_of_widest = row.back().place;
    }
    if (end_of_widest && widest > narrowest) {
      reject_overflow(*end_of_widest);
    }
    if (grid.rows.size() == most_sheet_rows) {
      fail(row.front().place, fmt::format("a sheet has at most {} rows", most_sheet_rows));
    }
    while (row.size() < grid.headings.size()) {
      Place place = row.back().place;
      ++place.column;
      row.push_back({"", place});
    }
    grid.rows.push_back(std::move(row));
  }
}

}  // namespace

bool is_sheet(const Source& source) {
  const std::filesystem::path path = lower_case(source.label);
  // Excel saves "Unicode text" as .txt, and Notepad may do the same with TOML.
  return path.extension() == ".csv" || path.extension() == ".tsv" ||
         (path.extension() == ".txt" && source.text.find('\t') != std::string::npos &&
          source.text.find('=') == std::string::npos);
}

Grid read_grid(const Source& source) {
  const Place start{source.label, 1, 1};
  const std::string text = plain_text_of(source.text, start);
  for (const char separator : {'\t', ';', ','}) {
    RowSplitter splitter(text, separator, source.label);
    if (Grid grid{find_headings(splitter)}; !grid.headings.empty()) {
      read_rows(splitter, grid);
      return grid;
    }
  }
  fail(start, fmt::format("no row of headings has a column {}, with commas, semicolons or tabs "
                          "between; `evenfield new vikings FILE.csv` writes a force to start from",
                          in_quotes(faction_heading)));
}

}  // namespace evenfield::loader
