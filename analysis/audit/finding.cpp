#include "analysis/audit/finding.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace evenfield::audit {

Robustness robustness_of(const Estimate& score, const std::vector<Check>& checks, double fair,
                         double tolerance) {
  bool all_hold = !checks.empty();
  for (const Check& check : checks) {
    const bool is_above = score.value > fair;
    const double least = is_above ? check.estimate.low - fair : fair - check.estimate.high;
    const double most = is_above ? check.estimate.high - fair : fair - check.estimate.low;
    if (most < tolerance / 2) {
      return Robustness::Fragile;
    }
    all_hold = all_hold && least > 0;
  }
  return all_hold ? Robustness::Robust : Robustness::Undecided;
}

std::string in_words(const Estimate& share) {
  return fmt::format("{:.1f}% ({:.1f} to {:.1f})", 100 * share.value, 100 * share.low,
                     100 * share.high);
}

std::vector<std::string> command_on(const Recipe& recipe, std::string_view name,
                                    const std::vector<std::string>& further) {
  std::vector<std::string> words{std::string(name), recipe.scenario};
  for (const Setting& setting : recipe.settings) {
    const std::string start = setting.key + '=';
    // No study takes a setting for what it varies.
    const auto varies_it = [&](const std::string& option, const std::string& value) {
      return option == "--vary" && value.starts_with(start);
    };
    if (std::ranges::adjacent_find(further, varies_it) == further.end()) {
      words.insert(words.end(), {"--set", start + setting.value});
    }
  }
  words.insert(words.end(), further.begin(), further.end());
  return words;
}

std::vector<std::string> run_into_a_folder(const Recipe& recipe) {
  return command_on(recipe, "run", {"--out", "audited-run", "--overwrite"});
}

}  // namespace evenfield::audit
