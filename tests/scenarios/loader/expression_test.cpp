#include "scenarios/loader/compiler.hpp"
#include "tests/scenarios/loader/files.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::test {
namespace {

using loader::Context;
using loader::Type;

Expression compiled(const std::string& text, Type type, Context context) {
  loader::Vocabulary vocabulary{.piece_tags = {"levy", "mounted"},
                                .terrain_tags = {"hill", "woods"},
                                .tallies = {"gold", "fame"}};
  vocabulary.parameters.add({.name = "cap", .value = 6.0}, {});
  vocabulary.parameters.add({.name = "zero", .value = 0.0}, {});
  vocabulary.parameters.add({.name = "night", .value = true}, {});
  vocabulary.parameters.add(
      {.name = "weather", .value = std::string("rain"), .choices = {"fair", "rain"}}, {});
  const loader::Node node{
      .kind = loader::Node::Kind::Text, .place = {"f.toml", 4, 6}, .key = "x", .text = text};
  return loader::compile(node, type, context, vocabulary);
}

/// Seat a has 5 of its 8 levy on a hill, and 3 gold; seat b has 4 riders elsewhere, and 10 gold.
Field staged_field() {
  const Terrain terrain{Feature{.shape = Shape::circle({10, 10}, 5), .tags = {Tag{0}}},
                        Feature{.shape = Shape::circle({14, 10}, 4), .tags = {Tag{1}}}};
  Field field{.board = Board({48, 36}, terrain), .seat_count = 2};
  const PieceId levy =
      field.board.add({.base_radius = 0.5F, .seat = Seat{0}, .strength = 8, .tags = {Tag{0}}});
  const PieceId riders =
      field.board.add({.base_radius = 0.5F, .seat = Seat{1}, .strength = 4, .tags = {Tag{1}}});
  field.board.place(levy, {10, 10}, {0, 1});
  field.board.place(riders, {30, 30}, {0, 1});
  field.board.remove_members(levy, 3);
  field.seats[Seat{0}].earned[TallyId{0}] = 3;
  field.seats[Seat{1}].earned[TallyId{0}] = 10;
  field.seats[Seat{0}].order = 0;
  field.clock.round = 2;
  return field;
}

TEST_CASE("numbers follow the usual precedence, and read the game") {
  const auto [text, expected] = GENERATE(table<std::string, double>({
      {"1 + 2 * 3", 7},
      {"(1 + 2) * 3", 9},
      {"10 - 4 - 3", 3},
      {"12 / 3 / 2", 2},
      {"-cap + .5", -5.5},
      {"min(4, cap, 2) + max(1, cap)", 8},
      {"abs(1 - cap) + round_up(1/3) + round_down(2.9)", 8},
      {"if(zero > 0, cap / zero, 9)", 9},
      {"if(weather == 'rain', 1, 2)", 1},
      {"gold * 100 + enemy(gold)", 310},
      {"lead(gold)", -7},
      {"round + fame", 2},
      {"starting_figures - figures", 3},
      {"count(true) + 10 * count(enemy and mounted)", 12},
      {"count_figures(friendly)", 5},
      {"if(mounted, 1, figures)", 5},
  }));
  CAPTURE(text);
  const Field field = staged_field();
  const Scope scope{&field, Seat{0}, &field.board[PieceId{0}]};
  CHECK(compiled(text, Type::Number, loader::about_piece).value(scope) == expected);
}

TEST_CASE("conditions hold when they should") {
  const auto [text, expected] = GENERATE(table<std::string, bool>({
      {"true or false and false", true},
      {"not levy and mounted", false},
      {"not gold > 3", true},
      {"gold >= 3 and gold <= 3 and gold == 3", true},
      {"gold < 3 or gold > 3 or gold != 3", false},
      {"night and levy", true},
      {"mounted or not night", false},
      {"weather != \"fair\"", true},
      {"goes_first and friendly and not enemy", true},
      {"wholly_inside(hill) and inside(woods)", true},
      {"wholly_inside(woods)", false},
      {"inside and not wholly_inside", true},
  }));
  CAPTURE(text);
  const Field field = staged_field();
  const Scope scope{&field, Seat{0}, &field.board[PieceId{0}], &field.board.terrain()[1].shape};
  CHECK(compiled(text, Type::Truth, loader::about_piece_in_area).holds(scope) == expected);
}

TEST_CASE("what a parameter rules out is folded away") {
  CHECK_FALSE(compiled("levy or (not night and gold > 1)", Type::Truth, loader::about_piece)
                  .reads_the_game());
  CHECK(
      compiled("levy or (night and gold > 1)", Type::Truth, loader::about_piece).reads_the_game());
}

TEST_CASE("a division by zero in play names the line") {
  const Field field = staged_field();
  CHECK_THROWS_WITH(compiled("1 / fame", Type::Number, loader::about_side).value({&field, Seat{0}}),
                    "f.toml:4:6: division by zero");
}

TEST_CASE("a bad expression is refused with its cause") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {"glod > 1", R"(unknown name "glod"; did you mean "gold"?)"},
      {"laed(gold) > 1", R"(did you mean "lead"?)"},
      {"lead(cap) > 1", R"(unknown tally "cap")"},
      {"count(inside(hil)) > 0", R"(did you mean "hill"?)"},
      {"weather == 'rian'", R"(did you mean "rain"?)"},
      {"gold", "needs true or false, but is given a number"},
      {"night + 1 > 0", R"("+" needs a number)"},
      {"weather == 1", "needs a word"},
      {"figures > 3", "is about one piece"},
      {"count(wholly_inside) > 0", "is for hold objectives"},
      {"count(count(levy) > 1) > 0", "inside another count"},
      {"if(gold > 1, 'a', 'b') == 'a'", "cannot depend on the game"},
      {"gold = 1", "compare with =="},
      {"gold > 1,5", "write a decimal with a point"},
      {"1 < gold < 3", R"(unexpected "<")"},
      {"(gold > 1", R"x(expected ")" at the end)x"},
      {"lead(", "unknown tally"},
      {"", "a value is missing"},
      {"weather == 'rain", "never closed"},
      {"weather == \u2018rain\u2019", "curly quote"},
      {"gold / zero > 1", "division by zero"},
      {"gold > 1e300 * 1e300", "too large"},
      {std::string(40, '(') + "night" + std::string(40, ')'), "nest more than"},
      {std::string(600, '-') + "1 > 0", "at most 500 parts"},
  }));
  const std::string& expression = text;
  const std::string complaint =
      complaint_of([&] { compiled(expression, Type::Truth, loader::about_side); });
  CAPTURE(text, complaint);
  CHECK(complaint.starts_with("f.toml:4:6: "));
  CHECK(mentions(complaint, cause));
}

}  // namespace
}  // namespace evenfield::test
