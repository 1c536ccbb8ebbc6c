#include "cli/failure.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "analysis/study/study.hpp"
#include "cli/text.hpp"

namespace evenfield::cli {
namespace {

std::string replay_command(const CellFailure& failure) {
  std::string command = fmt::format("evenfield replay {} --game {} --seed {}",
                                    quoted_for_shell(failure.recipe().scenario), failure.key().game,
                                    failure.key().seed);
  for (const Setting& setting : failure.recipe().settings) {
    command += " --set " + quoted_for_shell(setting.key + '=' + setting.value);
  }
  return command;
}

}  // namespace

Failure failure_from(const std::exception& error) {
  if (const auto* const failure = dynamic_cast<const CellFailure*>(&error)) {
    return {fmt::format("game {} failed: {}\nTo watch it: {}", failure->key().game, failure->what(),
                        replay_command(*failure)),
            failure->is_scenario_fault() ? ExitCode::BadInput : ExitCode::Failed};
  }
  const bool is_bad_input = dynamic_cast<const InputError*>(&error) != nullptr ||
                            dynamic_cast<const ScenarioFault*>(&error) != nullptr;
  return {error.what(), is_bad_input ? ExitCode::BadInput : ExitCode::Failed};
}

void complain(std::string_view message) {
  std::fflush(stdout);
  const std::string line =
      fmt::format("evenfield: {}{}", message, message.ends_with('\n') ? "" : "\n");
  std::fputs(line.c_str(), stderr);
}

}  // namespace evenfield::cli
