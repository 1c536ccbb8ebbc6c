#pragma once

#include "agents/mordheim/context.hpp"
#include "agents/seated.hpp"

namespace evenfield::mordheim {

/// Plays one seat through one game. It can be copied along with the game.
class Agent : public Seated<Ruleset> {
 public:
  Agent(const Ruleset& rules, const Preparation& preparation, Seat seat, GameKey key);

  Action choose(const State& state, Decision decision);
  /// Why it has just chosen the action. Nothing without a notebook.
  std::vector<Deliberation> account_for(const State& state, Decision decision,
                                        const Action& action);

 private:
  /// A turn, or a step of set-up.
  struct Moment {
    int round = -1;
    Seat active = Seat::None;
    std::size_t step = 0;
    Phase phase = Phase::Outfit;
    bool is_placing = false;
    bool operator==(const Moment&) const = default;
  };

  void catch_up(const View& view);
  Action set_up(const Context& context, Topic topic);
  Action play(const Context& context);
  /// Takes the seat's pieces one by one, until one has something to do.
  std::optional<Action> next_deed(const Context& context);
  std::optional<Action> deed_of(const Context& context, PieceId id);
  void begin_phase(const Context& context);

  Goals goals_;
  Reading reading_;
  Moment read_at_;
  Moment phase_begun_at_;
  PieceList waiting_;  ///< In this phase. The next is last.
  /// Those who last chose to stay where they were. To save time, they stay one more turn unless
  /// disturbed.
  ModelSet resting_;
  int pattern_;
};

}  // namespace evenfield::mordheim
