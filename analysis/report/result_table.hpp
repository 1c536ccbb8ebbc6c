#pragma once

#include <string>
#include <vector>

#include "analysis/report/csv.hpp"
#include "analysis/study/study.hpp"

namespace evenfield {

inline constexpr std::string_view setting_prefix = "set.";

/// A CSV file whose rows start with `scenario,variant,stage` and end with a `set.K` for each key
/// that varies.
class ResultTable {
 public:
  /// Writes the header.
  ResultTable(PendingFile& file, CsvStyle style, const std::vector<std::string>& columns,
              const std::vector<std::string>& varied);

  /// The cell has a value for each of the table's varied keys, and must last until the row is
  /// ended.
  CsvWriter& start_row(const Cell& cell, std::string_view stage);
  void end_row();

 private:
  CsvWriter csv_;
  const Cell* cell_ = nullptr;
};

}  // namespace evenfield
