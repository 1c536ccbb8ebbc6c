#include "scenarios/loader/scenario_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scenarios/loader/saga/saga_variant.hpp"

namespace evenfield::loader {

Variant read_heading(const Composed& composed, Fields& file) {
  file.word("system", {"saga"});
  const std::string title = file.text("title");
  return {.name = composed.source.name,
          .title = title.empty() ? composed.source.name : title,
          .description = file.text("description"),
          .source = file.text("source"),
          .system = file.text("system")};
}

Variant read_scenario(Sources& sources, const Composed& composed, Vocabulary& vocabulary) {
  Fields file(composed.root, "the scenario", vocabulary);
  file.allow_only({"title",      "description", "source",       "system",    "system_file",
                   "caveats",    "piece_tags",  "rounds",       "round_cap", "first_turn",
                   "parameters", "set",         "options",      "choice",    "role",
                   "extra_unit", "table",       "terrain_kind", "terrain",   "token",
                   "deployment", "objective",   "tally",        "modifier",  "trigger",
                   "ending",     "result",      "bonus"});
  Variant variant = read_heading(composed, file);
  load_saga(sources, file, variant);

  variant.unused_parameters = vocabulary.parameters.unused();
  for (const Parameter& parameter : variant.unused_parameters) {
    if (parameter.value != parameter.default_value) {
      variant.caveats.push_back(fmt::format(
          "Setting {} changes nothing: no rule of the scenario uses it.", parameter.name));
    }
  }
  variant.parameters = vocabulary.parameters.all();
  std::ranges::stable_sort(variant.parameters, {}, &Parameter::group);
  return variant;
}

}  // namespace evenfield::loader
