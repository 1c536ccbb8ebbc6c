#include <fmt/core.h>

#include <algorithm>

#include "scenarios/loader/sheet/cells.hpp"
#include "scenarios/loader/sheet/force_sheet.hpp"

namespace evenfield::loader {
namespace {

using ColumnHome = SheetColumn::Home;

const Names ignored_headings{"note",   "notes",   "comment",    "comments",
                             "remark", "remarks", "description"};

/// Null if the sheet has no such column, or the row leaves it empty.
const SheetCell* cell_under(const Grid& grid, const SheetRow& row, std::string_view heading) {
  const std::string wanted = loosely(heading);
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (!row[column].text.empty() && loosely(grid.headings[column].text) == wanted) {
      return &row[column];
    }
  }
  return nullptr;
}

bool is_for_the_reader(const SheetCell& heading) {
  const std::string name = loosely(heading.text);
  return name != faction_heading && !name.starts_with('#') && !contains(ignored_headings, name);
}

Names headings_of(std::span<const SheetBlock> blocks) {
  Names headings;
  for (const SheetBlock& block : blocks) {
    for (const SheetColumn& column : block.columns) {
      add_once(headings, column.heading);
    }
  }
  return headings;
}

void check_headings(const Grid& grid, const std::vector<SheetBlock>& blocks) {
  const Names known = headings_of(blocks);
  Names seen;
  for (const SheetCell& heading : grid.headings) {
    if (heading.text.empty() || !is_for_the_reader(heading)) {
      continue;
    }
    if (!loose_position_in(known, heading.text)) {
      fail(heading.place, unknown("column", heading.text, known) +
                              " (one that is headed \"notes\", or starts with #, is passed over)");
    }
    if (loose_position_in(seen, heading.text)) {
      fail(heading.place, fmt::format("there are two columns {}", in_quotes(heading.text)));
    }
    seen.push_back(heading.text);
  }
}

Node& child_of(Node& table, const std::string& key, Node::Kind kind, const Place& place) {
  if (table.find(key) == nullptr) {
    table.items.push_back({.kind = kind, .place = place, .key = key, .key_place = place});
  }
  return *table.find(key);
}

class SheetReader {
 public:
  SheetReader(const Grid& grid, const std::vector<SheetBlock>& blocks)
      : grid_(grid), blocks_(blocks) {}

  /// A list for each kind of block.
  Node read() {
    for (const SheetRow& row : grid_.rows) {
      const auto is_its_kind = [&](const SheetBlock& block) {
        return block.mark.empty() || cell_under(grid_, row, block.mark) != nullptr;
      };
      read_row(row, *std::ranges::find_if(blocks_, is_its_kind));
    }
    return std::move(lists_);
  }

 private:
  void reject_stray_cells(const SheetRow& row, const SheetBlock& block) const {
    const Names own = headings_of({&block, 1});
    for (std::size_t column = 0; column < row.size(); ++column) {
      const SheetCell& heading = grid_.headings[column];
      if (!row[column].text.empty() && is_for_the_reader(heading) &&
          !loose_position_in(own, heading.text)) {
        fail(row[column].place, heading.text.empty()
                                    ? "this cell has no heading above it"
                                    : fmt::format("this row is a {}, which has no {}", block.key,
                                                  in_quotes(heading.text)));
      }
    }
  }

  void read_row(const SheetRow& row, const SheetBlock& block) {
    reject_stray_cells(row, block);
    const Place& start = row.front().place;
    Node& entries = child_of(lists_, block.key, Node::Kind::List, start);
    if (std::ranges::any_of(block.columns, [&](const SheetColumn& column) {
          return column.home != ColumnHome::Part &&
                 cell_under(grid_, row, column.heading) != nullptr;
        })) {
      entries.items.push_back({.place = start, .key = block.key, .key_place = start});
    }
    for (const SheetColumn& column : block.columns) {
      if (const SheetCell* cell = cell_under(grid_, row, column.heading)) {
        if (entries.items.empty()) {
          fail(cell->place, fmt::format("no {} stands above this cell", block.key));
        }
        holder_in(entries.items.back(), column, start).items.push_back(node_in(*cell, column));
      } else if (column.home == ColumnHome::List) {
        require_none_of_its_list(row, block, column);
      }
    }
  }

  /// A gap would shift the numbers after it.
  void require_none_of_its_list(const SheetRow& row, const SheetBlock& block,
                                const SheetColumn& empty) const {
    for (const SheetColumn& other : block.columns) {
      if (other.parent == empty.parent && cell_under(grid_, row, other.heading) != nullptr) {
        fail(row.front().place, fmt::format("this row has {}, so it needs {} too",
                                            in_quotes(other.heading), in_quotes(empty.heading)));
      }
    }
  }

  static Node& holder_in(Node& entry, const SheetColumn& column, const Place& row) {
    if (column.home == ColumnHome::Entry) {
      return entry;
    }
    const Node::Kind kind = column.home == ColumnHome::Table ? Node::Kind::Table : Node::Kind::List;
    Node& parent = child_of(entry, column.parent, kind, row);
    if (column.home != ColumnHome::Part) {
      return parent;
    }
    if (parent.items.empty() || parent.items.back().place.line != row.line) {
      parent.items.push_back({.place = row, .key = column.parent, .key_place = row});
    }
    return parent.items.back();
  }

  const Grid& grid_;
  const std::vector<SheetBlock>& blocks_;
  Node lists_;
};

/// Each takes the place of the faction's of the same name.
void add_blocks(const Node& blocks, Node& list) {
  Names seen;
  for (const Node& block : blocks.items) {
    const std::string name = block.text_at("name");
    if (!name.empty() && loose_position_in(seen, name)) {
      fail(block.find("name")->place,
           fmt::format("another {} is already called {}", blocks.key, in_quotes(name)));
    }
    seen.push_back(name);
    std::erase_if(list.items, [&](const Node& other) {
      return !name.empty() && loosely(other.text_at("name")) == loosely(name);
    });
    list.items.push_back(block);
  }
}

}  // namespace

Reference faction_of(const Grid& grid) {
  const SheetCell* first = nullptr;
  for (const SheetRow& row : grid.rows) {
    const SheetCell* const cell = cell_under(grid, row, faction_heading);
    if (cell != nullptr && first != nullptr && lower_case(cell->text) != lower_case(first->text)) {
      fail(cell->place,
           fmt::format("a force has one faction, and it is {} above", in_quotes(first->text)));
    }
    first = first != nullptr ? first : cell;
  }
  if (first == nullptr) {
    fail(grid.headings.front().place,
         "no row has a \"faction\": the force, such as vikings, whose other rules this one uses");
  }
  std::string plain = loosely(first->text);
  std::ranges::replace(plain, '_', '-');
  return {is_built_in(plain) ? plain : first->text, first->place};
}

void replace_units(Node& force, const Grid& grid) {
  const std::vector<SheetBlock> blocks = sheet_blocks_of(force.text_at("system"));
  check_headings(grid, blocks);
  force.place = grid.headings.front().place;
  std::erase_if(force.items, [&](const Node& entry) { return entry.key == blocks.back().key; });
  const Node lists = SheetReader(grid, blocks).read();
  for (const Node& list : lists.items) {
    add_blocks(list, child_of(force, list.key, Node::Kind::List, list.place));
  }
}

}  // namespace evenfield::loader
