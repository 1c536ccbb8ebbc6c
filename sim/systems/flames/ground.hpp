#pragma once

// What lies at each spot of the table, and along each line across it.

#include <vector>

#include "sim/core/terrain.hpp"
#include "sim/systems/flames/company.hpp"

namespace evenfield::flames {

inline constexpr Length endless = 1e6F;

enum class Hazard : std::uint8_t { None, Difficult, VeryDifficult, Impassable };
inline constexpr std::array<std::string_view, 4> hazard_names{"no test", "difficult",
                                                              "very difficult", "impassable"};

enum class Conceals : std::uint8_t { Nobody, Foot, Everybody };

struct GroundKind {
  std::string_view name = "open";  ///< Owned by the scenario.
  std::uint8_t kind = 0;           ///< Features of one kind are tested for once in a move.
  Going going = Going::Open;
  ByMobility<Hazard> hazards;
  bool holds_fast = false;  ///< A success in freeing a vehicle must be rolled again.
  Length longest_move = endless;
  Conceals conceals = Conceals::Nobody;
  bool is_bulletproof = false;
  bool blocks_sight = false;  ///< Across it, though not into it or out of it.
  Length sight_limit = endless;
  Length edge = 0;  ///< A team no deeper in than this sees out, and is seen.
  std::optional<std::array<Length, 6>> visibility;  ///< By the roll of a D6, where it is dark.
  int ranging_penalty = 0;
  bool bars_bombardment = false;  ///< By guns that stand in it.
  bool has_canopy = false;        ///< A company's forest rules apply in it.
  int tree_bursts = 0;
  bool veils = false;      ///< What is laid over it is as dark as it is.
  bool is_raised = false;  ///< A line to or from it passes over what is low.
  bool is_low = false;
  bool shelters = false;  ///< From bombardment and pinning.
  bool is_mined = false;

  [[nodiscard]] bool is_rough() const { return going != Going::Open && going != Going::Road; }
};

/// Where a feature's kind is kept, in a list that begins with that of bare ground.
constexpr std::size_t slot_of(FeatureId id) { return static_cast<std::uint8_t>(index_of(id) + 1); }

void darken(GroundKind& kind, const GroundKind& veil);

/// Part of a line that stays on one feature, as distances from the line's start.
struct Stretch {
  const GroundKind* kind;
  Length from;
  Length to;
  bool is_last;
};

/// The table in squares, each of which has the uppermost layer of terrain at its middle.
class Ground {
 public:
  static constexpr std::size_t most_squares_along = 240;

  struct Square {
    int column;
    int row;
  };

  /// `kinds` has one for each feature. `hosts` gives, for each fringe, the kind in which it grows.
  Ground(Point size, const Terrain& terrain, std::vector<GroundKind> kinds,
         const std::vector<std::uint8_t>& hosts);

  [[nodiscard]] Point size() const { return size_; }
  [[nodiscard]] FeatureId feature_at(Point at) const { return cell_at(at * scale_).feature; }
  [[nodiscard]] Square square_at(Point at) const {
    return {column_of(at * scale_), row_of(at * scale_)};
  }
  [[nodiscard]] FeatureId feature_in(Square square) const {
    return cells_[position_of(square.column, square.row)].feature;
  }
  /// It is all of one feature, or of none.
  [[nodiscard]] bool is_uniform() const { return blocks_.size() == 1; }
  const GroundKind& operator[](FeatureId id) const { return kinds_[slot_of(id)]; }
  [[nodiscard]] const GroundKind& at(Point place) const { return (*this)[feature_at(place)]; }

  /// Of the whole table.
  [[nodiscard]] double canopy_share() const;

  /// Calls `visit` with each stretch in turn, until it returns false.
  template <class Visit>
  void walk(Point from, Point way, Length length, Visit visit) const;

 private:
  /// A rectangle of squares that all have one feature. Blocks may overlap.
  struct Block {
    int left;
    int bottom;
    int right;  ///< One beyond the last, like `top`.
    int top;
  };

  struct Cell {
    static constexpr std::uint16_t no_block = 0xFFFF;

    FeatureId feature = FeatureId::None;
    std::uint16_t block = no_block;
  };

  [[nodiscard]] int column_of(Point scaled) const {
    return static_cast<int>(std::min(last_.x, std::max(0.0F, scaled.x)));
  }
  [[nodiscard]] int row_of(Point scaled) const {
    return static_cast<int>(std::min(last_.y, std::max(0.0F, scaled.y)));
  }
  [[nodiscard]] std::size_t position_of(int column, int row) const {
    return static_cast<unsigned>(row * columns_ + column);
  }
  [[nodiscard]] const Cell& cell_at(Point scaled) const {
    return cells_[position_of(column_of(scaled), row_of(scaled))];
  }

  void paint(const Terrain& terrain, FeatureId id, std::uint8_t host);
  [[nodiscard]] bool is_all(const Block& block, FeatureId feature) const;
  void grow_block(int column, int row);

  Point size_;
  float scale_;  ///< Squares to the inch.
  int columns_;
  int rows_;
  Point last_;  ///< The last column and row.
  std::vector<GroundKind> kinds_;
  std::vector<Cell> cells_;
  std::vector<Block> blocks_;
};

template <class Visit>
void Ground::walk(Point from, Point way, Length length, Visit visit) const {
  constexpr float nudge = 0.01F;
  const auto inverse = [](float part) { return std::abs(part) < 1e-6F ? endless : 1 / part; };
  const Point pace{inverse(way.x), inverse(way.y)};
  const Point start = from * scale_;
  const float end = length * scale_;
  FeatureId current = cell_at(start).feature;
  Length entered = 0;
  // Each step crosses one block.
  for (float along = 0; along + nudge < end;) {
    const Point place = start + way * (along + nudge);
    const Cell cell = cell_at(place);
    if (cell.feature != current) {
      if (!visit(Stretch{&(*this)[current], entered, along / scale_, false})) {
        return;
      }
      current = cell.feature;
      entered = along / scale_;
    }
    const Block& block = blocks_[cell.block];
    const int side = pace.x > 0 ? block.right : block.left;
    const int top = pace.y > 0 ? block.top : block.bottom;
    const float leaves = std::min((static_cast<float>(side) - start.x) * pace.x,
                                  (static_cast<float>(top) - start.y) * pace.y);
    along = leaves > along ? std::max(leaves, along + nudge) : along + 1;
  }
  visit(Stretch{&(*this)[current], entered, length, true});
}

}  // namespace evenfield::flames
