#pragma once

#include <limits>
#include <optional>

#include "analysis/stats/interval.hpp"

namespace evenfield {

/// Two means, and how far the second is above the first.
struct Contrast {
  double base = 0;
  double value = 0;
  Estimate difference;
  double p_value = 1;  ///< Two-sided. Under 0.05 just when the interval leaves out 0.
};

/// Two quantities from the same games. A game may lack either, as when nobody earns a role.
class PairedSample {
 public:
  /// Observations are whole numbers of parts, with so many parts to 1.
  explicit PairedSample(int parts = 1) : parts_(parts) {}

  void add(std::optional<int> base, std::optional<int> value);
  PairedSample& operator+=(const PairedSample& other);

  /// Whether each quantity has come up.
  [[nodiscard]] bool has_both() const { return base_.count > 0 && value_.count > 0; }

  /// Bonett and Price's interval, carried over to any bounded quantity: games are imagined in which
  /// the pair differs by its whole range, as many each way. A plain paired interval would have no
  /// width until a rare change first showed itself. Needs `has_both`.
  [[nodiscard]] Contrast contrast() const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(base_, value_, paired_base_, paired_value_, products_, seen_.least, seen_.most);
  }

 private:
  /// Of whole numbers, and so exact.
  struct Sums {
    double count = 0;
    double total = 0;
    double squares = 0;

    void add(double observed);
    Sums& operator+=(const Sums& other);
    [[nodiscard]] double mean() const { return total / count; }
    [[nodiscard]] double variance_of_mean() const;

    template <class Archive>
    void serialize(Archive& archive) {
      archive(count, total, squares);
    }
  };

  [[nodiscard]] double covariance_of_means() const;

  int parts_;
  Sums base_;
  Sums value_;
  // Of the games that had both.
  Sums paired_base_;
  Sums paired_value_;
  double products_ = 0;
  Bounds seen_{std::numeric_limits<int>::max(), std::numeric_limits<int>::min()};
};

}  // namespace evenfield
