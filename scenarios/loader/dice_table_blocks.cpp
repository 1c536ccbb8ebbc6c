#include <fmt/core.h>
#include <algorithm>

#include "scenarios/loader/blocks.hpp"
#include "scenarios/loader/parameter_block.hpp"

namespace evenfield::loader {
namespace {

/// The face that the parameter forces: 0 for "off", and nothing for "roll" or "seat".
std::optional<int> declare_forcing(Fields& block, Parameter parameter) {
  parameter.choices = {"roll", "off", "1", "2", "3", "4", "5", "6"};
  if (to_text(parameter.default_value) == "seat") {
    parameter.choices.front() = "seat";
  }
  const std::string value = to_text(declare(block.vocabulary(), parameter, block.place()));
  block.vocabulary().parameters.use(parameter.name);
  const auto position = static_cast<int>(*position_in(parameter.choices, value));
  return position == 0 ? std::nullopt : std::optional(position - 1);
}

void declare_forcings(Fields& block, const Scenario& scenario, DiceTable& table) {
  const Vocabulary& vocabulary = block.vocabulary();
  require_free_name(vocabulary, table.name, block.require("name").place);
  const std::string help = block.text("help");
  declare_forcing(block, {.name = table.name,
                          .default_value = "roll",
                          .help = (help.empty() ? "A dice table" : help) +
                                  ": rolled, off, or forced to one face"});
  const ParameterValue common = vocabulary.parameters.find(table.name)->value;
  const auto declare_for = [&](std::string_view side, const ParameterValue& usual) {
    return declare_forcing(block, {.name = fmt::format("{}.{}", side, table.name),
                                   .group = Parameter::Group::Side,
                                   .default_value = usual,
                                   .help = fmt::format("{} for side {}", table.name, side)});
  };
  for (const Seat seat : IdRange<Seat>(scenario.seat_count)) {
    table.by_seat[index_of(seat)] = declare_for(std::string{letter_of(seat)}, common);
  }
  for (std::size_t order = 0; order < scenario.seat_count; ++order) {
    table.by_order[order] = declare_for(order_names[order], "seat");
  }
  for (std::size_t role = 0; role < vocabulary.roles.size(); ++role) {
    table.by_role[role] = declare_for(vocabulary.roles[role], "seat");
  }
}

void read_face(Fields& block, const SystemWords& words, Scenario& scenario) {
  block.allow_only({"name", "help", "enabled", "of", "roll", "modify"});
  if (scenario.dice_tables.empty()) {
    block.reject("needs a [[dice_table]] to belong to");
  }
  DiceTable& table = scenario.dice_tables[block.word("of", names_in(scenario.dice_tables))];
  const std::string name = block.name();
  std::vector<StatChange> changes;
  for (const Node* node : block.list("modify")) {
    Fields modify = block.table(*node);
    changes.push_back(read_change(modify, words));
    modify.reject_unread();
  }
  for (const Node* roll : items_of(block.require("roll"))) {
    const double number = number_of(*roll, whole_from(1, 6), block.vocabulary());
    DiceTable::Face& face = table.faces[static_cast<std::size_t>(number) - 1];
    if (!is_enabled(block)) {
      continue;
    }
    if (!face.name.empty()) {
      fail(roll->place,
           fmt::format("a {} is already {}; give that face another roll, or enabled = false",
                       number, in_quotes(face.name)));
    }
    face.name = name;
    face.changes = changes;
  }
}

}  // namespace

void read_dice_tables(Fields& file, const SystemWords& words, Scenario& scenario) {
  for (Fields& block : file.blocks("dice_table")) {
    block.allow_only({"name", "help"});
    if (scenario.dice_tables.size() == max_dice_tables) {
      block.reject(fmt::format("is one too many: a scenario has at most {}", max_dice_tables));
    }
    DiceTable table{.name = block.name()};
    declare_forcings(block, scenario, table);
    for (std::size_t face = 0; face < table.faces.size(); ++face) {
      table.faces[face].rule =
          declare_rule(scenario, {table.name, std::to_string(face + 1)}, block.place());
    }
    scenario.dice_tables.push_back(std::move(table));
  }
  for (Fields& block : file.blocks("face")) {
    read_face(block, words, scenario);
  }
  for (DiceTable& table : scenario.dice_tables) {
    for (DiceTable::Face& face : table.faces) {
      face.name = face.name.empty() ? "no effect" : face.name;
    }
  }
}

}  // namespace evenfield::loader
