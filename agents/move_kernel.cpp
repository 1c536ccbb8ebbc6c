#include "agents/move_kernel.hpp"

// Highway compiles this file once for each instruction set. Lanes never mix and nothing is fused,
// so that all of them agree to the last bit.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "agents/move_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace evenfield::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::CappedTag<float, kernel_width>;
using Floats = hn::Vec<Lanes>;
using Flags = hn::Mask<Lanes>;

/// Standing this deep in an area is worth a share of its bonus more: it is harder to be pushed out.
constexpr Length useful_depth = 3;
constexpr float depth_share = 0.08F;
/// The rules round differently, and must never refuse a move that is open here.
constexpr float wider = 1 + tolerance / 8;

HWY_INLINE Floats all(float value) { return hn::Set(Lanes(), value); }
HWY_INLINE Flags nowhere() { return hn::FirstN(Lanes(), 0); }

HWY_INLINE Floats dot(Floats x, Floats y, Floats other_x, Floats other_y) {
  return hn::Add(hn::Mul(x, other_x), hn::Mul(y, other_y));
}
HWY_INLINE Floats length_squared(Floats x, Floats y) { return dot(x, y, x, y); }
HWY_INLINE Floats squared_to(Floats x, Floats y, Point point) {
  return length_squared(hn::Sub(x, all(point.x)), hn::Sub(y, all(point.y)));
}

/// From (x, y) to the segment that runs from the origin to (along_x, along_y).
HWY_INLINE Floats squared_to_segment(Floats x, Floats y, Floats along_x, Floats along_y,
                                     Floats inverse_length_squared) {
  const Floats projected = hn::Mul(dot(x, y, along_x, along_y), inverse_length_squared);
  const Floats share = hn::Min(hn::Max(projected, all(0)), all(1));
  return length_squared(hn::Sub(x, hn::Mul(along_x, share)), hn::Sub(y, hn::Mul(along_y, share)));
}

HWY_NOINLINE Floats outline_distance(const Shape& shape, Floats x, Floats y) {
  Floats nearest = all(1e12F);
  Flags inside = nowhere();
  for (std::size_t position = 0; position < shape.edge_count(); ++position) {
    const Segment edge = shape.edge(position);
    const Point along = edge.to - edge.from;
    const Floats east = hn::Sub(x, all(edge.from.x));
    const Floats north = hn::Sub(y, all(edge.from.y));
    const float inverse = 1 / std::max(evenfield::dot(along, along), 1e-12F);
    nearest =
        hn::Min(nearest, squared_to_segment(east, north, all(along.x), all(along.y), all(inverse)));
    if (shape.kind() == Shape::Kind::Polygon) {
      const Flags spans = hn::Xor(hn::Gt(all(edge.from.y), y), hn::Gt(all(edge.to.y), y));
      const Floats side = hn::Sub(hn::Mul(all(along.x), north), hn::Mul(all(along.y), east));
      inside = hn::Xor(inside, hn::And(spans, hn::Gt(hn::Mul(side, all(along.y)), all(0))));
    }
  }
  const Floats distance = hn::Sqrt(nearest);
  return hn::IfThenElse(inside, hn::Neg(distance), distance);
}

HWY_INLINE Floats box_distance(const Shape& box, Floats x, Floats y) {
  const Point half = box.bounds().high - box.centre();
  const Floats east = hn::Sub(hn::Abs(hn::Sub(x, all(box.centre().x))), all(half.x));
  const Floats north = hn::Sub(hn::Abs(hn::Sub(y, all(box.centre().y))), all(half.y));
  const Floats outside = hn::Sqrt(length_squared(hn::Max(east, all(0)), hn::Max(north, all(0))));
  return hn::Add(outside, hn::Min(hn::Max(east, north), all(0)));
}

HWY_INLINE Floats signed_distance(const Shape& shape, Floats x, Floats y) {
  if (shape.is_box()) {
    return box_distance(shape, x, y);
  }
  const Floats to_spine = shape.kind() == Shape::Kind::Circle
                              ? hn::Sqrt(squared_to(x, y, shape.centre()))
                              : outline_distance(shape, x, y);
  return hn::Sub(to_spine, all(shape.thickness()));
}

HWY_INLINE Floats pull_of(const Lure& lure, Floats x, Floats y) {
  const Floats distance = lure.area != nullptr ? signed_distance(*lure.area, x, y)
                                               : hn::Sqrt(squared_to(x, y, lure.at));
  const Floats beyond = hn::Sub(distance, all(lure.range));
  const Floats approaching = hn::Sub(all(lure.peak), hn::Mul(beyond, all(lure.slope)));
  Floats arrived = all(lure.peak + lure.bonus);
  if (lure.area != nullptr) {
    const Floats depth = hn::Min(hn::Neg(beyond), all(useful_depth));
    arrived = hn::Add(arrived, hn::Mul(depth, all(lure.bonus * depth_share)));
  }
  return hn::IfThenElse(hn::Le(beyond, all(0)), arrived, approaching);
}

template <class Lures>
HWY_INLINE Floats best_pull(const Lures& lures, Floats x, Floats y) {
  Floats best = all(0);
  for (const Lure& lure : lures) {
    best = hn::Max(best, pull_of(lure, x, y));
  }
  return best;
}

/// Straight moves from one place.
struct Moves {
  Point from;
  Floats x;
  Floats y;
  Floats inverse_length_squared;
  bool are_made;  ///< If not, only the places at their ends are of interest.
};

HWY_INLINE Flags passes_within(const Moves& moves, Point point, float range_squared) {
  const Point offset = point - moves.from;
  return hn::Lt(squared_to_segment(all(offset.x), all(offset.y), moves.x, moves.y,
                                   moves.inverse_length_squared),
                all(range_squared));
}

/// A move meets a box if no axis parts them. The margin is added with square corners, which errs on
/// the safe side, unless the move starts in one of those corners.
HWY_INLINE Flags path_meets_box(const Shape& box, const Moves& moves, Length margin) {
  const Box widened = box.bounds().shrunk(tolerance / 2 - margin);
  const bool starts_in_a_corner = widened.contains(moves.from);
  const Point half = (starts_in_a_corner ? box.bounds() : widened).high - box.centre();
  const Point start = moves.from - box.centre();
  const auto overlaps_along = [](Floats move, Length from, Length half_size) HWY_ATTR {
    const Floats middle = hn::Abs(hn::Add(move, all(2 * from)));
    return hn::Le(middle, hn::Add(hn::Abs(move), all(2 * half_size)));
  };
  const Floats across = hn::Sub(hn::Mul(moves.x, all(start.y)), hn::Mul(moves.y, all(start.x)));
  const Floats breadth = dot(hn::Abs(moves.y), hn::Abs(moves.x), all(half.x), all(half.y));
  Flags meets = hn::And(
      hn::And(overlaps_along(moves.x, start.x, half.x), overlaps_along(moves.y, start.y, half.y)),
      hn::Le(hn::Abs(across), breadth));
  for (const Point corner : starts_in_a_corner ? box.points() : std::span<const Point>()) {
    meets = hn::Or(meets, passes_within(moves, corner, square(margin - tolerance / 2)));
  }
  return meets;
}

/// Leaves out the two ends. It never misses a circle or a box; other shapes are sampled along the
/// move, and the rules have the last word.
HWY_INLINE Flags path_meets(const Shape& shape, const Moves& moves, Length margin) {
  if (!moves.are_made) {
    return nowhere();
  }
  if (shape.kind() == Shape::Kind::Circle) {
    return passes_within(moves, shape.centre(), square(shape.thickness() + margin));
  }
  if (shape.is_box()) {
    return path_meets_box(shape, moves, margin);
  }
  Flags meets = nowhere();
  for (const float share : {0.25F, 0.5F, 0.75F}) {
    const Floats x = hn::Add(all(moves.from.x), hn::Mul(moves.x, all(share)));
    const Floats y = hn::Add(all(moves.from.y), hn::Mul(moves.y, all(share)));
    meets = hn::Or(meets, hn::Lt(signed_distance(shape, x, y), all(margin)));
  }
  return meets;
}

HWY_INLINE Floats risk_at(const Outlook& outlook, Floats x, Floats y, Flags uneven, Flags covered) {
  Flags escorted = nowhere();
  for (const Escort& escort : outlook.escorts) {
    escorted = hn::Or(escorted, hn::Le(squared_to(x, y, escort.at), all(escort.range_squared)));
  }
  Floats total = all(0);
  Floats worst = all(0);
  for (const Danger& danger : outlook.dangers) {
    const Floats apart = squared_to(x, y, danger.at);
    const Floats near =
        hn::IfThenElse(uneven, all(danger.uneven_near_squared), all(danger.near_squared));
    const Floats far =
        hn::IfThenElse(uneven, all(danger.uneven_far_squared), all(danger.far_squared));
    Floats loss = hn::IfThenElse(escorted, all(danger.escorted_loss), all(danger.loss));
    loss = hn::IfThenElse(covered, hn::Mul(loss, all(danger.share_in_cover)), loss);
    loss = hn::IfThenElse(hn::Le(apart, near), loss, hn::Mul(loss, all(Danger::far_share)));
    loss = hn::IfThenElseZero(hn::Le(apart, far), loss);
    total = hn::Add(total, loss);
    worst = hn::Max(worst, loss);
  }
  return hn::Add(worst, hn::Mul(hn::Sub(total, worst), all(Danger::lesser_share)));
}

HWY_INLINE Flags off_table(const MoveQuery& query, Floats x, Floats y) {
  const Box room = query.board.table().shrunk(query.piece.radius - tolerance / 2);
  return hn::Or(hn::Or(hn::Lt(x, all(room.low.x)), hn::Gt(x, all(room.high.x))),
                hn::Or(hn::Lt(y, all(room.low.y)), hn::Gt(y, all(room.high.y))));
}

using Features = FixedList<const Feature*, max_features>;

/// What the terrain does to each move.
struct Ground {
  Flags no_room;
  Flags no_way;
  Flags ends_uneven;
  Flags slowed;
  Flags covered;
};

HWY_INLINE Ground read_ground(const MoveQuery& query, const Features& features, const Moves& moves,
                              Floats x, Floats y) {
  const Piece& piece = query.piece;
  Ground ground{off_table(query, x, y), nowhere(), nowhere(), nowhere(), nowhere()};
  Flags pinched = nowhere();
  Flags in_column = nowhere();
  for (const Feature* feature : features) {
    const Floats distance = signed_distance(feature->shape, x, y);
    const Flags overlaps = hn::Lt(distance, all(piece.radius));
    if (feature->cover != Cover::None) {
      ground.covered = hn::Or(ground.covered, hn::Lt(distance, all(-0.3F * piece.radius)));
    }
    if (feature->frontage > 0) {
      in_column = hn::Or(in_column, hn::Lt(distance, all(piece.radius - 2 * tolerance)));
    }
    const bool uneven = any_uneven.contains(feature->going);
    if (feature->going == Going::Impassable || (uneven && piece.avoids_uneven)) {
      pinched = hn::Or(pinched, overlaps);
      ground.no_room =
          hn::Or(ground.no_room, hn::Lt(distance, all(uneven ? piece.radius : piece.base_radius)));
      ground.no_way = hn::Or(ground.no_way, path_meets(feature->shape, moves, piece.base_radius));
    } else if (feature->going == Going::Obstacle) {
      ground.no_room = hn::Or(ground.no_room, overlaps);
    } else if (uneven) {
      ground.ends_uneven = hn::Or(ground.ends_uneven, overlaps);
      if (query.slowed_by.contains(feature->going)) {
        ground.slowed = hn::Or(
            ground.slowed, hn::Or(overlaps, path_meets(feature->shape, moves, piece.base_radius)));
      }
    }
  }
  ground.no_room = hn::Or(ground.no_room, hn::AndNot(in_column, pinched));
  return ground;
}

HWY_INLINE void score_batch(const MoveQuery& query, const Features& features,
                            Candidates& candidates, std::size_t first) {
  const Piece& piece = query.piece;
  const Floats x = hn::LoadU(Lanes(), &candidates.x[first]);
  const Floats y = hn::LoadU(Lanes(), &candidates.y[first]);
  const Floats move_x = hn::Sub(x, all(piece.at.x));
  const Floats move_y = hn::Sub(y, all(piece.at.y));
  const Floats move_squared = length_squared(move_x, move_y);
  const Floats inverse = hn::Div(all(1), hn::Max(move_squared, all(1e-12F)));

  Flags taken = nowhere();
  Flags barred = nowhere();
  for (const Passage::Obstacle& obstacle : query.obstacles) {
    const Floats east = all(obstacle.at.x - piece.at.x);
    const Floats north = all(obstacle.at.y - piece.at.y);
    const Floats at_end = length_squared(hn::Sub(east, move_x), hn::Sub(north, move_y));
    taken = hn::Or(taken, hn::Lt(at_end, all(obstacle.standing_squared * wider)));
    if (obstacle.passing_squared > 0) {
      barred = hn::Or(barred, hn::Lt(squared_to_segment(east, north, move_x, move_y, inverse),
                                     all(obstacle.passing_squared * wider)));
    }
  }

  const Moves moves{piece.at, move_x, move_y, inverse, query.first_straight < candidates.count};
  for (const Passage::Rampart& rampart : query.ramparts) {
    taken = hn::Or(taken, hn::Lt(signed_distance(*rampart.walls, x, y), all(rampart.standing)));
    barred = hn::Or(barred, path_meets(*rampart.walls, moves, rampart.passing));
  }

  const Ground ground = read_ground(query, features, moves, x, y);
  const Floats reach = hn::IfThenElse(ground.slowed, all(query.uneven_reach), all(query.reach));
  const Flags no_way = hn::Or(ground.no_way, hn::Gt(move_squared, hn::Mul(reach, reach)));
  const Flags straight = hn::Ge(hn::Iota(Lanes(), static_cast<float>(first)),
                                all(static_cast<float>(query.first_straight)));
  const Flags blocked = hn::Or(taken, hn::And(barred, straight));
  const Flags closed = hn::Or(ground.no_room, hn::And(no_way, straight));

  const Outlook& outlook = query.outlook;
  const Floats goal = best_pull(outlook.goals, x, y);
  Floats risk = hn::Add(risk_at(outlook, x, y, ground.ends_uneven, ground.covered),
                        hn::IfThenElseZero(ground.ends_uneven, all(outlook.uneven_cost)));
  for (const Pitfall& pitfall : outlook.pitfalls) {
    const Flags is_in = hn::Lt(signed_distance(*pitfall.area, x, y), all(piece.radius + touching));
    risk = hn::Add(risk, hn::IfThenElseZero(is_in, all(pitfall.loss)));
  }
  Floats value = hn::Add(hn::Sub(goal, risk), best_pull(outlook.prey, x, y));
  for (const Lure& lure : outlook.company) {
    value = hn::Add(value, hn::Max(pull_of(lure, x, y), all(0)));
  }
  hn::StoreU(goal, Lanes(), &candidates.goal[first]);
  hn::StoreU(risk, Lanes(), &candidates.risk[first]);
  hn::StoreU(value, Lanes(), &candidates.value[first]);
  Floats open =
      hn::IfThenZeroElse(closed, hn::IfThenElse(blocked, all(Candidates::blocked), all(1)));
  if (query.may_detour) {
    open = hn::IfThenElse(hn::Or(taken, ground.no_room), open,
                          hn::Max(open, all(Candidates::round_about)));
  }
  hn::StoreU(open, Lanes(), &candidates.open[first]);
}

}  // namespace

void score_all(const MoveQuery& query, const Features& features, Candidates& candidates) {
  for (std::size_t first = 0; first < candidates.count; first += hn::Lanes(Lanes())) {
    score_batch(query, features, candidates, first);
  }
}

}  // namespace evenfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evenfield {

HWY_EXPORT(score_all);

namespace {

bool is_swept_exactly(const Shape& shape) {
  return shape.is_box() || shape.kind() == Shape::Kind::Circle;
}

bool is_within(const Shape& shape, Point place, Length range) {
  return shape.is_box() ? shape.bounds().shrunk(-range).contains(place)
                        : distance_squared(place, shape.centre()) <= square(shape.extent() + range);
}

}  // namespace

void score_candidates(const MoveQuery& query, Candidates& candidates) {
  FixedList<const Feature*, max_features> features;
  for (const FeatureId id : query.board.telling_features()) {
    const Feature& feature = query.board[id];
    if (is_within(feature.shape, query.piece.at, query.reach + query.piece.radius)) {
      features.push_back(&feature);
      candidates.exact =
          candidates.exact && (is_swept_exactly(feature.shape) || !feature.hinders() ||
                               feature.going == Going::Obstacle);
    }
  }
  for (const Passage::Rampart& rampart : query.ramparts) {
    candidates.exact = candidates.exact && is_swept_exactly(*rampart.walls);
  }
  // The spare lanes of the last batch need something to read.
  for (std::size_t spare = candidates.count; spare % kernel_width != 0; ++spare) {
    candidates.x[spare] = 0;
    candidates.y[spare] = 0;
  }
  HWY_DYNAMIC_DISPATCH(score_all)(query, features, candidates);
}

}  // namespace evenfield
#endif
