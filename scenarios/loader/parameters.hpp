#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scenarios/loader/document.hpp"
#include "scenarios/loader/loader.hpp"
#include "scenarios/loader/wording.hpp"

namespace evenfield::loader {

/// The parameters declared so far, and the settings that wait for theirs.
class Parameters {
 public:
  Parameters() = default;
  /// `set_table` is a scenario's `[set]`, which changes defaults.
  Parameters(const std::vector<Setting>& settings, const Node* set_table);

  /// What `[set]` or `--set` gives for the name, if anything. Asking makes the name a valid one.
  const Node* file_setting(std::string_view name);
  const Node* argument(std::string_view name);
  /// Whichever of them decides the value.
  const Node* setting(std::string_view name);

  /// The reference lasts until the next is added.
  const Parameter& add(Parameter parameter, const Place& place);
  [[nodiscard]] const Parameter* find(std::string_view name) const;
  /// Finds it, and notes that a rule depends on it.
  const Parameter* use(std::string_view name) const;
  [[nodiscard]] Names names() const { return names_in(declared_); }
  [[nodiscard]] const std::vector<Parameter>& all() const { return declared_; }

  /// The blocks that `NAME.enabled` can switch.
  void note_switch(std::string_view block) { add_once(switches_, block); }
  [[nodiscard]] const Names& switches() const { return switches_; }

  /// Fails on a setting that nothing has asked for.
  void reject_unknown_settings() const;
  /// The scenario's own parameters that no rule reads.
  [[nodiscard]] std::vector<Parameter> unused() const;

  /// Takes over those of a campaign's settings that are for every stage, or start with `STAGE.`.
  void inherit(const Parameters& campaign, const Names& stages, const std::string& stage);
  /// Those whose defaults the campaign's `[set]` has changed.
  [[nodiscard]] const Names& inherited_defaults() const { return inherited_defaults_; }
  /// Lets the campaign know which of its settings for every stage this one has had a use for.
  void report_use(Parameters& campaign, const std::string& stage) const;

 private:
  void add_file_settings(const Node& table, const std::string& prefix);

  Node file_settings_;
  Node arguments_;
  std::vector<Parameter> declared_;
  Names asked_;
  Names optional_;  ///< Inherited settings that may well be for other stages.
  Names inherited_defaults_;
  Names switches_;
  mutable Names used_;
};

}  // namespace evenfield::loader
