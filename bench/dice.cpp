// Evenfield's keyed dice against Boost's Mersenne Twister.

#include "sim/core/dice.hpp"

#include <benchmark/benchmark.h>

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_int_distribution.hpp>

namespace evenfield {
namespace {

template <class Roll>
void count_hits(benchmark::State& state, Roll roll) {
  for ([[maybe_unused]] auto pass : state) {
    int hits = 0;
    for (int die = 0; die < 8; ++die) {
      hits += roll() >= 4 ? 1 : 0;
    }
    benchmark::DoNotOptimize(hits);
  }
}

void eight_dice_keyed(benchmark::State& state) {
  Dice dice({}, Stream::Combat);
  count_hits(state, [&] { return dice.d6(); });
}
BENCHMARK(eight_dice_keyed);

void eight_dice_mt19937(benchmark::State& state) {
  boost::random::mt19937 engine(1);
  const boost::random::uniform_int_distribution<int> d6(1, 6);
  count_hits(state, [&] { return d6(engine); });
}
BENCHMARK(eight_dice_mt19937);

void new_stream_keyed(benchmark::State& state) {
  GameKey key;
  for ([[maybe_unused]] auto pass : state) {
    ++key.game;
    benchmark::DoNotOptimize(Dice(key, Stream::Combat)());
  }
}
BENCHMARK(new_stream_keyed);

void new_stream_mt19937(benchmark::State& state) {
  std::uint32_t seed = 0;
  for ([[maybe_unused]] auto pass : state) {
    benchmark::DoNotOptimize(boost::random::mt19937(++seed)());
  }
}
BENCHMARK(new_stream_mt19937);

}  // namespace
}  // namespace evenfield
