#include "scenarios/loader/agent_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "scenarios/loader/fields.hpp"
#include "scenarios/loader/systems.hpp"

namespace evenfield::loader {
namespace {

void read_weights(Fields& fields, Style& style) {
  for (const StyleWeight& weight : style_weights) {
    float& value = style.*weight.member;
    value = static_cast<float>(fields.number(weight.key, {0, weight.most}, value));
  }
}

/// The tables under headings such as the example.
std::span<const Node> tables_under(Fields& file, std::string_view key, std::string_view example) {
  const Node* tables = file.find(key);
  if (tables == nullptr) {
    return {};
  }
  if (tables->kind != Node::Kind::Table) {
    fail_kind(*tables,
              fmt::format("a table for each {0}, under a heading such as [{0}.{1}]", key, example));
  }
  return tables->items;
}

Style reweighed(Style style, Fields block) {
  read_weights(block, style);
  block.reject_unread();
  return style;
}

}  // namespace

Style read_agent(const Node& root, const std::string& name, std::string_view system) {
  Vocabulary no_names;
  Fields file(root, "the agent", no_names);
  file.text("title");
  file.text("description");
  Style style{.name = name,
              .blind = file.truth("blind", false),
              .looks_ahead = file.truth("looks_ahead", false)};
  read_weights(file, style);
  const Names systems = names_in(system_loaders());
  for (const Node& table : tables_under(file, "system", systems.front())) {
    if (!contains(systems, table.key)) {
      fail(table.key_place, unknown("system", table.key, systems));
    }
    const Style in_system = reweighed(style, file.table(table));
    style = table.key == system ? in_system : style;
  }
  const Style usual = style;
  for (const Node& table : tables_under(file, "role", "attacker")) {
    style.by_role.push_back(reweighed(usual, file.table(table)));
    style.by_role.back().role = table.key;
  }
  file.reject_unread();
  return style;
}

Style for_roles(Style style, const Names& roles) {
  const std::vector<Style> listed = std::exchange(style.by_role, {});
  const Style usual = style;
  for (const std::string& role : listed.empty() ? Names() : roles) {
    const auto found = std::ranges::find(listed, role, &Style::role);
    style.by_role.push_back(found == listed.end() ? usual : *found);
  }
  return style;
}

}  // namespace evenfield::loader
