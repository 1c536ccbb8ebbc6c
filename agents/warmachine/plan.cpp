#include "agents/warmachine/plan.hpp"

#include <algorithm>

#include "agents/planner.hpp"
#include "agents/warmachine/explain.hpp"
#include "agents/warmachine/fighting.hpp"
#include "agents/warmachine/outlook.hpp"
#include "agents/warmachine/thrift.hpp"
#include "sim/systems/warmachine/conduct.hpp"
#include "sim/systems/warmachine/movement.hpp"
#include "sim/systems/warmachine/power_attacks.hpp"

namespace evenfield::warmachine {
namespace {

constexpr std::size_t most_assaults = 2;
constexpr int most_tries = 4;
/// A walk can bend, so it needs fewer places tried round its target than a charge does.
constexpr std::size_t turns_for_a_walk = 3;
/// A way round may be this much longer than the move, which then goes part of it.
constexpr Length longest_detour = 3;
/// So that rounding never carries a move over its limit.
constexpr Length spare_inch = 0.01F;
/// What is left of a token's worth to a model that runs to it, and cannot lift it until next turn.
constexpr float late_lift_share = 0.2F;
/// The cosine of a turn that is not worth making.
constexpr float slight_turn = 0.95F;
/// What a caster gives up by running, in points of focus or fury.
constexpr float spells_forgone = 1.4F;
constexpr Length gunner_comfort = 5;
/// Once it has a way to one target, it does not look for ways to those worth less than this share.
constexpr float lesser_assault = 0.9F;

/// A move into melee, before its place has been valued.
struct Assault {
  Verb verb;
  PieceId target;
  Route route;
  float gain;
};

class Planner {
 public:
  Planner(const Context& context, PieceId id, int spare)
      : context_(context),
        view_(context.view),
        id_(id),
        piece_(view_.piece(id)),
        spare_(spare),
        can_walk_(!view_.model(id).conduct.pressed),
        can_fight_(!view_.model(id).conduct.action_spent) {}

  Plan make() {
    const Length walk = view_.speed(id_);
    const bool runs =
        can_run(view_, id_) && (spare_ >= run_price(view_.profile(id_)) || view_.is_carrier(id_));
    reach_ = runs ? run_allowance(view_, id_) : can_walk_ ? walk : 0;
    plan_.pursuit = context_.goals.pursue(view_.field(), id_, piece_.at,
                                          std::max(stride_of(view_, id_), walk), outlook_);
    add_quarries(context_, id_, std::max(spare_ - charge_price(view_.profile(id_)), 0), quarries_);
    add_prey(context_, id_, quarries_, outlook_);
    shot_ = outlook_.company.empty() ? Lure{} : outlook_.company.back();
    const bool is_settled = is_settled_gunner();
    if (context_.explains()) [[unlikely]] {
      explain_planning(context_, id_,
                       is_settled ? "With a good shot, no errand and nobody near, it aims." : "");
    }
    if (is_settled) {
      plan_.move = {.verb = Verb::Aim, .model = id_};
      return plan_;
    }
    add_company(context_, id_, outlook_);
    add_dangers(context_, id_, std::max(reach_, charge_allowance(view_, id_)), outlook_);
    Survey survey(view_.board(), id_, {},
                  {.reach = reach_,
                   .uneven_reach = std::min(walk, reach_),
                   .slowed_by = {},
                   .detour = std::max(longest_detour, charge_allowance(view_, id_) - reach_)});
    if (can_fight_) {
      find_assaults(survey.passage());
    }
    for (const Assault& assault : assaults_) {
      survey.add_probe(assault.route.back());
    }
    survey.propose_moves(outlook_, view_.scenario().routes, context_.judgement.dice());
    weigh_staying(survey);
    for (std::size_t position = 0; position < assaults_.size(); ++position) {
      weigh_assault(assaults_[position], survey, survey.probe(position));
    }
    weigh_moves(survey);
    if (context_.explains() && reach_ > 0) [[unlikely]] {
      explain_other_places(context_, plan_.move, survey, best_);
    }
    settle_facing(plan_.move);
    return plan_;
  }

 private:
  /// `gain` is the part of the value that is for attacks from that place.
  [[gnu::always_inline]] void consider(const Action& move, float value, const Survey& survey,
                                       const Prospect& place, Reason gain) {
    const float weighed = context_.judgement.weigh(value);
    if (context_.explains()) [[unlikely]] {
      explain_move(context_, move, survey, place, gain, value, weighed > best_);
    }
    if (weighed > best_) {
      best_ = weighed;
      plan_.move = move;
    }
  }

  /// A move with no target to face has been left without a facing, as finding one is dear.
  void settle_facing(Action& move) const {
    if (move.facing == Point{}) {
      move.facing = wary_facing(context_, id_, move.route.empty() ? piece_.at : move.route.back());
    }
    if (move.verb == Verb::Advance && move.route.empty() &&
        dot(move.facing, piece_.facing) > slight_turn) {
      move.verb = Verb::Pass;
    }
  }

  /// The part of a place's value that is for a shot from there.
  [[nodiscard]] float shot_bonus(Point place) const {
    return shot_.bonus > 0 && shot_.beyond(place) <= 0 ? shot_.bonus : 0;
  }

  [[nodiscard]] float lift_bonus(Point place) const {
    const PieceId token = plan_.pursuit.token;
    return token != PieceId::None && distance(place, view_.piece(token).at) <=
                                         piece_.radius + view_.piece(token).radius + touching
               ? plan_.pursuit.token_worth
               : 0;
  }

  /// A trooper with no errand, a good shot and nobody near does not look for a better place.
  [[nodiscard]] bool is_settled_gunner() const {
    const auto is_close = [](const Quarry& quarry) { return quarry.gap < gunner_comfort; };
    return view_.profile(id_).kind == Kind::Trooper && can_walk_ &&
           !context_.judgement.is_blind() && plan_.pursuit.pull == 0 && shot_bonus(piece_.at) > 0 &&
           std::ranges::none_of(quarries_, is_close) && view_.is_in_formation(id_) &&
           !view_.is_engaged(id_) &&
           aimed_shot_worth(context_, id_, shot_target(), spare_) >= shot_.bonus;
  }

  void weigh_staying(const Survey& survey) {
    const Prospect here = survey.here();
    const float value = here.value - shot_bonus(piece_.at);
    const bool is_engaged = shot_.bonus > 0 && view_.is_engaged(id_);
    Action stay{.verb = can_walk_ ? Verb::Advance : Verb::Pass, .model = id_, .facing = {}};
    float fight = 0;
    for (const Quarry& quarry : quarries_) {
      if (can_walk_ && can_fight_ && quarry.gap <= view_.profile(id_).melee_range &&
          quarry.in_melee > fight) {
        fight = quarry.in_melee;
        stay.facing = heading(piece_.at, view_.piece(quarry.id).at);
      }
    }
    const float shot = can_walk_ && can_fight_ && !is_engaged ? shot_bonus(piece_.at) : 0;
    if (shot > 0 && is_in_front(piece_, shot_.at, 0)) {
      if (const float aimed = aimed_shot_worth(context_, id_, shot_target(), spare_); aimed > 0) {
        consider({.verb = Verb::Aim, .model = id_}, value + aimed, survey, here,
                 {"an aimed shot", aimed});
      }
    } else if (shot > fight && view_.sees(id_, facing(piece_.at, shot_.at), shot_target())) {
      fight = shot;
      stay.facing = heading(piece_.at, shot_.at);
    }
    consider(stay, value + fight, survey, here, {"its attacks from here", fight});
  }

  [[nodiscard]] Piece facing(Point place, Point mark) const {
    Piece moved = piece_;
    moved.at = place;
    moved.facing = heading(place, mark);
    return moved;
  }

  [[nodiscard]] PieceId shot_target() const {
    return std::ranges::find_if(
               quarries_,
               [&](const Quarry& quarry) { return view_.piece(quarry.id).at == shot_.at; })
        ->id;
  }

  void weigh_assault(const Assault& assault, const Survey& survey, const Prospect& prospect) {
    const Point end = assault.route.back();
    Action move{.verb = assault.verb,
                .model = id_,
                .target = assault.target,
                .at = end,
                .facing = heading(end, view_.piece(assault.target).at)};
    if (assault.verb == Verb::Advance) {
      move.route = assault.route;
    }
    move.boosts.hit = assault.verb == Verb::Slam && view_.spendable(id_) > 1;
    consider(move,
             prospect.value - shot_bonus(end) - lift_bonus(end) + assault.gain -
                 free_strike_cost(context_, id_, assault.route),
             survey, prospect, {"expected harm", assault.gain});
  }

  /// A place on the near side of the target, within melee range, that the model can get to.
  [[nodiscard]] std::optional<Route> approach(const Passage& passage, PieceId target,
                                              bool charges) const {
    constexpr std::array<Point, 5> turns{direction(0), direction(0.1), direction(-0.1),
                                         direction(0.2), direction(-0.2)};
    const Piece& foe = view_.piece(target);
    const Length range = view_.profile(id_).melee_range;
    const Length allowance =
        (charges ? charge_allowance(view_, id_) : view_.speed(id_)) - spare_inch;
    const Length apart = gap(piece_, foe);
    // As near as it can, so that every weapon reaches; a long one may have to do alone.
    const Length standoff =
        std::min(apart, std::max(apart - allowance + 0.5F, view_.numbers().melee_range * 0.7F));
    const Point outwards = heading(foe.at, piece_.at) *
                           (foe.radius + piece_.radius + std::min(standoff, range - spare_inch));
    const float side = context_.judgement.dice().coin() ? 1 : -1;
    for (const Point turn : std::span(turns).first(charges ? turns.size() : turns_for_a_walk)) {
      const Point place = foe.at + rotated(outwards, {turn.x, side * turn.y});
      if (distance_squared(piece_.at, place) > square(allowance)) {
        break;
      }
      const std::optional<Route> route =
          charges ? charge_lane(passage, place) : passage.find(place, view_.scenario().routes);
      if (route && cost_of_route(view_, id_, *route) <= allowance) {
        return route;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Route> charge_lane(const Passage& passage, Point place) const {
    const Route lane{place};
    const bool meets_a_wall =
        !view_.has_pathfinder(id_) &&
        view_.board().crosses(obstacle_going, {piece_.at, place}, piece_.radius);
    return !meets_a_wall && passage.is_clear(lane) ? std::optional(lane) : std::nullopt;
  }

  void try_slam(const Quarry& quarry) {
    const Piece& foe = view_.piece(quarry.id);
    const Sheet& sheet = context_.sheet(quarry.id);
    if (context_.value(quarry.id).worth.displacing <= 0 ||
        quarry.gap < view_.numbers().charge_minimum || view_.model(quarry.id).is_down ||
        !can_power_attack(view_, id_)) {
      return;
    }
    const Slide rush = rush_towards(view_, id_, foe.at, charge_allowance(view_, id_));
    if (rush.struck != quarry.id || !view_.sees(id_, quarry.id)) {
      return;
    }
    const bool is_larger = foe.radius > piece_.radius;
    const float chance = hit_chance(
        view_.spendable(id_) > 1 ? 3 : 2,
        sheet.guard.defence - view_.stat(id_, Stat::Melee) + (is_larger ? slam_penalty : 0));
    const Point away = heading(piece_.at, foe.at) * (is_larger ? 0.5F : 1);
    const float worth = (upset_worth(context_, id_, quarry.id, away * 2) +
                         upset_worth(context_, id_, quarry.id, away * 5)) /
                        2;
    assaults_.push_back({Verb::Slam, quarry.id, {rush.end}, chance * worth});
  }

  void try_assault(const Passage& passage, const Quarry& quarry) {
    const Sheet& own = context_.sheet(id_);
    const int purse = purse_against(context_, id_, quarry.id, spare_);
    const int price = charge_price(view_.profile(id_));
    const bool may_charge =
        can_charge(view_, id_) && purse >= price &&
        is_in_front(piece_, view_.piece(quarry.id).at, view_.piece(quarry.id).radius);
    const bool may_walk = can_walk_ && quarry.gap <= own.walk_threat;
    const bool prefers_charge =
        may_charge && (!may_walk || (price == 0 && quarry.gap > view_.numbers().charge_minimum));
    std::optional<Route> route = prefers_charge ? approach(passage, quarry.id, true) : std::nullopt;
    const bool charges = route && view_.sees(id_, quarry.id);
    if (!charges) {
      route = may_walk ? approach(passage, quarry.id, false) : std::nullopt;
    }
    if (route) {
      const bool is_boosted =
          charges && distance(piece_.at, route->back()) >= view_.numbers().charge_minimum;
      const Forecast harm = forecast_melee(own.blows, context_.sheet(quarry.id).guard,
                                           purse - (charges ? price : 0), is_boosted);
      assaults_.push_back({charges ? Verb::Charge : Verb::Advance, quarry.id, *route,
                           context_.worth_of(quarry.id, harm)});
    }
    if (may_charge) {
      try_slam(quarry);
    }
  }

  void find_assaults(const Passage& passage) {
    const Sheet& own = context_.sheet(id_);
    Quarries left;
    for (Quarry quarry : quarries_) {
      const bool is_in_hand = can_walk_ && quarry.gap <= view_.numbers().melee_range;
      if (quarry.gap <= own.charge_threat && quarry.in_melee > 0 && !is_in_hand) {
        quarry.in_melee = context_.judgement.weigh(quarry.in_melee - 0.01F * quarry.gap);
        left.push_back(quarry);
      }
    }
    for (std::size_t tried = 0;
         tried <= most_assaults && assaults_.size() < most_assaults && !left.empty(); ++tried) {
      Quarry* const best = std::ranges::max_element(left, {}, &Quarry::in_melee);
      if (!assaults_.empty() && !context_.judgement.is_blind() &&
          best->in_melee < lesser_assault * assaults_.front().gain) {
        return;
      }
      try_assault(passage, *best);
      *best = left.back();
      left.pop_back();
    }
  }

  /// What a move loses of the value that the planner gave its end.
  [[nodiscard]] float drawbacks(const Action& move) const {
    const Point end = move.route.back();
    float cost = free_strike_cost(context_, id_, move.route);
    if (move.verb == Verb::Run) {
      return cost + shot_bonus(end) +
             lift_bonus(end) * (view_.rules().options.pick_up_after_run ? 0 : 1 - late_lift_share) +
             essence_worth * (id_ == context_.caster()
                                  ? spells_forgone
                                  : 0.2F * static_cast<float>(run_price(view_.profile(id_))));
    }
    const bool has_shot =
        can_fight_ && shot_bonus(end) > 0 && view_.sees(id_, facing(end, shot_.at), shot_target());
    return cost + (has_shot ? 0 : shot_bonus(end));
  }

  [[nodiscard]] Prospect prospect_at(Point place) const {
    Survey survey(view_.board(), id_, {place}, {});
    survey.value_probes(outlook_);
    return survey.probe(0);
  }

  /// Drawbacks only ever lower a value, so the search stops at the first that could not win.
  void weigh_moves(Survey& survey) {
    for (int tries = 0; tries < most_tries && reach_ > 0; ++tries) {
      const std::optional<Prospect> prospect = survey.take_best(context_.judgement);
      if (!prospect || (context_.judgement.is_blind() ? tries > 0 : prospect->value <= best_)) {
        return;
      }
      const std::optional<Route> way =
          prospect->surely_open ? Route{prospect->at}
                                : survey.passage().find(prospect->at, view_.scenario().routes);
      if (!way) {
        continue;
      }
      const Length cost = cost_of_route(view_, id_, *way);
      Action move{.model = id_,
                  .route = cost <= reach_ ? *way : route_afforded(view_, id_, *way, reach_)};
      const Point end = move.route.back();
      // A leg that grazes a model may round the other way once it is cut short.
      if (end != prospect->at && !survey.passage().is_clear(move.route)) {
        continue;
      }
      move.verb = can_walk_ && std::min(cost, reach_) <= view_.speed(id_) + tolerance
                      ? Verb::Advance
                      : Verb::Run;
      move.facing =
          move.verb == Verb::Advance && shot_bonus(end) > 0 ? heading(end, shot_.at) : Point{};
      const Prospect reached = end == prospect->at ? *prospect : prospect_at(end);
      consider(move, reached.value - drawbacks(move), survey, reached, {});
    }
  }

  const Context& context_;
  const View& view_;
  PieceId id_;
  const Piece& piece_;
  int spare_;
  bool can_walk_;
  bool can_fight_;
  Length reach_ = 0;
  Outlook outlook_;
  Quarries quarries_;
  Lure shot_;  ///< For being in range of the best target for its gun.
  FixedList<Assault, 2 * most_assaults> assaults_;
  Plan plan_;
  float best_ = worthless;
};

}  // namespace

Plan make_plan(const Context& context, PieceId id, int spare) {
  return Planner(context, id, spare).make();
}

bool should_press(const Context& context, PieceId squad) {
  const View& view = context.view;
  int for_pressing = 0;
  for (const PieceId id : view.squad_mates(squad)) {
    const Sheet& own = context.sheet(id);
    const Length range =
        own.gun != nullptr ? view.speed(id) + own.gun->range : view.numbers().charge_minimum;
    const auto is_at_hand = [&](PieceId enemy) {
      return !view.model(enemy).is_masterless && within(view.piece(id), view.piece(enemy), range);
    };
    for_pressing += context.enemies().any_of(is_at_hand) ? -1 : 1;
  }
  return context.judgement.is_blind() ? context.judgement.dice().coin() : for_pressing > 0;
}

}  // namespace evenfield::warmachine
