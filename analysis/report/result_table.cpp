#include "analysis/report/result_table.hpp"

namespace evenfield {

ResultTable::ResultTable(PendingFile& file, CsvStyle style, const std::vector<std::string>& columns,
                         const std::vector<std::string>& varied)
    : csv_(file, style) {
  csv_.text("scenario").text("variant").text("stage");
  for (const std::string& column : columns) {
    csv_.text(column);
  }
  for (const std::string& key : varied) {
    csv_.text(std::string(setting_prefix) + key);
  }
  csv_.end_row();
}

CsvWriter& ResultTable::start_row(const Cell& cell, std::string_view stage) {
  cell_ = &cell;
  return csv_.text(cell.variant.name).text(cell.recipe.label).text(stage);
}

void ResultTable::end_row() {
  for (const std::string& value : cell_->values) {
    csv_.value(value);
  }
  csv_.end_row();
}

}  // namespace evenfield
