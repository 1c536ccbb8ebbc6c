#include "analysis/audit/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/audit/settings.hpp"
#include "analysis/check/holes.hpp"

namespace evenfield::audit {
namespace {

constexpr Count games_of_a_switch = 2000;
/// Most switches show in the first few games.
constexpr Count games_of_a_first_look = 100;
constexpr Count games_to_screen = 2000;
constexpr Count games_to_confirm = 10'000;
constexpr std::size_t rulings_confirmed = 4;
constexpr double least_move = 0.01;

Count games_ending(const Totals& totals, EndingId ending) {
  Count games = 0;
  for (const auto& [how_and_when, count] : totals.endings()) {
    games += how_and_when.first == ending ? count : 0;
  }
  return games;
}

/// The names of the scenario's own rules that no game met, each with what it is.
std::vector<std::pair<std::string, std::string_view>> unfired_rules(const Totals& totals) {
  const Scenario& scenario = totals.scenario();
  std::vector<std::pair<std::string, std::string_view>> unfired;
  const auto look_at = [&](const auto& blocks, std::string_view noun) {
    for (const auto& block : blocks) {
      const RuleName& name = scenario.rule_names[index_of(block.rule)];
      if (totals.rules()[index_of(block.rule)].times == 0) {
        unfired.emplace_back(name.rule == noun ? name.result : name.rule, noun);
      }
    }
  };
  look_at(scenario.triggers, "trigger");
  look_at(scenario.reserves, "reserve");
  look_at(scenario.results, "result");
  look_at(scenario.bonuses, "bonus");
  for (const Ending& ending : scenario.endings) {
    const std::string& name = scenario.ending_names[index_of(ending.id)];
    const auto is_namesake = [&](const auto& rule) { return rule.first == name; };
    if (games_ending(totals, ending.id) == 0 && std::ranges::none_of(unfired, is_namesake)) {
      unfired.emplace_back(name, "ending");
    }
  }
  const std::vector<Side> seats = sides_by(totals, {Trait::Seat});
  for (const Objective& objective : scenario.objectives) {
    const auto has_none = [&](const Side& seat) {
      return seat.totals.tallies[index_of(objective.tally)].mean() == 0;
    };
    if (totals.rules()[index_of(objective.rule)].times == 0 &&
        std::ranges::all_of(seats, has_none)) {
      unfired.emplace_back(scenario.tally_names[index_of(objective.tally)], "objective");
    }
  }
  return unfired;
}

bool changes_nothing(Trials& trials, const Trial& base, const Setting& setting) {
  return std::ranges::all_of(std::array{games_of_a_first_look, games_of_a_switch},
                             [&](Count games) {
                               const std::optional<Trial> without = trials.play({setting}, {games});
                               return without && !first_change(base, *without);
                             });
}

struct Lever {
  const Parameter* parameter;
  Setting setting;
  double move;
};

/// For each ruling, the value that seems to move the score most.
std::vector<Lever> screen_rulings(Trials& trials, const Party& watched) {
  const Trial base = trials.play_base({games_to_screen, watched});
  std::vector<Lever> levers;
  for (const Parameter& parameter : trials.variant().parameters) {
    std::optional<Lever> strongest;
    for (const std::string& value : parameter.group == Parameter::Group::Ruling
                                        ? first_tries_for(parameter)
                                        : std::vector<std::string>()) {
      const Setting setting{parameter.name, value};
      const std::optional<Trial> trial = trials.play({setting}, {games_to_screen, watched});
      const std::optional<Contrast> contrast = trial ? contrast_of(base, *trial) : std::nullopt;
      const double move = contrast ? std::abs(contrast->difference.value) : 0;
      if (move > (strongest ? strongest->move : 0)) {
        strongest = Lever{&parameter, setting, move};
      }
    }
    if (strongest) {
      levers.push_back(*strongest);
    }
  }
  std::ranges::stable_sort(levers, std::greater(), &Lever::move);
  return levers;
}

}  // namespace

void find_holes_met(const Trials& trials, const Trial& base, const Survey& survey,
                    Findings& findings) {
  for (const Hole& hole : find_holes(trials.variant())) {
    Finding finding{.kind = Kind::Hole,
                    .subject = hole.example,
                    .message = hole.message,
                    .command = command_on(base.recipe, "check")};
    const Count games = base.totals.games();
    if (hole.kind == Hole::Kind::UncoveredScore) {
      finding.estimate = wilson(games_ending(base.totals, EndingId::NoResult), games);
      finding.message += fmt::format(" {} of games end so.", in_words(*finding.estimate));
      finding.example = survey.game_with(base, EndingId::NoResult);
    } else if (hole.row) {
      finding.estimate = wilson(base.totals.rules()[index_of(*hole.row)].games, games);
      finding.message += fmt::format(" {} of games end in that last row, by the hole or not.",
                                     in_words(*finding.estimate));
      finding.example = survey.game_with(base, *hole.row);
    }
    finding.size = finding.estimate ? finding.estimate->value : 0;
    finding.severity = finding.size > 0 ? Severity::Medium : Severity::Low;
    findings.push_back(std::move(finding));
  }
}

void find_idle_rules(Trials& trials, const Trial& base, Findings& findings) {
  const Count games = base.totals.games();
  std::vector<std::string> switches = trials.variant().rule_blocks;
  for (const auto& [name, noun] : unfired_rules(base.totals)) {
    std::erase(switches, name);
    findings.push_back(
        {.kind = Kind::NeverFires,
         .subject = name,
         .estimate = wilson(0, games),
         .message = fmt::format(R"(The {} "{}" never came up in {} games.)", noun, name, games),
         .command = run_into_a_folder(base.recipe)});
  }
  for (const std::string& name : switches) {
    const Setting off{name + ".enabled", "false"};
    if (changes_nothing(trials, base, off)) {
      const Count tried = trials.scaled(games_of_a_switch);
      findings.push_back(
          {.kind = Kind::NoEffect,
           .subject = name,
           .estimate = wilson(0, tried),
           .message = fmt::format(R"(Switching off "{}" changed none of {} games.)", name, tried),
           .command = command_on(base.recipe, "compare", {"--vs", off.key + "=false"})});
    }
  }
}

void find_weighty_rulings(Trials& trials, const Party& watched, Findings& findings) {
  std::vector<Lever> levers = screen_rulings(trials, watched);
  levers.resize(std::min(levers.size(), rulings_confirmed));
  // The largest of many moves is partly luck, so each is measured again on other dice.
  const Trials::Terms afresh{games_to_confirm, watched, true};
  const std::optional<Trial> base =
      levers.empty() ? std::nullopt : std::optional(trials.play_base(afresh));
  for (const Lever& lever : levers) {
    const std::optional<Trial> trial = trials.play({lever.setting}, afresh);
    const std::optional<Contrast> contrast = trial ? contrast_of(*base, *trial) : std::nullopt;
    if (!contrast || contrast->difference.covers(0) ||
        std::abs(contrast->difference.value) < least_move) {
      continue;
    }
    const Estimate& move = contrast->difference;
    const std::string subject = lever.setting.key + '=' + lever.setting.value;
    findings.push_back(
        {.severity =
             std::abs(move.value) > trials.task().tolerance ? Severity::Low : Severity::Note,
         .kind = Kind::Ruling,
         .subject = subject,
         .estimate = move,
         .size = std::abs(move.value),
         .message = fmt::format("The ruling {}, in place of {}, moves the score of {} by {:+.1f} "
                                "points ({:+.1f} to {:+.1f}).",
                                subject, to_text(lever.parameter->value), watched.name(),
                                100 * move.value, 100 * move.low, 100 * move.high),
         .example = trial->first_where(
             [&](std::size_t game) { return trial->games[game].parts != base->games[game].parts; }),
         .command = command_on(
             trials.task().base, "sweep",
             {"--vary", fmt::format("{}={},{}", lever.setting.key, to_text(lever.parameter->value),
                                    lever.setting.value)})});
  }
}

}  // namespace evenfield::audit
