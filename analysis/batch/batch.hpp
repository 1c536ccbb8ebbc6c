#pragma once

#include <atomic>
#include <functional>
#include <stdexcept>
#include <string>

#include "agents/match.hpp"
#include "analysis/stats/distribution.hpp"

namespace evenfield {

/// One game threw, and the message is that of its exception.
class GameFailure : public std::runtime_error {
 public:
  GameFailure(GameKey key, const std::exception& cause);

  [[nodiscard]] GameKey key() const { return key_; }
  /// Whether the scenario's rules are to blame, rather than the program.
  [[nodiscard]] bool is_scenario_fault() const { return is_scenario_fault_; }

  [[nodiscard]] bool is_lack_of_room() const { return is_lack_of_room_; }

 private:
  GameKey key_;
  bool is_scenario_fault_;
  bool is_lack_of_room_;
};

struct Batch {
  std::uint64_t seed = 1;
  Count games = 0;
  int threads = 0;                               ///< 0 for one on each core.
  const std::atomic<bool>* interrupt = nullptr;  ///< Once it is set, no more games are started.
};

/// Takes the games one at a time and in order from 0. Returns whether it wants another.
using GameSink = std::function<bool(Count game, const GameRecord& record)>;

/// Plays games in parallel and holds only a few at a time. What the sink sees does not depend on
/// the threads: that includes the `GameFailure`, which is always for the first game that fails.
void play_batch(const Match& match, const Batch& batch, const GameSink& sink);

}  // namespace evenfield
