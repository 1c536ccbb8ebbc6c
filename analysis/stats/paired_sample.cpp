#include "analysis/stats/paired_sample.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/stats/significance.hpp"

namespace evenfield {

namespace {

/// Half each way. With Bonett and Price's own two, a study that stops at a precision covers a rare
/// change as little as 90% of the time, since it stops soonest when it has seen too few.
constexpr double imagined_games = 6;

}  // namespace

void PairedSample::Sums::add(double observed) {
  ++count;
  total += observed;
  squares += observed * observed;
}

double PairedSample::Sums::variance_of_mean() const {
  return (squares - total * mean()) / (count * count);
}

void PairedSample::add(std::optional<int> base, std::optional<int> value) {
  const auto note = [&](Sums& sums, std::optional<int> observed) {
    if (observed) {
      sums.add(*observed);
      seen_ = {std::min(seen_.least, *observed), std::max(seen_.most, *observed)};
    }
  };
  note(base_, base);
  note(value_, value);
  if (base && value) {
    paired_base_.add(*base);
    paired_value_.add(*value);
    products_ += static_cast<double>(*base) * *value;
  }
}

double PairedSample::covariance_of_means() const {
  return (products_ - value_.mean() * paired_base_.total - base_.mean() * paired_value_.total +
          paired_base_.count * base_.mean() * value_.mean()) /
         (base_.count * value_.count);
}

Contrast PairedSample::contrast() const {
  const double difference = value_.mean() - base_.mean();
  const double variance = std::max(
      base_.variance_of_mean() + value_.variance_of_mean() - 2 * covariance_of_means(), 0.0);
  const double range = std::max<double>(static_cast<double>(seen_.most) - seen_.least, parts_);

  const double games = std::min(base_.count, value_.count);
  const double size = games + imagined_games;
  const double centre = difference * games / size;
  const double squares = games * games * variance +
                         games * (difference - centre) * (difference - centre) +
                         imagined_games * (range * range + centre * centre);
  const double error = std::sqrt(squares) / size;
  const double low = std::clamp(centre - errors_in_95 * error, -range, difference);
  const double high = std::clamp(centre + errors_in_95 * error, difference, range);
  return {base_.mean() / parts_,
          value_.mean() / parts_,
          {difference / parts_, low / parts_, high / parts_},
          2 * normal_share_below(-std::abs(centre) / error)};
}

PairedSample::Sums& PairedSample::Sums::operator+=(const Sums& other) {
  count += other.count;
  total += other.total;
  squares += other.squares;
  return *this;
}

PairedSample& PairedSample::operator+=(const PairedSample& other) {
  base_ += other.base_;
  value_ += other.value_;
  paired_base_ += other.paired_base_;
  paired_value_ += other.paired_value_;
  products_ += other.products_;
  seen_ = {std::min(seen_.least, other.seen_.least), std::max(seen_.most, other.seen_.most)};
  return *this;
}

}  // namespace evenfield
