#pragma once

// Proposes places for a piece and ranks them. It knows no rule system: tactics describe the
// position as an `Outlook`, and the system validates whatever is proposed.

#include <optional>

#include "agents/judgement.hpp"
#include "agents/move_kernel.hpp"
#include "sim/core/route_map.hpp"

namespace evenfield {

inline constexpr std::size_t max_probes = 12;
using Probes = FixedList<Point, max_probes>;

struct MoveLimits {
  Length reach = 0;
  Length uneven_reach = 0;
  Length enemy_berth = 0;
  Length road_reach = 0;  ///< For a move that is wholly along a road.
  Goings slowed_by = any_uneven;
  /// Above 0 where the caller finds the way to each proposal: how far beyond the reach it may look.
  Length detour = 0;
};

struct Prospect {
  Point at;
  float goal = 0;
  float risk = 0;
  float value = 0;
  bool surely_open = false;  ///< A straight move there is known to be clear and within reach.
};

/// The scored places for one piece.
class Survey {
 public:
  /// Probes are places that the caller has in mind.
  Survey(const Board& board, PieceId id, const Probes& probes, MoveLimits limits);

  /// One more, before anything is valued.
  void add_probe(Point place) {
    candidates_.add(place);
    ++first_proposal_;
  }
  /// Values where the piece stands, and the probes.
  void value_probes(const Outlook& outlook);
  /// Does that and proposes moves. Lures behind impassable ground are moved onto the way round it.
  void propose_moves(Outlook& outlook, const RouteMap& routes, Dice& dice);

  [[nodiscard]] Prospect here() const { return prospect(0); }
  [[nodiscard]] Prospect probe(std::size_t position) const { return prospect(position + 1); }

  /// The best proposal that has not been taken yet.
  std::optional<Prospect> take_best(Judgement& judgement);
  /// The value of the best proposal that only other pieces stand in the way of.
  [[nodiscard]] float best_blocked() const { return best_blocked_; }
  /// For a replay: the best other proposals, in other parts of the table.
  [[nodiscard]] std::vector<Prospect> rivals_of(Point taken) const;
  /// The way among the other pieces, for a move within the limits.
  [[nodiscard]] const Passage& passage() const;

 private:
  [[nodiscard]] Prospect prospect(std::size_t position) const;

  const Board& board_;
  PieceId id_;
  MoveLimits limits_;
  Candidates candidates_;
  std::size_t first_proposal_;
  std::size_t first_straight_ = max_candidates;
  float best_blocked_ = worthless;
  mutable std::optional<Passage> passage_;  ///< Made when first needed.
};

/// The position of the best open candidate from `first` on.
std::optional<std::size_t> best_open(const Candidates& candidates, std::size_t first,
                                     Judgement& judgement);

}  // namespace evenfield
