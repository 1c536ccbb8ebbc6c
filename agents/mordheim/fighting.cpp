#include "agents/mordheim/fighting.hpp"

#include <algorithm>

#include "agents/mordheim/odds.hpp"
#include "sim/systems/mordheim/charging.hpp"
#include "sim/systems/mordheim/charts.hpp"
#include "sim/systems/mordheim/combat.hpp"
#include "sim/systems/mordheim/crew.hpp"

namespace evenfield::mordheim {
namespace {

/// Of the shots that an enemy loses by being charged.
constexpr float silencing_weight = 1.5F;
/// Of the stake, for an enemy who is kept from the wagon.
constexpr float tying_down_share = 0.01F;
constexpr float backlash_weight = 0.6F;
constexpr float forestalling_weight = 0.6F;
/// A marksman who stays keeps his later shots too.
constexpr float standing_shot_weight = 3;
constexpr float eagerness_weight = 0.8F;

constexpr std::size_t most_charges_weighed = 3;
/// The share of the game that is gained by getting aboard the quarry.
constexpr float boarding_share = 0.35F;
/// The share of his worth that a warrior loses in a fall from a moving wagon.
constexpr float falling_share = 0.7F;

struct Sally {
  Action action;
  float gain = 0;
  float risk = 0;

  [[nodiscard]] float value() const { return gain - risk; }
};

/// What the enemy's shots would do in a turn, were he left free.
float menace_of(const Context& context, PieceId enemy) {
  const Reading& reading = context.reading;
  const bool threatens_quarry = reading.quarry.is_ours && reading.quarry.stake > 0;
  return reading.sheets[enemy].firepower * silencing_weight * context.style().losses +
         (threatens_quarry ? reading.quarry.stake * tying_down_share : 0);
}

/// What enemies who could come to the target's aid would do, less what friends could do to them.
float backlash(const Context& context, PieceId id, PieceId target) {
  const View& view = context.view;
  const State& state = view.state();
  const auto count_near = [&](ModelSet warriors) {
    return ((warriors & state.standing) - ModelSet{id, target})
        .where([&](PieceId other) {
          return within(view.piece(other), view.piece(target),
                        state.engaged.contains(other) ? 3 : charge_reach(view, other));
        })
        .size();
  };
  const int outnumbering =
      count_near(view.enemies_of(context.seat)) - count_near(view.friends_of(context.seat));
  return static_cast<float>(std::clamp(outnumbering, 0, 3)) * context.worth(id) *
         context.style().caution * backlash_weight;
}

Sally charge_on_warrior(const Context& context, PieceId id, PieceId target) {
  const View& view = context.view;
  const int friends_on_him = (view.model(target).foes & view.state().standing).size();
  Sally sally{.action = {.verb = Verb::Charge, .model = id, .target = target},
              .risk = backlash(context, id, target)};
  if (!view.is_standing(target)) {
    sally.gain = blows_worth(context, id, target) / static_cast<float>(1 + 3 * friends_on_him);
  } else if (friends_on_him > 0) {
    // His reply falls on somebody whether or not another joins in, and one fells for the next to
    // finish.
    sally.gain = blows_worth(context, id, target) * (friends_on_him == 1 ? 1.2F : 0.8F);
    sally.risk += spill_cost(context, id);
    // A beast goes on to him afterwards, and beating it wins nothing.
    sally.risk += context.reading.sheets[target].is_nuisance ? blows_worth(context, target, id) : 0;
  } else {
    // He is denied his own charge, and his shots.
    const float forestalled = within(view.piece(id), view.piece(target), charge_reach(view, target))
                                  ? exchange_worth(context, target, id)
                                  : 0;
    sally.gain = exchange_worth(context, id, target) +
                 std::max(forestalled, 0.0F) * forestalling_weight + menace_of(context, target) +
                 context.reading.sheets[target].holding;
  }
  return sally;
}

Sally charge_on_wagon(const Context& context, PieceId id, PieceId wagon, Leap leap) {
  const View& view = context.view;
  const Wagon& vehicle = view.wagon(wagon);
  const ModelSet crew = vehicle.crew & view.enemies_of(context.seat);
  const Sheet& sheet = context.reading.sheets[id];
  const float at_the_crew = crew.empty() ? 0 : blows_worth(context, id, crew.front());
  const ModelSet fighters =
      (crew & view.state().standing) - (vehicle.pace > 0 ? ModelSet{vehicle.driver} : ModelSet{});
  Sally sally{.action = {.verb = Verb::Charge, .model = id, .target = wagon, .leap = leap},
              .risk = fighters.empty() ? 0 : blows_worth(context, fighters.front(), id) / 2};
  if (leap == Leap::None) {
    const float at_the_horses = sheet.attacks * chance_of_roll(3) * horse_hit_worth(context, wagon);
    sally.gain = vehicle.pace > 0 ? at_the_horses / 3 + at_the_crew / 18
                                  : std::max(at_the_horses, at_the_crew / 3);
    sally.risk += crew.meets(view.state().standing) ? spill_cost(context, id) : 0;
    return sally;
  }
  const bool is_tested = vehicle.pace > 0 || leap == Leap::OntoHorse;
  const int initiative =
      view.stat(id, Stat::Initiative) - (sheet.mount != nullptr && vehicle.pace > 0 ? 1 : 0);
  const float chance = is_tested ? chance_of_roll(impossible - std::min(initiative, 5)) : 1;
  const float stake = wagon == context.reading.quarry.wagon ? context.reading.quarry.stake : 0;
  sally.gain =
      chance * (boarding_share * stake * (leap == Leap::OntoHorse ? 1.2F : 1) + at_the_crew);
  sally.risk += vehicle.pace > 0 ? (1 - chance) * falling_share * sheet.worth : 0;
  return sally;
}

using Sallies = FixedList<Sally, most_charges_weighed + 1>;

void keep_if_good(Sallies& sallies, const Sally& sally) {
  sallies.push_back(sally);
  if (sallies.full()) {
    *std::ranges::min_element(sallies, {}, &Sally::value) = sallies.back();
    sallies.pop_back();
  }
}

Sallies sallies_for(const Context& context, PieceId id, Length reach) {
  const View& view = context.view;
  const ModelSet targets = view.targets_of(context.seat);
  Sallies sallies;
  for (const PieceId target :
       view.board().near(view.piece(id).at, view.piece(id).radius + reach, targets)) {
    if (view.is_wagon(target)) {
      for (const Leap leap : {Leap::None, Leap::Aboard, Leap::OntoHorse}) {
        if (leap == Leap::None || can_leap_on(view, id, target, leap)) {
          keep_if_good(sallies, charge_on_wagon(context, id, target, leap));
        }
      }
    } else if (!view.is_held(id) && !view.model(id).foes.contains(target)) {
      keep_if_good(sallies, charge_on_warrior(context, id, target));
    }
  }
  return sallies;
}

/// What the warrior could do instead: shoot, or finish off a fallen foe.
float worth_of_staying(const Context& context, PieceId id) {
  const View& view = context.view;
  float worth = 0;
  for (const PieceId foe : view.model(id).foes) {
    worth = std::max(worth, view.is_wagon(foe) ? charge_on_wagon(context, id, foe, Leap::None).gain
                                               : blows_worth(context, id, foe));
  }
  const Weapon* weapon = context.reading.sheets[id].missile;
  if (weapon != nullptr && !view.is_engaged(id) && can_fire(view, id, *weapon, false)) {
    for (const Shot& shot :
         shots_from(context, stance_of(view, id, *weapon, view.piece(id).at, false),
                    marks_of(view, context.seat), 1)) {
      worth = chance_of_roll(shot.need) * shot.worth_of_a_hit * standing_shot_weight;
    }
  }
  return worth;
}

/// What a run towards his own goal would gain.
float worth_of_the_errand(const Context& context, PieceId id) {
  if (!context.reading.has_places) {
    return 0;
  }
  const View& view = context.view;
  Outlook outlook;
  const Pursuit pursuit = context.pursue(id, view.piece(id).at, outlook);
  float arrival = 0;
  for (const Lure& goal : outlook.goals) {
    const Length left = goal.beyond(view.piece(id).at);
    arrival = std::max(arrival, left > 0 && left <= view.pace(id) ? goal.bonus : 0);
  }
  // With an enemy near enough to charge, he may only walk.
  return pursuit.toil + (pursuit.arrived ? 0 : arrival + pursuit.slope * view.pace(id));
}

float blast_worth(const Context& context, const Stance& stance, PieceId target) {
  const View& view = context.view;
  const Segment line{stance.eye.at, stance.eye.at + heading(stance.eye.at, view.piece(target).at) *
                                                        (stance.eye.radius + stance.weapon.range)};
  float worth = 0;
  for (const PieceId id : view.state().present - view.state().aboard - ModelSet{stance.shooter}) {
    if (line.distance_squared_to(view.piece(id).at) < square(view.piece(id).radius + 0.5F)) {
      worth += hit_worth(context, stance.weapon, id) *
               (view.side(context.seat).rivals.contains(id) ? 1.0F : -1.0F);
    }
  }
  return worth;
}

}  // namespace

std::optional<Action> choose_charge(const Context& context, PieceId id) {
  const View& view = context.view;
  // A guess that is too short makes a charge look possible from further off.
  const Length reach = can_charge(view, id)
                           ? 2 * charge_reach(view, id) - context.guess(charge_reach(view, id))
                           : -1;
  const Sallies sallies = reach < 0 ? Sallies() : sallies_for(context, id, reach);
  if (sallies.empty()) {
    return std::nullopt;
  }
  const float eagerness = context.style().aggression * context.reading.urgency * eagerness_weight;
  const float staying = std::max(worth_of_staying(context, id), worth_of_the_errand(context, id));
  Shortlist shortlist(context, "Whether {} charges", id);
  shortlist.consider({}, {{"what else he can do", staying}});
  for (const Sally& sally : sallies) {
    const bool is_promising = sally.value() + eagerness > staying || context.judgement.is_blind();
    if (!is_promising || !allows_charge(view, sally.action)) {
      continue;
    }
    const Length length = charge_path(view, id, sally.action.target)->cost;
    // A charge at the very limit is a gamble, and he knows it.
    const Length doubt = 2 * view.numbers().misjudgement * length + tolerance;
    const float shortfall = std::clamp(0.5F - (reach - length) / (2 * doubt), 0.0F, 1.0F);
    if (length <= reach) {
      shortlist.consider(sally.action,
                         {{"harm to the enemy", sally.gain},
                          {"harm in return", -sally.risk},
                          {"eagerness to fight", eagerness},
                          {"it may fall short", -shortfall * std::max(sally.gain, 0.0F)}});
    }
  }
  return shortlist.choice().verb == Verb::Charge ? std::optional(shortlist.choice()) : std::nullopt;
}

Action choose_interception(const Context& context) {
  const View& view = context.view;
  const PendingCharge& charge = view.state().charge;
  float unchecked = 0;
  if (!view.side(context.seat).rivals.contains(charge.target)) {
    if (view.is_wagon(charge.target)) {
      unchecked = context.reading.sheets[charge.charger].attacks * chance_of_roll(3) *
                  horse_hit_worth(context, charge.target) / 3;
    } else if (view.is_standing(charge.target) && !view.is_engaged(charge.target)) {
      unchecked = exchange_worth(context, charge.charger, charge.target) +
                  context.reading.sheets[charge.target].firepower;
    } else {
      unchecked = blows_worth(context, charge.charger, charge.target);
    }
  }
  Shortlist shortlist(context, "Whether to intercept");
  shortlist.consider({}, {{"what the charge would do", -unchecked}});
  for (const PieceId id : charge.interceptors& view.side(context.seat).roster) {
    shortlist.consider({.verb = Verb::Intercept, .model = id},
                       {{"what it would do to him", -exchange_worth(context, charge.charger, id)},
                        {"his shots", -context.reading.sheets[id].firepower}});
  }
  return shortlist.choice();
}

std::optional<Action> choose_shot(const Context& context, PieceId id, ModelSet marks) {
  const View& view = context.view;
  const std::vector<Weapon>& missiles = view.warrior(id).missiles;
  const bool is_moving = has_moved(view, id);
  Shortlist shortlist(context, "Whom {} shoots at", id);
  for (std::size_t item = 0; item < missiles.size() && !view.is_engaged(id); ++item) {
    const Weapon& weapon = missiles[item];
    if (!can_fire(view, id, weapon, is_moving)) {
      continue;
    }
    const Stance stance = stance_of(view, id, weapon, view.piece(id).at, is_moving);
    for (const Shot& shot : shots_from(context, stance, marks, 4)) {
      const bool can_double = can_fire_twice(view, stance, shot.target);
      const float doubled =
          can_double ? 2 * chance_of_roll(shot.need + (weapon.is(Quality::DoubleShot) ? 1 : 0)) : 0;
      const float worth = weapon.is(Quality::Blast)
                              ? blast_worth(context, stance, shot.target)
                              : std::max(doubled, chance_of_roll(shot.need)) * shot.worth_of_a_hit;
      if (worth > 0) {
        shortlist.consider({.verb = Verb::Shoot,
                            .model = id,
                            .target = shot.target,
                            .item = static_cast<std::uint8_t>(item),
                            .fires_twice = doubled > chance_of_roll(shot.need)},
                           {{"harm to the enemy", worth}});
      }
    }
  }
  return shortlist.has_option() ? std::optional(shortlist.choice()) : std::nullopt;
}

Action choose_strike(const Context& context) {
  const View& view = context.view;
  const PieceId id = view.state().strike_order.back();
  const Sheet& sheet = context.reading.sheets[id];
  Shortlist shortlist(context, "Whom {} attacks", id);
  for (const PieceId target : strike_targets(view, id)) {
    const auto consider = [&](Part part, float worth) {
      const bool is_enemy = view.side(context.seat).rivals.contains(target);
      shortlist.consider({.verb = Verb::Strike, .model = id, .target = target, .part = part},
                         {{"harm to the enemy", is_enemy ? worth : -worth}});
    };
    if (!view.is_wagon(target)) {
      consider(Part::Horse, blows_worth(context, id, target));
      continue;
    }
    const Wagon& wagon = view.wagon(target);
    const float at_the_horses =
        sheet.attacks * chance_of_roll(3) * horse_hit_worth(context, target);
    consider(Part::Horse, wagon.pace > 0 ? at_the_horses / 3 : at_the_horses);
    if (wagon.pace == 0) {
      const ModelSet crew = wagon.crew & view.enemies_of(context.seat);
      consider(Part::Harness, 2 * chance_of_roll(2) * horse_hit_worth(context, target));
      consider(Part::Crew, crew.empty() ? 0 : blows_worth(context, id, crew.front()) / 3);
    }
  }
  return shortlist.choice();
}

}  // namespace evenfield::mordheim
