#include "agents/flames/fire.hpp"

#include "agents/flames/appraisal.hpp"
#include "agents/flames/charges.hpp"

namespace evenfield::flames {
namespace {

/// The share of the platoon that would see its target, and from how far.
struct Opening {
  float seen = 0;
  Length range = 0;
  bool is_screened = false;
};

/// Judges by the two teams that are nearest each other, and by the platoons' middles.
Opening look_at(const Context& context, PieceId id, PieceId target) {
  const View& view = context.view;
  const Sheet& own = context.sheet(id);
  const Sheet& other = context.sheet(target);
  const Base viewer = view.base(view.nearest({id}, {other.centre}).team);
  const NearestTeam mark = view.nearest({target}, viewer);
  if (mark.gap > own.reach) {
    return {};
  }
  const Sign sign = sign_of(view, mark.team);
  const Sighting best = sight(view, viewer, sign);
  if (!best.is_possible()) {
    return {};
  }
  const Length range = mark.gap + own.spread / 2;
  const Sighting usual =
      sighting_along(view.rules(),
                     glimpse(view, {own.centre, view.ground()[own.ground]},
                             {sign.base.at, view.ground_under(mark.team)}, range),
                     range, sign.has_flashed);
  return {(chance_of_roll(best.needs) + chance_of_roll(usual.needs)) / 2, mark.gap,
          best.is_screened};
}

Fire foresee_volley(const Context& context, PieceId id, PieceId target, Stance stance,
                    const Opening& opening) {
  Fire fire;
  fire.add(forecast_fire(context, id, stance, opening.range, target,
                         exposure_of(context, target, opening.is_screened)),
           opening.seen);
  return fire;
}

/// What it costs to be no longer Gone to Ground, and to be seen by the flash.
float cost_of_firing(const Context& context, PieceId id, const Surroundings& surroundings) {
  const bool is_dug_in = context.view.is(id, Mark::DugIn);
  const Vantage vantage(context, id, surroundings, context.sheet(id).centre);
  return vantage.danger({false, true, is_dug_in}) - vantage.danger({false, false, is_dug_in});
}

/// With the chance that the target is pinned down by then.
float charge_after(const View& view, const ChargeWorth& charge, PieceId target, const Fire& fire) {
  const float pins = fire.chance_of_hits(view.numbers().hits_to_pin - view.platoon(target).hits);
  return pins * std::max(charge.pinned, 0.0F) + (1 - pins) * std::max(charge.unpinned, 0.0F);
}

}  // namespace

std::optional<Action> choose_shot(const Context& context, PieceId id) {
  const View& view = context.view;
  const Sheet& own = context.sheet(id);
  if (!is_ready_to_shoot(view, id) || own.able.empty() || own.reach == 0) {
    return std::nullopt;
  }
  Stance stance{!view.platoon(id).deeds.moved.empty(), false,
                view.platoon(id).is_pinned && !view.is_armoured(id)};
  Shortlist shortlist(context, "Whom {} shoots at", id);
  const Surroundings surroundings(context, id, own.centre, 0);
  const bool may_charge = !view.is(id, Mark::Observer) && !stance.is_pinned;
  std::optional<float> cost = stance.has_moved ? std::optional(0.0F) : std::nullopt;
  float silent_charge = 0;
  for (const Surroundings::Neighbour& neighbour : surroundings.neighbours()) {
    const PieceId target = neighbour.id;
    const ChargeWorth charge = may_charge
                                   ? appraise_charge(context, id, target, 0).value_or(ChargeWorth{})
                                   : ChargeWorth{};
    silent_charge = std::max(silent_charge, charge.unpinned);
    const Opening opening = look_at(context, id, target);
    const Fire fire =
        opening.seen > 0 ? foresee_volley(context, id, target, stance, opening) : Fire{};
    if (fire.hits == 0) {
      continue;
    }
    cost = cost ? cost : cost_of_firing(context, id, surroundings);
    Action action{.verb = Verb::Shoot, .platoon = id, .target = target};
    shortlist.consider(action, {{"kills and pinning", worth_of(context, fire, target)},
                                {"giving itself away", -*cost}});
    if (charge.pinned > 0) {
      action.will_assault = true;
      const Fire hurried = foresee_volley(context, id, target, {stance.has_moved, true}, opening);
      shortlist.consider(action,
                         {{"kills and pinning", worth_of(context, hurried, target)},
                          {"the assault to follow", charge_after(view, charge, target, hurried)}});
    }
  }
  if (!shortlist.has_option()) {
    return std::nullopt;
  }
  shortlist.consider({}, {{"the assault to follow", silent_charge}});
  return shortlist.choice().verb == Verb::Pass ? std::nullopt : std::optional(shortlist.choice());
}

}  // namespace evenfield::flames
