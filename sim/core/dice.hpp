#pragma once

#include <cstdint>
#include <limits>
#include <string_view>

namespace evenfield {

/// Names one game's luck.
struct GameKey {
  std::uint64_t seed = 1;
  std::uint64_t game = 0;
  std::uint32_t stage = 0;
};

/// Each purpose draws from its own stream, so a change to one leaves the others' luck alone.
enum class Stream : std::uint8_t {
  Terrain,
  Deployment,
  FirstTurn,
  Command,
  Combat,
  Rule,
  Agent,
  Roles
};

/// A keyed counter generator: the nth draw is a hash of the key and n, so a stream costs nothing
/// to start. It is a uniform random bit generator for Boost.Random and the standard library.
class Dice {
 public:
  using result_type = std::uint64_t;  // NOLINT(readability-identifier-naming)

  constexpr Dice() = default;
  constexpr explicit Dice(std::uint64_t value) : key_(scramble(value + stride)) {}
  constexpr Dice(GameKey key, Stream stream)
      : Dice(Dice(key.seed).branch(key.game).branch(key.stage).branch(
            static_cast<std::uint64_t>(stream))) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
  constexpr void seed(std::uint64_t value) { *this = Dice(value); }
  constexpr void discard(std::uint64_t draws) { counter_ += draws; }
  constexpr result_type operator()() { return scramble(key_ + stride * ++counter_); }
  constexpr bool operator==(const Dice&) const = default;

  /// An independent stream, the same whatever this one has drawn.
  [[nodiscard]] constexpr Dice branch(std::uint64_t label) const {
    // Scrambled once more than the label, or seed 1's game 2 would be seed 2's game 1.
    return Dice(scramble(key_) ^ scramble(label + stride));
  }

  /// 0 to bound - 1. The bias is under bound / 2^32.
  constexpr int below(int bound) {
    return static_cast<int>((((*this)() >> 32U) * static_cast<std::uint64_t>(bound)) >> 32U);
  }
  constexpr int d6() { return below(6) + 1; }
  constexpr bool coin() { return below(2) == 1; }

  /// Uniform in [0, 1).
  constexpr float fraction() { return static_cast<float>((*this)() >> 40U) * 0x1p-24F; }

 private:
  // The constants of Steele, Lea and Flood's SplitMix64.
  static constexpr std::uint64_t stride = 0x9E3779B97F4A7C15;
  static constexpr std::uint64_t scramble(std::uint64_t word) {
    word = (word ^ (word >> 30U)) * 0xBF58476D1CE4E5B9;
    word = (word ^ (word >> 27U)) * 0x94D049BB133111EB;
    return word ^ (word >> 31U);
  }

  std::uint64_t key_ = 0;
  std::uint64_t counter_ = 0;
};

inline constexpr std::uint64_t empty_text_hash = 0xCBF29CE484222325;

/// FNV-1a: the same on every platform, unlike std::hash.
constexpr std::uint64_t hash_text(std::string_view text, std::uint64_t hash = empty_text_hash) {
  for (const char letter : text) {
    hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
  }
  return hash;
}

}  // namespace evenfield
