#pragma once

#include "agents/errands/errand.hpp"
#include "agents/stakes.hpp"

namespace evenfield {

/// The areas in which pieces score by standing. Unlike the other errands it has a memory, as a
/// seat's pieces must share out the room under a cap.
class Holdings {
 public:
  Holdings(const Scenario& scenario, Seat seat) : scenario_(&scenario), seat_(seat) {}

  /// Works out what each piece could score.
  void study(const Field& field, const Stakes& stakes);
  [[nodiscard]] bool needs_study() const { return drifts_ || awaits_edges_; }
  [[nodiscard]] bool awaits_edges() const { return awaits_edges_; }
  /// Counts the scorings that are left. `scale` is the worth of the widest margin of victory.
  void review(const Field& field, int last_round, float scale);

  [[nodiscard]] bool empty() const { return holdings_.empty(); }
  void add_worth(const Field& field, PieceId id, Worth& worth) const;
  /// What an enemy piece would gain by moving this far into an area.
  [[nodiscard]] float arrival_worth(const Field& field, PieceId id, Length reach) const;
  /// Areas count for less by the room that nearer friends will take, and the best is recorded for
  /// the piece's friends to allow for.
  void add_goals(const Field& field, const Journey& journey);

 private:
  static constexpr std::size_t max_bound_for = 28;

  struct Holder {
    float points = 0;  ///< For each member, where the objective counts those.
    std::uint8_t least_strength = 0;
  };
  struct Holding {
    const Hold* hold = nullptr;
    Stake stake;
    BySeat<IdSet<FeatureId>> areas;
    BySeat<int> scorings_left;
    bool scores_soon = false;  ///< Before the seat moves again.
    ById<PieceId, Holder, max_pieces> holders;

    [[nodiscard]] float points_of(PieceId id, const Piece& piece) const {
      return holders[id].points * (hold->by_member ? static_cast<float>(piece.strength) : 1);
    }
  };
  struct Intention {
    FeatureId area{};
    Length detour = 0;  ///< What impassable ground adds to the way there.
  };

  void study_holder(const Field& field, PieceId id);
  [[nodiscard]] Length detour_to(const Field& field, const Journey& journey,
                                 const Lure& lure) const;
  [[nodiscard]] float points_free(const Field& field, const Holding& holding, PieceId id,
                                  Intention intention) const;

  const Scenario* scenario_;
  Seat seat_;
  bool drifts_ = false;  ///< What a piece can score depends on the state of the game.
  bool awaits_edges_ = false;
  int turns_left_ = 1;
  float scale_ = 0;
  FixedList<Holding, max_tallies> holdings_;
  /// For each area, the pieces that are making for it.
  ById<FeatureId, FixedList<PieceId, max_bound_for>, max_features> bound_for_;
  ById<PieceId, Intention, max_pieces> intentions_;
};

}  // namespace evenfield
