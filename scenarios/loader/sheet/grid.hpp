#pragma once

// The cells of a CSV file, however a spreadsheet has saved it.

#include <string>
#include <vector>

#include "scenarios/loader/sources.hpp"

namespace evenfield::loader {

/// The column that every sheet has, and by which its row of headings is known.
inline constexpr std::string_view faction_heading = "faction";

struct SheetCell {
  std::string text;  ///< Trimmed, and empty if it says nothing.
  Place place;       ///< Its column counts cells, not letters.
};

using SheetRow = std::vector<SheetCell>;

struct Grid {
  SheetRow headings;
  std::vector<SheetRow> rows;  ///< Each has a cell for each heading, and not all are empty.
};

bool is_sheet(const Source& source);

/// Skips any titles above the headings.
Grid read_grid(const Source& source);

}  // namespace evenfield::loader
