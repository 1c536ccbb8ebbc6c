#include "cli/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "analysis/saved/checkpoint.hpp"

namespace evenfield::cli {
namespace {

constexpr Count most_games = 1'000'000'000'000;
constexpr Count most_threads = 1024;
constexpr Count most_shards = 1'000'000;
/// Any finer would need more than `most_games`.
constexpr double finest_precision = 1e-6;

template <class Number>
std::optional<Number> parse_all(std::string_view text) {
  Number number{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Named& item : items) {
    names.emplace_back(item.name);
  }
  return names;
}

Count read_count(std::string_view option, const std::string& text, Count least, Count most) {
  const std::optional<Count> count = parse_count(text);
  if (!count || *count < least || *count > most) {
    throw InputError(fmt::format("{} must be a whole number from {} to {}, not \"{}\"", option,
                                 least, most, text));
  }
  return *count;
}

double read_precision(const std::string& text) {
  const double precision = number_in(text).value_or(0);
  if (precision >= finest_precision && precision <= 0.5) {
    return precision;
  }
  throw InputError(fmt::format(
      "--precision must be a fraction from {:f} to 0.5, such as 0.01 for one point, not \"{}\"",
      finest_precision, text));
}

Shard read_shard(const std::string& text) {
  const std::size_t slash = std::min(text.find('/'), text.size());
  const Shard shard{parse_count(text.substr(0, slash)).value_or(0),
                    parse_count(text.substr(std::min(slash + 1, text.size()))).value_or(0)};
  if (shard.number < 1 || shard.number > shard.of || shard.of > most_shards) {
    throw InputError(fmt::format(
        "--shard must be I/N, with I from 1 to N and N at most {}, such as 2/8, not \"{}\"",
        most_shards, text));
  }
  return shard;
}

double read_effort(const std::string& text) {
  const double effort = number_in(text).value_or(0);
  if (effort < 0.001 || effort > 100) {
    throw InputError(
        fmt::format("--effort must be a number from 0.001 to 100, such as 0.2, not \"{}\"", text));
  }
  return effort;
}

template <class Word, std::size_t Size>
Word read_word(std::string_view option, std::string_view noun, const std::string& text,
               const std::array<std::string_view, Size>& names) {
  const auto* const found = std::ranges::find(names, text);
  if (found == names.end()) {
    throw InputError(fmt::format("{}: unknown {} \"{}\"{}", option, noun, text,
                                 suggestion(text, {names.begin(), names.end()})));
  }
  return static_cast<Word>(found - names.begin());
}

void read_study_option(Request& request, std::string_view name, const std::string& value) {
  if (name == "--vs") {
    request.rivals.push_back(value);
  } else if (name == "--vary") {
    request.axes.push_back(parse_axis(name, value));
  } else if (name == "--choice") {
    request.choice = parse_axis(name, value);
  } else if (name == "--target") {
    request.targets.push_back(value);
  } else if (name == "--side") {
    request.side = value;
  } else if (name == "--metric") {
    const auto payoff = read_word<Payoff>(name, "metric", value, payoff_names);
    if (std::ranges::count(request.payoffs, payoff) == 0) {
      request.payoffs.push_back(payoff);
    }
  } else if (name == "--from") {
    request.from = value;
  } else if (name == "--effort") {
    request.effort = read_effort(value);
  } else if (name == "--tolerance") {
    request.tolerance = number_in(value);
    if (request.tolerance.value_or(0) <= 0) {
      throw InputError(
          fmt::format("--tolerance must be a number above 0, such as 0.01, not \"{}\"", value));
    }
  }
}

void read_option(Request& request, std::string_view name, const std::string& value) {
  constexpr Count any = std::numeric_limits<Count>::max();
  if (name == "--games") {
    request.plan.games = read_count(name, value, 1, most_games);
  } else if (name == "--precision") {
    request.plan.precision = read_precision(value);
  } else if (name == "--seed") {
    request.plan.seed = read_count(name, value, 0, any);
  } else if (name == "--threads") {
    request.plan.threads = static_cast<int>(read_count(name, value, 1, most_threads));
  } else if (name == "--by") {
    request.plan.groupings.push_back(parse_grouping(value));
  } else if (name == "--game") {
    request.game = read_count(name, value, 0, most_games);
  } else if (name == "--out") {
    request.out = value;
  } else if (name == "--overwrite") {
    request.if_exists = IfExists::Overwrite;
  } else if (name == "--resume") {
    request.if_exists = IfExists::Resume;
  } else if (name == "--shard") {
    request.plan.shard = read_shard(value);
  } else if (name == "--csv-style") {
    request.csv_style = read_word<CsvStyle>(name, "style", value, csv_style_names);
  } else if (name == "--per-game") {
    request.per_game = true;
  } else if (name == "--quiet") {
    request.quiet = true;
  } else if (name == "--strict") {
    request.strict = true;
  } else {
    read_study_option(request, name, value);
  }
}

const Command* find_command(std::string_view name) {
  const auto found = std::ranges::find(commands(), name, &Command::name);
  return found == commands().end() ? nullptr : &*found;
}

const Command& command_named(std::string_view name) {
  const Command* const command = find_command(name);
  if (command == nullptr) {
    throw InputError(
        fmt::format("unknown command \"{}\"{}", name, suggestion(name, names_of(commands()))));
  }
  return *command;
}

/// Comes first, as an unknown option's value would be mistaken for the command or an operand.
void reject_unknown_options(const SplitArguments& split) {
  if (split.unknown_options.empty()) {
    return;
  }
  const Command* const command = split.words.empty() ? nullptr : find_command(split.words.front());
  std::vector<std::string> names = names_of(command != nullptr ? command->options : all_options());
  if (command != nullptr) {
    names.emplace_back("--help");
  }
  const std::string& wrong = split.unknown_options.front();
  throw InputError(fmt::format("unknown option \"{}\"{}", wrong, suggestion(wrong, names)));
}

/// A resumed run stops where it was meant to, unless it is told otherwise.
void add_saved_length(OptionValues& options) {
  if (!options.contains("--resume") || !options.contains("--out") || options.contains("--games") ||
      options.contains("--precision")) {
    return;
  }
  if (const std::optional<Checkpoint> saved = latest_checkpoint_in(options["--out"].front())) {
    const char* const length = saved->options.contains("--games") ? "--games" : "--precision";
    options[length] = saved->options.at(length);
  }
}

void read_options(Request& request, const SplitArguments& split) {
  const Command& command = *request.command;
  for (auto [name, values] : split.options) {
    const auto option = std::ranges::find(command.options, name, &Option::name);
    if (option == command.options.end()) {
      const std::string hint =
          command.options.empty() ? "" : suggestion(name, names_of(command.options));
      throw InputError(fmt::format("{} has no option {}{}", command.name, name, hint));
    }
    if (values.size() > 1 && !option->repeats && !option->value.empty()) {
      throw InputError(fmt::format("{} is given more than once", name));
    }
    // Only a list that makes rows of a report keeps its order.
    if (name == "--set" || name == "--by") {
      std::ranges::sort(values);
    }
    if (name == "--set") {
      request.settings = parse_settings(name, values);
    }
    for (const std::string& value : values) {
      read_option(request, name, value);
    }
  }
  request.plan.groupings = groupings_with(request.plan.groupings);
}

void check_combinations(const Request& request, const SplitArguments& split) {
  const Command& command = *request.command;
  const std::size_t given = request.operands.size();
  if (given < command.operands.size()) {
    throw InputError(fmt::format("{} is missing; usage: evenfield {}", command.operands[given],
                                 synopsis(command)));
  }
  const bool takes_many = !command.operands.empty() && command.operands.back().ends_with("...");
  if (given > command.operands.size() && !takes_many) {
    throw InputError(fmt::format("unexpected \"{}\"; usage: evenfield {}",
                                 request.operands[command.operands.size()], synopsis(command)));
  }
  for (const Option& option : command.options) {
    if (option.is_required && !split.options.contains(option.name)) {
      throw InputError(fmt::format("{} needs {} {}; see evenfield {} --help", command.name,
                                   option.name, option.value, command.name));
    }
  }
  if (split.options.contains("--games") && split.options.contains("--precision")) {
    throw InputError("--games and --precision both say when to stop; give one of them");
  }
  if (split.options.contains("--resume") && split.options.contains("--overwrite")) {
    throw InputError("--resume keeps the folder's games and --overwrite drops them; give one");
  }
  if (split.options.contains("--shard") && request.plan.precision) {
    throw InputError("--shard needs a fixed number of --games, and not --precision");
  }
  if (request.plan.shard.of > request.plan.games) {
    throw InputError("--shard: there are more shards than --games");
  }
  if (!request.out && std::ranges::count(command.options, "--out", &Option::name) > 0) {
    for (const std::string_view name :
         {"--per-game", "--csv-style", "--overwrite", "--resume", "--shard"}) {
      if (split.options.contains(name)) {
        throw InputError(fmt::format("{} has no effect without --out", name));
      }
    }
  }
}

}  // namespace

std::optional<Count> parse_count(std::string text) {
  std::erase(text, '_');
  const std::size_t exponent_at = text.find_first_of("eE");
  std::string digits = text.substr(0, exponent_at);
  int exponent = 0;
  if (exponent_at != std::string::npos) {
    const std::size_t sign = text[exponent_at + 1] == '+' ? 1 : 0;
    const auto stated = parse_all<std::uint8_t>(text.substr(exponent_at + 1 + sign));
    if (!stated) {
      return std::nullopt;
    }
    exponent = *stated;
    // Only with an exponent: a bare 1.000 may well mean a thousand.
    if (const std::size_t point = digits.find('.'); point != std::string::npos) {
      digits.erase(point, 1);
      exponent -= static_cast<int>(digits.size() - point);
    }
  }
  if (digits.empty() || exponent < 0) {
    return std::nullopt;
  }
  return parse_all<Count>(digits.append(static_cast<std::size_t>(exponent), '0'));
}

Request read_request(const std::vector<std::string>& arguments) {
  return read_request(split_arguments(arguments, all_options()));
}

Request read_request(SplitArguments split) {
  reject_unknown_options(split);
  if (std::ranges::count(split.words, "batch") == 0) {
    add_saved_length(split.options);
  }

  Request request{.help = split.options.contains("--help"),
                  .version = split.options.contains("--version"),
                  .options = split.options};
  if (!split.words.empty() && split.words.front() == "help") {
    request.help = true;
    split.words.erase(split.words.begin());
  }
  if (!split.words.empty()) {
    request.command = &command_named(split.words.front());
    request.operands.assign(split.words.begin() + 1, split.words.end());
  }
  if (request.help || request.version) {
    return request;
  }
  if (request.command == nullptr) {
    throw InputError("no command was given\n\n" + general_help());
  }
  read_options(request, split);
  check_combinations(request, split);
  return request;
}

}  // namespace evenfield::cli
