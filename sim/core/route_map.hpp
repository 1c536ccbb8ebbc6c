#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "sim/core/board.hpp"
#include "sim/core/route.hpp"

namespace evenfield {

/// Shortest ways round impassable terrain, worked out once for a table.
class RouteMap {
 public:
  RouteMap() = default;
  /// The ways suit any base up to `clearance` in radius.
  RouteMap(const Board& board, Length clearance);

  [[nodiscard]] bool has_obstacles() const { return has_obstacles_; }

  /// Ignores pieces. A way with more bends than a route holds stops at the last that fits.
  [[nodiscard]] std::optional<Route> find(
      const Board& board, Segment journey, Length base_radius,
      Length longest = std::numeric_limits<Length>::infinity()) const;
  /// A quick test, for a journey that is blocked: false if no way round could be so short.
  [[nodiscard]] bool might_go_round(Segment journey, Length longest) const;

  /// The bends on the shortest way to a feature that cannot be reached in a straight line.
  [[nodiscard]] std::optional<Route> bends_towards(const Board& board, Point from,
                                                   Length base_radius, FeatureId feature) const;

 private:
  struct Way {
    Length length;
    std::size_t next;
  };

  struct LastLeg {
    Length length;  ///< Endless once it is known to be blocked.
    bool tested = false;
  };

  /// The shortest way on from a corner, with the corner at which it turns for the goal.
  [[nodiscard]] Way best_end(std::size_t from, std::span<const LastLeg> last_legs) const;
  void add_corners(const Board& board, const Shape& shape, Length clearance);
  void join_corners(const Board& board, Length clearance);
  void join_features(const Board& board, Length clearance);
  [[nodiscard]] Route bends_between(std::size_t first, std::size_t last) const;
  [[nodiscard]] const Way& way(std::size_t from, std::size_t to) const {
    return ways_[from * corners_.size() + to];
  }

  bool has_obstacles_ = false;
  std::vector<Point> corners_;
  std::vector<Way> ways_;
  /// For each feature and corner, the way to the feature and the corner at which it turns for it.
  std::vector<Way> ways_to_features_;
};

}  // namespace evenfield
