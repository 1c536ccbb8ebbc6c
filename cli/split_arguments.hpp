#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "cli/usage.hpp"

namespace evenfield::cli {

/// Each option that was given, with an entry for each time.
using OptionValues = std::map<std::string, std::vector<std::string>, std::less<>>;

struct SplitArguments {
  std::vector<std::string> words;  ///< The command and its operands.
  std::vector<std::string> unknown_options;
  OptionValues options;
};

/// Separates options from words, wherever they stand. Throws `InputError`.
SplitArguments split_arguments(const std::vector<std::string>& arguments,
                               const std::vector<Option>& options);

}  // namespace evenfield::cli
