#include "analysis/audit/balance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "analysis/stats/significance.hpp"

namespace evenfield::audit {
namespace {

constexpr Count lookahead_games = 1000;
constexpr Count games_of_a_layout = 2000;
constexpr int layouts = 4;
/// An edge of this many tolerances is severe.
constexpr double severe = 2;

constexpr std::array<std::pair<Trait, Kind>, 5> kinds_by_trait{{{Trait::Role, Kind::Role},
                                                                {Trait::Force, Kind::Force},
                                                                {Trait::Order, Kind::Order},
                                                                {Trait::Edge, Kind::Edge},
                                                                {Trait::Seat, Kind::Seat}}};

bool go_together(const Totals& totals, Trait first, Trait second) {
  const std::size_t crossed = sides_by(totals, {first, second}).size();
  return crossed == sides_by(totals, {first}).size() &&
         crossed == sides_by(totals, {second}).size();
}

/// Such an edge or place in the order tells no more than the role does.
bool is_mostly_one_role(const Totals& totals, Trait trait, const Side& side) {
  return std::ranges::any_of(sides_by(totals, {trait, Trait::Role}), [&](const Side& crossed) {
    return crossed.label.starts_with(side.label + '+') &&
           10 * crossed.totals.games() >= 9 * side.totals.games();
  });
}

/// Games with other agents or another layout.
struct Alternative {
  std::string name;
  std::optional<Trial> trial;
};

void add_check(const std::string& name, const Party& party, const Trial* trial,
               std::vector<Check>& checks) {
  if (const std::optional<SideTotals> side =
          trial != nullptr ? party.totals_in(trial->totals) : std::nullopt) {
    checks.push_back({name, side->score()});
  }
}

std::vector<Alternative> play_alternatives(Trials& trials, const Trial* usual) {
  std::vector<Alternative> alternatives;
  std::optional<Trial> foresight =
      trials.play(trials.seating("lookahead", "lookahead"), {lookahead_games});
  // With too few playouts, or against a secret force, it is only `balanced` again.
  if (foresight && (usual == nullptr || first_change(*usual, *foresight))) {
    alternatives.push_back({"lookahead", std::move(foresight)});
  }
  for (int layout = 1; layout <= (trials.variant().has_loose_terrain ? layouts : 0); ++layout) {
    alternatives.push_back(
        {fmt::format("shifted terrain {}", layout),
         trials.play({{"layout_shift", std::to_string(layout)}}, {games_of_a_layout})});
  }
  return alternatives;
}

Party as_given_a_head_start(const Totals& totals, const Party& party) {
  const bool goes_by_seat = (party.trait == Trait::Force || party.trait == Trait::Edge) &&
                            go_together(totals, Trait::Seat, party.trait);
  for (const Side& side :
       goes_by_seat ? sides_by(totals, {Trait::Seat, party.trait}) : std::vector<Side>()) {
    if (side.label.substr(2) == party.label) {
      return {Trait::Seat, side.label.substr(0, 1)};
    }
  }
  return party;
}

std::string message_on(const Imbalance& imbalance, double fair) {
  std::string name = imbalance.party.name();
  name.front() = static_cast<char>(std::toupper(name.front()));
  return fmt::format("{} {}: it scores {}, where {:.0f}% is even.", name,
                     imbalance.score.value > fair ? "has an edge" : "is at a disadvantage",
                     in_words(imbalance.score), 100 * fair);
}

}  // namespace

std::vector<Imbalance> imbalances_in(const Totals& totals, double tolerance) {
  const Scenario& scenario = totals.scenario();
  const double fair = scenario.even_score();
  const double widening =
      errors_for_all_of(kinds_by_trait.size() * scenario.seat_count) / errors_in_95;
  const auto score_of = [](const Side& side) { return side.totals.score().value; };
  std::vector<Imbalance> found;
  for (const auto& [trait, kind] : kinds_by_trait) {
    const std::vector<Side> sides = sides_by(totals, {trait});
    // A role that is earned goes with a win without causing it.
    if (sides.empty() || (trait == Trait::Role && scenario.roles.empty())) {
      continue;
    }
    const Side& best = *std::ranges::max_element(sides, {}, score_of);
    const Side& worst = *std::ranges::min_element(sides, {}, score_of);
    const Side& furthest = score_of(best) - fair >= fair - score_of(worst) - 1e-9 ? best : worst;
    const Estimate score = furthest.totals.score();
    const auto is_the_same = [&, &trait = trait](const Imbalance& other) {
      return go_together(totals, other.party.trait, trait) ||
             (other.party.trait == Trait::Role && is_mostly_one_role(totals, trait, furthest));
    };
    if (std::abs(score.value - fair) > std::max(tolerance, widening * score.half_width()) &&
        std::ranges::none_of(found, is_the_same)) {
      found.push_back({{trait, furthest.label},
                       {trait, best.label},
                       as_given_a_head_start(totals, {trait, worst.label}),
                       score});
    }
  }
  std::ranges::stable_sort(found, std::greater(), [&](const Imbalance& imbalance) {
    return std::abs(imbalance.score.value - fair);
  });
  return found;
}

Findings weigh_imbalances(Trials& trials, const Tournament& styles,
                          const std::vector<Imbalance>& imbalances) {
  const std::vector<Alternative> alternatives = imbalances.empty()
                                                    ? std::vector<Alternative>()
                                                    : play_alternatives(trials, styles.trial(0, 0));
  const double fair = trials.fair_score();
  const double tolerance = trials.task().tolerance;
  Findings findings;
  for (const Imbalance& imbalance : imbalances) {
    const Party& party = imbalance.party;
    std::vector<Check> checks;
    for (std::size_t style = 0; style < whole_styles; ++style) {
      add_check(styles.plans()[style], party, styles.trial(style, style), checks);
    }
    if (const std::optional<Estimate> mixed = styles.equilibrium_for(party)) {
      checks.push_back({"the styles' best mix", *mixed});
    }
    for (const Alternative& alternative : alternatives) {
      add_check(alternative.name, party, alternative.trial ? &*alternative.trial : nullptr, checks);
    }
    const Robustness robustness = robustness_of(imbalance.score, checks, fair, tolerance);
    const double size = std::abs(imbalance.score.value - fair);
    const bool is_severe = size > severe * tolerance && robustness != Robustness::Fragile;
    findings.push_back(
        {.severity = is_severe ? Severity::High : Severity::Medium,
         .kind =
             std::ranges::find(kinds_by_trait, party.trait, &std::pair<Trait, Kind>::first)->second,
         .subject = party.label,
         .estimate = imbalance.score,
         .size = size,
         .message = message_on(imbalance, fair),
         .robustness = robustness,
         .checks = std::move(checks),
         .command = command_on(trials.task().base, "run")});
  }
  return findings;
}

}  // namespace evenfield::audit
