#include "analysis/tune/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "analysis/cluster/cluster.hpp"
#include "analysis/saved/counts.hpp"
#include "analysis/stats/significance.hpp"
#include "analysis/tune/surface.hpp"

namespace evenfield {
namespace {

constexpr Count most_opening_games = 400;
constexpr std::size_t cells_in_a_round = 4;
/// Fitting the surface costs the cube of this.
constexpr std::size_t most_cells_played = 400;
// Chances that a cell meets every target.
constexpr double sure_chance = 0.95;
constexpr double faint_chance = 0.02;
// Standard errors, in tolerances. A cell known this well is on the border, and more games will not
// move it off.
constexpr double fine_error = 0.2;
constexpr double coarse_error = 0.5;
/// The miss of a cell in which a side that a target names never comes up.
constexpr double hopeless = 1e9;

/// What the surfaces say of a cell. Sizes are in tolerances, and for the worst of the targets.
struct Forecast {
  std::size_t cell = 0;
  double departure = 0;
  Count games = 0;
  double chance = 1;  ///< That it meets them all.
  double miss = 0;
  double least_miss = 0;  ///< If it is as good as it may be.
  double error = 0;

  void add(const Belief& belief) {
    const double size = std::abs(belief.value);
    const double within = normal_share_below((1 - size) / belief.error) -
                          normal_share_below((-1 - size) / belief.error);
    chance *= within;
    miss = std::max(miss, size);
    least_miss = std::max(least_miss, size - 2 * belief.error);
    // Doubt about a target that is surely met calls for no games.
    error = within < 1 - faint_chance / 2 ? std::max(error, belief.error) : error;
  }

  [[nodiscard]] bool is_sure() const { return chance >= sure_chance; }

  /// The least is the best answer.
  [[nodiscard]] auto rank() const {
    return std::tuple(games == 0, !is_sure(), is_sure() ? departure : 0, miss);
  }
};

class Tuner {
 public:
  Tuner(const TuningTask& task, const RunPlan& plan, const RunHooks& hooks)
      : task_(task),
        plan_(plan),
        hooks_(hooks),
        budget_(search_budget(task.space, plan)),
        most_games_(games_expected(plan)),
        opening_games_(std::clamp<Count>(most_games_ / 4, 1, most_opening_games)),
        dice_(GameKey{plan.seed}, Stream::Agent),
        surfaces_(task.targets.size() + 1, Surface(task_.space.is_listed())) {}

  Proposal run() {
    std::vector<std::size_t> next = task_.space.spread(4 + 6 * task_.space.axes().size(), dice_);
    Forecast best{.cell = next.front(), .chance = 0};
    bool is_ruled_out = false;
    while (!next.empty() && games_ < budget_ && trials_.size() < most_cells_played && play(next)) {
      const std::vector<Forecast> forecasts = forecast(best.cell);
      best = *std::ranges::min_element(forecasts, {}, &Forecast::rank);
      next = worth_playing(forecasts, best);
      is_ruled_out = std::ranges::min(forecasts, {}, &Forecast::least_miss).least_miss > 1;
    }
    return {best.cell, best.chance >= 0.5, is_ruled_out, next.empty(), games_, trials_.size()};
  }

 private:
  struct Trial {
    std::shared_ptr<const Match> match;
    Gauge gauge;
  };

  [[nodiscard]] Recipe recipe_of(std::size_t cell) const {
    return changed(task_.base, settings_at(task_.space.axes(), cell, "--vary"));
  }

  void load(const std::vector<std::size_t>& cells) {
    std::vector<std::shared_ptr<const Match>> loaded(cells.size());
    for_each_in_parallel(cells.size(), plan_.threads, [&](std::size_t position) {
      if (!trials_.contains(cells[position])) {
        loaded[position] = task_.make_match(recipe_of(cells[position]));
      }
    });
    for (std::size_t position = 0; position < cells.size(); ++position) {
      if (const std::shared_ptr<const Match>& match = loaded[position]) {
        trials_.emplace(cells[position], Trial{match, Gauge(*match, task_.targets)});
      }
    }
  }

  /// Doubles each cell's games. Returns false if it is interrupted.
  bool play(const std::vector<std::size_t>& cells) {
    load(cells);
    std::vector<const Match*> matches;
    std::vector<cluster::Origin> origins;
    std::vector<Fixture> fixtures;
    for (const std::size_t cell : cells) {
      const Trial& trial = trials_.at(cell);
      // Each cell has dice of its own, as the surface takes the readings' errors to be unrelated.
      const std::uint64_t seed = hash_text(fmt::format("search {} {}", plan_.seed, cell));
      const Count played = trial.gauge.games();
      const Count wanted = std::clamp(2 * played, opening_games_, most_games_);
      for (Count game = played; game < wanted && games_ + fixtures.size() < budget_; ++game) {
        fixtures.push_back({matches.size(), {seed, game, 0}});
      }
      matches.push_back(trial.match.get());
      origins.push_back({task_.base.scenario, recipe_of(cell).settings});
    }
    const Count expected = games_ + fixtures.size();
    if (log_.size() < task_.log.size()) {
      for (const std::size_t cell : cells) {
        restore_gauge(log_.emplace_back(task_.log.at(log_.size())), trials_.at(cell).gauge);
      }
      games_ = expected;
      return true;
    }
    const auto take = [&](Count place, const GameRecord& record) {
      trials_.at(cells[fixtures[place].match]).gauge.add(record);
      if (++games_ % 100 == 0 && hooks_.on_progress) {
        hooks_.on_progress(games_, budget_);
      }
      return true;
    };
    try {
      cluster::player_for(std::move(origins))(
          matches, [&](Count place) { return fixtures[place]; },
          {.games = fixtures.size(), .threads = plan_.threads, .interrupt = hooks_.interrupt},
          take);
    } catch (const GameFailure& failure) {
      throw CellFailure(failure, recipe_of(cells[failure.match()]));
    }
    if (games_ == expected) {
      log_round(cells);
    }
    return games_ == expected;
  }

  void log_round(const std::vector<std::size_t>& cells) {
    for (const std::size_t cell : cells) {
      log_.push_back(saved_gauge(trials_.at(cell).gauge));
    }
    if (task_.on_round) {
      task_.on_round(log_);
    }
  }

  /// One past the last target stands for the limit on unfinished games.
  [[nodiscard]] std::vector<Reading> readings_of(std::size_t target) const {
    const bool is_limit = target == task_.targets.size();
    const double tolerance = is_limit ? most_unfinished : task_.targets[target].tolerance;
    std::vector<Reading> readings;
    for (const auto& [cell, trial] : trials_) {
      if (const std::optional<Estimate> miss =
              is_limit ? trial.gauge.unfinished() : trial.gauge.miss(target)) {
        readings.push_back(
            {task_.space.coordinates_of(cell),
             {miss->value / tolerance, miss->half_width() / errors_in_95 / tolerance}});
      }
    }
    if (readings.empty()) {
      throw InputError(fmt::format("--target {}: a side that it names came up in no game",
                                   task_.targets[target].metric.text));
    }
    return readings;
  }

  std::vector<Forecast> forecast(std::size_t best_cell) {
    std::vector<Forecast> forecasts;
    forecasts.reserve(trials_.size());
    for (const auto& [cell, trial] : trials_) {
      Forecast& one = forecasts.emplace_back(
          Forecast{cell, task_.space.departure_of(cell), trial.gauge.games()});
      if (own_miss(trial.gauge).value == hopeless) {
        one.add({hopeless, fine_error});
      }
    }
    for (const std::size_t cell : task_.space.sample(best_cell, dice_)) {
      if (!trials_.contains(cell)) {
        forecasts.push_back({cell, task_.space.departure_of(cell)});
      }
    }
    std::vector<Coordinates> places(forecasts.size());
    std::ranges::transform(forecasts, places.begin(), [&](const Forecast& one) {
      return task_.space.coordinates_of(one.cell);
    });
    for (std::size_t target = 0; target < surfaces_.size(); ++target) {
      const std::vector<Reading> readings = readings_of(target);
      if (target == task_.targets.size() &&
          std::ranges::all_of(readings, [](const Reading& one) { return one.seen.value == 0; })) {
        break;
      }
      const std::vector<Belief> beliefs = surfaces_[target].predict(readings, places);
      for (std::size_t position = 0; position < forecasts.size(); ++position) {
        forecasts[position].add(beliefs[position]);
      }
    }
    return forecasts;
  }

  /// The cells to which `promise` gives most, of those to which it gives anything.
  template <class Promise>
  [[nodiscard]] std::vector<std::size_t> most_promising(const std::vector<Forecast>& forecasts,
                                                        Promise promise) const {
    std::multimap<double, std::size_t, std::greater<>> ranked;
    for (const Forecast& one : forecasts) {
      if (const double gain = promise(one); gain > 1e-9 && one.games < most_games_) {
        ranked.emplace(gain, one.cell);
      }
    }
    std::vector<std::size_t> cells;
    for (auto entry = ranked.begin(); entry != ranked.end() && cells.size() < cells_in_a_round;
         ++entry) {
      cells.push_back(entry->second);
    }
    return cells;
  }

  /// A cell's worst miss in tolerances, from its own games with no help from the surface.
  [[nodiscard]] Belief own_miss(const Gauge& gauge) const {
    Belief worst{gauge.unfinished().low / most_unfinished, 0};
    for (std::size_t target = 0; target < task_.targets.size(); ++target) {
      const double tolerance = task_.targets[target].tolerance;
      const std::optional<Estimate> miss = gauge.miss(target);
      if (!miss) {
        return {hopeless, 0};
      }
      if (const double size = std::abs(miss->value) / tolerance; size >= worst.value) {
        worst = {size, miss->half_width() / errors_in_95 / tolerance};
      }
    }
    return worst;
  }

  /// A surface rounds off a sharp dip. So before the search gives up, it plays round the cell that
  /// has done best, until each neighbour is known to be no better or is known well.
  [[nodiscard]] std::vector<std::size_t> unproven_round_the_best() const {
    const auto& [best, trial] = *std::ranges::min_element(trials_, {}, [&](const auto& entry) {
      const Belief miss = own_miss(entry.second.gauge);
      return miss.value + miss.error;
    });
    const double to_beat = std::max(own_miss(trial.gauge).value, 1.0);
    std::vector<std::size_t> cells = task_.space.neighbours_of(best);
    cells.push_back(best);
    std::erase_if(cells, [&](std::size_t cell) {
      const auto played = trials_.find(cell);
      if (played == trials_.end()) {
        return false;
      }
      const Belief miss = own_miss(played->second.gauge);
      const double least = miss.value - 3 * miss.error;
      return least > to_beat || miss.error <= (least > 1 ? coarse_error : fine_error) ||
             played->second.gauge.games() >= most_games_;
    });
    return cells;
  }

  [[nodiscard]] std::vector<std::size_t> worth_playing(const std::vector<Forecast>& forecasts,
                                                       const Forecast& best) const {
    const double to_beat =
        best.is_sure() ? best.departure
                       : std::ranges::max(forecasts, {}, &Forecast::departure).departure + 1;
    std::vector<std::size_t> nearer = most_promising(forecasts, [&](const Forecast& one) {
      const bool is_open = one.error > fine_error || (one.games == 0 && one.chance >= 0.5);
      return is_open && one.chance >= faint_chance ? one.chance * (to_beat - one.departure) : 0;
    });
    if (!nearer.empty() || best.is_sure()) {
      return nearer;
    }
    // Nothing seems to meet the targets, so it makes sure of the cell that misses least.
    std::vector<std::size_t> closer = most_promising(forecasts, [&](const Forecast& one) {
      return one.games == 0 || one.error > coarse_error ? best.miss - coarse_error - one.least_miss
                                                        : 0;
    });
    if (closer.empty()) {
      return unproven_round_the_best();
    }
    return closer;
  }

  const TuningTask& task_;
  const RunPlan& plan_;
  const RunHooks& hooks_;
  Count budget_;
  Count most_games_;  ///< For one cell.
  Count opening_games_;
  Count games_ = 0;
  Dice dice_;
  std::vector<Surface> surfaces_;
  std::map<std::size_t, Trial> trials_;
  std::vector<std::string> log_;
};

}  // namespace

Count search_budget(const Space& space, const RunPlan& plan) {
  return std::min(space.size(), 10 + 10 * space.axes().size()) * games_expected(plan);
}

Proposal search(const TuningTask& task, const RunPlan& plan, const RunHooks& hooks) {
  return Tuner(task, plan, hooks).run();
}

}  // namespace evenfield
