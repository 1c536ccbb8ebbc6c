#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

namespace evenfield {

using Count = std::uint64_t;

/// How often each whole number came up. Exact, so parts merge in any order.
class Distribution {
 public:
  struct Bin {
    int value = 0;
    Count count = 0;
  };

  void add(int value, Count count = 1) {
    if (value >= 0 && value < dense_limit) [[likely]] {
      const auto position = static_cast<std::size_t>(value);
      dense_.resize(std::max(dense_.size(), position + 1));
      dense_[position] += count;
    } else {
      sparse_[value] += count;
    }
  }
  Distribution& operator+=(const Distribution& other);

  /// The values that came up, lowest first.
  [[nodiscard]] std::vector<Bin> bins() const;
  [[nodiscard]] Count total() const;
  /// 0 if nothing was added, like `quantile`.
  [[nodiscard]] double mean() const;
  /// The lowest value with at least that share of the total at or below it.
  [[nodiscard]] int quantile(double share) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(dense_, sparse_);
  }

 private:
  // Nearly every value in a game is small, and those are counted without a search.
  static constexpr int dense_limit = 128;

  std::vector<Count> dense_;
  std::map<int, Count> sparse_;
};

}  // namespace evenfield
