#include "cli/split_arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "scenarios/loader/loader.hpp"

namespace evenfield::cli {
namespace {

void declare(CLI::App& parser, const Option& option) {
  const std::string name(option.name);
  if (option.value.empty()) {
    parser.add_flag(name == "--help" ? "-h,--help" : name);
  } else {
    parser.add_option(name)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
}

/// CLI11 would take the option that follows for the missing value, or let `--quiet=no` through.
void check_values(const std::vector<std::string>& arguments, const Option& option) {
  const std::string name(option.name);
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    if (option.value.empty()) {
      if (word->starts_with(name + '=')) {
        throw InputError(name + " takes no value");
      }
      continue;
    }
    const bool nothing_follows = word + 1 == arguments.end() || word[1].starts_with("--");
    if (*word == name + '=' || (*word == name && (nothing_follows || word[1].empty()))) {
      throw InputError(name + " needs a value");
    }
  }
}

}  // namespace

SplitArguments split_arguments(const std::vector<std::string>& arguments,
                               const std::vector<Option>& options) {
  CLI::App parser;
  parser.set_help_flag();
  parser.allow_extras();
  for (const Option& option : options) {
    check_values(arguments, option);
    declare(parser, option);
  }
  try {
    parser.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what());
  }

  SplitArguments split;
  for (const Option& option : options) {
    const std::string name(option.name);
    if (parser.count(name) > 0) {
      split.options[name] = parser.get_option(name)->results();
    }
  }
  bool options_ended = false;
  for (const std::string& word : parser.remaining()) {
    if (word == "--") {
      options_ended = true;
    } else if (word.starts_with('-') && !options_ended) {
      split.unknown_options.push_back(word.substr(0, word.find('=')));
    } else {
      split.words.push_back(word);
    }
  }
  return split;
}

}  // namespace evenfield::cli
