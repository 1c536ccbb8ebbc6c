#include "cli/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "analysis/report/game_words.hpp"
#include "cli/campaign_summary.hpp"
#include "cli/figures.hpp"
#include "cli/text.hpp"
#include "sim/referee/verdict.hpp"

namespace evenfield::cli {
namespace {

constexpr std::array<std::string_view, 6> trait_headings{"Seat", "Turn order", "Edge",
                                                         "Role", "Force",      "Agent"};

/// The traits that the first player always had, and whose effect cannot be told from his turn's.
std::vector<std::string> tied_to_going_first(const Totals& totals) {
  std::vector<std::string> ties;
  for (const Trait trait : {Trait::Edge, Trait::Role, Trait::Force, Trait::Agent}) {
    const std::string prefix = std::string(order_names.front()) + '+';
    std::vector<std::string> seen;
    for (const Side& side : sides_by(totals, {Trait::Order, trait})) {
      if (side.label.starts_with(prefix)) {
        seen.push_back(side.label.substr(prefix.size()));
      }
    }
    const bool is_earned = trait == Trait::Role && totals.scenario().roles.empty();
    if (seen.size() == 1 && !is_earned && !sides_by(totals, {trait}).empty()) {
      ties.push_back(fmt::format("the {} {}", seen.front(), trait_names[index_of(trait)]));
    }
  }
  return ties;
}

std::string headline(const Totals& totals) {
  const std::vector<Side> orders = sides_by(totals, {Trait::Order});
  if (orders.empty() || totals.unfinished() == totals.games()) {
    return paragraph("No game was finished, so there is no telling what going first is worth.");
  }
  const Estimate score = orders.front().totals.score();
  const double even = 1 / static_cast<double>(totals.scenario().seat_count);
  const std::string verdict = score.covers(even)
                                  ? "Going first makes no clear difference"
                                  : fmt::format("Going first {} {:.1f} percentage points",
                                                score.value > even ? "is worth" : "costs",
                                                100 * std::abs(score.value - even));
  std::string text = paragraph(fmt::format(
      "{}: the first player scores {} (95% interval {} to {}), where {:.3g}% is even.", verdict,
      percent(score.value), percent(score.low), percent(score.high), 100 * even));
  if (const std::vector<std::string> ties = tied_to_going_first(totals); !ties.empty()) {
    text += paragraph(
        fmt::format("That includes the effect of always having {}.", fmt::join(ties, " and ")));
  }
  return text;
}

std::string role_headline(const Totals& totals) {
  const std::vector<Side> roles = sides_by(totals, {Trait::Role});
  if (roles.empty()) {
    return "";
  }
  const Estimate score = roles.front().totals.score();
  return paragraph(fmt::format("The {} scores {} (95% interval {} to {}).", roles.front().label,
                               percent(score.value), percent(score.low), percent(score.high)) +
                   (totals.scenario().roles.empty()
                        ? fmt::format(" That is in the {} of games that had one; the role is "
                                      "earned, so it may go with a win and not cause it.",
                                      frequency(roles.front().totals.games(), totals.games()))
                        : ""));
}

/// Whether the seats were set up differently in a way that no other grouping shows.
bool seats_tell_more(const Totals& totals, const Variant& variant) {
  const bool one_was_changed = std::ranges::any_of(variant.parameters, [](const Parameter& given) {
    return given.group == Parameter::Group::Side && given.value != given.default_value &&
           given.name.find('.') == 1;
  });
  const std::vector<Side> seats = sides_by(totals, {Trait::Seat});
  const double even = 1 / static_cast<double>(seats.size());
  return one_was_changed || std::ranges::any_of(seats, [&](const Side& seat) {
           // Twice the interval, so that chance alone all but never brings the table up.
           const Estimate score = seat.totals.score();
           return std::abs(score.value - even) > 2 * score.half_width();
         });
}

void add_outcomes(TextTable& table, const Totals& totals, const Grouping& grouping) {
  const std::vector<Side> sides = sides_by(totals, grouping);
  if (sides.empty()) {
    return;
  }
  const bool awards_vp = totals.scenario().awards_vp;
  table.add({});
  table.add({grouping.size() == 1 ? std::string(trait_headings[index_of(grouping.front())])
                                  : name_of(grouping),
             "score", "95% interval", "wins", "draws", "losses", awards_vp ? "mean VP" : ""});
  for (const Side& side : sides) {
    const SideTotals& counts = side.totals;
    const Estimate score = counts.score();
    const Estimate points = bounded_mean(counts.points, totals.point_bounds());
    table.add({"  " + side.label, percent(score.value),
               fmt::format("{:.1f} to {:.1f}", 100 * score.low, 100 * score.high),
               percent(share_of(counts.wins, counts.games())),
               percent(share_of(counts.draws, counts.games())),
               percent(share_of(counts.losses, counts.games())),
               awards_vp ? with_doubt(points) : ""});
  }
}

std::string outcomes(const Variant& variant, const RunPlan& plan, const Totals& totals) {
  TextTable table("lrrrrrr");
  for (const Trait trait : {Trait::Role, Trait::Order, Trait::Edge, Trait::Force, Trait::Agent}) {
    add_outcomes(table, totals, {trait});
  }
  if (!variant.stages.empty() || seats_tell_more(totals, variant)) {
    add_outcomes(table, totals, {Trait::Seat});
  }
  for (const Grouping& grouping : plan.groupings) {
    if (grouping.size() > 1) {
      add_outcomes(table, totals, grouping);
    }
  }
  return table.text() + "\n  A score counts a win as 1 and shares a draw.\n";
}

std::string histogram(const Totals& totals, const std::vector<Side>& sides) {
  constexpr std::int64_t most_rows = 16;
  constexpr std::size_t room_for_bars = 48;
  const Bounds bounds = totals.point_bounds();
  const std::int64_t band = (std::int64_t{bounds.most} - bounds.least) / most_rows + 1;

  std::map<std::int64_t, std::vector<double>, std::greater<>> shares;  // By band, then by side.
  double tallest = 0;
  std::vector<std::string> heading{"VP"};
  std::string layout = "r";
  for (std::size_t side = 0; side < sides.size(); ++side) {
    for (const Distribution::Bin& bin : sides[side].totals.points.bins()) {
      std::vector<double>& row = shares[(std::int64_t{bin.value} - bounds.least) / band];
      row.resize(sides.size());
      row[side] += share_of(bin.count, sides[side].totals.games());
      tallest = std::max(tallest, row[side]);
    }
    heading.insert(heading.end(), {sides[side].label, ""});
    layout += "rl";
  }

  TextTable table(layout);
  table.add(heading);
  const double scale = room_for_bars / static_cast<double>(sides.size()) / tallest;
  for (const auto& [position, row] : shares) {
    const std::int64_t from = bounds.least + position * band;
    std::vector<std::string> cells{band == 1 ? std::to_string(from)
                                             : fmt::format("{} to {}", from, from + band - 1)};
    for (const double share : row) {
      cells.push_back(percent(share));
      cells.emplace_back(static_cast<std::size_t>(std::lround(share * scale)), '#');
    }
    table.add(cells);
  }
  return table.text();
}

std::string tallies(const Scenario& scenario, const std::vector<Side>& sides) {
  TextTable table("l" + std::string(sides.size(), 'l'));
  std::vector<std::string> heading{""};
  for (const Side& side : sides) {
    heading.push_back(side.label);
  }
  table.add(heading);
  for (std::size_t tally = 0; tally < scenario.tally_names.size(); ++tally) {
    std::vector<std::string> cells{scenario.tally_names[tally]};
    for (const Side& side : sides) {
      const Distribution& values = side.totals.tallies[tally];
      cells.push_back(fmt::format("{:.2f} ({} to {})", values.mean(), values.quantile(0.1),
                                  values.quantile(0.9)));
    }
    table.add(cells);
  }
  return scenario.tally_names.empty() ? "" : table.text();
}

std::string choices(const Scenario& scenario, const std::vector<Side>& sides) {
  TextTable table("lw");
  for (const SealedChoice& choice : scenario.choices) {
    for (const Side& side : sides) {
      std::vector<std::string> shares;
      for (const Distribution::Bin& bin : side.totals.tallies[index_of(choice.tally)].bins()) {
        shares.push_back(unbroken(
            fmt::format("{} in {}", bin.value, frequency(bin.count, side.totals.games()))));
      }
      table.add({fmt::format("{}'s {}", side.label, scenario.tally_names[index_of(choice.tally)]),
                 fmt::to_string(fmt::join(shares, ", "))});
    }
  }
  return table.text();
}

std::string endings(const Totals& totals) {
  std::map<EndingId, Distribution> rounds;
  for (const auto& [when, games] : totals.endings()) {
    rounds[when.first].add(when.second, games);
  }
  TextTable table("rll");
  for (const auto& [ending, lengths] : rounds) {
    const int shortest = lengths.quantile(0);
    const int longest = lengths.quantile(1);
    table.add({frequency(lengths.total(), totals.games()),
               totals.scenario().ending_names[index_of(ending)] +
                   (is_unfinished(ending) ? " (unfinished)" : ""),
               shortest == longest ? fmt::format("round {}", shortest)
                                   : fmt::format("rounds {} to {}, mean {:.1f}", shortest, longest,
                                                 lengths.mean())});
  }
  return table.text();
}

std::string results(const Totals& totals) {
  const Scenario& scenario = totals.scenario();
  TextTable table("rw");
  for (const Result& result : scenario.results) {
    table.add({frequency(totals.rules()[index_of(result.rule)].games, totals.games()),
               name_of(result, scenario)});
  }
  for (const Bonus& bonus : scenario.bonuses) {
    table.add({frequency(totals.rules()[index_of(bonus.rule)].games, totals.games()),
               "and the bonus for " + scenario.rule_names[index_of(bonus.rule)].result});
  }
  return table.text();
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
  return fmt::to_string(fmt::join(entries, ", "));
}

std::string grounds(const Variant& variant, const Totals& totals) {
  std::vector<std::string> changes;
  std::vector<std::string> rulings;
  for (const Parameter& parameter : shared_parameters(variant)) {
    const std::string setting = unbroken(parameter.name + '=' + to_text(parameter.value));
    if (parameter.group == Parameter::Group::Ruling) {
      rulings.push_back(setting);
    }
    if (parameter.value != parameter.default_value) {
      changes.push_back(setting);
    }
  }
  TextTable table("lw");
  table.add({"Agents", cast(totals, &Position::agent) +
                           ". The intervals cover the dice alone: other agents may disagree."});
  table.add({"Forces", cast(totals, &Position::force)});
  if (!changes.empty()) {
    table.add({"Settings", fmt::to_string(fmt::join(changes, ", "))});
  }
  if (!rulings.empty()) {
    table.add({"Rulings", fmt::to_string(fmt::join(rulings, ", "))});
  }
  for (const std::string& caveat : variant.caveats) {
    table.add({"Caveat", caveat});
  }
  return table.text();
}

}  // namespace

std::string summary_of(const Variant& variant, const RunPlan& plan, const RunResult& result) {
  const Totals& totals = result.whole();
  std::string text =
      fmt::format("{} ({}): {}{}, seed {}\n\n", variant.title, variant.name,
                  counted(totals.games(), variant.stages.empty() ? "game" : "campaign"),
                  result.complete ? "" : " before it was interrupted", plan.seed);
  text +=
      variant.stages.empty() ? role_headline(totals) + headline(totals) : campaign_headline(totals);
  if (totals.games() == 0) {
    return text;
  }
  if (totals.unfinished() > 0) {
    text += paragraph(fmt::format("{} of the games were unfinished, and every side shares those.",
                                  frequency(totals.unfinished(), totals.games())));
  }
  text += outcomes(variant, plan, totals);

  text += section("Stage by stage", stage_table(result));
  std::vector<Side> sides;
  for (const Trait trait : {Trait::Role, Trait::Order, Trait::Seat}) {
    if (sides.empty() && (trait != Trait::Role || !totals.scenario().roles.empty())) {
      sides = sides_by(totals, {trait});
    }
  }
  text += section("Sealed choices", choices(totals.scenario(), sides));
  if (totals.scenario().awards_vp) {
    text += section("How the VP fall", histogram(totals, sides));
  }
  std::string means = tallies(totals.scenario(), sides);
  for (const Trait trait : {Trait::Force, Trait::Agent}) {
    if (const std::vector<Side> rivals = sides_by(totals, {trait});
        !rivals.empty() && !means.empty()) {
      means += '\n' + tallies(totals.scenario(), rivals);
    }
  }
  text += section("Tallies: the mean (and the middle 80% of games)", means);
  text += section("How games ended", endings(totals));
  text += section("Which result applied", results(totals));
  return text + section("What this rests on", grounds(variant, totals));
}

void warn_of_unfinished(const Totals& totals) {
  if (totals.often_unfinished()) {
    fmt::print(stderr,
               "evenfield: warning: {} of {} were unfinished (over 5%), so the rates say little\n",
               with_commas(totals.unfinished()), counted(totals.games(), "game"));
  }
}

}  // namespace evenfield::cli
