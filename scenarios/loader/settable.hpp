#pragma once

#include <fmt/core.h>
#include <string>
#include <utility>

#include "scenarios/loader/parameter_block.hpp"

namespace evenfield::loader {

/// Reads the values of one table, and makes each a parameter.
class Settable {
 public:
  Settable(Fields& fields, std::string prefix) : fields_(fields), prefix_(std::move(prefix)) {}

  float real(std::string_view key, Range range, std::string_view help) {
    Parameter parameter = described(key, fields_.number(key, range), help);
    parameter.min = range.min;
    parameter.max = range.max;
    parameter.whole = range.whole;
    return static_cast<float>(std::get<double>(settled(parameter)));
  }

  int whole(std::string_view key, Range range, std::string_view help, std::string ruling = "") {
    ruling_ = std::move(ruling);
    return static_cast<int>(real(key, range, help));
  }

  bool truth(std::string_view key, std::string_view help) {
    const bool usual = truth_of(fields_.require(key), fields_.vocabulary());
    return std::get<bool>(settled(described(key, usual, help)));
  }

  /// Fails where the second is below the first, at whichever was set.
  void require_rising(std::string_view lower, std::string_view higher) {
    Parameters& parameters = fields_.vocabulary().parameters;
    const double low = std::get<double>(parameters.find(lower)->value);
    const double high = std::get<double>(parameters.find(higher)->value);
    if (low <= high) {
      return;
    }
    const Node* culprit = parameters.setting(lower);
    culprit = culprit != nullptr ? culprit : parameters.setting(higher);
    fail(culprit != nullptr ? culprit->place : fields_.require(higher).place,
         fmt::format("{} ({}) must not be more than {} ({})", lower, low, higher, high));
  }

 private:
  Parameter described(std::string_view key, ParameterValue usual, std::string_view help) {
    return {.name = prefix_ + std::string(key),
            .group = Parameter::Group::System,
            .default_value = std::move(usual),
            .help = std::string(help),
            .ruling = std::exchange(ruling_, "")};
  }

  ParameterValue settled(const Parameter& parameter) {
    return declare(fields_.vocabulary(), parameter, fields_.place());
  }

  Fields& fields_;
  std::string prefix_;
  std::string ruling_;
};

}  // namespace evenfield::loader
