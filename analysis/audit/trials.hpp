#pragma once

// The games that an audit plays.

#include "analysis/audit/finding.hpp"
#include "analysis/stats/paired_sample.hpp"

namespace evenfield::audit {

struct Task {
  Recipe base;
  double effort = 1;
  double tolerance = 0.05;
  std::uint64_t seed = 1;
  int threads = 0;
  const std::atomic<bool>* interrupt = nullptr;
  /// Told what is being looked into, and of the games played so far in all.
  std::function<void(std::string_view step, Count played)> on_progress;
};

/// Thrown from `Trials`, and caught by the audit.
struct Interruption {};

/// A side, by one trait.
struct Party {
  Trait trait = Trait::Order;
  std::string label;

  [[nodiscard]] std::optional<Seat> seat_in(const GameRecord& game, const Scenario& scenario) const;
  [[nodiscard]] std::optional<SideTotals> totals_in(const Totals& totals) const;
  /// Such as `the first player`.
  [[nodiscard]] std::string name() const;
};

/// One variant's games.
struct Trial {
  struct Game {
    std::uint64_t signature = 0;  ///< Of its length, its ending, its winners and its tallies.
    std::optional<int> parts;     ///< Of the watched side's score.
  };

  Recipe recipe;
  std::shared_ptr<const Match> match;
  Totals totals;
  std::uint64_t seed = 0;
  std::vector<Game> games;

  /// The first game for which `suits(number)` holds.
  template <class Suits>
  [[nodiscard]] std::optional<Example> first_where(Suits suits) const {
    for (std::size_t number = 0; number < games.size(); ++number) {
      if (suits(number)) {
        return Example{recipe, {seed, number}};
      }
    }
    return std::nullopt;
  }
};

/// The watched side's score in a variant, against that in the same games of the base.
std::optional<Contrast> contrast_of(const Trial& base, const Trial& variant);

/// The variant's first game that went otherwise than in the base.
std::optional<Example> first_change(const Trial& base, const Trial& variant);

class Trials {
 public:
  struct Terms {
    Count games = 0;  ///< At an effort of 1.
    Party watched;
    bool is_fresh = false;  ///< On dice that had no part in choosing what to try.
    /// Sees each game, with its course.
    std::function<void(Count game, const GameRecord&)> on_game;
  };

  /// Throws `InputError` if the base does not load. The task must outlive this.
  explicit Trials(const Task& task);

  [[nodiscard]] const Task& task() const { return task_; }
  [[nodiscard]] const Variant& variant() const { return variant_; }
  [[nodiscard]] const Scenario& scenario() const { return variant_.match->scenario(); }
  [[nodiscard]] double fair_score() const { return scenario().even_score(); }
  [[nodiscard]] Count games_played() const { return played_; }
  [[nodiscard]] Count scaled(Count games) const;

  void begin_step(std::string_view step) { step_ = step; }
  /// Throws `CellFailure` if a game cannot be played.
  Trial play_base(const Terms& terms);
  /// Nothing if the scenario cannot be loaded or played with those changes.
  std::optional<Trial> play(const std::vector<Setting>& changes, const Terms& terms);

  /// Gives seat a one agent and the rest another, whatever the settings had them be.
  [[nodiscard]] std::vector<Setting> seating(const std::string& first,
                                             const std::string& rest) const;

 private:
  Trial play_match(const Recipe& recipe, std::shared_ptr<const Match> match, const Terms& terms);

  const Task& task_;
  Variant variant_;
  std::string_view step_;
  Count played_ = 0;
};

}  // namespace evenfield::audit
