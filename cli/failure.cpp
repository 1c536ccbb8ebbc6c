#include "cli/failure.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "analysis/study/study.hpp"
#include "cli/command_lines.hpp"

namespace evenfield::cli {

Failure failure_from(const std::exception& error) {
  if (const auto* const failure = dynamic_cast<const CellFailure*>(&error)) {
    return {fmt::format("game {} failed: {}\nTo watch it: {}", failure->key().game, failure->what(),
                        replay_command(failure->recipe(), failure->key())),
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
