#pragma once

#include "sim/referee/refereed.hpp"
#include "sim/systems/epic/action.hpp"
#include "sim/systems/epic/view.hpp"

namespace evenfield::epic {

/// A view that can also change the game. Only the rules have one.
class Play final : private Procedures, public Refereed<View, State> {
 public:
  Play(const Ruleset& rules, Game<State>& game, Observer* observer)
      : Refereed(rules, game, observer, this), is_watched_(observer != nullptr) {}
  // The referee points back at it.
  Play(const Play&) = delete;
  Play& operator=(const Play&) = delete;

  [[nodiscard]] bool is_watched() const { return is_watched_; }
  [[nodiscard]] State& edit() { return edited_; }
  [[nodiscard]] Side& edit(Seat seat) { return edited_.sides[seat]; }
  [[nodiscard]] Detachment& edit(PieceId id) { return edited_.detachments[id]; }
  [[nodiscard]] Unit& edit(UnitId id) { return edited_.units[position_of(id)]; }

  /// A D6. `need` is only for the replay, and 0 if there is none.
  template <class Subject>
  int roll(Subject subject, std::string_view purpose, int need = 0) {
    const int face = d6();
    tell_roll(subject, purpose, {&face, 1}, need);
    return face;
  }
  template <class Subject>
  bool passes(Subject subject, std::string_view purpose, int need) {
    return roll(subject, purpose, need) >= need;
  }
  template <class Subject>
  void tell_roll(Subject subject, std::string_view purpose, std::span<const int> faces,
                 int need) const {
    if (journal() != nullptr && !faces.empty()) [[unlikely]] {
      write_roll(name_of(subject), purpose, faces, need);
    }
  }
  /// Luck of its own, for something that is rolled once in a game or a turn.
  [[nodiscard]] Dice dice_for(std::string_view purpose, std::size_t number = 0) const {
    return Dice(referee_.dice().key, Stream::Rule).branch(hash_text(purpose)).branch(number);
  }
  /// It passes untested if it has no blast markers.
  bool passes_leadership(PieceId id, std::string_view purpose);

  /// Adds a piece off the table. It has units unless it is a counter.
  PieceId enlist(Piece piece, std::span<const UnitType* const> types);
  void add_feature(const Feature& feature);
  /// `refresh` must follow.
  void put(UnitId id, Point at, std::span<const Patch> ground);
  /// Brings the board up to date with whatever has happened to the detachment.
  void refresh(PieceId id);
  void set_broken(PieceId id, bool is_broken);

 private:
  void write_roll(std::string_view who, std::string_view purpose, std::span<const int> faces,
                  int need) const;
  void take_in_table() override;
  void carry_out(std::size_t /*procedure*/) override {}
  void conclude() override;

  bool is_watched_;
};

}  // namespace evenfield::epic
