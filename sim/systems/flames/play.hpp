#pragma once

#include "sim/referee/refereed.hpp"
#include "sim/systems/flames/action.hpp"
#include "sim/systems/flames/view.hpp"

namespace evenfield::flames {

/// A view that can also change the game. Only the rules have one.
class Play final : private Procedures, public Refereed<View, State> {
 public:
  Play(const Ruleset& rules, Game<State>& game, Observer* observer)
      : Refereed(rules, game, observer, this) {}
  // The referee points back at it.
  Play(const Play&) = delete;
  Play& operator=(const Play&) = delete;

  [[nodiscard]] State& edit() { return edited_; }
  [[nodiscard]] Platoon& edit(PieceId id) { return edited_.platoons[id]; }
  [[nodiscard]] Team& edit(TeamId id) { return edited_.teams[position_of(id)]; }

  /// A D6. `need` is only for the replay, and 0 if there is none.
  template <class Subject>
  int roll(Subject subject, std::string_view purpose, int need = 0) {
    const int face = d6();
    if (journal() != nullptr) [[unlikely]] {
      tell_roll(name_of(subject), purpose, {&face, 1}, need);
    }
    return face;
  }
  template <class Subject>
  bool passes(Subject subject, std::string_view purpose, int need) {
    return roll(subject, purpose, need) >= need;
  }
  /// A Motivation test, which the company commander lets a platoon take twice.
  bool holds_nerve(PieceId id, std::string_view purpose);
  /// The platoon's one roll of the turn for how far it sees.
  int visibility_of(PieceId id);
  void tell_roll(std::string_view who, std::string_view purpose, std::span<const int> faces,
                 int need) const;

  /// `refresh` must follow.
  void put(TeamId id, Point at, Point facing);
  /// Brings the board up to date with whatever has happened to the platoon.
  void refresh(PieceId id);
  void mark(PieceId id, Mark mark) {
    edit_board().set_tags(id, piece(id).tags | TagSet{tag_of(mark)});
  }
  /// Keeps its tags for bailed vehicles up to date, as `refresh` does.
  void note_damage(PieceId id);

 private:
  void open_turn() override;
  void take_in_table() override;
  void carry_out(std::size_t /*procedure*/) override {}
  void conclude() override {}
};

}  // namespace evenfield::flames
