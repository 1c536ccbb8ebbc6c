#pragma once

#include <string>
#include <vector>

#include "analysis/study/axis.hpp"
#include "sim/core/dice.hpp"

namespace evenfield {

/// A coordinate for each axis. Numbers run from 0 to 1; the words of a list are 0, 1, 2 and so on.
using Coordinates = std::vector<double>;

/// The grid of settings that `tune` searches, which may be too large to list.
class Space {
 public:
  /// `defaults` has a value for each axis, which need not be on it.
  Space(std::vector<Axis> axes, const std::vector<std::string>& defaults);

  /// Throws `InputError` if there are too many axes or cells.
  static void require_searchable(const std::vector<Axis>& axes);

  [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  /// For each axis, whether its values are words, with no order.
  [[nodiscard]] const std::vector<bool>& is_listed() const { return is_listed_; }
  [[nodiscard]] Coordinates coordinates_of(std::size_t cell) const;

  /// How far the cell is from the defaults. A number counts as a share of its axis, and another
  /// word as 1.
  [[nodiscard]] double departure_of(std::size_t cell) const;

  /// The cell nearest the defaults, and then each as far as can be from those before it.
  [[nodiscard]] std::vector<std::size_t> spread(std::size_t count, Dice& dice) const;

  /// One step away along one axis, or with another of its words.
  [[nodiscard]] std::vector<std::size_t> neighbours_of(std::size_t cell) const;

  /// Every cell, or of a large grid a sample that is denser near the defaults and round `centre`.
  [[nodiscard]] std::vector<std::size_t> sample(std::size_t centre, Dice& dice) const;

 private:
  std::vector<Axis> axes_;
  std::size_t size_;
  std::vector<bool> is_listed_;
  // By axis, then by position.
  std::vector<std::vector<double>> coordinates_;
  std::vector<std::vector<double>> departures_;
  std::vector<std::size_t> home_;  ///< The positions nearest the defaults.
};

}  // namespace evenfield
