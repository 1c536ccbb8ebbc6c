#include "analysis/tune/surface.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>
#include <cmath>

namespace evenfield {
namespace {

constexpr double scale_step = 1.5;
constexpr int first_passes = 8;
constexpr double first_length = 0.7;

/// The surface under one set of scales, given the readings.
class Fit {
 public:
  Fit(const std::vector<bool>& is_listed, const Surface::Scales& scales,
      const std::vector<Reading>& readings)
      : is_listed_(is_listed), scales_(scales), readings_(readings) {
    const Eigen::Index count = std::ssize(readings);
    Eigen::MatrixXd covariances = Eigen::MatrixXd::Zero(count, count);
    Eigen::VectorXd values(count);
    for (Eigen::Index row = 0; row < count; ++row) {
      const Reading& own = reading(row);
      values(row) = own.seen.value;
      for (Eigen::Index column = 0; column <= row; ++column) {
        covariances(row, column) = covariance(own.at, reading(column).at);
      }
      covariances(row, row) += own.seen.error * own.seen.error;
    }
    level_ = values.mean();
    factor_.compute(covariances);
    whitened_ = factor_.matrixL().solve((values.array() - level_).matrix());
  }

  /// But for a constant.
  [[nodiscard]] double log_likelihood() const {
    return -whitened_.squaredNorm() / 2 - factor_.matrixLLT().diagonal().array().log().sum();
  }

  [[nodiscard]] Belief at(const Coordinates& place) const {
    Eigen::VectorXd links(whitened_.size());
    for (Eigen::Index row = 0; row < links.size(); ++row) {
      links(row) = covariance(place, reading(row).at);
    }
    links = factor_.matrixL().solve(links);
    return {level_ + links.dot(whitened_),
            std::sqrt(std::max(covariance(place, place) - links.squaredNorm(), 1e-12))};
  }

 private:
  [[nodiscard]] const Reading& reading(Eigen::Index row) const {
    return readings_[static_cast<std::size_t>(row)];
  }

  [[nodiscard]] double covariance(const Coordinates& one, const Coordinates& other) const {
    double squares = 0;
    double trend = 1;
    for (std::size_t axis = 0; axis < one.size(); ++axis) {
      // Any two words of a list are equally unlike.
      const double apart = std::min(std::abs(one[axis] - other[axis]), 1.0) / scales_.lengths[axis];
      squares += apart * apart;
      trend += is_listed_[axis] ? 0 : (one[axis] - 0.5) * (other[axis] - 0.5);
    }
    // Matérn 5/2, which allows the bends that rules' thresholds make.
    const double apart = std::sqrt(5 * squares);
    const double likeness = (1 + apart + apart * apart / 3) * std::exp(-apart);
    return scales_.smooth * scales_.smooth * (likeness + trend) +
           (squares == 0 ? scales_.rough * scales_.rough : 0);
  }

  const std::vector<bool>& is_listed_;
  const Surface::Scales& scales_;
  const std::vector<Reading>& readings_;
  double level_ = 0;
  Eigen::LLT<Eigen::MatrixXd> factor_;
  Eigen::VectorXd whitened_;
};

}  // namespace

Surface::Surface(std::vector<bool> is_listed)
    : is_listed_(std::move(is_listed)),
      scales_{.lengths = std::vector(is_listed_.size(), first_length)} {}

bool Surface::improve_scales(const std::vector<Reading>& readings) {
  double best = Fit(is_listed_, scales_, readings).log_likelihood();
  bool has_moved = false;
  const auto try_both_ways = [&](double& scale, double least, double most) {
    const double before = scale;
    for (const double tried : {before * scale_step, before / scale_step}) {
      scale = std::clamp(tried, least, most);
      if (const double likelihood = Fit(is_listed_, scales_, readings).log_likelihood();
          likelihood > best) {
        best = likelihood;
        has_moved = true;
        return;
      }
    }
    scale = before;
  };
  // The floors and ceilings keep a few readings from making it sure of what it has not seen.
  try_both_ways(scales_.smooth, 1, 1000);
  try_both_ways(scales_.rough, 0.1, 100);
  for (double& length : scales_.lengths) {
    try_both_ways(length, 0.1, 3);
  }
  return has_moved;
}

std::vector<Belief> Surface::predict(const std::vector<Reading>& readings,
                                     const std::vector<Coordinates>& places) {
  int passes = is_fitted_ ? 1 : first_passes;
  while (passes > 0 && improve_scales(readings)) {
    --passes;
  }
  is_fitted_ = true;

  const Fit fit(is_listed_, scales_, readings);
  std::vector<Belief> beliefs(places.size());
  std::ranges::transform(places, beliefs.begin(),
                         [&](const Coordinates& place) { return fit.at(place); });
  return beliefs;
}

}  // namespace evenfield
