#pragma once

#include "agents/seated.hpp"
#include "agents/warmachine/plan.hpp"

namespace evenfield::warmachine {

/// Plays one seat through one game. It can be copied along with the game.
class Agent : public Seated<Ruleset> {
 public:
  Agent(const Ruleset& rules, const Preparation& preparation, Seat seat, GameKey key);

  Action choose(const State& state, Decision decision);
  /// Why it has just chosen the action. Nothing without a notebook.
  std::vector<Deliberation> account_for(const State& state, Decision decision,
                                        const Action& action);

 private:
  /// What the goals were last reviewed for.
  struct Situation {
    int round = -1;
    ModelSet alive;
    ModelSet carriers;
    bool operator==(const Situation&) const = default;
  };

  /// Where the activation in progress has got to.
  struct Progress {
    ModelSet moved;
    ModelSet finished;
    PieceId planned = PieceId::None;
    bool is_caster = false;
    Plan plan;
    Forecast peril;  ///< To the caster, like `camp`.
    int camp = 0;
  };

  Context catch_up(const View& view);
  Action set_up(const View& view, Topic topic);
  Action control(const Context& context);
  Action activate(const Context& context);
  Action act(const Context& context, PieceId squad);
  /// Each gives the model's next deed in that part of its activation, or nothing once there is
  /// none.
  std::optional<Action> move(const Context& context, PieceId id);
  [[nodiscard]] std::optional<Action> fight(const Context& context, PieceId id) const;
  void weigh_peril(const Context& context, Point place);

  Goals goals_;
  Sheets sheets_;
  Situation reviewed_;
  ModelSet minor_;  ///< Their worth is steady, and their deaths call for no review.

  Progress progress_;
};

}  // namespace evenfield::warmachine
