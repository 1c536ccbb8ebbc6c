#include "scenarios/loader/parameters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace evenfield::loader {

Parameters::Parameters(const std::vector<Setting>& settings, const Node* set_table) {
  for (const Setting& setting : settings) {
    const Place place{fmt::format("--set {}={}", setting.key, setting.value)};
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
      if (contains(asked_, setting.key)) {
        continue;
      }
      fail(setting.key_place,
           nearest_name(setting.key, asked_)
               ? unknown("parameter", setting.key, asked_)
               : unknown("parameter", setting.key, {}) + "; `show` lists a scenario's parameters");
    }
  }
}

Names Parameters::set_in_vain() const {
  Names names;
  for (const Parameter& parameter : declared_) {
    const bool is_own = parameter.group <= Parameter::Group::Ruling;
    if (is_own && parameter.value != parameter.default_value && !contains(used_, parameter.name)) {
      names.push_back(parameter.name);
    }
  }
  return names;
}

}  // namespace evenfield::loader
