#pragma once

// What each command does. All of them throw `InputError` for a bad file or argument.

#include "cli/arguments.hpp"

namespace evenfield::cli {

ExitCode list_built_ins(const Request& request);
ExitCode copy_built_in(const Request& request);
ExitCode show_scenario(const Request& request);
ExitCode check_file(const Request& request);
ExitCode run_scenario(const Request& request);
ExitCode replay_game(const Request& request);

}  // namespace evenfield::cli
