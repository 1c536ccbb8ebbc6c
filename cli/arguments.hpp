#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/report/run_files.hpp"
#include "cli/usage.hpp"

namespace evenfield::cli {

/// A command line that has been checked.
struct Request {
  const Command* command = nullptr;  ///< Null only with `help` or `version`.
  bool help = false;
  bool version = false;
  std::vector<std::string> operands;

  std::vector<Setting> settings;
  RunPlan plan;
  std::optional<Count> game;
  std::optional<std::string> out;
  IfExists if_exists = IfExists::Refuse;
  CsvStyle csv_style = CsvStyle::Plain;
  bool per_game = false;
  bool quiet = false;
  bool strict = false;
};

/// `arguments` leaves out the program's name. Throws `InputError`.
Request read_request(const std::vector<std::string>& arguments);

/// Reads `1000000`, `1_000_000`, `1e6` or `2.5e5` exactly. Nothing if it is not a whole number.
std::optional<Count> parse_count(std::string text);

}  // namespace evenfield::cli
