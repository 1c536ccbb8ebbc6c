// Laws that must hold for any input, tried on many with RapidCheck.

#include <fmt/core.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include "analysis/saved/counts.hpp"
#include "scenarios/loader/compiler.hpp"
#include "tests/analysis/scripted_match.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

/// With a fixed seed. A failure shows its smallest example.
template <class Law>
void require_law(Law law) {
  rc::detail::TestParams terms;
  terms.seed = 1;
  terms.maxSuccess = 500;
  rc::detail::TestListenerAdapter silent;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(law, rc::detail::TestMetadata{}, terms, silent);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  INFO(message.str());
  REQUIRE(result.is<rc::detail::SuccessResult>());
}

int any_from(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

Length any_length(int least, int most) {
  return static_cast<Length>(any_from(8 * least, 8 * most)) / 8;
}

Point any_point() { return {any_length(0, 48), any_length(0, 48)}; }

Shape any_shape() {
  const Point start = any_point();
  const Point size{any_length(1, 12), any_length(1, 12)};
  const std::array corners{start, start + Point{size.x, 0}, start + size,
                           start + Point{size.x * 0.75F, size.y / 4}};
  const std::array shapes{Shape::circle(start, size.x), Shape::rectangle({start, start + size}),
                          Shape::polygon(corners), Shape::path(corners, size.y / 4)};
  return shapes[static_cast<std::size_t>(any_from(0, 3))];
}

constexpr Length rounding = 0.002F;

TEST_CASE("Any shape: a step changes the distance to it by no more than the step's length") {
  require_law([] {
    const Shape shape = any_shape();
    const Point from = any_point();
    const Point to = from + Point{any_length(-3, 3), any_length(-3, 3)};
    RC_ASSERT(std::abs(shape.signed_distance(from) - shape.signed_distance(to)) <=
              distance(from, to) + rounding);
  });
}

TEST_CASE("Any shape: shifting it and a point together keeps their distance") {
  require_law([] {
    Shape shape = any_shape();
    const Point point = any_point();
    const Point offset = any_point();
    const Length before = shape.signed_distance(point);
    shape.shift(offset);
    RC_ASSERT(std::abs(shape.signed_distance(point + offset) - before) < rounding);
  });
}

TEST_CASE("Any shape: a sweep meets it just when some disc along the way does") {
  require_law([] {
    constexpr int steps = 400;
    const Shape shape = any_shape();
    const Segment sweep{any_point(), any_point()};
    const Length radius = any_length(1, 3);
    Length nearest = shape.signed_distance(sweep.from);
    for (int step = 1; step <= steps; ++step) {
      const float share = static_cast<float>(step) / steps;
      nearest =
          std::min(nearest, shape.signed_distance(sweep.from + (sweep.to - sweep.from) * share));
    }
    RC_PRE(std::abs(nearest - radius) > 0.1F);
    RC_ASSERT(shape.overlaps_sweep(sweep, radius) == (nearest < radius));
  });
}

struct Formula {
  std::string text;
  double value = 0;
};

/// `gold` is 3, and is known only in a game, so that not all of it can be folded away.
Formula any_formula(int depth) {
  const int kind = any_from(0, depth == 0 ? 1 : 8);
  if (kind < 2) {
    const int number = any_from(0, 9);
    return kind == 0 ? Formula{"gold", 3} : Formula{std::to_string(number), 1.0 * number};
  }
  const Formula left = any_formula(depth - 1);
  const Formula right = any_formula(depth - 1);
  const std::array<std::pair<std::string, double>, 7> forms{{
      {"({0} + {1} * 2)", left.value + right.value * 2},
      {"({0} - {1} - 1)", left.value - right.value - 1},
      {"({0} * -{1})", left.value * -right.value},
      {"round_down({0} / (1 + abs({1})))", std::floor(left.value / (1 + std::abs(right.value)))},
      {"min({0}, {1})", std::min(left.value, right.value)},
      {"if({0} > {1} or not {1} != 2, {0}, 7)",
       left.value > right.value || right.value == 2 ? left.value : 7},
      {"if({1} == 0, 0, round_up({0} / {1}))",
       right.value == 0 ? 0 : std::ceil(left.value / right.value)},
  }};
  const auto& [form, value] = forms[static_cast<std::size_t>(kind - 2)];
  return {fmt::format(fmt::runtime(form), left.text, right.text), value};
}

TEST_CASE("Any expression has the value that arithmetic gives it") {
  Field field{.board = Board({48, 36}, {}), .seat_count = 2};
  field.seats[seat_a].earned[TallyId{0}] = 3;
  const loader::Vocabulary vocabulary{.tallies = {"gold"}};
  require_law([&] {
    const Formula formula = any_formula(3);
    RC_LOG() << formula.text;
    const loader::Node node{.kind = loader::Node::Kind::Text, .text = formula.text};
    RC_ASSERT(loader::compile(node, loader::Type::Number, loader::about_side, vocabulary)
                  .value({&field, seat_a}) == formula.value);
  });
}

GameRecord any_game() {
  GameRecord game = game_led_by(SeatSet::from_bits(static_cast<std::uint64_t>(any_from(0, 3))));
  game.rounds = any_from(1, 4);
  for (const Seat seat : {seat_a, seat_b}) {
    game.seats[seat].points = any_from(-5, 200);
    game.seats[seat].tallies[TallyId{0}] = any_from(-2, 2);
    game.seats[seat].force =
        std::array{"ants", "bees", "crows"}[static_cast<std::size_t>(any_from(0, 2))];
  }
  return game;
}

TEST_CASE("Any games, split into shards anyhow, merge into the counts of the whole") {
  std::vector<GameRecord> games;
  ScriptedMatch base([&](GameKey key) { return games[2 * key.game]; });
  ScriptedMatch variant([&](GameKey key) { return games[2 * key.game + 1]; });
  for (ScriptedMatch* match : {&base, &variant}) {
    match->rules.seat_count = 2;
    match->rules.awards_vp = true;
    match->rules.tally_names = {"gold"};
  }
  const std::array<const Match*, 2> matches{&base, &variant};
  const auto counts_of = [&](const RunPlan& plan, const std::vector<std::string>& earlier) {
    Comparison comparison(matches, plan.groupings);
    Payoffs payoffs(matches.size(), 2);
    const Followers followers{&comparison, &payoffs};
    std::vector<RunResult> results = empty_results(matches, true);
    for (const std::string& bytes : earlier) {
      add_saved_counts(bytes, results, followers);
    }
    const RunHooks hooks{.on_game = [&](Count /*game*/, std::span<const GameRecord> records) {
      followers.add(records);
    }};
    return saved_counts(play_runs(matches, plan, hooks, std::move(results)), followers);
  };
  require_law([&] {
    const int count = any_from(1, 12);
    games.clear();
    std::generate_n(std::back_inserter(games), 2 * count, any_game);
    const RunPlan whole{.games = static_cast<Count>(count), .threads = 1};
    RunPlan part = whole;
    std::vector<std::string> shards;
    for (part.shard = {1, static_cast<Count>(any_from(1, count))};
         part.shard.number <= part.shard.of; ++part.shard.number) {
      shards.push_back(counts_of(part, {}));
    }
    RC_ASSERT(counts_of(whole, shards) == counts_of(whole, {}));
  });
}

}  // namespace
}  // namespace evenfield::testing
