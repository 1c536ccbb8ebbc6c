#include "agents/saga/plan.hpp"

#include <algorithm>

#include "agents/planner.hpp"
#include "agents/saga/outlook.hpp"
#include "sim/core/sight.hpp"

namespace evenfield::saga {
namespace {

/// A melee's fatigue falls on both sides, so it costs less than a move's.
constexpr float melee_fatigue_share = 0.3F;
/// After a melee the enemy is weaker and tired, so part of the danger there is gone.
constexpr float risk_after_melee = 0.6F;
/// What is left of a charge that the opponent can stop short by spending fatigue.
constexpr float stoppable_share = 0.25F;
/// Plans of two steps sometimes fail at the second.
constexpr float approach_share = 0.85F;
/// What the We Obey move would have been worth to some other unit.
constexpr float we_obey_worth = 0.5F;
constexpr float second_move_share = 0.8F;
/// Keeps units from shuffling about for next to nothing.
constexpr float stirring_cost = 0.05F;
constexpr int moves_tried = 4;
/// A charge worth less than this is not looked into.
constexpr float poor_odds = -0.7F;
/// A blocked move must be this much better for a unit to wait on its friends.
constexpr float hindrance = 0.4F;

class MovePlanner {
 public:
  MovePlanner(const Context& context, const Activation& move, Plan& plan)
      : context_(context),
        view_(context.view),
        move_(move),
        unit_(move.unit),
        own_(context.units[move.unit]),
        reach_(reach_of(view_, move.unit, move.bands_lost)),
        tiring_(move.tires && view_.unit(move.unit).exertions > 0),
        effort_(tiring_ ? context.fatigue_cost(unit_, own_.fatigue) : 0),
        plan_(plan) {}

  void run(float exposure) {
    Outlook outlook;
    build_outlook(context_, unit_, reach_.open, exposure, outlook);
    Probes contacts;
    if (!move_.is_reaction && view_.may(unit_, Stat::MayCharge)) {
      find_targets(contacts);
    }
    if (!move_.must_engage.empty()) {
      weigh_fights(Survey(view_.board(), unit_, outlook, contacts));
      return;
    }
    context_.goals.claim(unit_, outlook, view_.field(), own_.at);
    Survey survey(view_.board(), unit_, outlook, contacts,
                  {reach_.open, reach_.uneven, enemy_berth(view_)}, view_.scenario().routes,
                  context_.judgement.dice());
    weigh_fights(survey);
    weigh_moves(survey, outlook);
  }

 private:
  struct Target {
    PieceId unit;
    bool in_reach;
    float worth;
  };

  [[nodiscard]] int fatigue_in_melee(bool in_reach) const {
    return own_.fatigue + (tiring_ ? 1 : 0) + (in_reach ? 0 : 1);
  }

  [[nodiscard]] Point contact_with(PieceId target) const {
    const Appraisal& enemy = context_.units[target];
    return enemy.at + heading(enemy.at, own_.at) * (own_.radius + enemy.radius);
  }

  void find_targets(Probes& contacts) {
    const bool obliged = !move_.must_engage.empty();
    for (const PieceId id : obliged ? move_.must_engage : context_.enemies) {
      const Appraisal& enemy = context_.units[id];
      if (!obliged && distance_squared(own_.at, enemy.at) >
                          square(own_.radius + enemy.radius + own_.stride() + reach_.open)) {
        continue;
      }
      const Length apart = gap(own_, enemy);
      const bool slowed = own_.in_uneven_ground || enemy.in_uneven_ground;
      const bool in_reach = obliged || apart <= (slowed ? reach_.uneven : reach_.open);
      const Length two_moves =
          own_.stride() + (enemy.in_uneven_ground ? reach_.uneven : reach_.open);
      const bool can_approach = apart <= two_moves && fatigue_in_melee(true) < own_.fatigue_limit;
      if ((!in_reach && !can_approach) || contacts.full()) {
        continue;
      }
      // A warlord may find a partner, and a blind agent takes anything.
      const bool any_odds = obliged || (in_reach && own_.warlord) || context_.judgement.is_blind();
      if (any_odds || duel_worth(context_, unit_, id) > (in_reach ? poor_odds : 0)) {
        const Point contact = contacts.push_back(contact_with(id));
        const int guards = own_.warlord ? guards_at(view_, unit_, contact) : 0;
        targets_.push_back(
            {id, in_reach,
             charge_worth(context_, {unit_, fatigue_in_melee(in_reach), guards}, id)});
      }
    }
  }

  void weigh_fights(const Survey& survey) {
    const Prospect here = survey.here();
    FixedList<Option, max_probes> charges;
    FixedList<Option, max_probes> approaches;
    for (std::size_t position = 0; position < targets_.size(); ++position) {
      const Target& target = targets_[position];
      const Prospect there = survey.probe(position);
      const float risk = risk_after_melee * there.risk;
      Option option{.target = target.unit};
      option.value = target.worth + there.goal - here.goal + here.risk - risk - effort_ -
                     melee_fatigue_share * context_.fatigue_cost(unit_, own_.fatigue);
      if (target.in_reach) {
        if (own_.warlord) {
          add_partner(option, target, risk);
        }
        option.value = context_.judgement.weigh(discounted(option.value, target.unit));
        charges.push_back(option);
      } else {
        const float second_move = context_.fatigue_cost(unit_, fatigue_in_melee(true));
        option.value = context_.judgement.weigh(approach_share * option.value - second_move / 2);
        approaches.push_back(option);
      }
    }
    keep_best(charges, Intent::Charge, move_.must_engage.empty() ? 0 : worthless);
    keep_best(approaches, Intent::Approach, std::max(plan_.options[Intent::Charge].value, 0.0F));
  }

  [[nodiscard]] float discounted(float value, PieceId target) const {
    const bool stoppable = move_.step == Activation::Step::Reactions && own_.fatigue > 0 &&
                           value > 0 && gap(own_, context_.units[target]) > sure_stride(unit_);
    return stoppable ? stoppable_share * value : value;
  }

  /// How far a unit gets even if the opponent spends its fatigue.
  [[nodiscard]] Length sure_stride(PieceId id) const {
    const Appraisal& mover = context_.units[id];
    const Reach pace = mover.fatigue > 0 ? pace_of(view_, id, 1) : mover.pace;
    return mover.in_uneven_ground ? pace.uneven : pace.open;
  }

  /// Side by Side: more dice, and followers at hand to take the warlord's wounds.
  void add_partner(Option& option, const Target& target, float risk) const {
    if (!view_.numbers().side_by_side) {
      return;
    }
    const float alone = option.value;
    for (const PieceId id : context_.own) {
      const Appraisal& partner = context_.units[id];
      if (id == unit_ || gap(partner, context_.units[target.unit]) > sure_stride(id) ||
          !view_.can_obey(id)) {
        continue;
      }
      const int guards = view_.profile(id).bodyguard ? std::min(partner.strength, 3) : 0;
      const int fatigue = partner.fatigue + (view_.unit(id).exertions > 0 ? 1 : 0);
      const Exchange led = context_.units.exchange(
          {unit_, fatigue_in_melee(true), guards, partner.melee_dice}, target.unit);
      const float to_partner = context_.units.exchange({id, fatigue}, target.unit).to_attacker;
      const float worth = led.to_defender - std::max(led.to_attacker, to_partner) +
                          led.attacker_wins * context_.units[target.unit].worth.displacing;
      const float value = alone - target.worth + worth + (guards > 0 ? risk / 2 : 0) -
                          we_obey_worth - partner.worth.displacing;
      if (value > option.value && find_charge(view_, id, reach_of(view_, id), target.unit)) {
        option.value = value;
        option.partner = id;
      }
    }
  }

  [[nodiscard]] std::optional<Route> find_approach(PieceId target) const {
    const Appraisal& enemy = context_.units[target];
    const Length apart = gap(own_, enemy);
    const Point ahead = heading(own_.at, enemy.at);
    for (const Length stride : {own_.stride(), reach_.uneven}) {
      const Length step = std::min(stride, apart - enemy_berth(view_)) - 0.05F;
      for (const Point turn :
           {Point{1, 0}, Point{0.94F, 0.34F * side_}, Point{0.94F, -0.34F * side_}}) {
        const Point to = own_.at + rotated(ahead, turn) * step;
        const Length left = distance(to, enemy.at) - own_.radius - enemy.radius;
        if (step <= 0 || !can_charge_from(to, target, left)) {
          break;
        }
        if (const std::optional<Route> route = find_move(view_, unit_, reach_, to)) {
          return route;
        }
      }
    }
    return std::nullopt;
  }

  /// Roughly, whether a second move from there could cover what is left.
  [[nodiscard]] bool can_charge_from(Point place, PieceId target, Length left) const {
    const Length close = view_.band(Band::Short);
    if (left <= std::min(close, reach_.uneven)) {
      return true;
    }
    // A tired unit's second move would be shortened; one near another enemy would be pinned.
    const auto pins = [&](PieceId id) {
      const Appraisal& enemy = context_.units[id];
      return distance_squared(place, enemy.at) <= square(own_.radius + enemy.radius + close);
    };
    return !context_.enemies.any_of(pins) && left <= reach_.open && fatigue_in_melee(true) == 0 &&
           !view_.board().crosses(Going::Uneven, {place, contact_with(target)}, own_.radius);
  }

  /// Finding a route is dear, so it is tried only from the best option down.
  void keep_best(FixedList<Option, max_probes>& options, Intent intent, float floor) {
    while (!options.empty()) {
      Option& best = *std::ranges::max_element(options, {}, &Option::value);
      if (best.value <= floor) {
        return;
      }
      side_ = context_.judgement.dice().coin() ? 1.0F : -1.0F;
      const std::optional<Route> route =
          intent == Intent::Charge ? find_charge(view_, unit_, reach_, best.target, side_ > 0)
                                   : find_approach(best.target);
      if (route) {
        best.route = *route;
        best.follow_up = intent == Intent::Approach ? best.value : 0;
        plan_.options[intent] = best;
        return;
      }
      best = options.back();
      options.pop_back();
    }
  }

  /// The best throw of javelins after moving there.
  [[nodiscard]] float free_shot_from(Point place) const {
    float best = 0;
    for (const PieceId id : context_.enemies) {
      const Appraisal& enemy = context_.units[id];
      if (distance_squared(place, enemy.at) <=
          square(own_.range + enemy.radius + own_.radius / 2)) {
        best = std::max(best, context_.units.volley(view_, unit_, own_.shooting_dice, id));
      }
    }
    return best;
  }

  void weigh_moves(Survey& survey, const Outlook& outlook) {
    const Prospect here = survey.here();
    for (int tried = 0; tried < moves_tried; ++tried) {
      const std::optional<Prospect> best = survey.take_best(context_.judgement);
      if (!best) {
        return;
      }
      const float gain = best->value - here.value - stirring_cost;
      plan_.unhindered_value = survey.best_blocked() - here.value - effort_;
      plan_.hindered = survey.best_blocked() > std::max(best->value, here.value) + hindrance;
      const float shot = view_.profile(unit_).shoots_after_moving ? free_shot_from(best->at) : 0;
      // After the activation is paid for, even a poor move has to be known.
      const bool wanted = gain + shot > effort_ || move_.step != Activation::Step::Reactions ||
                          context_.judgement.is_blind();
      if (!wanted) {
        return;
      }
      const std::optional<Route> route = survey.route_to(best->at);
      if (!route || !fits_reach(view_, unit_, reach_, *route)) {
        continue;
      }
      const bool arrived = std::ranges::any_of(
          outlook.goals, [&](const Lure& goal) { return best->goal >= goal.peak + goal.bonus; });
      const float onward = arrived ? 0 : std::max(best->goal - here.goal, gain / 2);
      const float next_effort = context_.fatigue_cost(unit_, fatigue_in_melee(true));
      plan_.options[Intent::Move] = {.value = context_.judgement.weigh(gain + shot - effort_),
                                     .follow_up = second_move_share * (onward + shot) - next_effort,
                                     .route = *route};
      return;
    }
  }

  const Context& context_;
  const View& view_;
  const Activation& move_;
  PieceId unit_;
  const Appraisal& own_;
  Reach reach_;
  bool tiring_;
  float effort_;
  float side_ = 1;
  Plan& plan_;
  FixedList<Target, max_probes> targets_;
};

void plan_rest(const Context& context, PieceId unit, Plan& plan) {
  const Appraisal& own = context.units[unit];
  Option& rest = plan.options[Intent::Rest];
  // In the last turn of all, a rest is worth only what it leads to.
  rest.value = context.judgement.weigh(
      context.goals.enemy_moves_again() ? context.fatigue_cost(unit, own.fatigue - 1) : 0);
  for (const Intent intent : {Intent::Move, Intent::Charge, Intent::Shoot}) {
    rest.follow_up = std::max(rest.follow_up, plan.options[intent].value);
  }
  // A rest may also make a charge worth while.
  for (const PieceId enemy : context.enemies) {
    if (own.fatigue <= own.fatigue_limit && gap(own, context.units[enemy]) <= own.stride()) {
      rest.follow_up = std::max(
          rest.follow_up,
          approach_share * charge_worth(context, {unit, own.fatigue - 1, own.guards}, enemy));
    }
  }
}

}  // namespace

void plan_moves(const Context& context, const Activation& move, float exposure, Plan& plan) {
  for (const Intent intent : {Intent::Move, Intent::Charge, Intent::Approach}) {
    plan.options[intent].value = worthless;
  }
  MovePlanner(context, move, plan).run(exposure);
}

Option best_shot(const Context& context, PieceId unit, Length range) {
  const View& view = context.view;
  const Appraisal& own = context.units[unit];
  struct Mark {
    PieceId unit;
    float at_best;
  };
  FixedList<Mark, max_units_per_side> marks;
  for (const PieceId enemy : context.enemies) {
    if (gap(own, context.units[enemy]) <= range) {
      marks.push_back({enemy, context.judgement.weigh(
                                  context.units.volley(view, unit, own.shooting_dice, enemy))});
    }
  }
  // Sight is dear, so it is checked only for marks that could still be the best.
  Option best;
  while (!marks.empty()) {
    Mark& mark = *std::ranges::max_element(marks, {}, &Mark::at_best);
    if (mark.at_best <= best.value) {
      break;
    }
    const int figures =
        Sight(view.board(), unit, view.piece(unit), mark.unit).members_seeing(range);
    const float value =
        mark.at_best * static_cast<float>(figures) / static_cast<float>(own.strength);
    if (value > best.value && shooting_dice(view, unit, figures) > 0) {
      best = {.value = value, .target = mark.unit};
    }
    mark = marks.back();
    marks.pop_back();
  }
  return best;
}

void plan_unit(const Context& context, PieceId unit, float exposure, Plan& plan) {
  const View& view = context.view;
  const Appraisal& own = context.units[unit];
  plan.board_revision = view.board().revision();
  plan.hindered = false;
  for (Option& option : plan.options.items) {
    option.value = worthless;
    option.follow_up = 0;
  }
  if (view.can_take(unit, Order::Move)) {
    Activation move{.unit = unit};
    if (const std::optional<UnitSet> obligation = obligation_of(view, move)) {
      move.must_engage = *obligation;
      plan_moves(context, move, exposure, plan);
    }
  }
  if (view.can_take(unit, Order::Shoot)) {
    Option& shot = plan.options[Intent::Shoot] = best_shot(context, unit, own.range);
    const bool tiring = view.unit(unit).exertions > 0;
    shot.follow_up = shot.value - context.fatigue_cost(unit, own.fatigue + (tiring ? 1 : 0));
    shot.value -=
        tiring && !context.judgement.is_blind() ? context.fatigue_cost(unit, own.fatigue) : 0;
  }
  if (own.fatigue > 0 && view.can_take(unit, Order::Rest)) {
    plan_rest(context, unit, plan);
  }
}

}  // namespace evenfield::saga
