#pragma once

#include <optional>

#include "sim/referee/refereed.hpp"
#include "sim/systems/warmachine/action.hpp"
#include "sim/systems/warmachine/view.hpp"

namespace evenfield::warmachine {

using Faces = FixedList<int, 12>;

/// A view that can also change the game. Only the rules have one.
class Play : public Refereed<View, State> {
 public:
  Play(const Ruleset& rules, Game<State>& game, Observer* observer)
      : Refereed(rules, game, observer) {}

  [[nodiscard]] State& edit() { return edited_; }
  [[nodiscard]] Model& edit(PieceId id) { return edited_.models[id]; }
  [[nodiscard]] Squad& edit_squad(PieceId member) { return edited_.squads[model(member).squad]; }
  [[nodiscard]] Side& edit(Seat seat) { return edited_.sides[seat]; }

  [[nodiscard]] Work& top() { return edited_.work.back(); }
  void begin(const Work& work) { edited_.work.push_back(work); }
  /// Drops the record in progress, so that references to it must not be used again.
  void finish() { edited_.work.pop_back(); }

  template <class... Values>
  void tell_roll(std::string_view purpose, const Faces& faces, fmt::format_string<Values...> format,
                 Values&&... values) const {
    if (journal() != nullptr) [[unlikely]] {
      journal()->roll(purpose, faces, fmt::format(format, std::forward<Values>(values)...));
    }
  }

  Faces roll(int dice);
  /// A D6 for one of six directions, of which the first is `ahead`.
  Point roll_direction(Point ahead) {
    return rotated(ahead, sixths[static_cast<std::size_t>(d6() - 1)]);
  }

  /// Brings a model's stats and tags up to date with whatever has happened to it.
  void refresh(PieceId id);
  void refresh(ModelSet models) {
    for (const PieceId id : models) {
      refresh(id);
    }
  }
  /// Spends focus or fury, or forces a beast.
  void spend(PieceId id, int points) {
    edit(id).essence += profile(id).kind == Kind::Warbeast ? points : -points;
  }
  void knock_down(PieceId id);
  void stand_up(PieceId id);
};

int sum_of(const Faces& faces);

// Each kind of work has three functions. `step` does what needs no choice, and returns a prompt
// when one is needed; `allows` and `apply` then deal with the answer.

using Next = std::optional<Prompt>;

Next step(Play& play, Inheritance& inheritance);
bool allows(const View& view, const Inheritance& inheritance, const Action& action);
void apply(Play& play, Inheritance& inheritance, const Action& action);

Next step(Play& play, Turn& turn);
bool allows(const View& view, const Turn& turn, const Action& action);
void apply(Play& play, Turn& turn, const Action& action);

Next step(Play& play, Activation& activation);
bool allows(const View& view, const Activation& activation, const Action& action);
void apply(Play& play, Activation& activation, const Action& action);

Next step(Play& play, Damage& damage);
bool allows(const View& view, const Damage& damage, const Action& action);
void apply(Play& play, Damage& damage, const Action& action);

Next step(Play& play, Placement& placement);
bool allows(const View& view, const Placement& placement, const Action& action);
void apply(Play& play, Placement& placement, const Action& action);

/// A movement asks nothing itself.
Next step(Play& play, Movement& movement);

/// The Maintenance phase, and what a Control phase does before its choices.
void begin_turn(Play& play);
void begin_activation(Play& play, PieceId squad, bool pressed);

}  // namespace evenfield::warmachine
