#include "cli/grounds.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "cli/campaign_summary.hpp"
#include "cli/text.hpp"
#include "scenarios/loader/wording.hpp"

namespace evenfield::cli {
namespace {

struct Grounds {
  std::string agents;
  std::string forces;
  loader::Names settings;
  loader::Names rulings;
  loader::Names caveats;
};

page::Table table_of(const Grounds& grounds) {
  page::Table table{.caption = "What this rests on", .layout = "lw", .has_heading = false};
  table.rows = {{"Agents", grounds.agents +
                               ". The intervals cover the dice alone: other agents may disagree."},
                {"Forces", grounds.forces}};
  if (!grounds.settings.empty()) {
    table.rows.push_back({"Settings", loader::joined(grounds.settings)});
  }
  if (!grounds.rulings.empty()) {
    table.rows.push_back({"Rulings", loader::joined(grounds.rulings)});
  }
  for (const std::string& caveat : grounds.caveats) {
    table.rows.push_back({"Caveat", caveat});
  }
  return table;
}

/// `balanced (a, b)`, or `rush (a), turtle (b)`.
std::string cast(const Totals& totals, std::uint8_t Position::*part) {
  std::map<std::string, std::set<char>> seats;
  for (const auto& [seating, sides] : totals.seatings()) {
    for (const Seat seat : IdRange<Seat>(sides.size())) {
      seats[totals.name(seating[index_of(seat)].*part)].insert(letter_of(seat));
    }
  }
  std::vector<std::string> entries;
  entries.reserve(seats.size());
  for (const auto& [name, letters] : seats) {
    entries.push_back(fmt::format("{} ({})", name, fmt::join(letters, ", ")));
  }
  return loader::joined(entries);
}

}  // namespace

page::Table grounds_of(const Variant& variant, const Totals& totals) {
  Grounds grounds{.agents = cast(totals, &Position::agent),
                  .forces = cast(totals, &Position::force),
                  .caveats = variant.caveats};
  for (const Parameter& parameter : shared_parameters(variant)) {
    const std::string setting = unbroken(parameter.name + '=' + to_text(parameter.value));
    if (parameter.group == Parameter::Group::Ruling) {
      grounds.rulings.push_back(setting);
    }
    if (parameter.value != parameter.default_value) {
      grounds.settings.push_back(setting);
    }
  }
  return table_of(grounds);
}

page::Table grounds_of(const Study& study, const std::vector<Setting>& common,
                       const std::vector<RunResult>& results) {
  if (results.front().whole().games() == 0) {
    return {};
  }
  Grounds grounds{.agents = loader::joined(names_seen(results, &Position::agent)),
                  .forces = loader::joined(names_seen(results, &Position::force)),
                  .caveats = caveats_of(study)};
  for (const Setting& setting : common) {
    grounds.settings.push_back(unbroken(setting.key + '=' + setting.value));
  }
  return table_of(grounds);
}

std::vector<std::string> names_seen(const std::vector<RunResult>& results,
                                    std::uint8_t Position::*part) {
  loader::Names names;
  for (const RunResult& result : results) {
    for (const auto& [seating, sides] : result.whole().seatings()) {
      for (std::size_t seat = 0; seat < sides.size(); ++seat) {
        loader::add_once(names, result.whole().name(seating[seat].*part));
      }
    }
  }
  return names;
}

}  // namespace evenfield::cli
