#pragma once

// Commands for a user to copy.

#include <string>

#include "cli/arguments.hpp"

namespace evenfield::cli {

std::string replay_command(const Recipe& recipe, GameKey key);

/// It plays the same games, as many as were played, and has none of the options that only say where
/// and how fast.
std::string command_to_repeat(const Request& request, const RunResult& result);
/// The same for a batch, whose jobs have their own defaults.
std::string command_to_repeat(const Request& request);

}  // namespace evenfield::cli
