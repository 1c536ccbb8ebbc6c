#pragma once

// The commands and options, stated once for the parser and the help.

#include <string>
#include <string_view>
#include <vector>

namespace evenfield::cli {

struct Request;

enum class ExitCode { Done = 0, Failed = 1, BadInput = 2, Findings = 3, Interrupted = 130 };

struct Option {
  std::string_view name;
  std::string_view value;  ///< Its placeholder in the help; empty for a flag.
  std::string_view help;
  bool repeats = false;
  bool is_required = false;
};

struct Command {
  std::string_view name;
  std::vector<std::string_view> operands;
  std::string_view help;
  std::vector<Option> options;
  ExitCode (*carry_out)(const Request&) = nullptr;
};

const std::vector<Command>& commands();
/// Each option that any command takes, once, with `--help` and `--version`.
std::vector<Option> all_options();

/// `new NAME FILE`
std::string synopsis(const Command& command);
std::string help_on(const Command& command);
std::string general_help();

}  // namespace evenfield::cli
