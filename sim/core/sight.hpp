#pragma once

#include <optional>
#include "sim/core/board.hpp"

namespace evenfield {

/// What a rule system lets a line of sight pass.
struct SightTerms {
  Length smallest_screen = 0;  ///< A piece of less than this radius blocks nothing.
  std::optional<Length>
      depth;  ///< How far sight goes into or out of high terrain, if that is limited.
  bool ignores_woods = false;  ///< High terrain that can be walked through.
};

/// Lines of sight between two pieces. Other solid pieces block them; so does high terrain that
/// neither end is in.
class Sight {
 public:
  /// `viewer` may be a copy of piece `viewer_id`, set down somewhere else.
  Sight(const Board& board, PieceId viewer_id, const Piece& viewer, PieceId target,
        SightTerms terms = {});

  [[nodiscard]] bool is_clear(Segment line) const;

  /// Between single models: by the line through their middles, or along either side.
  [[nodiscard]] bool sees_any_part() const;
  /// The viewer's members that can see a member of the target within range.
  [[nodiscard]] int members_seeing(Length range) const {
    return sample(range, viewer_.strength).seeing;
  }

  struct Sample {
    int asked = 0;
    int seeing = 0;
  };
  /// The same, of at most so many members, spread through the formation.
  [[nodiscard]] Sample sample(Length range, int most) const;

 private:
  struct Screen {
    Point at;
    float radius_squared;
  };

  /// A garrison sees, and is seen at, the nearest point of its walls.
  [[nodiscard]] Sample sample_by_walls(Length range, int most) const;

  const Piece& viewer_;
  const Piece& target_;
  std::optional<Length> depth_;
  FixedList<Screen, max_pieces> screens_;
  FixedList<const Shape*, max_features> heights_;
};

}  // namespace evenfield
