#include "analysis/stats/distribution.hpp"

#include <algorithm>

namespace evenfield {

Distribution& Distribution::operator+=(const Distribution& other) {
  for (const Bin& bin : other.bins()) {
    add(bin.value, bin.count);
  }
  return *this;
}

std::vector<Distribution::Bin> Distribution::bins() const {
  std::vector<Bin> bins;
  for (std::size_t value = 0; value < dense_.size(); ++value) {
    if (dense_[value] > 0) {
      bins.push_back({static_cast<int>(value), dense_[value]});
    }
  }
  for (const auto& [value, count] : sparse_) {
    if (count > 0) {
      bins.push_back({value, count});
    }
  }
  std::ranges::sort(bins, {}, &Bin::value);
  return bins;
}

Count Distribution::total() const {
  Count total = 0;
  for (const Bin& bin : bins()) {
    total += bin.count;
  }
  return total;
}

double Distribution::mean() const {
  double sum = 0;
  for (const Bin& bin : bins()) {
    sum += bin.value * static_cast<double>(bin.count);
  }
  return sum / static_cast<double>(std::max<Count>(total(), 1));
}

int Distribution::quantile(double share) const {
  const double wanted = share * static_cast<double>(total());
  Count passed = 0;
  for (const Bin& bin : bins()) {
    passed += bin.count;
    if (static_cast<double>(passed) >= wanted) {
      return bin.value;
    }
  }
  return 0;
}

}  // namespace evenfield
