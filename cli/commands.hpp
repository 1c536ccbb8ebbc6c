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
ExitCode compare_variants(const Request& request);
ExitCode sweep_grid(const Request& request);
ExitCode solve_choice(const Request& request);
ExitCode tune_settings(const Request& request);
ExitCode audit_scenario(const Request& request);
ExitCode train_agent(const Request& request);
ExitCode run_batch(const Request& request);
ExitCode merge_shards(const Request& request);

}  // namespace evenfield::cli
