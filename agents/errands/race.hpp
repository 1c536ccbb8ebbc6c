#pragma once

#include "sim/referee/scenario.hpp"

namespace evenfield {

/// How soon each side could win at once, and so how much it matters to stop it. Turns are the
/// side's own; the one in progress, or else its next, is the first.
class Race {
 public:
  static constexpr int never = 99;

  struct Runner {
    Length stride = 12;     ///< The furthest that it goes in a turn, where its tactics do not say.
    bool is_vital = false;  ///< The game is lost with it, or nearly.
  };

  explicit Race(Seat seat) : seat_(seat) {}

  /// Forgets who is winning. `victory` is the worth of the game.
  void restart(const Field& field, float victory);
  void note(Seat side, int turns) { turns_[side] = std::min(turns_[side], turns); }

  [[nodiscard]] float victory() const { return victory_; }
  [[nodiscard]] Runner& operator[](PieceId id) { return runners_[id]; }
  [[nodiscard]] const Runner& operator[](PieceId id) const { return runners_[id]; }
  /// Makes room for each piece.
  void enter(const Board& board) {
    while (runners_.items.size() < board.pieces().size()) {
      runners_.items.push_back({});
    }
  }

  /// The worth of a side's chance of winning in so many turns: of keeping it, or of ending it.
  [[nodiscard]] float worth_of_chance(Seat side, int turns) const;
  /// From 0 to 1: how far a rival's nearness to winning outweighs the seat's care for its pieces.
  [[nodiscard]] float peril() const;

 private:
  Seat seat_;
  Seat next_ = Seat::None;
  float victory_ = 0;
  BySeat<int> turns_;
  ListById<PieceId, Runner, max_pieces> runners_;
};

/// The pushes towards an edge that the scenario has in store for a piece each turn.
struct Drift {
  Point mean;
  Length longest = 0;
};
Drift drift_of(const Scenario& scenario, const Field& field, const Piece& piece);

}  // namespace evenfield
