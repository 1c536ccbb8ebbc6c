#pragma once

#include <exception>
#include <string>

#include "cli/usage.hpp"

namespace evenfield::cli {

struct Failure {
  std::string message;
  ExitCode code = ExitCode::Failed;
};

/// What to tell the user, and how to exit.
Failure failure_from(const std::exception& error);

/// On standard error, after all that has been printed so far.
void complain(std::string_view message);

}  // namespace evenfield::cli
