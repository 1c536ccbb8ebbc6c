#include <algorithm>
#include <map>

#include "scenarios/loader/sheet/cells.hpp"
#include "scenarios/loader/sheet/force_sheet.hpp"

namespace evenfield::loader {
namespace {

using CellsByHeading = std::map<std::string, std::string>;

/// The values for a column, one for each row that the entry fills. Any may be null.
std::vector<const Node*> values_for(const Node& entry, const SheetColumn& column,
                                    const SheetBlock& block) {
  if (column.home == SheetColumn::Home::Entry) {
    return {entry.find(column.key)};
  }
  const Node* const parent = entry.find(column.parent);
  if (parent == nullptr) {
    return {};
  }
  if (column.home == SheetColumn::Home::Table) {
    return {parent->find(column.key)};
  }
  if (column.home == SheetColumn::Home::List) {
    const SheetColumn& first =
        *std::ranges::find(block.columns, column.parent, &SheetColumn::parent);
    return {&parent->items.at(static_cast<std::size_t>(&column - &first))};
  }
  std::vector<const Node*> values(parent->items.size());
  std::ranges::transform(parent->items, values.begin(),
                         [&](const Node& part) { return part.find(column.key); });
  return values;
}

void add_rows_of(const Node& entry, const SheetBlock& block, std::vector<CellsByHeading>& rows) {
  const std::size_t first = rows.size();
  for (const SheetColumn& column : block.columns) {
    std::size_t row = first;
    for (const Node* value : values_for(entry, column, block)) {
      rows.resize(std::max(rows.size(), row + 1));
      if (value != nullptr) {
        rows[row][column.heading] = cell_for(*value, column);
      }
      ++row;
    }
  }
}

}  // namespace

std::vector<Names> sheet_of(const Node& force, const std::string& faction) {
  std::vector<SheetBlock> blocks = sheet_blocks_of(force.text_at("system"));
  std::ranges::reverse(blocks);
  std::vector<CellsByHeading> rows;
  Names headings{std::string(faction_heading)};
  for (const SheetBlock& block : blocks) {
    for (const Node& entry : force.find(block.key)->items) {
      if (const Node* enabled = entry.find("enabled"); enabled == nullptr || enabled->truth) {
        add_rows_of(entry, block, rows);
      }
    }
    for (const SheetColumn& column : block.columns) {
      if (std::ranges::any_of(rows,
                              [&](const auto& row) { return row.contains(column.heading); })) {
        add_once(headings, column.heading);
      }
    }
  }
  rows.front()[headings.front()] = faction;

  std::vector<Names> sheet{headings};
  for (CellsByHeading& row : rows) {
    std::ranges::transform(headings, std::back_inserter(sheet.emplace_back()),
                           [&](const std::string& heading) { return row[heading]; });
  }
  return sheet;
}

}  // namespace evenfield::loader
