#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/study/study.hpp"

namespace evenfield {

std::string_view program_version();

struct Provenance {
  std::string_view command = "run";
  std::optional<Count> search_games;  ///< Those that came before the games in the results.
  std::vector<std::string> verdict;   ///< In paragraphs.
};

/// The text of run.json: all that is needed to repeat a command.
std::string manifest_of(const Study& study, const RunPlan& plan,
                        const std::vector<RunResult>& results, const Provenance& provenance);

struct JobReport {
  std::string name;
  std::string command;
  std::string scenario;
  std::string error;  ///< Empty unless it failed.
  bool is_complete = false;
};

/// The text of a batch's own run.json.
std::string manifest_of(const std::vector<JobReport>& jobs, double seconds);

/// The command that wrote a run.json. Empty if it cannot be read.
std::string command_in(const std::filesystem::path& manifest);

/// The paragraphs of the verdict in a run.json.
std::vector<std::string> verdict_in(const std::filesystem::path& manifest);

/// The value of each parameter that all the variants of a run.json share, as a user would type it.
std::map<std::string, std::string> constant_parameters(const std::filesystem::path& manifest);

}  // namespace evenfield
