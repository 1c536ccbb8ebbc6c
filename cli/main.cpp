#include <fmt/format.h>

#include <cstdio>
#include <string>
#include <vector>

#include "analysis/report/manifest.hpp"
#include "cli/arguments.hpp"

namespace evenfield::cli {
namespace {

std::string quoted_for_shell(const std::string& word) {
  constexpr std::string_view harmless =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./,:";
  if (word.find_first_not_of(harmless) == std::string::npos) {
    return word;
  }
  std::string quoted = "'";
  for (const char letter : word) {
    quoted += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
  }
  return quoted + "'";
}

std::string replay_command(const Request& request, GameKey key) {
  std::string command = fmt::format("evenfield replay {} --game {} --seed {}",
                                    quoted_for_shell(request.operands[0]), key.game, key.seed);
  for (const Setting& setting : request.settings) {
    command += " --set " + quoted_for_shell(setting.key + '=' + setting.value);
  }
  return command;
}

ExitCode complain(std::string_view message, ExitCode code) {
  std::fflush(stdout);
  const std::string line =
      fmt::format("evenfield: {}{}", message, message.ends_with('\n') ? "" : "\n");
  std::fputs(line.c_str(), stderr);
  return code;
}

ExitCode carry_out(const Request& request) {
  if (request.version) {
    fmt::print("evenfield {}\n", program_version());
    return ExitCode::Done;
  }
  if (request.help) {
    fmt::print("{}", request.command != nullptr ? help_on(*request.command) : general_help());
    return ExitCode::Done;
  }
  try {
    return request.command->carry_out(request);
  } catch (const GameFailure& failure) {
    return complain(fmt::format("game {} failed: {}\nTo watch it: {}", failure.key().game,
                                failure.what(), replay_command(request, failure.key())),
                    failure.is_scenario_fault() ? ExitCode::BadInput : ExitCode::Failed);
  }
}

ExitCode run_program(const std::vector<std::string>& arguments) {
  try {
    const ExitCode code = carry_out(read_request(arguments));
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      return complain("cannot write to standard output", ExitCode::Failed);
    }
    return code;
  } catch (const InputError& error) {
    return complain(error.what(), ExitCode::BadInput);
  } catch (const ScenarioFault& fault) {
    return complain(fault.what(), ExitCode::BadInput);
  } catch (const std::exception& error) {
    return complain(error.what(), ExitCode::Failed);
  }
}

}  // namespace
}  // namespace evenfield::cli

int main(int argc, char** argv) {
  return static_cast<int>(evenfield::cli::run_program({argv + 1, argv + argc}));
}
