#include "analysis/report/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

#include "analysis/saved/checkpoint.hpp"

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

std::string text_of_json(const Json& manifest) {
  // A file's name need not be valid UTF-8, and must not cost a run its results.
  return manifest.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json json_of(const Cell& cell, const RunResult& result) {
  Json settings = Json::object();
  for (const Setting& setting : cell.recipe.settings) {
    settings[setting.key] = setting.value;
  }
  return {{"variant", cell.recipe.label},
          {"scenario", cell.variant.name},
          {"hash", fmt::format("{:016x}", cell.variant.hash)},
          {"settings", settings},
          {"unfinished", result.whole().unfinished()}};
}

std::uint64_t hash_of(const Study& study) {
  const std::uint64_t first = study.cells.front().variant.hash;
  std::uint64_t hash = first;
  for (const Cell& cell : study.cells) {
    hash = cell.variant.hash == first ? hash : hash_text(std::to_string(cell.variant.hash), hash);
  }
  return hash;
}

double to_microseconds(double seconds) { return std::round(seconds * 1e6) / 1e6; }

}  // namespace

std::string_view program_version() { return EVENFIELD_VERSION; }

std::string manifest_of(const Study& study, const RunPlan& plan,
                        const std::vector<RunResult>& results, const Provenance& provenance) {
  const Variant& base = study.cells.front().variant;
  Json manifest;
  manifest["format"] = manifest_format;
  manifest["version"] = program_version();
  manifest["engine"] = engine_id();
  manifest["command"] = provenance.command;
  manifest["scenario"] = base.name;
  manifest["hash"] = fmt::format("{:016x}", hash_of(study));
  manifest["parameters"] = Json::object();
  for (const Parameter& parameter : base.parameters) {
    manifest["parameters"][parameter.name] = json_of(parameter.value);
  }
  manifest["varied"] = study.varied;
  Count unfinished = 0;
  Count activations = 0;
  for (std::size_t cell = 0; cell < results.size(); ++cell) {
    manifest["variants"].push_back(json_of(study.cells[cell], results[cell]));
    unfinished += results[cell].whole().unfinished();
    activations += results[cell].whole().activations();
  }
  manifest["caveats"] = caveats_of(study);
  manifest["verdict"] = provenance.verdict;
  manifest["seed"] = plan.seed;
  if (plan.precision) {
    manifest["precision"] = *plan.precision;
  }
  if (plan.shard.of > 1) {
    manifest["shard"] = {{"number", plan.shard.number},
                         {"of", plan.shard.of},
                         {"first_game", plan.shard.first_game(plan.games)}};
  }
  manifest["games"] = results.front().whole().games();
  if (provenance.search_games) {
    manifest["search_games"] = *provenance.search_games;
  }
  manifest["unfinished"] = unfinished;
  manifest["activations"] = activations;
  manifest["seconds"] = to_microseconds(results.front().seconds);
  manifest["complete"] = results.front().complete;
  return text_of_json(manifest);
}

std::string manifest_of(const std::vector<JobReport>& jobs, double seconds) {
  Json manifest{{"format", manifest_format}, {"version", program_version()}, {"command", "batch"}};
  for (const JobReport& job : jobs) {
    Json entry{{"name", job.name},
               {"command", job.command},
               {"scenario", job.scenario},
               {"complete", job.is_complete}};
    if (!job.error.empty()) {
      entry["error"] = job.error;
    }
    manifest["jobs"].push_back(entry);
  }
  manifest["seconds"] = to_microseconds(seconds);
  manifest["complete"] = std::ranges::all_of(jobs, &JobReport::is_complete);
  return text_of_json(manifest);
}

std::string command_in(const std::filesystem::path& manifest) {
  const Json read = Json::parse(std::ifstream(manifest), nullptr, false);
  return read.is_object() ? read.value("command", "") : "";
}

std::vector<std::string> verdict_in(const std::filesystem::path& manifest) {
  return Json::parse(std::ifstream(manifest)).value("verdict", std::vector<std::string>());
}

std::map<std::string, std::string> constant_parameters(const std::filesystem::path& manifest) {
  const Json read = Json::parse(std::ifstream(manifest));
  const auto as_typed = [](const Json& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
  };
  // A setting for every stage of a campaign has no parameter of its own name.
  Json parameters = read.at("variants").front().at("settings");
  parameters.update(read.at("parameters"));
  std::map<std::string, std::string> values;
  for (const auto& [name, value] : parameters.items()) {
    values[name] = as_typed(value);
  }
  for (const Json& key : read.at("varied")) {
    values.erase(as_typed(key));
  }
  return values;
}

}  // namespace evenfield
