#pragma once

#include <functional>
#include <mutex>
#include <vector>

#include "agents/judgement.hpp"
#include "agents/match.hpp"

namespace evenfield {

/// How the two seats of a match make their sealed choices. They learn from practice games, which
/// are played once, when a choice is first wanted, and are the same whatever a run's seed.
class Bidding {
 public:
  /// Plays a game with every choice already made.
  using Practice = std::function<GameRecord(GameKey, const Casting&)>;

  Bidding(const Scenario& scenario, Practice practice)
      : scenario_(scenario), practice_(std::move(practice)) {}

  /// Any number of threads may ask at once.
  [[nodiscard]] int seal(std::size_t choice, Seat seat, Judgement& judgement) const;

 private:
  /// The chance of each value, from the least up, as a share of their sum.
  using Mix = std::vector<double>;

  [[nodiscard]] BySeat<Mix> learn(const SealedChoice& choice) const;

  const Scenario& scenario_;
  Practice practice_;
  mutable std::mutex learning_;
  mutable std::vector<BySeat<Mix>> mixes_;
};

}  // namespace evenfield
