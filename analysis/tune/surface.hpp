#pragma once

#include <vector>

#include "analysis/tune/space.hpp"

namespace evenfield {

/// A value with its standard error.
struct Belief {
  double value = 0;
  double error = 0;
};

struct Reading {
  Coordinates at;
  Belief seen;
};

/// A response surface: a Gaussian process with a linear trend, a smooth part and a rough part that
/// is each cell's own. Values are in units of the tolerance, so that 1 is a difference that
/// matters.
class Surface {
 public:
  /// How it is taken to vary. Each is a standard deviation or a length.
  struct Scales {
    double smooth = 4;
    double rough = 0.2;
    std::vector<double> lengths;  ///< By axis: how far apart two values are still alike.
  };

  explicit Surface(std::vector<bool> is_listed);

  /// Moves the scales towards those that make the readings likeliest, and then says what is to be
  /// expected at each place.
  std::vector<Belief> predict(const std::vector<Reading>& readings,
                              const std::vector<Coordinates>& places);

 private:
  /// Returns whether any scale moved.
  bool improve_scales(const std::vector<Reading>& readings);

  std::vector<bool> is_listed_;
  Scales scales_;
  bool is_fitted_ = false;
};

}  // namespace evenfield
