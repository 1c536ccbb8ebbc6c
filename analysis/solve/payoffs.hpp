#pragma once

// What each seat gets from each combination of the seats' choices.

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "agents/match.hpp"
#include "analysis/stats/interval.hpp"

namespace evenfield {

/// What players are taken to play for. The margin is over the best of the rivals.
enum class Payoff : std::uint8_t { Score, VpMargin, Vp };

inline constexpr std::array<std::string_view, 3> payoff_names{"score", "vp_margin", "vp"};

class Payoffs {
 public:
  Payoffs(std::size_t cells, std::size_t seat_count) : cells_(cells), seat_count_(seat_count) {}

  /// Takes a record for each cell.
  void add(std::span<const GameRecord> records);
  Payoffs& operator+=(const Payoffs& later);

  /// For each cell.
  [[nodiscard]] std::vector<Estimate> of(Payoff payoff, Seat seat) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(cells_);
  }

 private:
  std::vector<BySeat<ById<Payoff, Distribution, payoff_names.size()>>> cells_;
  std::size_t seat_count_;
};

}  // namespace evenfield
