#pragma once

#include "agents/flames/reading.hpp"
#include "agents/seated.hpp"

namespace evenfield::flames {

/// Plays one seat through one game. It can be copied along with the game.
class Agent : public Seated<Ruleset> {
 public:
  // For look-ahead. A second round adds more luck than news, where so little falls in each.
  static constexpr int rounds_ahead = 1;
  static TagSet telling_tags() {
    return {tag_of(Mark::Pinned), tag_of(Mark::DugIn), tag_of(Mark::Bailed)};
  }

  Agent(const Ruleset& rules, const Preparation& preparation, Seat seat, GameKey key)
      : Seated(rules, preparation, seat, key) {
    reading_.temper = &usual_temper(rules);
  }

  Action choose(const State& state, Decision decision);
  /// Why it has just chosen the action. Nothing without a notebook.
  std::vector<Deliberation> account_for(const State& state, Decision decision,
                                        const Action& action);

 private:
  void catch_up(const Context& context);
  void begin_step(const Context& context);
  Action play(const Context& context);
  /// Takes the seat's platoons one by one, until one has something to do.
  Action next_deed(const Context& context);

  Reading reading_;
  int read_in_round_ = -1;
  bool has_seen_platoons_ = false;  ///< Its own, deployed.
  Phase step_ = Phase::SetUp;
  FixedList<PieceId, max_platoons> waiting_;  ///< In this step. The next is last.
  PlatoonSet may_yet_charge_;
  bool may_yet_strike_ = false;
  bool has_been_writing_ = false;  ///< Orders for its reinforcements.
  std::uint32_t board_seen_ = 0;   ///< Its revision, when the sheets were last written.
};

}  // namespace evenfield::flames
