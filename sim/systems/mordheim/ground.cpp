#include "sim/systems/mordheim/ground.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "sim/systems/mordheim/ruleset.hpp"

namespace evenfield::mordheim {
namespace {

constexpr Effects slowing{Effect::Difficult, Effect::VeryDifficult, Effect::Sinking};
constexpr Effects hindering = slowing | Effects{Effect::Impassable, Effect::Wall, Effect::Deep};
constexpr int most_detours = 2;
constexpr Length corner_margin = 0.05F;
/// A heading within 45 degrees of a river's goes with it, or against it.
constexpr float along_the_flow = 0.7F;

Effects effects_of(const Feature& feature) {
  const auto is_tagged = [&](Trait trait) {
    return feature.tags.contains(static_cast<Tag>(trait));
  };
  const bool is_solid = feature.going == Going::Impassable;
  const std::array<std::pair<Effect, bool>, effect_count> terms{{
      {Effect::Difficult, any_uneven.contains(feature.going) && !is_tagged(Trait::VeryDifficult)},
      {Effect::VeryDifficult, is_tagged(Trait::VeryDifficult)},
      {Effect::Impassable, is_solid},
      {Effect::Wall, feature.going == Going::Obstacle},
      {Effect::Sinking, is_tagged(Trait::Sinking)},
      {Effect::Jumpable, is_tagged(Trait::Jumpable)},
      {Effect::Water, is_tagged(Trait::Water)},
      {Effect::Flowing, is_tagged(Trait::Flowing)},
      {Effect::Fast, is_tagged(Trait::Fast)},
      {Effect::Deep, is_tagged(Trait::Deep)},
      {Effect::Opaque, feature.high && !any_uneven.contains(feature.going)},
      {Effect::Wooded, feature.high && any_uneven.contains(feature.going)},
      {Effect::Covering, feature.cover != Cover::None},
      {Effect::Raised, feature.raised},
      {Effect::Road, feature.going == Going::Road},
      {Effect::Frightening, is_tagged(Trait::Frightening)},
  }};
  Effects effects;
  for (const auto& [effect, holds] : terms) {
    if (holds) {
      effects.insert(effect);
    }
  }
  return effects;
}

/// From a path's first point to its last; east or north along anything else.
Point flow_of(const Shape& shape) {
  if (shape.kind() == Shape::Kind::Path) {
    return heading(shape.points().front(), shape.points().back());
  }
  const Point size = shape.bounds().high - shape.bounds().low;
  return size.x >= size.y ? Point{1, 0} : Point{0, 1};
}

bool clip_axis(Stretch& stretch, Length from, Length step, Length low, Length high) {
  if (step == 0) {
    return from > low && from < high;
  }
  const float first = (low - from) / step;
  const float second = (high - from) / step;
  stretch = {std::max(stretch.from, std::min(first, second)),
             std::min(stretch.to, std::max(first, second))};
  return stretch.from < stretch.to;
}

std::optional<Stretch> clip(Box box, Segment line) {
  Stretch stretch{0, 1};
  const Point step = line.to - line.from;
  const bool meets = clip_axis(stretch, line.from.x, step.x, box.low.x, box.high.x) &&
                     clip_axis(stretch, line.from.y, step.y, box.low.y, box.high.y);
  return meets ? std::optional(stretch) : std::nullopt;
}

/// Lines from an eye to the middle of a base and to either side of it. A spare fourth lets a
/// compiler work on them all at once.
class Fan {
 public:
  static constexpr std::size_t lines = 3;
  using Row = std::array<float, lines + 1>;

  struct Clipping {
    Row from;
    Row to;
  };

  Fan(Point eye, const std::array<Point, lines>& marks) : eye_(eye) {
    const Row east{marks[0].x, marks[1].x, marks[2].x, marks[0].x};
    const Row north{marks[0].y, marks[1].y, marks[2].y, marks[0].y};
    const auto inverse = [](float step) { return 1 / (step + 1e-20F); };
#pragma omp simd
    for (std::size_t line = 0; line < lines + 1; ++line) {
      per_east_[line] = inverse(east[line] - eye.x);
      per_north_[line] = inverse(north[line] - eye.y);
    }
  }

  /// In shares of each line. One that misses the box ends no later than it begins.
  [[nodiscard]] Clipping clip(const Box& box) const {
    const Point low = box.low - eye_;
    const Point high = box.high - eye_;
    Clipping clipping;
#pragma omp simd
    for (std::size_t line = 0; line < lines + 1; ++line) {
      const float west = low.x * per_east_[line];
      const float east = high.x * per_east_[line];
      const float south = low.y * per_north_[line];
      const float north = high.y * per_north_[line];
      clipping.from[line] = greater(greater(lesser(west, east), lesser(south, north)), 0);
      clipping.to[line] = lesser(lesser(greater(west, east), greater(south, north)), 1);
    }
    return clipping;
  }

 private:
  // std::min and std::max return references, which keeps g++ from using vectors.
  static float lesser(float first, float second) { return first < second ? first : second; }
  static float greater(float first, float second) { return first > second ? first : second; }

  Point eye_;
  Row per_east_;
  Row per_north_;
};

/// What a length of the patch costs.
float toll_of(const Patch& patch, Segment leg, const Traveller& traveller) {
  if (traveller.jumps && patch.has(Effect::Jumpable)) {
    return 1;
  }
  if (patch.has(Effect::Flowing) && !traveller.is_wagon &&
      dot(heading(leg.from, leg.to), patch.flow) > along_the_flow) {
    return 0.5F;
  }
  if (patch.has(Effect::VeryDifficult)) {
    return 4;
  }
  return patch.has(Effect::Difficult) ? 2 : 1;
}

struct Toll {
  Stretch stretch;
  float rate;
  const Patch* patch;
};

}  // namespace

Lie lie_of(const Board& board) {
  Lie lie;
  for (const FeatureId id : board.feature_ids()) {
    const Shape& shape = board[id].shape;
    const Patch patch{shape.bounds(), effects_of(board[id]), id, shape.is_box(), flow_of(shape)};
    lie.patches.push_back(patch);
    lie.outlines.set(id, patch.bounds);
    for (const Effect effect : patch.effects) {
      lie.by_effect[effect].insert(id);
    }
  }
  lie.hindrances = lie.having(hindering);
  lie.slow_going = lie.having(slowing);
  lie.screens = lie.having(shelters);
  return lie;
}

const Patch* Ground::patch_at(Point place, Effects effects, Length range) const {
  for (const FeatureId id : lie_.having(effects)) {
    if (const Patch& patch = lie_[id]; patch.bounds.shrunk(-range).contains(place) &&
                                       shape_of(patch).signed_distance(place) <= range) {
      return &patch;
    }
  }
  return nullptr;
}

std::optional<Stretch> Ground::crossing(const Patch& patch, Segment line, Length margin) const {
  const std::optional<Stretch> in_box = clip(patch.bounds.shrunk(-margin), line);
  return in_box ? narrowed(patch, line, margin, *in_box) : std::nullopt;
}

std::optional<Stretch> Ground::narrowed(const Patch& patch, Segment line, Length margin,
                                        Stretch in_box) const {
  if (patch.is_box) {
    return in_box;
  }
  const std::optional<Stretch> lengths = stretch_within(shape_of(patch), line, margin + tolerance);
  const Length length = std::max(distance(line.from, line.to), tolerance);
  return lengths ? std::optional(Stretch{lengths->from / length, lengths->to / length})
                 : std::nullopt;
}

bool Ground::bars(const Patch& patch, Segment line, const Traveller& traveller) const {
  if (patch.has(Effect::Impassable) || (traveller.is_wagon && patch.has(Effect::Wall))) {
    return shape_of(patch).overlaps_sweep(line, traveller.radius);
  }
  const bool is_shunned =
      patch.effects.meets(traveller.shuns) && !(traveller.jumps && patch.has(Effect::Jumpable));
  const bool is_too_strong =
      patch.has(Effect::Fast) && dot(heading(line.from, line.to), patch.flow) < -along_the_flow;
  return (is_shunned || is_too_strong || (traveller.is_armoured && patch.has(Effect::Deep))) &&
         crossing(patch, line, traveller.is_wagon ? traveller.radius : 0);
}

const Patch* Ground::barrier(Segment line, const Traveller& traveller) const {
  const Patch* first = nullptr;
  for (const FeatureId id : lie_.outlines.along(line, traveller.radius, lie_.hindrances)) {
    if (const Patch& patch = lie_[id];
        bars(patch, line, traveller) &&
        (first == nullptr || distance_squared(line.from, patch.bounds.centre()) <
                                 distance_squared(line.from, first->bounds.centre()))) {
      first = &patch;
    }
  }
  return first;
}

bool Ground::is_barred(Point from, const Route& route, const Traveller& traveller) const {
  const Box room = board_.table().shrunk(traveller.radius - tolerance);
  return std::ranges::any_of(route, [&](Point to) {
    return !room.contains(to) || barrier({std::exchange(from, to), to}, traveller) != nullptr;
  });
}

Route Ground::corners_round(const Patch& patch, Segment line, const Traveller& traveller,
                            float side) {
  const bool meets_the_base = patch.has(Effect::Impassable) || traveller.is_wagon;
  const Box box = patch.bounds.shrunk(-corner_margin - (meets_the_base ? traveller.radius : 0));
  const std::array<Point, 4> corners{box.low, Point{box.high.x, box.low.y}, box.high,
                                     Point{box.low.x, box.high.y}};
  // Wraps a string round that side: each bend is the corner that lies furthest out from the last.
  Route bends;
  Point from = line.from;
  do {
    Point furthest = line.to;
    for (const Point corner : corners) {
      if (corner != from && side * cross(line.to - line.from, corner - line.from) > 0 &&
          side * cross(furthest - from, corner - from) > 0) {
        furthest = corner;
      }
    }
    from = bends.push_back(furthest);
  } while (from != line.to && bends.size() < corners.size());
  return bends;
}

bool Ground::extend_way(Route& route, Segment line, const Traveller& traveller,
                        int detours_left) const {
  if (route.full() || !board_.table().shrunk(traveller.radius - tolerance).contains(line.to)) {
    return false;
  }
  const Patch* patch = barrier(line, traveller);
  if (patch == nullptr) {
    route.push_back(line.to);
    return true;
  }
  if (detours_left == 0) {
    return false;
  }
  std::array<Route, 2> ways{corners_round(*patch, line, traveller, 1),
                            corners_round(*patch, line, traveller, -1)};
  if (length_of(line.from, ways[1]) < length_of(line.from, ways[0])) {
    std::swap(ways[0], ways[1]);
  }
  for (const Route& way : ways) {
    Route detour = route;
    Point from = line.from;
    const auto can_reach = [&](Point to) {
      return extend_way(detour, {std::exchange(from, to), to}, traveller, detours_left - 1);
    };
    if (way.size() > 1 && way.back() == line.to && std::ranges::all_of(way, can_reach)) {
      route = detour;
      return true;
    }
  }
  return false;
}

std::optional<Route> Ground::find_way(Segment line, const Traveller& traveller) const {
  Route route;
  return extend_way(route, line, traveller, most_detours) ? std::optional(route) : std::nullopt;
}

Length Ground::travel_leg(Journey& journey, Segment leg, const Traveller& traveller,
                          Length allowance) const {
  const Length length = distance(leg.from, leg.to);
  const Length margin = traveller.is_wagon ? traveller.radius : 0;
  FixedList<Toll, max_features + 1> tolls;
  for (const FeatureId id : lie_.outlines.along(leg, margin, lie_.slow_going)) {
    const Patch& patch = lie_[id];
    if (const std::optional<Stretch> share = crossing(patch, leg, margin)) {
      tolls.push_back(
          {{share->from * length, share->to * length}, toll_of(patch, leg, traveller), &patch});
    }
  }
  if (tolls.size() > 1) {
    std::ranges::sort(tolls, {},
                      [](const Toll& toll) { return std::pair(toll.stretch.from, toll.patch); });
  }
  Length covered = 0;
  const auto pay_as_far_as = [&](Length end, float rate) {
    const Length step = std::min(std::max(end - covered, 0.0F), allowance / rate);
    covered += step;
    allowance -= step * rate;
    return step;
  };
  for (const Toll& toll : tolls) {
    pay_as_far_as(toll.stretch.from, 1);
    if (pay_as_far_as(toll.stretch.to, toll.rate) > tolerance && toll.patch->has(Effect::Sinking)) {
      journey.swamps.insert(toll.patch->feature);
    }
  }
  pay_as_far_as(length, 1);
  journey.is_whole = covered >= length - tolerance;
  journey.route.push_back(journey.is_whole ? leg.to
                                           : leg.from + (leg.to - leg.from) * (covered / length));
  return allowance;
}

Journey Ground::travel(Point from, const Route& route, const Traveller& traveller,
                       Length allowance) const {
  Journey journey;
  Length left = allowance;
  for (std::size_t leg = 0; leg < route.size() && journey.is_whole; ++leg) {
    left = travel_leg(journey, {std::exchange(from, route[leg]), route[leg]}, traveller, left);
  }
  journey.cost = allowance - left;
  return journey;
}

Ground::Glimpse Ground::glimpse_through(const Patch& patch, const Eye& eye, Point mark,
                                        Length radius, Stretch in_box) const {
  const std::optional<Stretch> share = narrowed(patch, {eye.at, mark}, 0, in_box);
  if (!share || patch.has(Effect::Opaque)) {
    return {.is_blocked = share.has_value()};
  }
  const Length length = distance(eye.at, mark);
  const Length before = share->from * length;
  const Length after = (1 - share->to) * length;
  if (patch.has(Effect::Wooded)) {
    const bool looks_out = before <= eye.radius;
    const bool looks_in = after <= radius;
    const Length bases = (looks_out ? eye.radius - before : 0) + (looks_in ? radius - after : 0);
    return {!(looks_out || looks_in) || length - before - after - bases > woods_sight_, looks_in};
  }
  // A shooter right behind a hedge fires over it.
  const bool is_own = before <= eye.radius + cover_range_;
  return {.is_covered = after <= radius + cover_range_ || !(is_own || eye.is_high)};
}

Exposure Ground::look(const Eye& eye, Point target, Length radius) const {
  const IdSet<FeatureId> screens = lie_.outlines.along({eye.at, target}, radius, lie_.screens);
  const Length length = distance(eye.at, target);
  if (screens.empty() || length < tolerance) {
    return Exposure::Open;
  }
  const Point side = left_of(target - eye.at) * ((radius - touching) / length);
  const std::array<Point, Fan::lines> marks{target, target + side, target - side};
  const Fan fan(eye.at, marks);
  std::array<bool, Fan::lines> is_blocked{};
  bool is_covered = false;
  for (const FeatureId id : screens) {
    const Patch& patch = lie_[id];
    const bool could_block = patch.effects.meets({Effect::Opaque, Effect::Wooded});
    const Fan::Clipping clipping = fan.clip(patch.bounds);
    for (std::size_t line = 0; line < marks.size() && (could_block || !is_covered); ++line) {
      if (const Stretch in_box{clipping.from[line], clipping.to[line]};
          in_box.from < in_box.to && !is_blocked[line]) {
        const Glimpse glimpse = glimpse_through(patch, eye, marks[line], radius, in_box);
        is_blocked[line] = glimpse.is_blocked;
        is_covered = is_covered || glimpse.is_blocked || glimpse.is_covered;
      }
    }
    if (is_blocked[0] && is_blocked[1] && is_blocked[2]) {
      return Exposure::Unseen;
    }
  }
  return is_covered ? Exposure::Covered : Exposure::Open;
}

}  // namespace evenfield::mordheim
