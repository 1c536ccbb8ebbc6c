#include "analysis/audit/trials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/batch/measure.hpp"
#include "analysis/cluster/cluster.hpp"

namespace evenfield::audit {
namespace {

std::uint64_t signature_of(const GameRecord& game, const Scenario& scenario) {
  Dice hash(static_cast<std::uint64_t>(game.rounds));
  const auto add = [&](auto number) { hash = hash.branch(static_cast<std::uint64_t>(number)); };
  add(game.activations);
  add(hash_text(scenario.ending_names[index_of(game.ending)]));
  for (const Seat seat : IdRange<Seat>(scenario.seat_count)) {
    add(game.leaders.contains(seat));
    add(game.seats[seat].points);
    // A block that is switched off may take its tally with it, so noughts are left out.
    for (const int tally : game.seats[seat].tallies.items) {
      if (tally != 0) {
        add(tally);
      }
    }
  }
  return hash();
}

}  // namespace

std::optional<Seat> Party::seat_in(const GameRecord& game, const Scenario& scenario) const {
  const BySeat<std::string> labels = sides_in(game, scenario, {trait});
  const auto* const found = std::ranges::find(labels.items, label);
  return label.empty() || found == labels.items.end()
             ? std::nullopt
             : std::optional(static_cast<Seat>(found - labels.items.begin()));
}

std::optional<SideTotals> Party::totals_in(const Totals& totals) const {
  for (Side& side : sides_by(totals, {trait})) {
    if (side.label == label) {
      return std::move(side.totals);
    }
  }
  return std::nullopt;
}

std::string Party::name() const {
  switch (trait) {
    case Trait::Order:
      return fmt::format("the {} player", label);
    case Trait::Edge:
      return fmt::format("the side at the {} edge", label);
    case Trait::Role:
      return "the " + label;
    default:
      return fmt::format("{} {}", trait_names[index_of(trait)], label);
  }
}

std::optional<Contrast> contrast_of(const Trial& base, const Trial& variant) {
  PairedSample sample(SideTotals::whole_share);
  for (std::size_t game = 0; game < std::min(base.games.size(), variant.games.size()); ++game) {
    sample.add(base.games[game].parts, variant.games[game].parts);
  }
  return sample.has_both() ? std::optional(sample.contrast()) : std::nullopt;
}

std::optional<Example> first_change(const Trial& base, const Trial& variant) {
  return variant.first_where([&](std::size_t game) {
    return game < base.games.size() && variant.games[game].signature != base.games[game].signature;
  });
}

Trials::Trials(const Task& task)
    : task_(task), variant_(load_variant(task.base.scenario, task.base.settings)) {}

Count Trials::scaled(Count games) const {
  constexpr Count fewest = 10;
  return std::max(static_cast<Count>(std::llround(static_cast<double>(games) * task_.effort)),
                  fewest);
}

Trial Trials::play_base(const Terms& terms) {
  try {
    return play_match(task_.base, variant_.match, terms);
  } catch (const GameFailure& failure) {
    throw CellFailure(failure, task_.base);
  }
}

std::optional<Trial> Trials::play(const std::vector<Setting>& changes, const Terms& terms) {
  const Recipe recipe = changed(task_.base, changes);
  try {
    return play_match(recipe, load_variant(recipe.scenario, recipe.settings).match, terms);
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const GameFailure& failure) {
    if (!failure.is_scenario_fault()) {
      throw CellFailure(failure, recipe);
    }
    return std::nullopt;
  }
}

std::vector<Setting> Trials::seating(const std::string& first, const std::string& rest) const {
  std::vector<Setting> settings{{"agent", rest}};
  if (first != rest) {
    settings.push_back({"a.agent", first});
  }
  for (const Setting& given : task_.base.settings) {
    if (given.key.ends_with(".agent") &&
        std::ranges::count(settings, given.key, &Setting::key) == 0) {
      const bool is_a_seats = given.key.size() == std::string_view("a.agent").size();
      settings.push_back({given.key, is_a_seats ? rest : "seat"});
    }
  }
  return settings;
}

Trial Trials::play_match(const Recipe& recipe, std::shared_ptr<const Match> match,
                         const Terms& terms) {
  const Scenario& played = match->scenario();
  const RunPlan plan{.seed = task_.seed + (terms.is_fresh ? 1 : 0),
                     .games = scaled(terms.games),
                     .threads = task_.threads};
  std::vector<Trial::Game> games;
  RunHooks hooks{.interrupt = task_.interrupt, .finds_patterns = terms.on_game != nullptr};
  hooks.player = cluster::player_for({{recipe.scenario, recipe.settings}});
  hooks.on_game = [&](Count number, std::span<const GameRecord> records) {
    const GameRecord& game = records.front();
    Trial::Game& brief = games.emplace_back(Trial::Game{signature_of(game, played)});
    if (const std::optional<Seat> seat = terms.watched.seat_in(game, played)) {
      brief.parts = parts_of(Measure::Score, game, *seat, played.side_count());
    }
    if (terms.on_game) {
      terms.on_game(number, game);
    }
    ++played_;
    if (task_.on_progress) {
      task_.on_progress(step_, played_);
    }
  };
  const RunResult result = play_run(*match, plan, hooks);
  if (!result.complete) {
    throw Interruption();
  }
  return {recipe, std::move(match), result.whole(), plan.seed, std::move(games)};
}

}  // namespace evenfield::audit
