#include "sim/systems/flames/view.hpp"

#include <fmt/format.h>

#include "sim/referee/modifiers.hpp"

namespace evenfield::flames {

PlatoonSet View::on_table(Seat seat) const { return side(seat).pieces & board().spread_on_table(); }

PlatoonSet View::waiting_in(Seat seat, Berth berth) const {
  return side(seat).pieces.where([&](PieceId id) {
    return platoon(id).berth == berth && piece(id).status == Status::Waiting &&
           !is(id, Mark::Observer);
  });
}

PlatoonSet View::near(PlatoonSet among, Base base, Length range) const {
  return board().spread_near(base.at, base.radius + range, among);
}

NearestTeam View::nearest(PlatoonSet among, Base base) const {
  NearestTeam best;
  for (const PieceId id : among) {
    if (!within(circle(id), base, best.gap)) {
      continue;
    }
    MemberId closest{};
    float least = square(endless);
    for (const MemberId member : teams(id)) {
      if (const float apart = distance_squared(at({id, member}), base.at); apart < least) {
        least = apart;
        closest = member;
      }
    }
    if (const Length apart = std::sqrt(least) - piece(id).base_radius - base.radius;
        !teams(id).empty() && apart < best.gap) {
      best = {{id, closest}, apart};
    }
  }
  return best;
}

TeamSet View::teams_near(PieceId id, PlatoonSet others, Length range) const {
  others = near(others, circle(id), range);
  return others.empty() ? TeamSet{} : teams(id).where([&](MemberId member) {
    const Base own = base({id, member});
    return others.any_of([&](PieceId other) {
      return within(circle(other), own, range) && teams(other).any_of([&](MemberId each) {
        return within(base({other, each}), own, range);
      });
    });
  });
}

bool View::is_joined(PieceId id) const {
  const PieceId headquarters = side(owner(id)).headquarters;
  if (headquarters == PieceId::None || !piece(headquarters).on_table() || !piece(id).on_table()) {
    return false;
  }
  return nearest({id}, base(leader(headquarters))).gap <= command_distance(id);
}

bool View::is_concealed(TeamId id) const {
  const Platoon& unit = platoon(id.platoon);
  const Mobility mobility = type(id).mobility;
  return conceals(ground_under(id), mobility) || unit.dug_in.contains(id.member) ||
         (mobility == Mobility::Infantry && !unit.deeds.moved.contains(id.member));
}

float View::modified(PieceId id, Stat stat, float base) const {
  return modified_stat(scenario(), field(), id, static_cast<StatId>(stat), base).value;
}

std::string View::name_of(TeamId id) const {
  return piece(id.platoon).full_strength == 1 ? name_of(id.platoon)
                                              : fmt::format("{}, team {} ({})", name_of(id.platoon),
                                                            index_of(id.member) + 1, type(id).name);
}

}  // namespace evenfield::flames
