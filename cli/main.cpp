#include <fmt/format.h>

#include <cstdio>
#include <string>
#include <vector>

#include "analysis/report/manifest.hpp"
#include "cli/arguments.hpp"
#include "cli/failure.hpp"

namespace evenfield::cli {
namespace {

ExitCode carry_out(const Request& request) {
  if (request.version) {
    fmt::print("evenfield {}\n", program_version());
    return ExitCode::Done;
  }
  if (request.help) {
    fmt::print("{}", request.command != nullptr ? help_on(*request.command) : general_help());
    return ExitCode::Done;
  }
  return request.command->carry_out(request);
}

ExitCode run_program(const std::vector<std::string>& arguments) {
  try {
    const ExitCode code = carry_out(read_request(arguments));
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw std::runtime_error("cannot write to standard output");
    }
    return code;
  } catch (const std::exception& error) {
    const Failure failure = failure_from(error);
    complain(failure.message);
    return failure.code;
  }
}

}  // namespace
}  // namespace evenfield::cli

int main(int argc, char** argv) {
  return static_cast<int>(evenfield::cli::run_program({argv + 1, argv + argc}));
}
