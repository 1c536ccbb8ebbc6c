#include "analysis/audit/survey.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace evenfield::audit {
namespace {

// The shares of games beyond which each is a finding.
constexpr double many_stalls = 0.05;
constexpr double many_draws = 0.2;
constexpr double many_blow_outs = 0.25;
/// Of those in which a side is ahead a third of the way through, and that it goes on to win.
constexpr double telling_lead = 0.85;

/// The winner keeps two thirds of its troops, and no loser a fifth.
bool is_a_blow_out(const GameRecord& game, const Scenario& scenario) {
  const auto suits = [&](Seat seat) {
    const float left = game.course.troops_left[seat];
    return game.leaders.contains(seat) ? 3 * left >= 2 : 5 * left < 1;
  };
  bool all_suit = game.is_won();
  for (const Seat seat : IdRange<Seat>(scenario.seat_count)) {
    all_suit = all_suit && suits(seat);
  }
  return all_suit;
}

template <class Key>
std::optional<Example> example_in(const std::map<Key, Count>& firsts, const Key& key,
                                  const Trial& base) {
  const auto found = firsts.find(key);
  return found == firsts.end() ? std::nullopt
                               : std::optional(Example{base.recipe, {base.seed, found->second}});
}

}  // namespace

std::optional<Example> Survey::Sighting::example(const Trial& base) const {
  return games == 0 ? std::nullopt : std::optional(Example{base.recipe, {base.seed, first}});
}

void Survey::add(Count number, const GameRecord& game) {
  rounds_ += static_cast<Count>(game.rounds);
  first_endings_.try_emplace(game.ending, number);
  for (const RuleId rule : IdRange<RuleId>(scenario_.rule_names.size())) {
    if (game.rule_counts[rule] > 0) {
      first_firings_.try_emplace(rule, number);
    }
  }
  if (game.leaders.empty()) {
    stalls_.add(number);
  } else if (!game.is_won()) {
    draws_.add(number);
  }
  for (const Trait trait : IdRange<Trait>(game.is_won() ? trait_names.size() : 0)) {
    const BySeat<std::string> labels = sides_in(game, scenario_, {trait});
    for (const Seat seat : game.leaders) {
      first_wins_.try_emplace({trait, labels[seat]}, number);
    }
  }
  if (game.stages.empty()) {
    add_course(number, game);
  }
}

void Survey::add_course(Count number, const GameRecord& game) {
  if (is_a_blow_out(game, scenario_)) {
    blow_outs_.add(number);
  }
  leads_.resize(std::max(leads_.size(), game.course.leaders.size()));
  for (std::size_t round = 0; round < game.course.leaders.size(); ++round) {
    for (const Lead lead : IdRange<Lead>(lead_count)) {
      const Seat leader = game.course.leaders[round][lead];
      leads_[round][lead].ahead += leader != Seat::None ? 1 : 0;
      if (leader != Seat::None && game.is_won() && game.leaders.contains(leader)) {
        leads_[round][lead].won.add(number);
      }
    }
  }
}

void Survey::report(const Trial& base, Findings& findings) const {
  const auto report_many = [&](Kind kind, const Sighting& seen, double many, std::string_view are) {
    const Estimate rate = wilson(seen.games, base.totals.games());
    if (rate.low > many) {
      findings.push_back({.severity = rate.value > 2 * many ? Severity::Medium : Severity::Low,
                          .kind = kind,
                          .subject = "games",
                          .estimate = rate,
                          .size = rate.value - many,
                          .message = fmt::format("{} of games {}.", in_words(rate), are),
                          .example = seen.example(base),
                          .command = kind == Kind::BlowOuts ? run_into_a_folder(base.recipe)
                                                            : command_on(base.recipe, "run")});
    }
  };
  report_many(Kind::Stalls, stalls_, many_stalls, "are stopped with no result");
  report_many(Kind::Draws, draws_, many_draws, "are drawn");
  report_many(Kind::BlowOuts, blow_outs_, many_blow_outs,
              "are blow-outs: the winner keeps two thirds of its troops, and no loser a fifth");
  report_early_leads(base, findings);
}

void Survey::report_early_leads(const Trial& base, Findings& findings) const {
  const Count games = base.totals.games();
  const Count round = std::max<Count>((2 * rounds_ + 3 * games) / (6 * games), 1);
  for (const Lead lead : IdRange<Lead>(round <= leads_.size() ? lead_count : 0)) {
    const Leading& leading = leads_[round - 1][lead];
    const Estimate rate = wilson(leading.won.games, leading.ahead);
    if (2 * leading.ahead < games || rate.low <= telling_lead) {
      continue;
    }
    findings.push_back(
        {.severity = Severity::Medium,
         .kind = Kind::DecidedEarly,
         .subject = fmt::format("round {}", round),
         .estimate = rate,
         .size = rate.value - telling_lead,
         .message = fmt::format(
             "Games are decided early: the side that leads {} after round {} wins {}, though a "
             "game lasts {:.1f} rounds.",
             lead == Lead::OnScore ? "on the score" : "in troops", round, in_words(rate),
             static_cast<double>(rounds_) / static_cast<double>(games)),
         .example = leading.won.example(base),
         .command = run_into_a_folder(base.recipe)});
    return;
  }
}

std::optional<Example> Survey::win_for(const Trial& base, const Party& party) const {
  return example_in(first_wins_, {party.trait, party.label}, base);
}

std::optional<Example> Survey::game_with(const Trial& base, RuleId rule) const {
  return example_in(first_firings_, rule, base);
}

std::optional<Example> Survey::game_with(const Trial& base, EndingId ending) const {
  return example_in(first_endings_, ending, base);
}

}  // namespace evenfield::audit
