#pragma once

#include <bit>
#include <cassert>
#include <cstdint>
#include <initializer_list>

#include "sim/core/ids.hpp"

namespace evenfield {

/// A set of ids below 64, in one word.
template <class Id>
class IdSet {
 public:
  struct Iterator {
    std::uint64_t rest;
    constexpr Id operator*() const { return static_cast<Id>(std::countr_zero(rest)); }
    constexpr void operator++() { rest &= rest - 1; }
    constexpr bool operator==(const Iterator&) const = default;
  };

  constexpr IdSet() = default;
  constexpr IdSet(std::initializer_list<Id> ids) {
    for (const Id id : ids) {
      insert(id);
    }
  }
  static constexpr IdSet from_bits(std::uint64_t bits) {
    IdSet set;
    set.bits_ = bits;
    return set;
  }
  static constexpr IdSet everything() { return from_bits(~std::uint64_t{0}); }
  [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }

  constexpr void insert(Id id) { bits_ |= bit(id); }
  constexpr void erase(Id id) { bits_ &= ~bit(id); }
  [[nodiscard]] constexpr bool contains(Id id) const { return (bits_ & bit(id)) != 0; }
  [[nodiscard]] constexpr bool meets(IdSet other) const { return (bits_ & other.bits_) != 0; }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  [[nodiscard]] constexpr int size() const { return std::popcount(bits_); }

  template <class Predicate>
  [[nodiscard]] constexpr bool any_of(Predicate holds) const {
    Iterator position = begin();
    while (position != end() && !holds(*position)) {
      ++position;
    }
    return position != end();
  }

  /// Those for which the predicate holds.
  template <class Predicate>
  [[nodiscard]] constexpr IdSet where(Predicate holds) const {
    IdSet chosen;
    for (const Id id : *this) {
      chosen.bits_ |= holds(id) ? bit(id) : 0;
    }
    return chosen;
  }

  [[nodiscard]] constexpr Iterator begin() const { return {bits_}; }
  [[nodiscard]] constexpr Iterator end() const { return {0}; }

  constexpr IdSet operator|(IdSet other) const { return from_bits(bits_ | other.bits_); }
  constexpr IdSet operator&(IdSet other) const { return from_bits(bits_ & other.bits_); }
  constexpr IdSet operator-(IdSet other) const { return from_bits(bits_ & ~other.bits_); }
  constexpr bool operator==(const IdSet&) const = default;

 private:
  static constexpr std::uint64_t bit(Id id) {
    assert(index_of(id) < 64);
    return std::uint64_t{1} << (index_of(id) & 63U);
  }

  std::uint64_t bits_ = 0;
};

enum class Tag : std::uint8_t {};
using TagSet = IdSet<Tag>;
using SeatSet = IdSet<Seat>;

}  // namespace evenfield
