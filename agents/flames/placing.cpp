#include "agents/flames/placing.hpp"
#include "agents/flames/charges.hpp"

#include "agents/flames/appraisal.hpp"
#include "agents/flames/crowding.hpp"
#include "agents/flames/duties.hpp"
#include "agents/flames/marches.hpp"
#include "agents/flames/markers.hpp"
#include "sim/core/room.hpp"
#include "sim/referee/edges.hpp"
#include "sim/systems/flames/arrival.hpp"
#include "sim/systems/flames/artillery.hpp"
#include "sim/systems/flames/formation.hpp"

namespace evenfield::flames {
namespace {

/// Weighs the places for one platoon within a box.
class PlaceFinder {
 public:
  PlaceFinder(const Context& context, Verb verb, PieceId id, Box box, Point facing)
      : context_(context),
        view_(context.view),
        verb_(verb),
        id_(id),
        box_(box.shrunk(view_.piece(id).base_radius + tolerance)),
        facing_(facing),
        goal_(goal_of(context, id)),
        crowding_(context, id),
        pull_(std::max(3 * context.reading.duties[id].pull, 0.02F * context.sheet(id).worth())) {}

  void offer_to(Shortlist& shortlist) {
    constexpr int most_weighed = 2;
    consider_shelters(shortlist);
    propose();
    std::ranges::sort(places_, {}, [](const Place& place) {
      return std::tuple(-place.promise, place.at.x, place.at.y);
    });
    int weighed = 0;
    for (const Place& place : places_) {
      if (weighed < most_weighed && consider(shortlist, place.at)) {
        ++weighed;
      }
    }
    const auto suits = [&](Point at) { return box_.contains(at) && consider(shortlist, at); };
    if (weighed == 0 && verb_ == Verb::SetUp &&
        !search_about(box_.centre(), distance(box_.low, box_.high), suits)) {
      if (const std::optional<Point> at =
              find_place_to_deploy(view_, id_, goal_.nearest_to(box_.centre()))) {
        consider(shortlist, *at);
      }
    }
  }

 private:
  struct Place {
    Point at;
    float promise;
  };

  [[nodiscard]] float ground_worth(Point at) const {
    constexpr float for_concealment = 0.05F;
    constexpr float for_a_battery_that_can_fire = 0.3F;
    const Sheet& own = context_.sheet(id_);
    const GroundKind& kind = view_.ground().at(at);
    const bool is_spotted_for = !view_.platoon(id_).type->observers.empty();
    const bool can_fire =
        view_.is(id_, Mark::Artillery) && is_spotted_for && can_bombard_from(view_, id_, kind);
    return presence_worth(context_, id_, at) +
           own.worth() * ((conceals(kind, own.common->mobility) ? for_concealment : 0) +
                          (can_fire ? for_a_battery_that_can_fire : 0));
  }

  void add(Point at) {
    at = clamped(at, box_);
    const Mobility mobility = context_.sheet(id_).common->mobility;
    const bool is_barred = view_.ground().at(at).hazards[mobility] == Hazard::Impassable &&
                           (!is_manhandled(mobility) || verb_ == Verb::Arrive);
    if (!is_barred && !view_.ground().at(at).is_mined) {
      const float promise = ground_worth(at) - pull_ * turns_from(at) - crowding_.at(at);
      places_.push_back({at, context_.judgement.weigh(promise)});
    }
  }

  [[nodiscard]] float turns_from(Point at) const { return std::min(goal_.turns_from(at), 30.0F); }

  void propose() {
    // A vehicle or a gun must not miss a track.
    const int across_the_front = goes_on_foot(context_.sheet(id_).common->mobility) ? 8 : 16;
    constexpr int round_the_goal = 6;
    constexpr int anywhere = 2;
    Dice& dice = context_.judgement.dice();
    const Point size = box_.high - box_.low;
    const Point anchor = clamped(goal_.nearest_to(box_.centre()), box_);
    const Point across = left_of(facing_) * std::abs(dot(size, left_of(facing_)));
    const Point middle = anchor + left_of(facing_) * dot(box_.centre() - anchor, left_of(facing_));
    const float offset = dice.fraction();
    for (int place = 0; place < across_the_front; ++place) {
      add(middle +
          across *
              ((static_cast<float>(place) + offset) / static_cast<float>(across_the_front) - 0.5F));
    }
    const Length about = std::clamp(-goal_.distance_from(anchor) + 2, 4.0F, 10.0F);
    for (int place = 0; place < round_the_goal; ++place) {
      add(random_point_in({anchor - Point{about, about}, anchor + Point{about, about}}, dice));
    }
    for (int place = 0; place < anywhere; ++place) {
      add(random_point_in(box_, dice));
    }
  }

  /// The leader stands far enough in for the whole formation to fit.
  [[nodiscard]] Order order_at(Point at) const {
    Order order = formation_at(context_, id_, at, facing_);
    at = order.at;
    const Slots slots = slots_round_leader(view_, id_, order);
    Box extent{at, at};
    for (const MemberId member : view_.teams(id_)) {
      const Point slot = slots[member];
      extent = {{std::min(extent.low.x, slot.x), std::min(extent.low.y, slot.y)},
                {std::max(extent.high.x, slot.x), std::max(extent.high.y, slot.y)}};
    }
    order.at = clamped(clamped(at + (at - extent.centre()),
                               {box_.low + (at - extent.low), box_.high + (at - extent.high)}),
                       box_);
    return order;
  }

  /// The leader takes it.
  void consider_shelters(Shortlist& shortlist) const {
    for (const FeatureId id : view_.board().feature_ids()) {
      if (verb_ == Verb::SetUp && view_.ground()[id].shelters && !view_.is(id_, Mark::Tank)) {
        consider(shortlist, view_.board()[id].shape.centre());
      }
    }
  }

  bool consider(Shortlist& shortlist, Point at) const {
    if (!is_fit_place(view_, verb_, view_.leader(id_), at)) {
      return false;
    }
    constexpr float for_a_shelter = 1.5F;
    const bool is_sheltered = view_.ground().at(at).shelters;
    Action action{.verb = verb_,
                  .platoon = id_,
                  .order = order_at(at),
                  .is_prepared = verb_ == Verb::SetUp && can_be_prepared(view_, id_)};
    action.order.at = is_sheltered ? at : action.order.at;
    if (!allows_arrival(view_, action)) {
      action.order.at = at;
      if (!allows_arrival(view_, action)) {
        return false;
      }
    }
    const Vantage there(context_, id_, Surroundings(context_, id_, at, 0), at);
    const bool has_moved = verb_ == Verb::Arrive;
    const float shot = verb_ == Verb::SetUp ? 0 : there.best_shot(has_moved);
    const bool is_dug_in = action.is_prepared ||
                           (!has_moved && view_.terms(id_).is_dug_in && !view_.is(id_, Mark::Tank));
    shortlist.consider(
        action, {{"the way still to go", -pull_ * turns_from(at)},
                 {"the ground that it holds", ground_worth(at) + watch_worth(context_, id_, at)},
                 {"its fire", shot},
                 {"shelter", is_sheltered ? for_a_shelter * context_.sheet(id_).worth() /
                                                context_.sheet(id_).teams
                                          : 0},
                 {"crowding", -crowding_.at(at)},
                 {"the enemy's next turn", -there.danger({has_moved, shot > 0, is_dug_in})}});
    return true;
  }

  const Context& context_;
  const View& view_;
  Verb verb_;
  PieceId id_;
  Box box_;
  Point facing_;
  Goal goal_;
  Crowding crowding_;
  float pull_;
  FixedList<Place, 48> places_;
};

/// The strongest has first pick of the ground, and the rest can then keep near it. Reinforcements
/// take what room is left.
PieceId next_to_deploy(const Context& context) {
  return std::ranges::max(context.view.field().setup.deployable, {}, [&](PieceId id) {
    return std::tuple(context.view.is(id, Mark::Platoon),
                      context.view.platoon(id).call == Call::Present, context.sheet(id).strength);
  });
}

/// An ambush waits until the enemy could be at its post, or in a charge on it, in his next turn.
bool is_time_for(const Context& context, PieceId id) {
  constexpr float turns_of_warning = 2;
  const Duty& duty = context.reading.duties[id];
  return duty.kind != Duty::Kind::Post || context.reading.posts[duty.post].gain > 0 ||
         context.reading.posts[duty.post].enemy_turns < turns_of_warning;
}

}  // namespace

Action choose_deployment(const Context& context) {
  const View& view = context.view;
  const PieceId id = next_to_deploy(context);
  const Zone& zone = current_zone(view.scenario(), view.field());
  Shortlist shortlist(context, "Where {} deploys", id);
  PlaceFinder(context, Verb::SetUp, id, zone.home_part().bounds, zone.facing).offer_to(shortlist);
  return shortlist.has_option() ? shortlist.choice()
                                : Action{.platoon = id, .order = {zone.bounds.centre()}};
}

Action choose_ambush(const Context& context) {
  const Zone& zone = *context.view.side(context.seat).zone;
  Shortlist shortlist(context, "Where to spring an ambush");
  for (const PieceId id : context.view.waiting_in(context.seat, Berth::Ambush)) {
    if (context.judgement.is_blind() ? context.judgement.dice().coin() : is_time_for(context, id)) {
      price_pins(context);
      PlaceFinder(context, Verb::Ambush, id, zone.bounds, zone.facing).offer_to(shortlist);
    }
  }
  return shortlist.choice();
}

Action choose_arrival(const Context& context) {
  const View& view = context.view;
  const Point inwards = inwards_from(view.field().seats[context.seat].edge);
  Shortlist shortlist(context, "Which reserve comes on, and where");
  FixedList<PieceId, max_platoons> waiting;
  for (const PieceId id : view.waiting_in(context.seat, Berth::Reserve)) {
    waiting.push_back(id);
  }
  // The one that can soonest bring the most to bear comes first.
  std::ranges::sort(waiting, {}, [&](PieceId id) {
    return std::pair(-context.sheet(id).strength * std::min(context.sheet(id).stride, 6.0F), id);
  });
  for (const PieceId id : waiting) {
    const Length depth =
        std::max(context.sheet(id).stride, 2 * view.piece(id).base_radius + 2 * tolerance);
    const Zone strip{view.board().table(), 0, inwards, depth};
    PlaceFinder(context, Verb::Arrive, id, strip.home_part().bounds, inwards).offer_to(shortlist);
    if (shortlist.has_option()) {
      break;
    }
  }
  return shortlist.choice();
}

}  // namespace evenfield::flames
