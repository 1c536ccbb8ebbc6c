#include "sim/systems/epic/stride.hpp"

namespace evenfield::epic {
namespace {

/// Where a unit tries to end when its place is taken, in bases: forwards, and to the left.
constexpr std::array<Point, 13> sidesteps{{{0, 0.6F},
                                           {0, -0.6F},
                                           {-0.6F, 0},
                                           {-0.3F, 1.1F},
                                           {-0.3F, -1.1F},
                                           {-1.1F, 0},
                                           {-0.6F, 2.1F},
                                           {-0.6F, -2.1F},
                                           {-1.5F, 1.1F},
                                           {-1.5F, -1.1F},
                                           {-2.2F, 0},
                                           {-3.3F, 1.1F},
                                           {-4.4F, -1.1F}}};

/// The turns by which it tries to slip past what it cannot find a way round.
constexpr std::array<Point, 4> swerves{direction(0.08), direction(-0.08), direction(0.19),
                                       direction(-0.19)};

Point at_most(Segment way, Length allowance) {
  const float length_squared = distance_squared(way.from, way.to);
  return length_squared <= square(allowance)
             ? way.to
             : way.from + (way.to - way.from) * (allowance / std::sqrt(length_squared));
}

}  // namespace

Surroundings::Surroundings(const View& view, PieceId mover, Box reach, bool is_hasty)
    : view_(view),
      mover_(mover),
      radius_(view.piece(mover).base_radius),
      table_(view.board().table().shrunk(radius_)),
      known_(reach),
      is_hasty_(is_hasty && !view.is(mover, Mark::Engine)) {
  const UnitSet own = view.units(mover);
  for (const MemberId member :
       IdRange<MemberId>(static_cast<std::size_t>(view.piece(mover).full_strength))) {
    bases_.add(own.contains(member) ? view.place({mover, member}) : Bases::nowhere, 2 * radius_);
  }
  reach = reach.shrunk(-radius_ - standoff);
  for (const PieceId other : view.side(Seat{0}).present | view.side(Seat{1}).present) {
    if (other != mover && reach.shrunk(-view.piece(other).radius).contains(view.piece(other).at)) {
      add_bases_of(other, reach);
    }
  }
  for (const Patch& patch : view.state().patches) {
    if (patch.bounds.overlaps(reach)) {
      ground_.push_back(patch);
      has_barriers_ = has_barriers_ || view.board()[patch.feature].going == Going::Obstacle ||
                      std::ranges::count(patch.kind->hazards.items, Hazard::Barred) > 0;
    }
  }
}

void Surroundings::add_bases_of(PieceId other, Box reach) {
  const Piece& piece = view_.piece(other);
  const bool is_enemy = piece.seat != view_.owner(mover_);
  reach = reach.shrunk(-piece.base_radius);
  for (const MemberId member : view_.units(other)) {
    if (const Point at = view_.place({other, member}); reach.contains(at)) {
      bases_.add(at, radius_ + piece.base_radius);
      if (is_enemy) {
        enemies_.push_back({at, radius_ + piece.base_radius});
      }
    }
  }
}

bool Surroundings::is_barred(Arm arm, Segment way) const {
  if (!has_barriers_) {
    return false;
  }
  const Box swept = way.bounds().shrunk(-radius_);
  return std::ranges::any_of(ground_, [&](const Patch& patch) {
    if (!patch.bounds.overlaps(swept)) {
      return false;
    }
    const Feature& feature = view_.board()[patch.feature];
    const bool stops_haste = is_hasty_ && feature.going == Going::Obstacle &&
                             !feature.shape.overlaps_disc(way.from, radius_);
    return (stops_haste || patch.kind->hazards[arm] == Hazard::Barred) &&
           feature.shape.overlaps_sweep(way, radius_);
  });
}

bool Surroundings::has_room(MemberId member, Point at) const {
  return table_.shrunk(-tolerance).contains(at) && is_vacant(member, at) &&
         !is_barred(arm_of(member), {at, at});
}

float Surroundings::share_clear(Segment way, Length gap) const {
  const Point along = way.to - way.from;
  const float length_squared = dot(along, along);
  float share = 1;
  for (const Enemy& enemy : enemies_) {
    const Point offset = enemy.at - way.from;
    const float ahead = dot(offset, along);
    const float slack =
        square(enemy.clearance + gap) * length_squared - square(cross(along, offset));
    if (slack > 0 && ahead > 0) {
      share = std::min(share, std::max((ahead - std::sqrt(slack)) / length_squared, 0.0F));
    }
  }
  return share;
}

bool Surroundings::is_open(MemberId member, Segment way) const {
  return has_room(member, way.to) && share_clear(way, -contact / 2) == 1 &&
         !is_barred(arm_of(member), way);
}

bool Surroundings::is_on_a_road(Segment way) const {
  constexpr int samples = 8;
  return std::ranges::any_of(ground_, [&](const Patch& patch) {
    if (!patch.bounds.contains(way.from) || view_.board()[patch.feature].going != Going::Road) {
      return false;
    }
    for (int sample = 0; sample <= samples; ++sample) {
      const Point at = way.from + (way.to - way.from) * (static_cast<float>(sample) / samples);
      if (!view_.board()[patch.feature].shape.contains(at)) {
        return false;
      }
    }
    return true;
  });
}

Route Surroundings::way_round(MemberId member, Segment journey, Length allowance) const {
  const Arm arm = arm_of(member);
  const Detours& detours = *view_.rules().detours[arm];
  const auto is_clear = [&](const Route& route) {
    Point from = journey.from;
    return std::ranges::all_of(route, [&](Point to) {
      const Segment leg{std::exchange(from, to), to};
      return !is_barred(arm, leg) && share_clear(leg, standoff) == 1;
    });
  };
  const auto is_known = [&](const Route& route) {
    return std::ranges::all_of(route, [&](Point at) { return known_.contains(at); });
  };
  const auto suits = [&](const Route& route) {
    return is_known(route) && is_clear(route) && has_room(member, route.back());
  };
  if (const std::optional<Route> found = detours.routes.find(detours.barriers, journey, radius_)) {
    const Length longest = std::min(allowance, length_of(journey.from, *found));
    for (const float share : {1.0F, 0.85F, 0.7F, 0.5F, 0.25F}) {
      if (const Route route = cut_short(journey.from, *found, longest * share); suits(route)) {
        return route;
      }
    }
  }
  const Point step = at_most(journey, allowance) - journey.from;
  for (const float share : {0.9F, 0.6F, 0.3F}) {
    if (const Route route{journey.from + step * share}; suits(route)) {
      return route;
    }
    for (const Point swerve : swerves) {
      if (const Route route{journey.from + rotated(step, swerve) * share}; suits(route)) {
        return route;
      }
    }
  }
  return {};
}

Route Surroundings::way_towards(MemberId member, Segment journey, Length allowance) const {
  journey.to = clamped(journey.to, table_);
  const Point from = journey.from;
  const Arm arm = arm_of(member);
  Point end = at_most(journey, allowance);
  if (is_barred(arm, {from, end})) {
    return way_round(member, journey, allowance);
  }
  if (!enemies_.empty()) {
    end = from + (end - from) * share_clear({from, end}, standoff + tolerance);
  }
  if (table_.shrunk(-tolerance).contains(end) && is_vacant(member, end)) {
    return {end};
  }
  const Point forwards = heading(from, journey.to) * (2 * radius_);
  for (const Point sidestep : sidesteps) {
    const Segment way{from, at_most({from, end + rotated(sidestep, forwards)}, allowance)};
    if (dot(way.to - from, forwards) >= 0 && known_.contains(way.to) && has_room(member, way.to) &&
        share_clear(way, standoff) == 1 && !is_barred(arm, way)) {
      return {way.to};
    }
  }
  return {};
}

Point Surroundings::halting_place(MemberId member, Segment leg, const Shape& shape) const {
  const Point step = heading(leg.from, leg.to) * radius_;
  const auto steps = static_cast<int>(distance(leg.from, leg.to) / radius_);
  int taken = 0;
  while (taken < steps && !shape.contains(leg.from + step * static_cast<float>(taken))) {
    ++taken;
  }
  while (taken > 0 && !has_room(member, leg.from + step * static_cast<float>(taken))) {
    --taken;
  }
  return leg.from + step * static_cast<float>(taken);
}

bool Surroundings::follow(Play& play, MemberId member, Point from, const Route& route) {
  const UnitId id{mover_, member};
  const Arm arm = arm_of(member);
  const auto stop_at = [&](Point at) {
    play.put(id, at, ground());
    settle(member, at);
  };
  IdSet<FeatureId> tested;
  for (const Point to : route) {
    const Segment leg{std::exchange(from, to), to};
    for (const Patch& patch : ground_) {
      const Feature& feature = view_.board()[patch.feature];
      if (patch.kind->hazards[arm] != Hazard::Danger || tested.contains(patch.feature) ||
          !patch.bounds.overlaps(leg.bounds()) || !feature.shape.overlaps_sweep(leg, contact)) {
        continue;
      }
      tested.insert(patch.feature);
      if (play.d6() > 1) {
        continue;
      }
      play.count(Counted::Halted);
      play.tell(id, "rolls a 1 in the {}, and halts", feature.name);
      if (const Point at = halting_place(member, leg, feature.shape); has_room(member, at)) {
        stop_at(at);
      }
      return !play.passes(id, "to escape a hit from the ground", 2);
    }
  }
  stop_at(route.back());
  return false;
}

void Surroundings::settle(MemberId member, Point at) { bases_.move(index_of(member), at); }

}  // namespace evenfield::epic
