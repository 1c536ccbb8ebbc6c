#pragma once

#include <optional>

#include "sim/referee/refereed.hpp"
#include "sim/systems/saga/action.hpp"
#include "sim/systems/saga/view.hpp"

namespace evenfield::saga {

/// A view that can also change the game. Only the rules have one.
class Play : public Refereed<View, State> {
 public:
  Play(const Ruleset& rules, Game<State>& game, Observer* observer)
      : Refereed(rules, game, observer) {}

  [[nodiscard]] Unit& edit(PieceId id) { return edited_.units[id]; }
  [[nodiscard]] Side& edit(Seat seat) { return edited_.sides[seat]; }
  [[nodiscard]] Work& top() { return edited_.work.back(); }

  void begin(const Work& work) { edited_.work.push_back(work); }
  /// Drops the record in progress, so that references to it must not be used again.
  void finish() { edited_.work.pop_back(); }

  void note_about(PieceId id, std::string_view text) const;
  void change_fatigue(PieceId id, int change, std::string_view reason);
  void take_off_board(Seat seat, AbilityId id, Faces dice);
  /// Spends the dice of a `Use` action.
  const Ability& spend(Seat seat, const Action& action);
  /// A unit that dies in melee tires the friends near it.
  void remove_figures(PieceId id, int figures, Cause cause);
  void wound(PieceId id, Cause cause);

 private:
  /// The friends who would be tired by the unit's death.
  [[nodiscard]] UnitSet mourners(PieceId id, Cause cause) const;
  /// The side that is fighting or shooting at the unit, or else using an ability on it.
  [[nodiscard]] Seat assailant_of(PieceId id) const;
  void mourn(UnitSet mourners);
};

// Each kind of work has three functions. `step` does what needs no choice, and returns a prompt
// when one is needed; `allows` and `apply` then deal with the answer.

using Next = std::optional<Prompt>;

Next step(Play& play, OrdersPhase& phase);
bool allows(const View& view, const OrdersPhase& phase, const Action& action);
void apply(Play& play, OrdersPhase& phase, const Action& action);

Next step(Play& play, ActivationPhase& phase);
bool allows(const View& view, const ActivationPhase& phase, const Action& action);
void apply(Play& play, ActivationPhase& phase, const Action& action);

Next step(Play& play, Activation& activation);
bool allows(const View& view, const Activation& activation, const Action& action);
void apply(Play& play, Activation& activation, const Action& action);

Next step(Play& play, Melee& melee);
bool allows(const View& view, const Melee& melee, const Action& action);
void apply(Play& play, Melee& melee, const Action& action);

Next step(Play& play, Shot& shot);
bool allows(const View& view, const Shot& shot, const Action& action);
void apply(Play& play, Shot& shot, const Action& action);

Next step(Play& play, Wounds& wounds);
bool allows(const View& view, const Wounds& wounds, const Action& action);
void apply(Play& play, Wounds& wounds, const Action& action);

Next step(Play& play, Disengagement& disengagement);
bool allows(const View& view, const Disengagement& disengagement, const Action& action);
void apply(Play& play, Disengagement& disengagement, const Action& action);

/// A volley asks nothing itself.
Next step(Play& play, Volley& volley);

}  // namespace evenfield::saga
