#pragma once

#include <functional>
#include <mutex>
#include <vector>

#include "agents/judgement.hpp"
#include "agents/match.hpp"

namespace evenfield {

/// How the two seats of a match make their sealed choices. A seat with no solved mix learns from
/// practice games, which are played once, when a choice is first wanted, and are the same whatever
/// a run's seed.
class Bidding {
 public:
  /// The chance of each value, from the least up, as a share of their sum.
  using Mix = std::vector<double>;
  /// Plays a game with every choice already made.
  using Practice = std::function<GameRecord(GameKey, const Casting&)>;

  Bidding(const Scenario& scenario, Practice practice, std::vector<BySeat<Mix>> solved = {})
      : scenario_(scenario), solved_(std::move(solved)), practice_(std::move(practice)) {}

  /// Any number of threads may ask at once.
  [[nodiscard]] int seal(std::size_t choice, Seat seat, Judgement& judgement) const;

 private:
  [[nodiscard]] BySeat<Mix> learn(const SealedChoice& choice) const;

  const Scenario& scenario_;
  std::vector<BySeat<Mix>> solved_;  ///< By choice.
  Practice practice_;
  mutable std::mutex learning_;
  mutable std::vector<BySeat<Mix>> mixes_;
};

}  // namespace evenfield
