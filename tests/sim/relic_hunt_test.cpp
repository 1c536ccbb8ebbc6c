#include "tests/sim/relic_hunt.hpp"

#include <vector>

#include "sim/referee/verdict.hpp"
#include "tests/sim/random_hunter.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sample.hpp"

namespace evenfield::testing {
namespace {

/// A game together with its players' dice, so that a copy makes the same choices.
class RandomPlay {
 public:
  RandomPlay(const RelicHunt& rules, std::uint64_t index)
      : rules_(rules),
        game_(rules.start({.game = index}, nullptr)),
        hunter_(rules, {.game = index}),
        decision_(rules.advance(game_, nullptr)) {}

  [[nodiscard]] const RelicHunt::State& state() const { return game_.state; }
  [[nodiscard]] const Field& field() const { return game_.state.field; }
  [[nodiscard]] Decision decision() const { return decision_; }

  void answer() {
    rules_.apply(game_, hunter_.choose(state(), decision_), nullptr);
    decision_ = rules_.advance(game_, nullptr);
  }

  std::string play_out() {
    while (!field().is_over()) {
      answer();
    }
    std::string ending = fmt::format("{} {}", index_of(field().clock.ending), field().clock.round);
    for (const Piece& piece : field().board.pieces()) {
      ending += fmt::format(", {} at {} {}", piece.strength, piece.at.x, piece.at.y);
    }
    for (const Seat seat : field().all_seats()) {
      ending += fmt::format(", {}", field().seats[seat].tally(RelicHunt::glory));
    }
    return ending;
  }

 private:
  const RelicHunt& rules_;
  Game<RelicHunt::State> game_;
  RandomHunter hunter_;
  Decision decision_;
};

int snares_revealed(const Field& field) {
  int revealed = 0;
  for (const Seat seat : field.all_seats()) {
    revealed += field.board[RelicHunt::snare_of(seat)].seen_by == SeatSet{seat} ? 0 : 1;
  }
  return revealed;
}

}  // namespace

TEST_CASE("a three-seat system plays soundly, with its reaction, token and secret") {
  const RelicHunt rules;
  int reactions = 0;
  int drops = 0;
  int snares_sprung = 0;
  int sudden_deaths = 0;
  for (std::uint64_t index = 0; index < 300; ++index) {
    RandomPlay play(rules, index);
    const Board& board = play.field().board;
    while (!play.field().is_over()) {
      const bool was_carried = board[RelicHunt::relic].status == Status::Linked;
      const Decision decision = play.decision();
      if (decision.topic == Topic::Play && decision.seat != play.field().clock.active) {
        ++reactions;
      }
      play.answer();
      REQUIRE(RelicHunt::broken_invariant(play.state()).empty());
      drops += was_carried && board[RelicHunt::relic].on_table() ? 1 : 0;
    }
    REQUIRE_FALSE(is_unfinished(play.field().clock.ending));
    sudden_deaths += play.field().clock.ending == EndingId::FirstNamed ? 1 : 0;
    snares_sprung += snares_revealed(play.field());
  }
  CHECK(reactions > 300);
  CHECK(drops > 5);
  CHECK(sudden_deaths > 5);
  CHECK(snares_sprung > 5);
  CHECK(snares_sprung < 250);
}

TEST_CASE("a copy of a three-seat game at any decision plays on to the same ending") {
  const RelicHunt rules;
  for (std::uint64_t index = 0; index < 10; ++index) {
    const std::string ending = RandomPlay(rules, index).play_out();
    CHECK(ending != RandomPlay(rules, index + 1).play_out());
    for (RandomPlay play(rules, index); !play.field().is_over(); play.answer()) {
      REQUIRE(RandomPlay(play).play_out() == ending);
    }
  }
}

TEST_CASE("three seats take different edges, and each goes first a third of the time") {
  const RelicHunt rules;
  BySeat<Sample> starts;
  for (std::uint64_t index = 0; index < 900; ++index) {
    RandomPlay play(rules, index);
    std::vector<Topic> topics;
    for (; play.decision().topic != Topic::Play; play.answer()) {
      topics.push_back(play.decision().topic);
    }
    REQUIRE(std::ranges::count(topics, Topic::Edge) == 2);
    REQUIRE(std::ranges::count(topics, Topic::Deployment) == 6);
    REQUIRE(topics.back() == Topic::FirstTurn);
    IdSet<Edge> edges;
    for (const Seat seat : play.field().all_seats()) {
      edges.insert(play.field().seats[seat].edge);
      starts[seat].add(play.decision().seat == seat ? 1 : 0);
    }
    REQUIRE(edges.size() == 3);
  }
  for (const Seat seat : IdRange<Seat>(RelicHunt::seat_count)) {
    CHECK(starts[seat].errors_from(1.0 / 3) < 4);
  }
}

}  // namespace evenfield::testing
