#include "sim/core/dice.hpp"

#include <array>
#include <boost/random/binomial_distribution.hpp>
#include <boost/random/uniform_int_distribution.hpp>
#include <set>

#include "tests/support/catch.hpp"
#include "tests/support/sample.hpp"

namespace evenfield {
namespace {

using testing::Sample;

/// Pearson's statistic for the 36 pairs of two faces. With 35 degrees of freedom, fair and
/// independent dice pass 75 once in ten thousand times.
template <class RollPair>
double unevenness_of_pairs(RollPair roll_pair) {
  constexpr std::uint64_t trials = 72'000;
  constexpr double expected = trials / 36.0;
  std::array<int, 36> seen{};
  for (std::uint64_t trial = 0; trial < trials; ++trial) {
    const std::array<int, 2> faces = roll_pair(trial);
    ++seen.at(static_cast<std::size_t>(6 * (faces[0] - 1) + faces[1] - 1));
  }
  double statistic = 0;
  for (const int count : seen) {
    statistic += (count - expected) * (count - expected) / expected;
  }
  return statistic;
}

int first_face(GameKey key, Stream stream) { return Dice(key, stream).d6(); }

}  // namespace

TEST_CASE("successive dice are fair and independent") {
  Dice dice({.seed = 3}, Stream::Combat);
  CHECK(unevenness_of_pairs([&](std::uint64_t) { return std::array{dice.d6(), dice.d6()}; }) < 75);
}

TEST_CASE("streams, games, seeds and stages are independent of their neighbours") {
  CHECK(unevenness_of_pairs([](std::uint64_t game) {
          return std::array{first_face({1, game}, Stream::Command),
                            first_face({1, game}, Stream::Combat)};
        }) < 75);
  CHECK(unevenness_of_pairs([](std::uint64_t game) {
          return std::array{first_face({1, 2 * game}, Stream::Combat),
                            first_face({1, 2 * game + 1}, Stream::Combat)};
        }) < 75);
  CHECK(unevenness_of_pairs([](std::uint64_t game) {
          return std::array{first_face({1, game}, Stream::Combat),
                            first_face({2, game}, Stream::Combat)};
        }) < 75);
  CHECK(unevenness_of_pairs([](std::uint64_t game) {
          return std::array{first_face({1, game, 0}, Stream::Combat),
                            first_face({1, game, 1}, Stream::Combat)};
        }) < 75);
}

TEST_CASE("no two seeds share a game") {
  std::set<std::uint64_t> first_draws;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    for (std::uint64_t game = 0; game < 40; ++game) {
      first_draws.insert(Dice({seed, game}, Stream::Combat)());
    }
  }
  CHECK(first_draws.size() == 1600);
}

TEST_CASE("a branch ignores what its parent has drawn, and discarding skips draws") {
  const Dice fresh(9);
  Dice drawn = fresh;
  drawn();
  drawn();
  CHECK(drawn.branch(4) == fresh.branch(4));
  CHECK(drawn.branch(4) != fresh.branch(5));

  Dice skipped = fresh;
  skipped.discard(2);
  CHECK(skipped() == drawn());
}

TEST_CASE("dice drive Boost.Random's distributions") {
  Dice dice(11);
  const boost::random::uniform_int_distribution<int> d20(1, 20);
  const boost::random::binomial_distribution<int> hits(8, 0.25);
  Sample faces;
  Sample totals;
  Sample fractions;
  for (int trial = 0; trial < 20'000; ++trial) {
    faces.add(d20(dice));
    totals.add(hits(dice));
    fractions.add(dice.fraction());
  }
  CHECK(faces.errors_from(10.5) < 4);
  CHECK(totals.errors_from(2) < 4);
  CHECK(fractions.errors_from(0.5) < 4);
}

TEST_CASE("text hashes to FNV-1a's published value") {
  CHECK(hash_text("foobar") == 0x85944171F73967E8);
}

}  // namespace evenfield
