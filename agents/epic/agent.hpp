#pragma once

#include "agents/epic/reading.hpp"
#include "agents/seated.hpp"
#include "sim/systems/epic/action.hpp"

namespace evenfield::epic {

/// Plays one seat through one game. It can be copied along with the game.
class Agent : public Seated<Ruleset> {
 public:
  using Seated::Seated;

  Action choose(const State& state, Decision decision);
  /// Why it has just chosen the action. Nothing without a notebook.
  std::vector<Deliberation> account_for(const State& state, Decision decision,
                                        const Action& action);

 private:
  void catch_up(const Context& context);
  static Action prepare(const Context& context);
  Action play(const Context& context);
  Action next_shot(const Context& context);

  Reading reading_;
  DetachmentSet written_;         ///< Those that have sheets.
  std::uint32_t board_seen_ = 0;  ///< Its revision, when they were last brought up to date.
  int round_seen_ = -1;
  Phase phase_seen_ = Phase::SetUp;
  DetachmentSet without_targets_;  ///< In this step of shooting.
};

}  // namespace evenfield::epic
