#include "scenarios/loader/parameters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace evenfield::loader {

Parameters::Parameters(const std::vector<Setting>& settings, const Node* set_table) {
  for (const Setting& setting : settings) {
    const Place place{fmt::format("{} {}={}", setting.option, setting.key, setting.value)};
    Node node{.kind = Node::Kind::Text,
              .place = place,
              .key = std::string(trimmed(setting.key)),
              .key_place = place,
              .text = std::string(trimmed(setting.value))};
    const Node* earlier = arguments_.find(node.key);
    if (earlier == nullptr) {
      arguments_.items.push_back(std::move(node));
    } else if (earlier->text != node.text) {
      fail(place, fmt::format("{} is set twice, to {} and to {}", in_quotes(node.key),
                              in_quotes(earlier->text), in_quotes(node.text)));
    }
  }
  if (set_table != nullptr) {
    if (set_table->kind != Node::Kind::Table) {
      fail_kind(*set_table, "a table under the heading [set]");
    }
    add_file_settings(*set_table, "");
  }
}

void Parameters::add_file_settings(const Node& table, const std::string& prefix) {
  for (Node entry : table.items) {
    entry.key = prefix + entry.key;
    if (entry.kind == Node::Kind::Table) {
      add_file_settings(entry, entry.key + ".");
    } else if (Node* earlier = file_settings_.find(entry.key)) {
      // `a.b` and `"a.b"` are different keys to TOML, so files that were merged can hold both.
      if (earlier->place.file == entry.place.file) {
        fail(entry.key_place, in_quotes(entry.key) + " is set twice");
      }
      *earlier = std::move(entry);
    } else {
      file_settings_.items.push_back(std::move(entry));
    }
  }
}

const Node* Parameters::file_setting(std::string_view name) {
  add_once(asked_, name);
  return file_settings_.find(name);
}

const Node* Parameters::argument(std::string_view name) {
  add_once(asked_, name);
  return arguments_.find(name);
}

const Node* Parameters::setting(std::string_view name) {
  const Node* given = argument(name);
  return given != nullptr ? given : file_setting(name);
}

const Parameter& Parameters::add(Parameter parameter, const Place& place) {
  if (find(parameter.name) != nullptr) {
    fail(place, "there is already a parameter called " + in_quotes(parameter.name));
  }
  parameter.origin = place.text();
  return declared_.emplace_back(std::move(parameter));
}

const Parameter* Parameters::find(std::string_view name) const {
  const auto found = std::ranges::find(declared_, name, &Parameter::name);
  return found == declared_.end() ? nullptr : &*found;
}

const Parameter* Parameters::use(std::string_view name) const {
  add_once(used_, name);
  return find(name);
}

void Parameters::reject_unknown_settings() const {
  for (const Node* settings : {&file_settings_, &arguments_}) {
    for (const Node& setting : settings->items) {
      if (contains(asked_, setting.key) || contains(optional_, setting.key)) {
        continue;
      }
      fail(setting.key_place,
           nearest_name(setting.key, asked_)
               ? unknown("parameter", setting.key, asked_)
               : unknown("parameter", setting.key, {}) + "; `show` lists a scenario's parameters");
    }
  }
}

std::vector<Parameter> Parameters::unused() const {
  std::vector<Parameter> idle;
  std::ranges::copy_if(declared_, std::back_inserter(idle), [&](const Parameter& parameter) {
    return parameter.group <= Parameter::Group::Ruling && !contains(used_, parameter.name);
  });
  return idle;
}

void Parameters::inherit(const Parameters& campaign, const Names& stages,
                         const std::string& stage) {
  const auto take = [&](Node& table, const Node& setting) {
    if (&table == &file_settings_) {
      add_once(inherited_defaults_, setting.key);
    }
    std::erase_if(table.items, [&](const Node& own) { return own.key == setting.key; });
    table.items.push_back(setting);
  };
  const auto stage_of = [](const Node& setting) {
    return setting.key.substr(0, setting.key.find('.'));
  };
  for (const auto& [own, given] : {std::pair(&file_settings_, &campaign.file_settings_),
                                   std::pair(&arguments_, &campaign.arguments_)}) {
    for (const Node& setting : given->items) {
      if (stage_of(setting) == setting.key || !contains(stages, stage_of(setting))) {
        take(*own, setting);
        add_once(optional_, setting.key);
      }
    }
    for (Node setting : given->items) {
      if (setting.key.starts_with(stage + '.')) {
        setting.key.erase(0, stage.size() + 1);
        take(*own, setting);
      }
    }
  }
}

void Parameters::report_use(Parameters& campaign, const std::string& stage) const {
  for (const std::string& name : asked_) {
    add_once(campaign.asked_, name);
    campaign.asked_.push_back(fmt::format("{}.{}", stage, name));
  }
}

}  // namespace evenfield::loader
