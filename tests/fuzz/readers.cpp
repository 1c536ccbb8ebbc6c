#include "tests/fuzz/readers.hpp"

#include <cmath>
#include <stdexcept>

#include "scenarios/loader/campaign_file.hpp"
#include "scenarios/loader/scenario_file.hpp"
#include "scenarios/loader/systems.hpp"

namespace evenfield::fuzz {
namespace {

Field field_with_one_unit() {
  Field field{
      .board = Board({48, 36}, {Feature{.shape = Shape::circle({10, 10}, 5), .tags = {Tag{0}}}}),
      .seat_count = 2};
  const PieceId unit =
      field.board.add({.base_radius = 0.5F, .seat = Seat{0}, .strength = 8, .tags = {Tag{0}}});
  field.board.place(unit, {10, 10}, {0, 1});
  field.seats[Seat{0}].earned[TallyId{0}] = 3;
  return field;
}

}  // namespace

void try_expression(const std::string& text) {
  loader::Vocabulary vocabulary{
      .piece_tags = {"levy", "mounted"}, .terrain_tags = {"hill"}, .tallies = {"gold", "fame"}};
  vocabulary.parameters.add({.name = "cap", .value = 6.0}, {});
  vocabulary.parameters.add(
      {.name = "weather", .value = std::string("rain"), .choices = {"fair", "rain"}}, {});
  const loader::Node node{.kind = loader::Node::Kind::Text, .key = "x", .text = text};
  const Expression expression =
      loader::compile(node, loader::Type::Number, loader::about_piece_in_area, vocabulary);
  static const Field field = field_with_one_unit();
  try {
    const Scope scope{&field, Seat{0}, &field.board[PieceId{0}], &field.board.terrain()[0].shape};
    if (!std::isfinite(expression.value(scope))) {
      throw std::logic_error("an expression has a value that is no number");
    }
  } catch (const ScenarioFault& fault) {
    throw InputError(fault.what());
  }
}

void try_scenario(const std::string& text) {
  loader::Sources sources;
  sources.lend("fuzz.toml", text);
  const loader::Composed file =
      loader::compose(sources, {.text = "fuzz.toml"}, loader::FileKind::Scenario);
  loader::Vocabulary vocabulary{.parameters{{}, file.root.find("set")}};
  try {
    const Variant variant = loader::is_campaign(file)
                                ? loader::read_campaign(sources, file, vocabulary)
                                : loader::read_scenario(sources, file, vocabulary);
    // Agents would first practise a bid or a draw, for hundreds of games.
    if (variant.cramped_zones.empty() && variant.stages.empty() &&
        variant.match->scenario().choices.empty()) {
      static_cast<void>(variant.match->play({}, nullptr));
    }
  } catch (const ScenarioFault& fault) {
    throw InputError(fault.what());
  }
}

void try_force(const std::string& text) {
  const std::string name = text.find("format") != std::string::npos ? "fuzz.toml" : "fuzz.csv";
  loader::Sources sources;
  sources.lend(name, text);
  const loader::Composed file = loader::compose(sources, {.text = name}, loader::FileKind::Force);
  loader::loader_for(file.root.text_at("system")).check_force(sources, file);
}

}  // namespace evenfield::fuzz
