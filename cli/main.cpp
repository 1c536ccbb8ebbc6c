#include <fmt/format.h>

#include <cstdio>
#include <string>
#include <vector>

#include "analysis/cluster/cluster.hpp"
#include "analysis/cluster/link.hpp"
#include "analysis/report/manifest.hpp"
#include "cli/arguments.hpp"
#include "cli/failure.hpp"
#include "cli/interrupt.hpp"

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
    cluster::open_link();
    if (cluster::own_rank() > 0) {
      // It is for the first rank to stop, once it has saved the games.
      catch_interrupts();
      cluster::serve();
      return ExitCode::Done;
    }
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

/// After an interrupt the other ranks may be dead, so it is left to the launcher to end them.
void leave_the_cluster() {
  if (cluster::rank_count() > 1 &&
      (cluster::own_rank() > 0 || cluster::dismiss_ranks(catch_interrupts()))) {
    cluster::close_link();
  }
}

}  // namespace
}  // namespace evenfield::cli

int main(int argc, char** argv) {
  evenfield::cli::settle_failed_writes();
  const evenfield::cli::ExitCode code = evenfield::cli::run_program({argv + 1, argv + argc});
  evenfield::cli::leave_the_cluster();
  return static_cast<int>(code);
}
