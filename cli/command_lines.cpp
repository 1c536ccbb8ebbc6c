#include "cli/command_lines.hpp"

#include <fmt/format.h>

#include "cli/text.hpp"

namespace evenfield::cli {
namespace {

std::string command_with(const Request& request, OptionValues options) {
  for (const char* const name :
       {"--out", "--overwrite", "--resume", "--per-game", "--csv-style", "--threads", "--quiet"}) {
    options.erase(name);
  }
  std::string command = fmt::format("evenfield {} {}", request.command->name,
                                    quoted_for_shell(request.operands.front()));
  for (const Option& option : request.command->options) {
    for (const std::string& value : options[std::string(option.name)]) {
      command += fmt::format(" {} {}", option.name, quoted_for_shell(value));
    }
  }
  return command;
}

}  // namespace

std::string replay_command(const Recipe& recipe, GameKey key) {
  std::string command = fmt::format("evenfield replay {} --game {} --seed {}",
                                    quoted_for_shell(recipe.scenario), key.game, key.seed);
  for (const Setting& setting : recipe.settings) {
    command += " --set " + quoted_for_shell(setting.key + '=' + setting.value);
  }
  return command;
}

std::string command_to_repeat(const Request& request, const RunResult& result) {
  OptionValues options = request.options;
  options["--seed"] = {std::to_string(request.plan.seed)};
  // A search depends on how many games were asked for, so it cannot be cut to where it stopped.
  if (!result.complete && result.whole().games() > 0 && request.targets.empty() &&
      request.plan.shard.of == 1) {
    options.erase("--precision");
    options["--games"] = {std::to_string(result.whole().games())};
  } else if (!request.plan.precision) {
    options["--games"] = {std::to_string(request.plan.games)};
  }
  return command_with(request, options);
}

std::string command_to_repeat(const Request& request) {
  return command_with(request, request.options);
}

}  // namespace evenfield::cli
