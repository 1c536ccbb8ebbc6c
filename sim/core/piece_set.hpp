#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <utility>

#include "sim/core/id_set.hpp"

namespace evenfield {

/// Any of a board's pieces, which are too many for the one word of an `IdSet`.
class PieceSet {
 public:
  static constexpr std::size_t word = 64;

  struct Iterator {
    std::uint64_t rest;
    std::uint64_t later;
    std::size_t first;  ///< The id of the lowest bit of `rest`.

    constexpr PieceId operator*() const {
      return static_cast<PieceId>(first + static_cast<std::size_t>(std::countr_zero(rest)));
    }
    constexpr void operator++() {
      rest &= rest - 1;
      if (rest == 0) {
        *this = {later, 0, word};
      }
    }
    constexpr bool operator==(std::default_sentinel_t /*end*/) const { return rest == 0; }
  };

  constexpr PieceSet() = default;
  constexpr PieceSet(std::initializer_list<PieceId> ids) {
    for (const PieceId id : ids) {
      insert(id);
    }
  }
  static constexpr PieceSet from_words(std::uint64_t low, std::uint64_t high) {
    PieceSet set;
    set.words_ = {low, high};
    return set;
  }
  static constexpr PieceSet everything() { return from_words(~0ULL, ~0ULL); }

  [[nodiscard]] constexpr std::uint64_t low() const { return words_[0]; }
  [[nodiscard]] constexpr std::uint64_t high() const { return words_[1]; }

  /// `PieceId::None` is in no set, and may be given to any of these.
  constexpr void insert(PieceId id) { *this = *this | only(id); }
  constexpr void erase(PieceId id) { *this = *this - only(id); }
  constexpr void set(PieceId id, bool is_in) { is_in ? insert(id) : erase(id); }
  [[nodiscard]] constexpr bool contains(PieceId id) const {
    if (index_of(id) < word) [[likely]] {
      return (low() & bit(id)) != 0;
    }
    return meets(only(id));
  }
  [[nodiscard]] constexpr bool meets(PieceSet other) const { return !(*this & other).empty(); }
  [[nodiscard]] constexpr bool empty() const { return (low() | high()) == 0; }
  [[nodiscard]] constexpr int size() const { return std::popcount(low()) + std::popcount(high()); }
  [[nodiscard]] constexpr PieceId front() const {
    assert(!empty());
    return *begin();
  }

  /// Counting from 0 in order of their ids.
  [[nodiscard]] constexpr PieceId at(int position) const {
    Iterator found = begin();
    for (; position > 0; --position) {
      ++found;
    }
    return *found;
  }

  template <class Predicate>
  [[nodiscard]] constexpr bool any_of(Predicate holds) const {
    Iterator position = begin();
    while (position != end() && !holds(*position)) {
      ++position;
    }
    return position != end();
  }

  template <class Predicate>
  [[nodiscard]] constexpr PieceSet where(Predicate holds) const {
    PieceSet found;
    for (const PieceId id : *this) {
      if (holds(id)) {
        found.insert(id);
      }
    }
    return found;
  }

  [[nodiscard]] constexpr Iterator begin() const {
    return low() != 0 ? Iterator{low(), high(), 0} : Iterator{high(), 0, word};
  }
  [[nodiscard]] static constexpr std::default_sentinel_t end() { return {}; }

  constexpr PieceSet operator|(PieceSet other) const {
    return from_words(low() | other.low(), high() | other.high());
  }
  constexpr PieceSet operator&(PieceSet other) const {
    return from_words(low() & other.low(), high() & other.high());
  }
  constexpr PieceSet operator-(PieceSet other) const {
    return from_words(low() & ~other.low(), high() & ~other.high());
  }
  constexpr bool operator==(const PieceSet&) const = default;

 private:
  static_assert(max_pieces == 2 * word);

  static constexpr std::uint64_t bit(PieceId id) {
    return std::uint64_t{1} << (index_of(id) % word);
  }
  static constexpr PieceSet only(PieceId id) {
    if (index_of(id) < word) [[likely]] {
      return from_words(bit(id), 0);
    }
    return from_words(0, index_of(id) < max_pieces ? bit(id) : 0);
  }

  std::array<std::uint64_t, 2> words_{};
};

}  // namespace evenfield
