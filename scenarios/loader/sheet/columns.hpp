#pragma once

// What each column of a force's sheet stands for in its TOML file.

#include <cstdint>
#include <string>
#include <vector>

#include "scenarios/loader/wording.hpp"

namespace evenfield::loader {

struct SheetColumn {
  enum class Form : std::uint8_t {
    Name,
    Word,
    Number,
    Inches,
    Centimetres,
    Truth,
    Words,
    Counts,   ///< `1 SMG, 2 HMG`
    Amounts,  ///< `SPD 2, DEF -1`
    Boxes,    ///< A damage grid, with spaces between its rows.
  };

  /// Where the value goes in its entry.
  enum class Home : std::uint8_t {
    Entry,
    Table,  ///< In the table `parent`.
    List,   ///< Next in the list `parent`.
    Part,   ///< In a block of the list `parent`, of which each row may add one.
  };

  std::string key;
  Form form = Form::Number;
  Home home = Home::Entry;
  std::string parent;
  std::string heading = key;
  Names words;  ///< Those that may stand for a number, or that have amounts.
};

/// One kind of block.
struct SheetBlock {
  std::string key;
  std::vector<SheetColumn> columns;
  /// A row is of this kind if it fills this column. The last kind has none, and takes the rest.
  std::string mark;
};

/// The last kind of block is the list of units, which a sheet gives whole.
std::vector<SheetBlock> sheet_blocks_of(std::string_view system);

}  // namespace evenfield::loader
