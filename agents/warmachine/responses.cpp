#include "agents/warmachine/responses.hpp"

#include <algorithm>

#include "agents/warmachine/explain.hpp"
#include "sim/systems/warmachine/tokens.hpp"

namespace evenfield::warmachine {

Action choose_transfer(const View& view, const Damage& damage, Judgement& judgement) {
  const PieceId warlock = damage.sufferer;
  const auto points = static_cast<float>(damage.points);
  const float boxes = view.piece(warlock).wounds_left;
  // A box of the warlock's is worth several of a beast's, and the fury may be needed for worse.
  const float price = 1.0F + 5.0F / static_cast<float>(view.model(warlock).essence);
  const bool is_fatal = points >= boxes;
  Best<Action> best(judgement);
  best.consider({}, is_fatal ? std::numeric_limits<float>::lowest() : price, [&] {
    return explain(view, {},
                   {is_fatal ? Reason{"the warlock would die", -100}
                             : Reason{"the fury is kept for worse", price}});
  });
  for (const PieceId beast : view.transfer_targets(warlock)) {
    const float left = view.piece(beast).wounds_left;
    const float harm = points >= left ? view.profile(beast).points / 2 : points / left;
    const Action transfer{.verb = Verb::Transfer, .target = beast};
    const float spared = std::min(points, left) * std::max(12 / boxes, 1.0F);
    const float cost = harm * (view.is_carrier(beast) ? 4.0F : 1.0F);
    best.consider(transfer, spared - cost, [&] {
      return explain(view, transfer,
                     {{"what the warlock is spared", spared}, {"harm to the beast", -cost}});
    });
  }
  return best.option();
}

Action choose_placement(const View& view, const Placement& placement, Judgement& judgement) {
  constexpr int bearings = 12;
  constexpr Point turn = direction(1.0 / bearings);
  constexpr Length far = 24;
  ModelSet lifters;
  for (const PieceId id : view.state().alive) {
    if (view.profile(id).kind <= Kind::Warbeast && !view.model(id).is_masterless &&
        may_lift(view, id, placement.token)) {
      lifters.insert(id);
    }
  }
  Best<Point> best(judgement);
  const auto consider = [&](Point at) {
    Length own = far;
    Length rival = far;
    for (const PieceId id : lifters) {
      Length& nearest = view.owner(id) == placement.placer ? own : rival;
      nearest = std::min(nearest, distance(at, view.piece(id).at) - view.piece(id).radius);
    }
    best.consider(at, rival / 2 - own, [&] {
      return explain(
          view, {.verb = Verb::Place, .at = at},
          {{"distance from rivals who could lift it", rival / 2}, {"distance from its own", -own}});
    });
  };
  const Point lying = view.piece(placement.token).at;
  consider(lying);
  Point bearing = heading(view.piece(placement.beside).at, lying);
  for (int tried = 1; tried < bearings; ++tried) {
    bearing = rotated(bearing, turn);
    if (const Point at = place_beside(view, placement.token, placement.beside, bearing);
        can_set_down(view, placement.token, placement.beside, at)) {
      consider(at);
    }
  }
  return {.verb = Verb::Place, .at = best.option()};
}

Action choose_heir(const View& view, const Inheritance& inheritance, Judgement& judgement) {
  // The sturdiest is the least likely to lose it.
  Best<PieceId> best(judgement);
  const auto consider = [&](PieceId id, float incumbency) {
    const float boxes = view.piece(id).wounds_left;
    best.consider(id, boxes + incumbency, [&] {
      return explain(view, {.verb = Verb::Assign, .model = id},
                     {{"its damage boxes", boxes},
                      {"it has the token already", id == inheritance.bearer ? 0.5F : 0}});
    });
  };
  consider(inheritance.bearer, 0.5F);
  for (const PieceId id : view.standing(view.owner(inheritance.bearer))) {
    if (may_lift(view, id, view.field().tokens[inheritance.token].piece)) {
      consider(id, 0);
    }
  }
  return {.verb = Verb::Assign, .model = best.option()};
}

}  // namespace evenfield::warmachine
