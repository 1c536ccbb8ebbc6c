#pragma once

#include <atomic>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>

#include "agents/match.hpp"
#include "analysis/stats/distribution.hpp"

namespace evenfield {

/// One game threw, and the message is that of its exception.
class GameFailure : public std::runtime_error {
 public:
  GameFailure(std::size_t match, GameKey key, const std::exception& cause);

  /// Its place among the matches that were being played.
  [[nodiscard]] std::size_t match() const { return match_; }
  [[nodiscard]] GameKey key() const { return key_; }
  /// Whether the scenario's rules are to blame, rather than the program.
  [[nodiscard]] bool is_scenario_fault() const { return is_scenario_fault_; }

  [[nodiscard]] bool is_lack_of_room() const { return is_lack_of_room_; }

 private:
  std::size_t match_;
  GameKey key_;
  bool is_scenario_fault_;
  bool is_lack_of_room_;
};

using Matches = std::span<const Match* const>;

struct Batch {
  std::uint64_t seed = 1;
  Count games = 0;
  int threads = 0;                               ///< 0 for one on each core.
  const std::atomic<bool>* interrupt = nullptr;  ///< Once it is set, no more games are started.
  bool takes_courses = false;
};

/// One game to be played.
struct Fixture {
  std::size_t match = 0;
  GameKey key;
};

/// The fixture at each place in the order of play, counting from 0. Any thread may ask.
using Schedule = std::function<Fixture(Count place)>;

/// Takes the games one at a time and in order. Returns whether it wants another.
using GameSink = std::function<bool(Count place, const GameRecord& record)>;

/// Plays games in parallel and holds only a few at a time. What the sink sees does not depend on
/// the threads: that includes the `GameFailure`, which is always for the first game that fails.
/// The batch's seed is not used.
void play_schedule(Matches matches, const Schedule& schedule, const Batch& batch,
                   const GameSink& sink);

/// `play_schedule`, or whatever does the same by other means.
using SchedulePlayer = std::function<void(Matches, const Schedule&, const Batch&, const GameSink&)>;

/// The same, for one match's games from 0.
void play_batch(const Match& match, const Batch& batch, const GameSink& sink);

/// So many, or for 0 one on each core that the process may use.
int threads_for(int wanted);

/// Does a job for each number below `count`, in parallel. If any throw, the first in order is
/// thrown.
void for_each_in_parallel(std::size_t count, int threads,
                          const std::function<void(std::size_t)>& job);

}  // namespace evenfield
