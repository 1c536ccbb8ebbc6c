#include "cli/job_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "scenarios/loader/composition.hpp"
#include "scenarios/loader/wording.hpp"

namespace evenfield::cli {
namespace {

using loader::fail;
using loader::in_quotes;
using loader::Names;
using loader::Node;

/// They are the same for every job, so that the files can be combined.
const Names batch_wide{"--out", "--overwrite", "--resume", "--csv-style"};

std::string typed(const Node& value) {
  switch (value.kind) {
    case Node::Kind::Truth:
      return to_text(value.truth);
    case Node::Kind::Number:
      // A whole number may be a count, in which 1e+06 would not do for all.
      return value.number == std::floor(value.number) ? fmt::format("{:.0f}", value.number)
                                                      : to_text(value.number);
    case Node::Kind::Text:
      return value.text;
    default:
      loader::fail_kind(value, "text, a number, true or false");
  }
}

std::string with_escaped_commas(const std::string& text) {
  std::string escaped;
  for (const char letter : text) {
    escaped += letter == ',' ? "\\," : std::string(1, letter);
  }
  return escaped;
}

/// `KEY=VALUE` for each entry, where TOML has made `a.bid` a table within a table. A list is
/// VALUES.
void add_pairs(const Node& table, const std::string& prefix, Names& pairs) {
  for (const Node& entry : table.items) {
    if (entry.kind == Node::Kind::Table) {
      add_pairs(entry, prefix + entry.key + '.', pairs);
      continue;
    }
    Names values;
    for (const Node* item : loader::items_of(entry)) {
      values.push_back(entry.kind == Node::Kind::List ? with_escaped_commas(typed(*item))
                                                      : typed(*item));
    }
    pairs.push_back(fmt::format("{}{}={}", prefix, entry.key, loader::joined(values, ",")));
  }
}

/// What would follow the option on a command line, each time that it is given. With
/// `is_one_variant`, a table is one list of settings.
Names arguments_in(const Node& node, bool is_one_variant) {
  Names arguments;
  for (const Node* item : loader::items_of(node)) {
    if (item->kind != Node::Kind::Table) {
      arguments.push_back(typed(*item));
    } else if (is_one_variant) {
      Names pairs;
      add_pairs(*item, "", pairs);
      std::ranges::transform(pairs, pairs.begin(), with_escaped_commas);
      arguments.push_back(loader::joined(pairs, ","));
    } else {
      add_pairs(*item, "", arguments);
    }
  }
  return arguments;
}

std::string option_for(const Node& entry) {
  std::string name = "--" + entry.key;
  std::ranges::replace(name, '_', '-');
  return name;
}

std::string key_of(const std::string& pair) {
  return std::string(loader::trimmed(std::string_view(pair).substr(0, pair.find('='))));
}

/// Later settings replace those for the same key. Any other option is replaced whole.
void give_option(OptionValues& options, const std::string& name, const Names& values) {
  if (name == "--games" || name == "--precision") {
    options.erase("--games");
    options.erase("--precision");
  }
  Names& given = options[name];
  std::erase_if(given, [&](const std::string& old) {
    return name != "--set" || std::ranges::count(values, key_of(old), key_of) > 0;
  });
  given.insert(given.end(), values.begin(), values.end());
  if (given.empty()) {
    options.erase(name);
  }
}

bool takes(const Command& command, std::string_view option) {
  return std::ranges::count(command.options, option, &Option::name) > 0;
}

void reject_unknown_keys(const Node& table, const std::vector<Option>& options, Names keys) {
  for (const Option& option : options) {
    if (!loader::contains(batch_wide, option.name) && option.name != "--help" &&
        option.name != "--version") {
      keys.emplace_back(option.name.substr(2));
    }
  }
  for (const Node& entry : table.items) {
    if (loader::contains(batch_wide, option_for(entry))) {
      fail(entry.key_place, fmt::format("{} is the same for every job; give it on the command line",
                                        option_for(entry)));
    }
    if (!loader::contains(keys, option_for(entry).substr(2))) {
      fail(entry.key_place, loader::unknown("key", entry.key, keys));
    }
  }
  if (table.find("games") != nullptr && table.find("precision") != nullptr) {
    fail(table.find("precision")->key_place,
         "games and precision both say when to stop; give one of them");
  }
}

/// Those that the command takes.
void add_options(const Node& table, const Command& command, OptionValues& options) {
  for (const Node& entry : table.items) {
    const std::string name = option_for(entry);
    const auto option = std::ranges::find(command.options, name, &Option::name);
    if (option == command.options.end()) {
      continue;
    }
    if (!option->value.empty()) {
      give_option(options, name, arguments_in(entry, name == "--vs"));
    } else if (entry.kind == Node::Kind::Truth) {
      give_option(options, name, entry.truth ? Names{""} : Names());
    } else {
      loader::fail_kind(entry, "true or false");
    }
  }
}

/// A job may vary what the defaults set.
void drop_varied_settings(const Node& job, OptionValues& defaults) {
  if (job.find("vary") == nullptr || !defaults.contains("--set")) {
    return;
  }
  const Names varied = arguments_in(*job.find("vary"), false);
  std::erase_if(defaults["--set"], [&](const std::string& pair) {
    return std::ranges::count(varied, key_of(pair), key_of) > 0;
  });
}

class JobReader {
 public:
  JobReader(const Request& batch, const Node& defaults) : batch_(batch), defaults_(defaults) {}

  void add(const Node& table) {
    if (table.kind != Node::Kind::Table) {
      loader::fail_kind(table, "a table under the heading [[job]]");
    }
    const Command& command = command_of(table);
    reject_unknown_keys(table, command.options, {"name", "command", "scenario", "each"});
    if (table.find("name") == nullptr || typed(*table.find("name")).empty()) {
      fail(table.place, "the job needs a \"name\"");
    }
    const std::string name = typed(*table.find("name"));
    SplitArguments split{
        .words = {std::string(command.name), loader::text_of(required(table, "scenario"))}};
    add_options(defaults_, command, split.options);
    drop_varied_settings(table, split.options);
    add_options(table, command, split.options);

    const Node* const each = own_or_default(table, "each");
    const Names copies = each == nullptr ? Names() : arguments_in(*each, true);
    if (copies.empty()) {
      add_job(table, name, command, split);
    }
    for (const std::string& copy : copies) {
      const Names pairs = split_list(copy);
      std::string own_name = name;
      for (const Setting& setting : parse_settings(each->key_place.text() + ": each", pairs)) {
        own_name += '-' + std::filesystem::path(setting.value).filename().string();
      }
      SplitArguments own = split;
      give_option(own.options, "--set", pairs);
      add_job(table, own_name, command, own);
    }
  }

  std::vector<Job> take() { return std::move(jobs_); }

 private:
  [[nodiscard]] const Node* own_or_default(const Node& table, std::string_view key) const {
    return table.find(key) != nullptr ? table.find(key) : defaults_.find(key);
  }

  [[nodiscard]] const Node& required(const Node& table, std::string_view key) const {
    const Node* const found = own_or_default(table, key);
    if (found == nullptr) {
      // A slip in the key is likelier than its absence.
      reject_unknown_keys(table, all_options(), {"name", "command", "scenario", "each"});
      fail(table.place, "the job needs a " + in_quotes(key));
    }
    return *found;
  }

  [[nodiscard]] const Command& command_of(const Node& table) const {
    const Node& wanted = required(table, "command");
    Names names;
    for (const Command& command : commands()) {
      // A job has no `--out` of its own, which training needs.
      if (command.operands == std::vector<std::string_view>{"SCENARIO"} &&
          command.name != "train") {
        if (command.name == loader::text_of(wanted)) {
          return command;
        }
        names.emplace_back(command.name);
      }
    }
    fail(wanted.place, loader::unknown("command for a job", wanted.text, names));
  }

  void require_folder_name(const std::string& name, const loader::Place& place) const {
    const auto is_awkward = [](unsigned char letter) {
      return letter < ' ' || letter == '/' || letter == '\\';
    };
    if (name.empty() || name.starts_with('.') || std::ranges::any_of(name, is_awkward) ||
        std::ranges::count(result_names, name) > 0) {
      fail(place,
           fmt::format(
               "{} cannot name the job's folder; use a plain name with no slash, and no dot first",
               in_quotes(name)));
    }
    if (std::ranges::any_of(jobs_, [&](const Job& job) {
          return loader::lower_case(job.name) == loader::lower_case(name);
        })) {
      fail(place, "another job is already called " + in_quotes(name));
    }
  }

  void add_job(const Node& table, const std::string& name, const Command& command,
               SplitArguments split) {
    require_folder_name(name, table.find("name")->place);
    const bool writes_results = batch_.out && takes(command, "--csv-style");
    for (const auto& [option, values] : batch_.options) {
      if (takes(command, option) && (writes_results || !loader::contains(batch_wide, option))) {
        give_option(split.options, option, values);
      }
    }
    if (writes_results && batch_.if_exists == IfExists::Resume && !takes(command, "--resume")) {
      split.options["--overwrite"] = {""};
    }
    if (split.options.contains("--shard")) {
      fail(table.place, "a job cannot be a shard; give --shard to the command itself");
    }
    if (writes_results) {
      // Jobs run in the file's folder.
      split.options["--out"] = {(std::filesystem::absolute(*batch_.out) / name).string()};
    } else {
      split.options.erase("--per-game");
    }
    try {
      jobs_.push_back({name, read_request(std::move(split))});
      jobs_.back().request.is_job = true;
    } catch (const InputError& error) {
      fail(table.place, fmt::format("job {}: {}", in_quotes(name), error.what()));
    }
  }

  const Request& batch_;
  const Node& defaults_;
  std::vector<Job> jobs_;
};

}  // namespace

std::vector<Job> read_jobs(const Request& batch) {
  const loader::Source source = loader::read_plain_file(batch.operands.front());
  const Node root = loader::parse_document(source.text, source.label);
  if (root.find("format") != nullptr) {
    loader::require_format(root);
  }
  const Names keys{"format", "defaults", "job"};
  for (const Node& entry : root.items) {
    if (!loader::contains(keys, entry.key)) {
      fail(entry.key_place, loader::unknown("key of a batch file", entry.key, keys));
    }
  }
  const Node defaults = root.find("defaults") != nullptr ? *root.find("defaults") : Node();
  if (defaults.kind != Node::Kind::Table) {
    loader::fail_kind(defaults, "a table under the heading [defaults]");
  }
  reject_unknown_keys(defaults, all_options(), {"command", "scenario", "each"});

  JobReader reader(batch, defaults);
  const Node* const tables = root.find("job");
  if (tables == nullptr || loader::items_of(*tables).empty()) {
    fail(root.place, "a batch file needs at least one [[job]]");
  }
  for (const Node* table : loader::items_of(*tables)) {
    reader.add(*table);
  }
  return reader.take();
}

}  // namespace evenfield::cli
