#pragma once

#include <string_view>

#include "sim/referee/refereed.hpp"
#include "sim/systems/mordheim/action.hpp"
#include "sim/systems/mordheim/view.hpp"

namespace evenfield::mordheim {

/// A view that can also change the game. Only the rules have one.
class Play final : private Procedures, public Refereed<View, State> {
 public:
  Play(const Ruleset& rules, Game<State>& game, Observer* observer)
      : Refereed(rules, game, observer, this) {}
  // The referee points back at it.
  Play(const Play&) = delete;
  Play& operator=(const Play&) = delete;

  [[nodiscard]] State& edit() { return edited_; }
  [[nodiscard]] Model& edit(PieceId id) { return edited_.models[id]; }
  [[nodiscard]] Side& edit(Seat seat) {
    return seat == Seat::None ? edited_.wild : edited_.sides[seat];
  }
  [[nodiscard]] Wagon& edit_wagon(PieceId id) { return edited_.wagons[model(id).wagon]; }

  /// 0 to bound - 1, untold.
  int below(int bound) { return referee_.dice().combat.below(bound); }
  /// A roll on a table, or for a distance. `id` may be none.
  int roll(PieceId id, std::string_view purpose, int dice = 1, int sides = 6);
  /// A D6 that wants to reach a number. A model with luck may have a failure rolled again.
  int roll_for(PieceId id, std::string_view purpose, int need);
  bool passes(PieceId id, std::string_view purpose, int need) {
    return roll_for(id, purpose, need) >= need;
  }
  /// A D6 at or under a characteristic, on which a 6 always fails.
  bool tests(PieceId id, std::string_view purpose, int value);
  bool holds_nerve(PieceId id, std::string_view purpose, int leadership);
  bool holds_nerve(PieceId id, std::string_view purpose) {
    return holds_nerve(id, purpose, leadership(id));
  }
  Point random_direction();

  /// Brings the sets, and the piece's tags, up to date with whatever has happened to it.
  void refresh(PieceId id);
  void engage(PieceId first, PieceId second);
  void part(PieceId first, PieceId second);
  void disengage(PieceId id);
  void reveal(PieceId id);

 private:
  void take_in_table() override;
  void carry_out(std::size_t procedure) override;
  void conclude() override;
  void tell_roll(PieceId id, std::string_view purpose, std::span<const int> faces,
                 std::string_view outcome) const;
};

}  // namespace evenfield::mordheim
