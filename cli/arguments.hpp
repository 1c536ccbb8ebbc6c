#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/report/run_files.hpp"
#include "analysis/solve/payoffs.hpp"
#include "cli/split_arguments.hpp"

namespace evenfield::cli {

/// A command line that has been checked.
struct Request {
  const Command* command = nullptr;  ///< Null only with `help` or `version`.
  bool help = false;
  bool version = false;
  std::vector<std::string> operands;
  OptionValues options;  ///< As they were typed.

  std::vector<Setting> settings;
  RunPlan plan;
  // These lists keep the order given.
  std::vector<std::string> rivals;  ///< From `--vs`.
  std::vector<std::string> targets;
  std::vector<Axis> axes;
  std::optional<Axis> choice;
  std::vector<Payoff> payoffs;
  std::optional<double> tolerance;
  std::optional<std::string> side;
  double effort = 1;
  std::string from = "balanced";  ///< The agent that training starts with.

  std::optional<Count> game;
  std::optional<std::string> out;
  IfExists if_exists = IfExists::Refuse;
  CsvStyle csv_style = CsvStyle::Plain;
  bool per_game = false;
  bool quiet = false;
  bool strict = false;
  bool is_job = false;              ///< Of a batch.
  std::vector<std::string> shards;  ///< The folders that hold its games already, in order.
};

/// `arguments` leaves out the program's name. Throws `InputError`.
Request read_request(const std::vector<std::string>& arguments);

/// The same, for options that have been split already.
Request read_request(SplitArguments split);

/// Reads `1000000`, `1_000_000`, `1e6` or `2.5e5` exactly. Nothing if it is not a whole number.
std::optional<Count> parse_count(std::string text);

}  // namespace evenfield::cli
