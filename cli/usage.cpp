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

constexpr Option overwrite_folder{"--overwrite", "", "Replace the results that the folder holds"};
constexpr Option shard{"--shard", "I/N",
                       "Play only the Ith of N parts of the games, for `merge` to join"};
constexpr Option threads{"--threads", "T",
                         "How many threads (default: one a core). Results do not depend on it"};
constexpr Option csv_style{"--csv-style", "STYLE",
                           "plain (default), excel, or excel-eu for decimal commas"};
constexpr Option side{"--side", "SIDE",
                      "Whose results the summary shows, such as first, defender or a"};
constexpr Option vary{"--vary", "K=VALUES",
                      "A parameter and its values, such as rounds=4..8, x=0..12:1.5 or "
                      "force=normans,welsh; K alone for all. Repeat it for a grid",
                      true, true};
constexpr std::string_view until_rates_are_known =
    "Instead, play until every win rate is known to within P, such as 0.005";
constexpr std::string_view until_differences_are_known =
    "Instead, play until every difference of win rates or scores is known to within P, such as "
    "0.005";

/// A command's own options, and then those of all that play games.
std::vector<Option> with_run_options(std::vector<Option> options, std::string_view precision_help) {
  options.insert(
      options.end(),
      {
          set,
          {"--games", "N",
           "How many games of each variant (default 100000); 1e6 and 1_000_000 work"},
          {"--precision", "P", precision_help},
          seed,
          threads,
          {"--by", "A+B",
           "A further grouping that crosses seat, order, edge, role, team, force or agent", true},
          {"--out", "DIR", "Write report.html, the CSV files and run.json to this folder"},
          overwrite_folder,
          {"--resume", "", "Go on with the run that the folder holds, or extend it to more games"},
          shard,
          {"--per-game", "", "Also write games.csv, with a row for each game"},
          csv_style,
          quiet,
      });
  return options;
}

std::vector<Option> without(std::string_view name, std::vector<Option> options) {
  std::erase_if(options, [&](const Option& option) { return option.name == name; });
  return options;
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
       "Copy a built-in scenario, rule set, force or agent, to edit. A force may go to FILE.csv",
       {overwrite_file, csv_style, quiet},
       copy_built_in},
      {"check",
       {"SCENARIO"},
       "Say whether a file is valid, and find the holes in a scenario's scoring",
       {set, {"--strict", "", "Exit with code 3 if there are holes"}, seed, quiet},
       check_file},
      {"run",
       {"SCENARIO"},
       "Play many games, and say who wins, by how much, and how",
       with_run_options({}, until_rates_are_known),
       run_scenario},
      {"replay",
       {"SCENARIO"},
       "Tell one game, with every decision and die",
       {{"--game", "K", "Which game of the run, counting from 0 (required)"},
        set,
        seed,
        {"--out", "FILE.html", "Write a viewer instead, with the table and the agents' reasons"},
        overwrite_file},
       replay_game},
      {"compare",
       {"SCENARIO"},
       "Play variants on the same dice, and say what each change does",
       with_run_options(
           {{"--vs", "K=V[,K=V]",
             "A variant to play beside the base: settings, or an edited scenario file. Repeatable",
             true, true},
            side},
           until_differences_are_known),
       compare_variants},
      {"sweep",
       {"SCENARIO"},
       "Play every value of some parameters on the same dice, and say how the result moves",
       with_run_options({vary, side}, until_differences_are_known),
       sweep_grid},
      {"solve",
       {"SCENARIO"},
       "Play every pair of the seats' choices, and say what players should choose",
       with_run_options(
           {{"--choice", "NAME[=VALUES]",
             "What each seat chooses: bid, agent, force or any sealed choice; all values unless "
             "they are listed",
             false, true},
            {"--metric", "METRIC",
             "What they play for: score (default), vp_margin or vp. Repeatable", true}},
           until_rates_are_known),
       solve_choice},
      {"tune",
       {"SCENARIO"},
       "Find the settings nearest the defaults that meet some targets",
       without(
           shard.name,
           with_run_options(
               {vary,
                {"--target", "METRIC=VALUE",
                 "Such as first.score=0.5 or defender.mean_vp=attacker.mean_vp; add ~0.01 for a "
                 "tolerance of its own. Repeatable",
                 true, true},
                {"--tolerance", "T",
                 "How near is near enough (default 0.02 for a rate, 0.1 for VP)"}},
               until_rates_are_known)),
       tune_settings},
      {"audit",
       {"SCENARIO"},
       "Find what is wrong with a scenario, and say how far each finding can be trusted",
       {{"--effort", "E", "Play so many times the usual games (default 1); 0.1 gives a first look"},
        {"--tolerance", "T", "The edge that is worth reporting, in points of score (default 5)"},
        {"--strict", "", "Exit with code 3 if there are findings other than notes"},
        set,
        seed,
        threads,
        {"--out", "DIR", "Write findings.csv, report.html and a run's files to this folder"},
        overwrite_folder,
        csv_style,
        quiet},
       audit_scenario},
      {"train",
       {"SCENARIO"},
       "Tune an agent's weights for the scenario, by role, and confirm them on fresh seeds",
       {{"--out", "FILE", "The agent file to write", false, true},
        {"--from", "AGENT", "The agent to start from (default balanced)"},
        {"--side", "SEAT", "Train in this seat only, as for its force"},
        {"--games", "N", "How many games to search with (default 200000)"},
        set,
        seed,
        threads,
        overwrite_file,
        quiet},
       train_agent},
      {"batch",
       {"FILE"},
       "Run the jobs of a TOML file, and combine their CSV files. Options given here replace the "
       "jobs' own",
       without("--by", without(shard.name,
                               with_run_options({}, "Instead, play every job to this precision"))),
       run_batch},
      {"merge",
       {"DIR..."},
       "Join the shards of a run or study into the result that one process would have given",
       {{"--out", "DIR", "The folder for the whole result", false, true}, overwrite_folder, quiet},
       merge_shards},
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
