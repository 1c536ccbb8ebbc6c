#pragma once

#include "agents/errands/controls.hpp"
#include "agents/errands/holdings.hpp"
#include "agents/move_kernel.hpp"
#include "agents/stakes.hpp"
#include "agents/style.hpp"

namespace evenfield {

/// One seat's reading of the scenario's objectives, the clock and the score, in points of worth.
class Goals {
 public:
  /// `victory` is the worth of the widest margin, in the points that the system gives its pieces.
  Goals(const Scenario& scenario, Seat seat, float victory = 14)
      : scenario_(&scenario),
        seat_(seat),
        victory_(victory),
        holdings_(scenario, seat),
        controls_(scenario, seat),
        race_(seat) {}

  [[nodiscard]] const Style& style() const { return *style_; }
  [[nodiscard]] Seat seat() const { return seat_; }
  /// Must come before anything else is asked. Both must outlive the goals.
  void adopt(const Style& style, const Stakes& stakes) {
    style_ = &style;
    stakes_ = &stakes;
  }

  /// Tells the next review how far a piece can go in a turn.
  void set_stride(const Field& field, PieceId id, Length stride) {
    race_.enter(field.board);
    race_[id].stride = stride;
  }
  /// Reads the clock and the score. Once a turn is enough.
  void review(const Field& field);

  /// Above 0 when the seat is ahead and should take care, below when it must take risks.
  [[nodiscard]] float lean() const { return lean_; }
  /// The style's, allowing for the chance that one side has two turns running.
  [[nodiscard]] float caution() const { return style_->caution * wariness_; }
  /// Whether any rule of the scenario makes one place better than another.
  [[nodiscard]] bool has_places() const {
    return has_errands() || has_races_ || !holdings_.empty() || !local_rules_.empty();
  }
  /// From 1 down towards 0 as the game runs out: what strength kept for later is still worth.
  [[nodiscard]] float future() const { return future_; }

  /// From 0 to 1, as a rival nears a sudden win.
  [[nodiscard]] float peril() const { return has_races_ ? race_.peril() : 0; }
  /// Whether the loss of any piece at all can change what the rest are worth.
  [[nodiscard]] bool counts_heads() const { return controls_.is_contested(); }
  /// Whether the goals must be reviewed once the edges are known.
  [[nodiscard]] bool awaits_edges() const { return holdings_.awaits_edges(); }
  /// Whether some objective asks for more than standing and fighting.
  [[nodiscard]] bool has_errands() const { return !errands_.empty(); }
  /// False in the last turn of all, when nothing is left to fear.
  [[nodiscard]] bool enemy_moves_again() const { return enemy_moves_again_; }

  /// What an enemy piece would gain towards the objectives by moving this far.
  [[nodiscard]] float arrival_worth(const Field& field, PieceId id, Length reach) const;
  [[nodiscard]] Worth worth_of(const Field& field, PieceId id) const;

  /// What the piece earns if its move ends now, with no melee or shooting.
  [[nodiscard]] float toil_of(const Field& field, PieceId id) const;
  /// Adds the piece's goals, as seen from this place.
  Pursuit pursue(const Field& field, PieceId id, Point from, Length pace, Outlook& outlook);

 private:
  struct Prize {
    float member_in_melee = 0;
    float member_at_range = 0;
    float death = 0;
    float wound = 0;
    bool ends_game = false;           ///< By its death, which in itself decides nothing.
    std::optional<TallyId> lifeline;  ///< The last side with such a piece wins.
  };

  /// An objective that is an errand.
  struct Assignment {
    const Objective* objective;
    PieceList singled_out;
  };

  void study(const Field& field);
  void single_out(const Field& field);
  void review_races(const Field& field);
  [[nodiscard]] Brief brief_for(const Field& field, const Objective& objective,
                                const PieceList& singled_out) const;
  [[nodiscard]] float lifeline_worth(const Field& field, Seat side, TallyId tally) const;
  void study_prize(const Field& field, PieceId id);

  [[nodiscard]] float scale() const;
  template <class Visit>
  void visit_errands(const Field& field, Visit visit) const;

  const Scenario* scenario_;
  const Stakes* stakes_ = nullptr;
  const Style* style_ = nullptr;
  Seat seat_;
  float victory_;
  bool has_races_ = false;
  bool has_studied_ = false;

  bool enemy_moves_again_ = true;
  int turns_left_ = 1;
  float lean_ = 0;
  float lead_ = 0;  ///< If the game ended now, as a share of the widest margin.
  float future_ = 1;
  float wariness_ = 1;
  IdSet<TriggerId> local_rules_;
  Holdings holdings_;
  Controls controls_;
  Race race_;
  ListById<PieceId, Prize, max_pieces> prizes_;
  FixedList<Assignment, max_tallies> errands_;
};

}  // namespace evenfield
