#include "analysis/report/manifest.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

namespace evenfield {
namespace {

using Json = nlohmann::ordered_json;

constexpr int manifest_format = 1;

Json json_of(const ParameterValue& value) {
  constexpr double largest_exact_whole = 0x1p53;
  const double* const number = std::get_if<double>(&value);
  if (number != nullptr && *number == std::floor(*number) &&
      std::abs(*number) < largest_exact_whole) {
    return static_cast<std::int64_t>(*number);
  }
  return std::visit([](const auto& held) { return Json(held); }, value);
}

}  // namespace

std::string_view program_version() { return EVENFIELD_VERSION; }

std::string manifest_of(const Variant& variant, const RunPlan& plan, const RunResult& result) {
  Json manifest;
  manifest["format"] = manifest_format;
  manifest["version"] = program_version();
  manifest["scenario"] = variant.name;
  manifest["hash"] = fmt::format("{:016x}", variant.hash);
  manifest["parameters"] = Json::object();
  for (const Parameter& parameter : variant.parameters) {
    manifest["parameters"][parameter.name] = json_of(parameter.value);
  }
  manifest["caveats"] = variant.caveats;
  manifest["seed"] = plan.seed;
  if (plan.precision) {
    manifest["precision"] = *plan.precision;
  }
  manifest["games"] = result.whole().games();
  manifest["unfinished"] = result.whole().unfinished();
  manifest["activations"] = result.whole().activations();
  manifest["seconds"] = std::round(result.seconds * 1e6) / 1e6;
  manifest["complete"] = result.complete;
  // A file's name need not be valid UTF-8, and must not cost a run its results.
  return manifest.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace evenfield
