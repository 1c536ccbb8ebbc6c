// The commands that hand out built-in files: `list` and `new`.

#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/text.hpp"
#include "scenarios/loader/wording.hpp"

namespace evenfield::cli {
namespace {

struct KindWords {
  BuiltIn::Kind kind;
  std::string_view heading;
  std::string_view use;  ///< What to do with an edited copy, whose path fills the braces.
};

constexpr std::array<KindWords, 4> kinds{{
    {BuiltIn::Kind::Scenario, "Scenarios", "play it with `evenfield run {}`"},
    {BuiltIn::Kind::RuleSet, "Rule sets, for a scenario to include",
     "name {} in your scenario in place of the built-in"},
    {BuiltIn::Kind::Force, "Forces (--set a.force=NAME)", "field it with `--set a.force={}`"},
    {BuiltIn::Kind::Agent, "Agents (--set a.agent=NAME)", "use it with `--set a.agent={}`"},
}};

void write_sheet(const BuiltIn& built_in, const std::string& path, const Request& request) {
  if (built_in.kind != BuiltIn::Kind::Force) {
    throw InputError(fmt::format(
        "only a force can be a spreadsheet; end the name of a copy of {} in .toml", built_in.name));
  }
  make_way_for(path, request.if_exists);
  PendingFile file(path);
  CsvWriter csv(file, request.csv_style);
  for (const std::vector<std::string>& row : sheet_for(built_in)) {
    for (const std::string& cell : row) {
      csv.value(cell);
    }
    csv.end_row();
  }
  file.publish();
}

}  // namespace

ExitCode list_built_ins(const Request& /*request*/) {
  const std::vector<BuiltIn> all = built_ins();
  std::string text;
  for (const KindWords& words : kinds) {
    TextTable table("lw");
    for (const BuiltIn& built_in : all) {
      if (built_in.kind == words.kind) {
        table.add({built_in.name, built_in.summary});
      }
    }
    text += section(words.heading, table.text());
  }
  fmt::print("{}\n`evenfield new NAME FILE` copies any of these for you to edit.\n",
             text.substr(1));
  return ExitCode::Done;
}

ExitCode copy_built_in(const Request& request) {
  const BuiltIn built_in = built_in_named(request.operands[0]);
  const std::string& path = request.operands[1];
  if (loader::lower_case(path).ends_with(".csv")) {
    write_sheet(built_in, path, request);
  } else if (request.options.contains("--csv-style")) {
    throw InputError("--csv-style is for a FILE that ends in .csv");
  } else {
    write_file(path, built_in.text, request.if_exists);
  }
  if (!request.quiet) {
    const KindWords& words = *std::ranges::find(kinds, built_in.kind, &KindWords::kind);
    fmt::print("Wrote a copy of {}. Edit it, then {}.\n", built_in.name,
               fmt::format(fmt::runtime(words.use), path));
  }
  return ExitCode::Done;
}

}  // namespace evenfield::cli
