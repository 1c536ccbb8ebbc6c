#include "cli/usage.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/text.hpp"

namespace evenfield::cli {
namespace {

constexpr Option set{"--set", "K=V", "Change a parameter; repeatable. `show` lists them", true};
constexpr Option seed{"--seed", "S", "The seed of the dice (default 1)"};
constexpr Option quiet{"--quiet", "", "Print only warnings and errors"};
constexpr Option overwrite_file{"--overwrite", "", "Replace the file if it exists"};

std::vector<Option> run_options() {
  return {
      set,
      {"--games", "N", "How many games (default 100000); 1e6 and 1_000_000 work"},
      {"--precision", "P",
       "Instead, play until every win rate is known to within P, such as 0.005"},
      seed,
      {"--threads", "T", "How many threads (default: one a core). Results do not depend on it"},
      {"--by", "A+B", "A further grouping that crosses seat, order, edge, role, force or agent",
       true},
      {"--out", "DIR", "Write the CSV files and run.json to this folder"},
      {"--overwrite", "", "Replace the results that the folder holds"},
      {"--per-game", "", "Also write games.csv, with a row for each game"},
      {"--csv-style", "STYLE", "plain (default), excel, or excel-eu for decimal commas"},
      quiet,
  };
}

}  // namespace

const std::vector<Command>& commands() {
  static const std::vector<Command> table{
      {"list", {}, "List the built-in scenarios, rule sets, forces and agents", {}, list_built_ins},
      {"show",
       {"SCENARIO"},
       "Show what can be changed: parameters, rulings, roles, tallies and results",
       {set, {"--out", "FILE.svg", "Draw the table instead"}, overwrite_file},
       show_scenario},
      {"new",
       {"NAME", "FILE"},
       "Copy a built-in scenario, rule set, force or agent, to edit",
       {overwrite_file, quiet},
       copy_built_in},
      {"check",
       {"SCENARIO"},
       "Say whether a file is valid, and find the holes in a scenario's scoring",
       {set, {"--strict", "", "Exit with code 3 if there are holes"}, seed, quiet},
       check_file},
      {"run",
       {"SCENARIO"},
       "Play many games, and say who wins, by how much, and how",
       run_options(),
       run_scenario},
      {"replay",
       {"SCENARIO"},
       "Tell one game, with every decision and die",
       {{"--game", "K", "Which game of the run, counting from 0 (required)"}, set, seed},
       replay_game},
  };
  return table;
}

std::vector<Option> all_options() {
  std::vector<Option> options{{.name = "--help"}, {.name = "--version"}};
  for (const Command& command : commands()) {
    for (const Option& option : command.options) {
      if (std::ranges::count(options, option.name, &Option::name) == 0) {
        options.push_back(option);
      }
    }
  }
  return options;
}

std::string synopsis(const Command& command) {
  return fmt::format("{}{}{}", command.name, command.operands.empty() ? "" : " ",
                     fmt::join(command.operands, " "));
}

std::string help_on(const Command& command) {
  std::string help = fmt::format("Usage: evenfield {}{}\n\n{}.\n", synopsis(command),
                                 command.options.empty() ? "" : " [OPTIONS]", command.help);
  if (!command.options.empty()) {
    TextTable table("lw");
    for (const Option& option : command.options) {
      table.add({fmt::format("{} {}", option.name, option.value), std::string(option.help)});
    }
    help += "\nOptions, in any order\n" + table.text();
  }
  return help;
}

std::string general_help() {
  TextTable table("lw");
  for (const Command& command : commands()) {
    table.add({synopsis(command), std::string(command.help)});
  }
  return fmt::format(
      "Evenfield plays a wargame scenario many times, and says how fair it is.\n\n"
      "Usage: evenfield COMMAND [OPTIONS]\n\n{}\n"
      "SCENARIO is a name from `evenfield list`, or the path of a file.\n"
      "`evenfield COMMAND --help` lists a command's options; `evenfield --version` gives the "
      "version.\n",
      table.text());
}

}  // namespace evenfield::cli
