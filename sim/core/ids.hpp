#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace evenfield {

inline constexpr std::size_t max_seats = 6;
inline constexpr std::size_t max_pieces = 128;
inline constexpr std::size_t max_tags = 64;

enum class Seat : std::uint8_t { None = 0xFF };
enum class PieceId : std::uint8_t { None = 0xFF };

template <class Id>
  requires std::is_enum_v<Id>
constexpr std::size_t index_of(Id id) {
  return static_cast<std::size_t>(id);
}

/// In a game for two.
constexpr Seat enemy_of(Seat seat) { return index_of(seat) == 0 ? Seat{1} : Seat{0}; }

constexpr char letter_of(Seat seat) { return static_cast<char>('a' + index_of(seat)); }

/// An array that only its own kind of id can index.
template <class Id, class Item, std::size_t Size>
struct ById {
  std::array<Item, Size> items{};

  constexpr Item& operator[](Id id) {
    assert(index_of(id) < Size);
    return items[index_of(id)];
  }
  constexpr const Item& operator[](Id id) const {
    assert(index_of(id) < Size);
    return items[index_of(id)];
  }
};

template <class Item>
using BySeat = ById<Seat, Item, max_seats>;

/// The ids from 0 up to a count, for range-for loops.
template <class Id>
class IdRange {
 public:
  struct Iterator {
    std::size_t position;
    constexpr Id operator*() const { return static_cast<Id>(position); }
    constexpr void operator++() { ++position; }
    constexpr bool operator==(const Iterator&) const = default;
  };

  constexpr explicit IdRange(std::size_t count) : count_(count) {}
  [[nodiscard]] constexpr Iterator begin() const { return {0}; }
  [[nodiscard]] constexpr Iterator end() const { return {count_}; }

 private:
  std::size_t count_;
};

}  // namespace evenfield
