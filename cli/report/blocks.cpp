#include "cli/report/blocks.hpp"

#include <fmt/format.h>

#include "cli/figures.hpp"
#include "cli/text.hpp"

namespace evenfield::cli {

Estimate bare(double value) { return {value, value, value}; }

page::Chart with_numbers(page::Chart chart) {
  page::Table table{.layout = 'l' + std::string(chart.series.size(), 'r'),
                    .rows = {{chart.label_axis}}};
  for (const std::string& label : chart.labels) {
    table.rows.push_back({label});
  }
  for (const page::Series& series : chart.series) {
    table.rows.front().push_back(series.name);
    for (std::size_t row = 0; row < series.values.size(); ++row) {
      const std::optional<Estimate>& estimate = series.values[row];
      std::string cell = estimate ? amount(estimate->value, !chart.is_share) : "";
      if (estimate && estimate->half_width() > 0) {
        cell += fmt::format(" ({})", interval(*estimate, !chart.is_share));
      }
      table.rows[row + 1].push_back(cell);
    }
  }
  chart.numbers = std::move(table);
  return chart;
}

page::Text note(std::string words) { return {std::move(words), page::Text::Kind::Note}; }

page::Table untied(page::Table table) {
  for (page::Table::Row& row : table.rows) {
    for (std::string& cell : row) {
      cell = untied(cell);
    }
  }
  return table;
}

}  // namespace evenfield::cli
