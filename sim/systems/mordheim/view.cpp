#include "sim/systems/mordheim/view.hpp"

#include <cmath>
#include <limits>

#include "sim/referee/modifiers.hpp"

namespace evenfield::mordheim {

ModelSet View::opponents_aboard(PieceId id) const {
  const ModelSet rivals = side(owner(id)).rivals;
  const Wagon& vehicle = wagon(id);
  return vehicle.crew.meets(rivals) ? vehicle.crew & rivals : model(vehicle.piece).foes & rivals;
}

bool View::is_held(PieceId id) const {
  return opponents(id).any_of([&](PieceId foe) {
    return is_wagon(foe) ? wagon(foe).crew.meets(state().standing & side(owner(id)).rivals)
                         : is_standing(foe);
  });
}

float View::modified(PieceId id, Stat stat, int usual) const {
  const auto base = static_cast<float>(usual);
  return is_neutral(id)
             ? base
             : std::max(
                   modified_stat(scenario(), field(), id, static_cast<StatId>(stat), base).value,
                   0.0F);
}

int View::leadership(PieceId id) const {
  const PieceId leader = side(owner(id)).leader;
  const bool helps = is_present(leader) && model(leader).injury == Injury::None &&
                     !model(leader).is_fleeing &&
                     within(piece(id), piece(leader), leader_range(owner(id)));
  return std::max(stat(id, Stat::Leadership), helps ? stat(leader, Stat::Leadership) : 0);
}

Traveller View::traveller(PieceId id) const {
  if (model(id).warrior == nullptr) {
    return {.radius = piece(id).radius, .is_wagon = true};
  }
  return {.radius = piece(id).radius,
          .jumps = model(id).mount != nullptr,
          .is_armoured = warrior(id).armour.save < no_save};
}

Eye View::eye(PieceId id, Point at) const {
  return {at, piece(is_aboard(id) ? wagon(id).piece : id).radius,
          ground().patch_at(at, {Effect::Raised}) != nullptr};
}

PieceId View::nearest(PieceId id, ModelSet among) const {
  PieceId found = PieceId::None;
  Length least = std::numeric_limits<Length>::max();
  const Point from = piece(id).at;
  for (const PieceId other : among - ModelSet{id}) {
    if (const Length apart = distance(from, piece(other).at) - piece(other).radius; apart < least) {
      least = apart;
      found = other;
    }
  }
  return found;
}

}  // namespace evenfield::mordheim
