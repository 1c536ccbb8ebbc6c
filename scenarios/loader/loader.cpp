#include "scenarios/loader/loader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenarios/loader/agent_file.hpp"
#include "scenarios/loader/composition.hpp"
#include "scenarios/loader/saga/saga_variant.hpp"

namespace evenfield {
namespace {

using loader::FileKind;

void require_known_system(loader::Fields& file) { file.word("system", {"saga"}); }

std::string describe(const Style& style) {
  if (style.blind) {
    return "an agent that picks at random";
  }
  loader::Names weights;
  for (const StyleWeight& weight : style_weights) {
    weights.push_back(fmt::format("{} {:g}", weight.key, style.*weight.member));
  }
  return "an agent with " + loader::joined(weights);
}

void add_caveats_on_settings(const loader::Parameters& parameters, Variant& variant) {
  for (const std::string& name : parameters.set_in_vain()) {
    variant.caveats.push_back(
        fmt::format("Setting {} changes nothing: no rule of the scenario uses it.", name));
  }
}

}  // namespace

Variant load_variant(std::string_view scenario, const std::vector<Setting>& settings) {
  loader::Sources sources;
  const loader::Composed composed =
      loader::compose(sources, {.text = std::string(scenario)}, FileKind::Scenario);
  loader::Vocabulary vocabulary{.parameters{settings, composed.root.find("set")}};
  loader::Fields file(composed.root, "the scenario", vocabulary);
  file.allow_only({"title",      "description", "source", "system",       "system_file",
                   "caveats",    "piece_tags",  "rounds", "round_cap",    "first_turn",
                   "parameters", "set",         "table",  "terrain_kind", "terrain",
                   "deployment", "objective",   "tally",  "modifier",     "trigger",
                   "ending",     "result"});
  require_known_system(file);

  Variant variant{.name = composed.source.name,
                  .title = file.text("title"),
                  .description = file.text("description"),
                  .source = file.text("source"),
                  .system = file.text("system")};
  if (variant.title.empty()) {
    variant.title = variant.name;
  }
  loader::load_saga(sources, file, variant);

  add_caveats_on_settings(vocabulary.parameters, variant);
  variant.parameters = vocabulary.parameters.all();
  std::ranges::stable_sort(variant.parameters, {}, &Parameter::group);
  variant.hash = sources.hash();
  return variant;
}

std::optional<std::string> check_part(std::string_view name_or_path) {
  loader::Sources sources;
  const loader::Composed file =
      loader::compose(sources, {.text = std::string(name_or_path)}, std::nullopt);
  switch (file.kind) {
    case FileKind::Agent:
      return describe(loader::read_agent(file.root, file.source.name));
    case FileKind::Force:
      return loader::check_saga_force(sources, file);
    case FileKind::RuleSet:
      return loader::check_saga_rules(file);
    default:
      return std::nullopt;
  }
}

}  // namespace evenfield
