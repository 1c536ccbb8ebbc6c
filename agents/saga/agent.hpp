#pragma once

#include "agents/saga/orders.hpp"
#include "agents/seated.hpp"

namespace evenfield::saga {

/// Plays one seat of one game of Saga. It sees the state, but never the rules' dice.
class Agent : public Seated<Ruleset> {
 public:
  Agent(const Ruleset& rules, const Preparation& preparation, Seat seat, GameKey key);

  Action choose(const State& state, Decision decision);
  /// Why it has just chosen the action. Nothing without a notebook.
  std::vector<Deliberation> account_for(const State& state, Decision decision,
                                        const Action& action);

 private:
  void begin_turn(const View& view);
  [[nodiscard]] Context catch_up(const View& view);
  [[nodiscard]] Context context_for(const View& view);
  Action seal(const Field& field);
  Action set_up(const Context& context, Topic topic);
  Action play(const Context& context);
  Action disengage(const Context& context, const Disengagement& disengagement);

  Goals goals_;
  Appraiser units_;
  TurnPlan plans_;
  Orders orders_;
  std::optional<Clock> last_seen_;
  AbilitySet in_force_;
};

static_assert(std::is_trivially_copyable_v<Agent>);

}  // namespace evenfield::saga
