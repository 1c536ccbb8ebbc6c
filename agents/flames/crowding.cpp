#include "agents/flames/crowding.hpp"

namespace evenfield::flames {

Crowding::Crowding(const Context& context, PieceId id, Length roam)
    : context_(context),
      own_(context.sheet(id)),
      weight_(std::max(context.reading.duties[id].pull, 0.1F * own_.worth())) {
  for (const PieceId other : context.reading.own - PlatoonSet{id}) {
    const Sheet& sheet = context.sheet(other);
    const Length room = context.temper().elbow_room * (own_.spread + sheet.spread);
    if (distance_squared(own_.centre, sheet.centre) < square(roam + room)) {
      friends_.push_back({sheet.centre, square(room), room, sheet.count});
    }
  }
}

float Crowding::at(Point place) const {
  float overlap = 0;
  for (const Friend& other : friends_) {
    if (const float apart = distance_squared(place, other.centre); apart < other.room_squared) {
      overlap += (1 - std::sqrt(apart) / other.room) * other.count / (other.count + own_.count + 1);
    }
  }
  constexpr float turns_lost_in_a_lane = 0.3F;
  // Troops on foot who keep to the open also block the way of vehicles.
  const auto is_a_lane = [](const GroundKind& ground) {
    return ground.is_rough() && ground.conceals == Conceals::Nobody;
  };
  const bool is_in_a_lane =
      goes_on_foot(own_.common->mobility) && is_a_lane(context_.view.ground().at(place));
  return (overlap + (is_in_a_lane ? turns_lost_in_a_lane : 0)) * weight_;
}

}  // namespace evenfield::flames
