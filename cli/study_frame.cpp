#include "cli/study_frame.hpp"

#include <fmt/format.h>

#include "cli/text.hpp"
#include "scenarios/loader/wording.hpp"

namespace evenfield::cli {
namespace {

std::string names_seen(const std::vector<RunResult>& results, std::uint8_t Position::*part) {
  loader::Names names;
  for (const RunResult& result : results) {
    for (const auto& [seating, sides] : result.whole().seatings()) {
      for (std::size_t seat = 0; seat < sides.size(); ++seat) {
        loader::add_once(names, result.whole().name(seating[seat].*part));
      }
    }
  }
  return loader::joined(names);
}

}  // namespace

std::string study_heading(const Study& study, const RunPlan& plan, const RunResult& first) {
  const Variant& base = study.cells.front().variant;
  return fmt::format("{} ({}): {} of {}{} on the same dice, seed {}\n", base.title, base.name,
                     counted(study.cells.size(), "variant"),
                     counted(first.whole().games(), base.stages.empty() ? "game" : "campaign"),
                     first.complete ? "" : " (interrupted)", plan.seed);
}

std::string study_grounds(const Study& study, const std::vector<Setting>& common,
                          const std::vector<RunResult>& results) {
  if (results.front().whole().games() == 0) {
    return "";
  }
  TextTable table("lw");
  table.add({"Agents", names_seen(results, &Position::agent) +
                           ". The intervals cover the dice alone: other agents may disagree."});
  table.add({"Forces", names_seen(results, &Position::force)});
  loader::Names settings;
  for (const Setting& setting : common) {
    settings.push_back(unbroken(setting.key + '=' + setting.value));
  }
  if (!settings.empty()) {
    table.add({"Settings", loader::joined(settings)});
  }
  for (const std::string& caveat : caveats_of(study)) {
    table.add({"Caveat", caveat});
  }
  return section("What this rests on", table.text());
}

std::string grid_table(const Axis& rows, const Axis& columns,
                       const std::vector<std::string>& cells) {
  TextTable table('l' + std::string(columns.values.size(), 'r'));
  std::vector<std::string> heading{fmt::format("{} \\ {}", rows.key, columns.key)};
  heading.insert(heading.end(), columns.values.begin(), columns.values.end());
  table.add(heading);
  auto next = cells.begin();
  for (const std::string& value : rows.values) {
    std::vector<std::string> row{value};
    row.insert(row.end(), next, next + std::ssize(columns.values));
    next += std::ssize(columns.values);
    table.add(row);
  }
  return table.text();
}

}  // namespace evenfield::cli
