#include "agents/flames/strikes.hpp"

#include "agents/flames/barrages.hpp"
#include "sim/systems/flames/strikes.hpp"

namespace evenfield::flames {
namespace {

float worth_of_strike(const Context& context, const StrikePlan& plan) {
  const Strike& strike = *plan.strike;
  const float each = chance_of_roll(plan.ranging.need);
  float trying = 1;
  float ranged = 0;
  float hits = 0;
  for (int attempt = 0; attempt < context.view.numbers().ranging_attempts; ++attempt) {
    ranged += trying * each;
    hits += trying * each * chance_of_roll(strike.hits_on + attempt);
    trying *= 1 - each;
  }
  return ranged == 0 ? 0
                     : chance_of_roll(plan.ranging.sight_needs) * ranged *
                           shelling_worth(context, plan.area,
                                          {0, strike.anti_tank, strike.firepower}, hits / ranged);
}

/// What a later turn is likely to offer: a share of the best target in the open.
float worth_of_saving(const Context& context, std::size_t position) {
  constexpr float patience = 0.25F;
  const View& view = context.view;
  const Side& side = view.side(context.seat);
  const Strike& strike = side.terms->strikes[position];
  const int round = view.field().clock.round;
  const int turns_after = std::min(strike.last_round - round, context.turns_left() - 1);
  const int uses_after = strike.uses - side.strikes_made[position] - 1;
  const auto spare_turns = static_cast<float>(std::max(turns_after - uses_after, 0));
  float richest = 0;
  for (const PieceId enemy : context.reading.enemies) {
    richest = std::max(richest, context.sheet(enemy).worth());
  }
  return patience * richest * chance_of_roll(strike.firepower) * spare_turns / (spare_turns + 2);
}

class StrikeFinder {
 public:
  StrikeFinder(const Context& context, std::size_t position, Shortlist& shortlist)
      : context_(context),
        view_(context.view),
        strike_(view_.side(context.seat).terms->strikes[position]),
        action_{.verb = Verb::Strike, .strike = static_cast<std::uint8_t>(position)},
        saving_(worth_of_saving(context, position)),
        shortlist_(shortlist) {}

  void run() {
    for (const PieceId enemy : context_.reading.enemies) {
      if (strike_.is_spotted) {
        try_spotters(enemy);
      } else {
        try_points(enemy);
      }
    }
  }

 private:
  bool offer() {
    const std::optional<StrikePlan> plan = plan_strike(view_, action_);
    if (plan) {
      shortlist_.consider(action_, {{"kills and pinning", worth_of_strike(context_, *plan)},
                                    {"a later use", -saving_}});
    }
    return plan.has_value();
  }

  void try_spotters(PieceId enemy) {
    const std::optional<MemberId> member = safe_aiming_team(context_, enemy, {}, endless);
    if (!member) {
      return;
    }
    action_.target = enemy;
    action_.aiming_team = *member;
    for (const PieceId spotter : context_.reading.own) {
      action_.spotter = spotter;
      if (offer()) {
        return;
      }
    }
  }

  /// On the platoon, as far as it is safe; and between it and each neighbour.
  void try_points(PieceId enemy) {
    const Point centre = context_.sheet(enemy).centre;
    action_.order.at = centre;
    if (!offer() && !context_.reading.own.empty()) {
      const Point nearest = view_.at(view_.nearest(context_.reading.own, {centre}).team);
      action_.order.at = centre + heading(nearest, centre) * (strike_.size.y / 2);
      offer();
    }
    for (const PieceId other : context_.reading.enemies) {
      if (other > enemy && distance(centre, context_.sheet(other).centre) < strike_.size.x) {
        action_.order.at = (centre + context_.sheet(other).centre) * 0.5F;
        offer();
      }
    }
  }

  const Context& context_;
  const View& view_;
  const Strike& strike_;
  Action action_;
  float saving_;
  Shortlist& shortlist_;
};

}  // namespace

std::optional<Action> choose_strike(const Context& context) {
  Shortlist shortlist(context, "Which strike to call for");
  for (std::size_t strike = 0; strike < context.view.side(context.seat).terms->strikes.size();
       ++strike) {
    if (is_on_call(context.view, strike)) {
      StrikeFinder(context, strike, shortlist).run();
    }
  }
  if (!shortlist.has_option()) {
    return std::nullopt;
  }
  shortlist.consider({}, {});
  return shortlist.choice().verb == Verb::Pass ? std::nullopt : std::optional(shortlist.choice());
}

}  // namespace evenfield::flames
