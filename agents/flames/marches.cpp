#include "agents/flames/marches.hpp"

#include "agents/flames/appraisal.hpp"
#include "agents/flames/barrages.hpp"
#include "agents/flames/charges.hpp"
#include "agents/flames/crowding.hpp"
#include "agents/flames/duties.hpp"
#include "agents/flames/markers.hpp"
#include "agents/flames/refuge.hpp"
#include "sim/referee/edges.hpp"
#include "sim/systems/flames/movement.hpp"
#include "sim/systems/flames/stride.hpp"

namespace evenfield::flames {
namespace {

constexpr int compass_points = 16;
constexpr auto compass = compass_of<compass_points>();

/// Where worse ground lies close on either hand, the middle of the way between.
std::optional<Point> middle_of_lane(const View& view, Mobility mobility, Point at, Point facing) {
  constexpr int steps = 5;
  constexpr Length step = 0.75F;
  const Hazard here = view.ground().at(at).hazards[mobility];
  const auto room_to = [&](Point side) {
    int clear = 0;
    while (clear < steps &&
           view.ground().at(at + side * (step * static_cast<float>(clear + 1))).hazards[mobility] <=
               here) {
      ++clear;
    }
    return clear;
  };
  const int left = room_to(left_of(facing));
  const int right = room_to(left_of(facing) * -1);
  if (left == steps && right == steps) {
    return std::nullopt;
  }
  return at + left_of(facing) * (step * static_cast<float>(left - right) / 2);
}

/// A straight move of the platoon's middle.
struct Leg {
  Point way;
  Length length = 0;
  float progress = 0;  ///< In turns, less those that the ground may cost.
  bool is_doubled = false;
};

using Legs = FixedList<Leg, compass_points + 1>;

/// Weighs one platoon's moves.
class MoveFinder {
 public:
  MoveFinder(const Context& context, PieceId id)
      : context_(context),
        view_(context.view),
        id_(id),
        own_(context.sheet(id)),
        goal_(goal_of(context, id)),
        turns_(goal_.turns_from(own_.centre)),
        pull_(context.reading.duties[id].pull),
        surroundings_(context, id, own_.centre, own_.stride),
        is_consolidating_(view_.state().phase == Phase::Consolidate),
        is_held_(!is_consolidating_ && view_.platoon(id).is_pinned && !view_.is_armoured(id)),
        shortlist_(context, "Where {} goes", id) {
    if (const auto neighbours = surroundings_.neighbours(); !neighbours.empty()) {
      threat_ = context.sheet(std::ranges::max(neighbours, {}, &Surroundings::Neighbour::weight).id)
                    .centre;
    }
  }

  Action choose() {
    if (surroundings_.neighbours().empty() && view_.is(id_, Mark::DugIn) &&
        (turns_ <= 0 || pull_ == 0)) {
      return {};
    }
    consider_staying();
    if (can_move(view_, id_) && own_.stride > 0) {
      if (!is_held_) {
        consider_advances();
        consider_cover();
        consider_last_moves();
      }
      consider_withdrawal();
      if (!is_held_ && !is_consolidating_) {
        consider_charges();
      }
    }
    return shortlist_.choice();
  }

 private:
  [[nodiscard]] Leg leg_along(Point way, Length wanted, bool is_doubled = false) const {
    Gait gait{.is_doubled = is_doubled};
    if (is_consolidating_) {
      gait.allowance = view_.numbers().charge;
    }
    const Stride stride =
        stride_over_ground(view_, sample(), own_.centre, own_.centre + way * wanted, gait);
    Leg leg{stride.way, stride.length, turns_ - goal_.turns_from(stride.end()), is_doubled};
    for (const Crossing& crossing : stride.crossings) {
      // With no chart, a hazard that must be faced sooner or later would stop it for good.
      leg.progress -= crossing.from < stride.length
                          ? delay_of(view_.rules(), own_.common->mobility, *crossing.kind) *
                                (goal_.is_charted() ? context_.temper().fear_of_bogging : 0.3F)
                          : 0;
    }
    return leg;
  }

  /// Walks so many of the most promising, and strikes them off.
  [[nodiscard]] Leg best_of(Legs& legs, int count) const {
    Leg best{.progress = worthless};
    for (; count > 0 && !legs.empty(); --count) {
      Leg& next = *std::ranges::max_element(legs, {}, &Leg::progress);
      const Leg walked = leg_along(next.way, next.length);
      best = walked.progress > best.progress ? walked : best;
      next = legs.back();
      legs.pop_back();
    }
    return best;
  }

  /// One of its commonest teams.
  [[nodiscard]] TeamId sample() const {
    MemberId last{};
    for (const MemberId member : own_.able) {
      last = member;
    }
    return {id_, last};
  }

  [[nodiscard]] float crowding(Point at) {
    if (distance_squared(at, own_.centre) > square(own_.stride + touching)) {
      return Crowding(context_, id_).at(at);
    }
    return (crowding_ ? *crowding_ : crowding_.emplace(context_, id_, own_.stride + 2 * touching))
        .at(at);
  }

  [[nodiscard]] Point towards_the_enemy(Point from, Point otherwise) const {
    return threat_ ? heading(from, *threat_) : otherwise;
  }

  void consider_staying() {
    const Vantage here(context_, id_, surroundings_, own_.centre);
    const bool is_dug_in = view_.is(id_, Mark::DugIn);
    float shot = is_consolidating_ ? 0 : here.best_shot(false);
    if (view_.is(id_, Mark::Artillery) && !is_consolidating_ && (pull_ > 0 || !is_dug_in)) {
      shot = std::max(shot, bombardment_worth(context_, id_));
    }
    danger_here_ = here.danger({is_consolidating_, false, is_dug_in});
    float danger = danger_here_;
    if (shot > 0) {
      const float exposed = here.danger({false, true, is_dug_in});
      shot = shot > exposed - danger ? shot : 0;
      danger = shot > 0 ? exposed : danger;
    }
    const float ground = presence_worth(context_, id_, own_.centre) +
                         cover_worth(context_, id_, own_.centre) +
                         watch_worth(context_, id_, view_.at(view_.leader(id_)));
    // Foxholes serve for more than the next turn, where the platoon means to stay.
    const float foxholes =
        own_.worth() * (turns_ < 0.3F || pull_ == 0 ? context_.temper().foxholes : 0.02F);
    const bool is_sheltered = view_.ground_under(view_.leader(id_)).shelters;
    shortlist_.consider({}, {{"the ground that it holds", ground},
                             {"its fire", shot},
                             {"its foxholes", is_dug_in || is_sheltered ? foxholes : 0},
                             {"the enemy's next turn", -danger}});
    if (is_hopeless(context_) && !is_consolidating_ && can_move(view_, id_)) {
      consider_flight(
          worth_of_leaving(context_, id_, here.harm({false, shot > 0, is_dug_in}), shot));
    }
    const bool is_on_the_march =
        context_.reading.main_effort && turns_ > 0.3F && pull_ > 0 && !is_held_;
    if (!is_dug_in && !is_consolidating_ && !is_on_the_march && can_dig_in(view_, id_)) {
      const float digs = chance_of_roll(view_.skill_test(id_));
      const float after =
          digs * here.danger({true, false, true}) + (1 - digs) * here.danger({true});
      shortlist_.consider({.verb = Verb::DigIn, .platoon = id_},
                          {{"the ground that it holds", ground},
                           {"its foxholes", digs * foxholes},
                           {"the enemy's next turn", -after}});
    }
  }

  void consider_flight(float saved) {
    if (saved <= 0) {
      return;
    }
    if (can_withdraw(view_, id_)) {
      shortlist_.consider({.verb = Verb::Withdraw, .platoon = id_},
                          {{"what it saves by leaving", saved}});
      return;
    }
    const Edge edge = view_.field().seats[context_.seat].edge;
    const float turns = gap_to_edge(view_.board(), own_.centre, edge) / std::max(own_.stride, 0.1F);
    if (turns < static_cast<float>(context_.turns_left())) {
      consider(leg_along(inwards_from(edge) * -1, own_.stride), 0,
               saved / square(std::max(turns, 1.0F)));
    }
  }

  /// Returns the danger there.
  float consider(const Leg& leg, float charge = 0, float escape = 0) {
    const Point end = own_.centre + leg.way * leg.length;
    if (leg.length < 0.5F) {
      return 0;
    }
    Order order = formation_at(context_, id_, end, leg.way);
    if (order.files > 1) {
      order.facing = towards_the_enemy(end, leg.way);
    }
    if (charge > 0) {
      order.gap = 0.2F;
      order.files = std::max(order.files, (own_.able.size() + 1) / 2);
    }
    // An order for further on lets every team go its whole move.
    if (leg.length > own_.stride - tolerance && turns_ > 0.3F) {
      order.at = clamped(order.at + leg.way * own_.stride, view_.board().table());
    }
    const Vantage there(context_, id_, surroundings_, end);
    const float shot = leg.is_doubled || is_consolidating_ ? 0 : there.best_shot(true);
    const float danger = there.danger({true, shot > 0, false, leg.is_doubled});
    shortlist_.consider(
        {.verb = Verb::Move, .platoon = id_, .order = order, .at_the_double = leg.is_doubled},
        {{"progress", pull_ * std::clamp(leg.progress, -2.0F, 2.0F)},
         {"the ground that it holds",
          presence_worth(context_, id_, end) + cover_worth(context_, id_, end)},
         {"its fire", shot},
         {"the assault to follow", charge},
         {"the way off the table", escape},
         {"crowding", charge > 0 ? 0 : -crowding(end)},
         {"the enemy's next turn", -danger}});
    return danger;
  }

  void consider_advances() {
    if (turns_ <= 0 || pull_ == 0) {
      return;
    }
    const Point straight = heading(own_.centre, goal_.nearest_to(own_.centre));
    const Rates& rates = view_.numbers().rates[own_.common->mobility];
    const Length wanted = std::min(std::max({rates.road, rates.open, rates.rough}),
                                   goal_.distance_from(own_.centre) + 1.5F);
    const bool walks = goes_on_foot(own_.common->mobility);
    // Only the ways that look best on the chart are walked.
    const Length step = std::min(wanted, own_.stride);
    const auto promise = [&](Point way) {
      const Point end = own_.centre + way * step;
      return -pull_ * goal_.turns_from(end) - crowding(end);
    };
    Legs legs{{straight, wanted, promise(straight)}};
    for (const Point way : compass) {
      // The chart may send a vehicle the long way round.
      if (const float alike = dot(way, straight);
          walks ? alike > 0.65F && alike < 0.98F : alike > (goal_.is_charted() ? -0.5F : 0.3F)) {
        legs.push_back({way, wanted, promise(way)});
      }
    }
    const Leg best = best_of(legs, walks ? 1 : 3);
    const float danger_ahead = consider(best);
    if (!is_consolidating_ && !view_.ground().at(own_.centre).is_rough() &&
        can_double(view_, id_)) {
      consider(leg_along(best.way, std::min(2 * wanted, goal_.distance_from(own_.centre)), true));
    }
    if (danger_ahead > pull_ / 2) {
      consider(leg_along(best.way, best.length / 2));
      legs.erase_if([&](const Leg& leg) { return dot(leg.way, best.way) > 0.8F; });
      if (!legs.empty()) {
        consider(best_of(legs, 1));
      }
    }
  }

  void consider_cover() {
    const std::optional<Point> cover =
        surroundings_.neighbours().empty() ? std::nullopt : nearest_cover(context_, id_);
    if (cover) {
      const Length length = std::min(distance(own_.centre, *cover), own_.stride - 2 * tolerance);
      consider(leg_along(heading(own_.centre, *cover), length));
    }
  }

  /// Whatever its duty, to any post that it can still take or contest.
  void consider_last_moves() {
    if (context_.turns_left() > 1) {
      return;
    }
    for (const Post& post : context_.reading.posts) {
      const Length gap = post.gap_to(own_.centre);
      if (!post.counts_at_the_end || gap <= own_.spread || gap > 3 * own_.stride) {
        continue;
      }
      const Point way = heading(own_.centre, Goal::nearest_point(post.site, own_.centre));
      const Leg leg = leg_along(way, gap);
      const bool falls_short = leg.length < gap - own_.spread;
      consider(falls_short && !is_consolidating_ && can_double(view_, id_)
                   ? leg_along(way, gap, true)
                   : leg);
    }
  }

  void consider_withdrawal() {
    // It is worth a thought only where staying costs more than a retreat would.
    if (threat_ && (danger_here_ > pull_ / 2 || context_.judgement.is_blind())) {
      consider(leg_along(heading(*threat_, own_.centre), own_.stride));
    }
  }

  /// That the side's fire will have pinned the enemy by the time of the assault.
  [[nodiscard]] float chance_of_a_pin(PieceId enemy) const {
    Fire fire;
    for (const PieceId id :
         view_.near(context_.reading.own, view_.circle(enemy), 2 * own_.stride)) {
      const bool has_moved =
          context_.sheet(id).can_charge || !view_.platoon(id).deeds.moved.empty();
      fire.add(forecast_fire(context_, id, {has_moved}, view_.numbers().charge, enemy,
                             exposure_of(context_, enemy, false)),
               0.6F);
    }
    return std::max(fire.chance_of_hits(view_.numbers().hits_to_pin),
                    context_.temper().hope_of_a_pin);
  }

  void consider_charges() {
    for (const auto& [enemy, weight] : surroundings_.neighbours()) {
      if (!could_charge(context_, id_, enemy, own_.stride) || view_.is(id_, Mark::Observer)) {
        continue;
      }
      const NearestTeam mark = view_.nearest({enemy}, {own_.centre, own_.spread});
      Leg leg = leg_along(heading(own_.centre, view_.at(mark.team)), own_.stride);
      const std::optional<ChargeWorth> charge = appraise_charge(context_, id_, enemy, leg.length);
      if (!charge || charge->pinned <= 0) {
        continue;
      }
      const float pins = charge->pinned == charge->unpinned ? 0 : chance_of_a_pin(enemy);
      // The front rank is stopped by the enemy, and the others close up.
      leg = leg_along(leg.way, std::min(leg.length, std::max(mark.gap - 1, 0.6F)));
      consider(leg, context_.style.zeal * context_.temper().zeal *
                        (pins * charge->pinned + (1 - pins) * std::max(charge->unpinned, 0.0F)));
    }
  }

  const Context& context_;
  const View& view_;
  PieceId id_;
  const Sheet& own_;
  Goal goal_;
  float turns_;
  float pull_;
  Surroundings surroundings_;
  std::optional<Point> threat_;  ///< Where the weightiest neighbour is.
  bool is_consolidating_;
  bool is_held_;
  float danger_here_ = 0;
  std::optional<Crowding> crowding_;  ///< Made when it is first wanted.
  Shortlist shortlist_;
};

}  // namespace

std::optional<Action> choose_move(const Context& context, PieceId id) {
  if (!can_move(context.view, id) && !can_dig_in(context.view, id)) {
    return std::nullopt;
  }
  const Action action = MoveFinder(context, id).choose();
  return action.verb == Verb::Pass ? std::nullopt : std::optional(action);
}

Order formation_at(const Context& context, PieceId id, Point at, Point facing) {
  const View& view = context.view;
  const Sheet& sheet = context.sheet(id);
  const Mobility mobility = sheet.common->mobility;
  Order order{at, facing, 1, std::min(context.temper().gap, view.command_distance(id))};
  if (const std::optional<Point> middle =
          goes_on_foot(mobility) ? std::nullopt : middle_of_lane(view, mobility, at, facing)) {
    return {*middle, facing, 1, 0.1F};
  }
  while (order.files * order.files < static_cast<int>(context.temper().breadth * sheet.count) &&
         order.files < static_cast<int>(sheet.count)) {
    ++order.files;
  }
  return order;
}

}  // namespace evenfield::flames
