#include "scenarios/loader/loader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenarios/loader/agent_file.hpp"
#include "scenarios/loader/campaign_file.hpp"
#include "scenarios/loader/composition.hpp"

#include "scenarios/loader/scenario_file.hpp"
#include "scenarios/loader/sheet/force_sheet.hpp"
#include "scenarios/loader/systems.hpp"

namespace evenfield {
namespace {

using loader::FileKind;

std::string describe(const Style& style) {
  if (style.blind) {
    return "an agent that picks at random";
  }
  loader::Names weights;
  for (const StyleWeight& weight : style_weights) {
    weights.push_back(fmt::format("{} {:g}", weight.key, style.*weight.member));
  }
  loader::Names roles;
  for (const Style& in_role : style.by_role) {
    roles.push_back(in_role.role);
  }
  return fmt::format("an agent {}with {}{}", style.looks_ahead ? "that looks ahead, " : "",
                     loader::joined(weights),
                     roles.empty() ? "" : ", and other weights as the " + loader::joined(roles));
}

void reject_cramped_zones(const Variant& variant) {
  if (!variant.cramped_zones.empty()) {
    throw InputError(variant.cramped_zones.front());
  }
  std::ranges::for_each(variant.stages, reject_cramped_zones);
}

}  // namespace

Variant load_for_checking(std::string_view scenario, const std::vector<Setting>& settings) {
  loader::Sources sources;
  for (const Setting& setting : settings) {
    if (!setting.contents.empty()) {
      sources.lend(setting.value, setting.contents);
    }
  }
  const loader::Composed file =
      loader::compose(sources, {.text = std::string(scenario)}, FileKind::Scenario);
  loader::Vocabulary vocabulary{.parameters{settings, file.root.find("set")}};
  Variant variant = loader::is_campaign(file) ? loader::read_campaign(sources, file, vocabulary)
                                              : loader::read_scenario(sources, file, vocabulary);
  variant.hash = sources.hash();
  return variant;
}

Variant load_variant(std::string_view scenario, const std::vector<Setting>& settings) {
  Variant variant = load_for_checking(scenario, settings);
  reject_cramped_zones(variant);
  return variant;
}

std::vector<std::string> forces_for(const Variant& variant) {
  const Variant& game = variant.stages.empty() ? variant : variant.stages.front();
  const auto* const companies = std::get_if<flames::Ruleset>(&game.rules);
  const bool has_basket =
      companies != nullptr && !companies->companies[Seat{0}][0][0]->basket.groups.empty();
  std::vector<std::string> names;
  for (const BuiltIn& force : built_ins()) {
    if (force.kind == FileKind::Force && force.system == variant.system &&
        force.is_basket == has_basket) {
      names.push_back(force.name);
    }
  }
  return names;
}

std::vector<std::vector<std::string>> sheet_for(const BuiltIn& force) {
  loader::Sources sources;
  return loader::sheet_of(loader::compose(sources, {.text = force.name}, FileKind::Force).root,
                          force.name);
}

std::optional<std::string> check_part(std::string_view name_or_path) {
  loader::Sources sources;
  const loader::Composed file =
      loader::compose(sources, {.text = std::string(name_or_path)}, std::nullopt);
  if (file.kind == FileKind::Agent) {
    return describe(loader::read_agent(file.root, file.source.name));
  }
  const loader::SystemLoader& system = loader::loader_for(file.root.text_at("system"));
  switch (file.kind) {
    case FileKind::Force:
      return system.check_force(sources, file);
    case FileKind::RuleSet:
      if (file.root.find("numbers") == nullptr) {
        return "a rule set, whose blocks are checked with the file that includes it";
      }
      return system.check_rules(file);
    default:
      return std::nullopt;
  }
}

}  // namespace evenfield
