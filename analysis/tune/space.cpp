#include "analysis/tune/space.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <set>

namespace evenfield {
namespace {

constexpr std::size_t most_axes = 6;
constexpr std::size_t largest_space = 10'000'000;
constexpr std::size_t sample_size = 3000;

/// Empty unless all are numbers.
std::vector<double> numbers_in(const std::vector<std::string>& values) {
  std::vector<double> numbers;
  for (const std::string& value : values) {
    const std::optional<double> number = number_in(value);
    if (!number) {
      return {};
    }
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace

Space::Space(std::vector<Axis> axes, const std::vector<std::string>& defaults)
    : axes_(std::move(axes)), size_(grid_size(axes_, largest_space)) {
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    const std::vector<std::string>& values = axes_[axis].values;
    const std::vector<double> numbers = numbers_in(values);
    const std::optional<double> usual = number_in(defaults[axis]);
    const double least = numbers.empty() ? 0 : std::ranges::min(numbers);
    const double span = numbers.empty() ? 1 : std::max(std::ranges::max(numbers) - least, 1e-9);
    std::vector<double>& coordinates = coordinates_.emplace_back();
    std::vector<double>& departures = departures_.emplace_back();
    for (std::size_t position = 0; position < values.size(); ++position) {
      coordinates.push_back(numbers.empty() ? static_cast<double>(position)
                                            : (numbers[position] - least) / span);
      if (!numbers.empty() && usual && values.size() > 1) {
        departures.push_back(std::abs(numbers[position] - *usual) / span);
      } else {
        departures.push_back(values[position] == defaults[axis] ? 0 : 1);
      }
    }
    is_listed_.push_back(numbers.empty());
    home_.push_back(
        static_cast<std::size_t>(std::ranges::min_element(departures) - departures.begin()));
  }
}

void Space::require_searchable(const std::vector<Axis>& axes) {
  if (axes.size() > most_axes) {
    throw InputError(
        fmt::format("tune varies at most {} parameters, not {}", most_axes, axes.size()));
  }
  grid_size(axes, largest_space);
}

Coordinates Space::coordinates_of(std::size_t cell) const {
  const std::vector<std::size_t> positions = positions_of(axes_, cell);
  Coordinates coordinates(axes_.size());
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    coordinates[axis] = coordinates_[axis][positions[axis]];
  }
  return coordinates;
}

double Space::departure_of(std::size_t cell) const {
  const std::vector<std::size_t> positions = positions_of(axes_, cell);
  double squares = 0;
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    squares += departures_[axis][positions[axis]] * departures_[axis][positions[axis]];
  }
  return std::sqrt(squares);
}

std::vector<std::size_t> Space::spread(std::size_t count, Dice& dice) const {
  std::vector<std::size_t> chosen{cell_at(axes_, home_)};
  const std::vector<std::size_t> cells = sample(chosen.front(), dice);
  std::vector<double> remoteness(cells.size(), std::numeric_limits<double>::max());
  while (chosen.size() < std::min(count, cells.size())) {
    const Coordinates last = coordinates_of(chosen.back());
    for (std::size_t position = 0; position < cells.size(); ++position) {
      const Coordinates place = coordinates_of(cells[position]);
      double squares = 0;
      for (std::size_t axis = 0; axis < place.size(); ++axis) {
        squares += std::min((place[axis] - last[axis]) * (place[axis] - last[axis]), 1.0);
      }
      remoteness[position] =
          cells[position] == chosen.back() ? -1 : std::min(remoteness[position], squares);
    }
    chosen.push_back(
        cells[static_cast<std::size_t>(std::ranges::max_element(remoteness) - remoteness.begin())]);
  }
  return chosen;
}

std::vector<std::size_t> Space::neighbours_of(std::size_t cell) const {
  std::vector<std::size_t> neighbours;
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    std::vector<std::size_t> positions = positions_of(axes_, cell);
    const std::size_t own = positions[axis];
    for (std::size_t other = 0; other < axes_[axis].values.size(); ++other) {
      positions[axis] = other;
      if (other + 1 == own || other == own + 1 || (is_listed_[axis] && other != own)) {
        neighbours.push_back(cell_at(axes_, positions));
      }
    }
  }
  return neighbours;
}

std::vector<std::size_t> Space::sample(std::size_t centre, Dice& dice) const {
  if (size_ <= sample_size) {
    std::vector<std::size_t> all(size_);
    std::iota(all.begin(), all.end(), 0);
    return all;
  }
  const std::array<std::vector<std::size_t>, 2> anchors{home_, positions_of(axes_, centre)};
  std::set<std::size_t> cells;
  for (std::size_t draw = 0; draw < sample_size; ++draw) {
    std::vector<std::size_t> positions = anchors[draw % anchors.size()];
    // A cell anywhere is drawn part of the way back to the anchor.
    const double reach = std::min(1.5 * dice.fraction(), 1.0);
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
      const double anywhere = dice.below(static_cast<int>(axes_[axis].values.size()));
      const double share = is_listed_[axis] ? std::floor(reach + dice.fraction()) : reach;
      positions[axis] = static_cast<std::size_t>(
          std::lround(std::lerp(static_cast<double>(positions[axis]), anywhere, share)));
    }
    cells.insert(cell_at(axes_, positions));
  }
  return {cells.begin(), cells.end()};
}

}  // namespace evenfield
