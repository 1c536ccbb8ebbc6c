#pragma once

// What an HTML page says, apart from how it looks. All its strings are plain text.

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "analysis/batch/patterns.hpp"

namespace evenfield::page {

struct Text {
  enum class Kind : std::uint8_t { Plain, Verdict, Warning, Note, Command };

  std::string words;
  Kind kind = Kind::Plain;
};

struct Link {
  std::string words;
  std::string path;  ///< Of a file, from the page's own folder.
};

struct Table {
  using Row = std::vector<std::string>;

  std::string caption;
  std::string layout;  ///< A letter for each column: `l` left, `r` right, `w` words that wrap.
  std::vector<Row> rows;
  std::vector<std::string> notes;
  bool has_heading = true;  ///< In its first row.
  /// Makes it a heat map: from -1 to 1 for each cell but the headings, row by row.
  std::vector<double> shades;
};

struct Series {
  std::string name;
  std::vector<std::optional<Estimate>> values;  ///< One for each label.
};

struct Chart {
  enum class Kind : std::uint8_t {
    Intervals,  ///< A row for each label, with a dot and whiskers for each series.
    Bars,       ///< A row for each label.
    Columns,
    Stacks,
    Curves,  ///< With bands. Labels that are all numbers are placed to scale.
  };

  Kind kind = Kind::Columns;
  std::string caption;
  std::string label_axis;
  std::string value_axis;
  bool is_share = true;             ///< Its values are shown in hundredths.
  std::optional<double> reference;  ///< Marked by a line, such as an even score.
  std::vector<std::string> labels;
  std::vector<Series> series;
  bool spans_all_shares = false;    ///< Its axis runs from 0 to 100%, whatever the values.
  std::vector<std::string> asides;  ///< Beside the rows, if it has rows.
  std::optional<Table> numbers;     ///< Folded away beneath it.
};

/// The table to scale, alone and under heat maps. Both must outlive it.
struct Maps {
  const Scenario* scenario = nullptr;
  const Patterns* patterns = nullptr;
};

struct Showing {
  std::string name;
  std::string note;
  std::string command;    ///< That gives the same game.
  std::string recording;  ///< From `packed`.
};

/// The replay viewer, with a choice of games.
struct Viewer {
  std::vector<Showing> showings;
};

struct Section;

/// Sections that the reader can open and close.
struct Fold {
  std::string summary;
  bool is_open = false;
  std::vector<Section> sections;
};

using Block = std::variant<Text, Link, Table, Chart, Maps, Viewer, Fold>;

struct Section {
  std::string heading;
  std::vector<Block> blocks;  ///< With none, the section is left out.
};

struct Page {
  std::string kind;  ///< Such as `balance report`.
  std::string title;
  std::string subtitle;
  std::vector<Section> sections;
};

/// One file that needs no other, and no network.
std::string html_of(const Page& page);

}  // namespace evenfield::page
