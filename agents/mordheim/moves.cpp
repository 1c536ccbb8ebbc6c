#include "agents/mordheim/moves.hpp"

#include <algorithm>
#include <array>

#include "agents/mordheim/appraisal.hpp"
#include "agents/mordheim/odds.hpp"
#include "agents/ways.hpp"
#include "sim/systems/mordheim/charging.hpp"
#include "sim/systems/mordheim/crew.hpp"
#include "sim/systems/mordheim/movement.hpp"

namespace evenfield::mordheim {
namespace {

constexpr std::size_t most_candidates = 28;
/// How many places are looked at closely, beyond the one where he stands.
constexpr int close_looks = 3;
/// Proposals fall this much short of a limit, so that rounding never carries them over it.
constexpr Length shortfall = 0.02F;
constexpr Length least_move = 0.3F;
constexpr Point swerve_left = direction(1.0 / 12);
constexpr Point swerve_right{swerve_left.x, -swerve_left.y};
/// What one chance of sticking costs, as a share of the warrior's worth.
constexpr float sticking_share = 0.35F;

constexpr std::size_t bearing_count = 24;
constexpr auto bearings = compass_of<bearing_count>();

struct Candidate {
  Route route;
  Gait gait = Gait::Walk;
  Merit merit;
  float promise = 0;  ///< Decides which are looked at closely.
};

/// What a warrior gives up by leaving the fight that he is in. Below 0 if he is better out of it.
float worth_of_the_fight(const Context& context, PieceId id) {
  const View& view = context.view;
  float best = 0;
  float harm = 0;
  for (const PieceId foe : view.model(id).foes) {
    if (view.is_wagon(foe)) {
      best =
          std::max(best, horse_hit_worth(context, foe) + (view.wagon(foe).crew.empty() ? 0 : 0.3F));
    } else {
      best = std::max(best, view.is_standing(id) ? blows_worth(context, id, foe) : 0);
      harm += view.is_standing(foe) ? blows_worth(context, foe, id) : 0;
    }
  }
  return best - harm - (view.is_held(id) ? spill_cost(context, id) : 0);
}

class Mover {
 public:
  Mover(const Context& context, PieceId id, ModelSet marks)
      : context_(context),
        view_(context.view),
        id_(id),
        piece_(view_.piece(id)),
        appraiser_(context, id, marks),
        traveller_(view_.traveller(id)),
        walk_(allowance(view_, id, Gait::Walk) - shortfall),
        run_(can_run(view_, id) ? allowance(view_, id, Gait::Run) - shortfall : walk_),
        fight_(worth_of_the_fight(context, id)) {}

  std::optional<Action> choose() {
    propose_advances();
    propose_retreat();
    propose_shelter();
    propose_wandering();
    Shortlist shortlist(context_, "Whether {} moves", id_);
    Merit here = appraiser_.at_a_glance(piece_.at);
    here.progress -= appraiser_.toil();
    float best = look_closely({}, here, worthless, shortlist);
    for (int looks = 0; looks < close_looks && !candidates_.empty();) {
      Candidate* const next = std::ranges::max_element(candidates_, {}, &Candidate::promise);
      const Candidate candidate = std::exchange(*next, candidates_.back());
      candidates_.pop_back();
      const Action action{
          .verb = Verb::Move, .model = id_, .gait = candidate.gait, .route = candidate.route};
      const bool could_win =
          context_.judgement.is_blind() || candidate.merit.total() + appraiser_.best_shots() > best;
      if (could_win && is_open(candidate.route)) {
        ++looks;
        best = std::max(best, look_closely(action, candidate.merit, best, shortlist));
      }
    }
    return shortlist.choice().verb == Verb::Move ? std::optional(shortlist.choice()) : std::nullopt;
  }

 private:
  [[nodiscard]] bool is_open(const Route& route) const {
    return can_stand(view_, id_, route.back()) &&
           !view_.ground().is_barred(piece_.at, route, traveller_) &&
           !is_blocked(view_, id_, route);
  }

  /// Then the shortest step is worth taking.
  [[nodiscard]] bool reaches_a_goal(Point place) const {
    return std::ranges::any_of(appraiser_.goals(), [&](const Lure& goal) {
      return goal.bonus > 0 && goal.beyond(place) <= 0 &&
             (goal.beyond(piece_.at) > 0 || appraiser_.toil() > 0);
    });
  }

  /// Returns its worth. Lines of sight are dear, so it stops as soon as it cannot beat the best.
  float look_closely(Action action, Merit merit, float best, Shortlist& shortlist) const {
    const bool stays = action.verb == Verb::Pass;
    const Point place = stays ? piece_.at : action.route.back();
    const bool is_engaged = stays && view_.is_engaged(id_);
    const Merit if_hidden{merit.progress, std::max(merit.melee, 0.0F), merit.footing};
    const bool hiding_could_win = !is_engaged && action.gait != Gait::Run &&
                                  (if_hidden.total() > best || context_.judgement.is_blind());
    if (!is_engaged) {
      merit.shots = stays ? appraiser_.shots_here() : appraiser_.shots_at(place, action.gait);
      if (merit.total() <= best && !hiding_could_win && !context_.judgement.is_blind()) {
        return worthless;
      }
      merit.exposure = stays ? appraiser_.exposure_here() : appraiser_.exposure_at(place);
    }
    const bool is_hidden = stays && view_.state().hidden.contains(id_);
    if (hiding_could_win && if_hidden.total() > merit.total() &&
        (is_hidden || can_hide(view_, id_, place))) {
      merit = if_hidden;
      action =
          is_hidden
              ? action
              : Action{.verb = Verb::Move, .model = id_, .gait = Gait::Hide, .route = action.route};
    }
    shortlist.consider(action, {{"nearness to what draws him", merit.progress},
                                {"charges, his and theirs", is_engaged ? fight_ : merit.melee},
                                {"the ground", merit.footing},
                                {"his shots", merit.shots},
                                {"shots at him", merit.exposure}});
    return merit.total() + (is_engaged ? fight_ - merit.melee : 0);
  }

  void propose(const Route& route, Length reach, float bonus = 0) {
    const Journey journey = view_.ground().travel(piece_.at, route, traveller_, reach);
    const Point place = journey.route.back();
    if (candidates_.full() ||
        (distance_squared(piece_.at, place) < square(least_move) && !reaches_a_goal(place))) {
      return;
    }
    Candidate candidate{journey.route,
                        journey.cost > walk_ + shortfall / 2 ? Gait::Run : Gait::Walk,
                        appraiser_.at_a_glance(place)};
    const float sticking =
        static_cast<float>(journey.swamps.size() * view_.numbers().sticks_on) / 6;
    candidate.merit.footing -= sticking * sticking_share * context_.worth(id_);
    const bool can_shoot = candidate.gait == Gait::Walk && appraiser_.best_shots() > 0;
    candidate.promise = context_.judgement.weigh(candidate.merit.total() + bonus +
                                                 (can_shoot ? appraiser_.best_shots() / 4 : 0));
    candidates_.push_back(candidate);
  }

  void propose(Point place, Length reach, float bonus = 0) { propose(Route{place}, reach, bonus); }

  void propose_towards(Point place, Length range) {
    const Length left = distance(piece_.at, place) - range + 2 * shortfall;
    if (left > 0) {
      const Point step = heading(piece_.at, place) * std::min(left, run_);
      propose(piece_.at + step, run_);
      propose(piece_.at + rotated(step, swerve_left), run_);
      propose(piece_.at + rotated(step, swerve_right), run_);
    }
  }

  void propose_advances() {
    const Route& way = appraiser_.way();
    if (way.size() > 1) {
      propose(way, run_);
    }
    for (const Draw& draw : appraiser_.draws()) {
      const bool is_the_strongest =
          draw.pull == std::ranges::max(appraiser_.draws(), {}, &Draw::pull).pull;
      if (is_the_strongest) {
        propose_towards(draw.at, draw.range);
      } else if (draw.worth_at(piece_.at) < 0) {
        propose(
            piece_.at + heading(piece_.at, draw.at) * (distance(piece_.at, draw.at) - draw.range),
            run_);
      }
    }
    if (!way.empty() && run_ > walk_ && appraiser_.best_shots() > 0) {
      propose(way, walk_);
    }
    for (const Lure& goal : appraiser_.goals()) {
      if (goal.beyond(piece_.at) > 0) {
        propose_goal(goal);
      }
    }
    if (appraiser_.toil() > 0) {
      propose(piece_.at, walk_);
    }
  }

  void propose_goal(const Lure& goal) {
    Point place = goal.at;
    if (goal.area != nullptr) {
      place = is_for_standing_beside(goal) ? place_beside(goal, piece_.at)
                                           : goal.area->entry_point(piece_.at, piece_.radius + 1);
    }
    const Length short_by = goal.area != nullptr ? 0 : std::max(goal.range - 2 * shortfall, 0.0F);
    if (const std::optional<Route> way = view_.ground().find_way({piece_.at, place}, traveller_);
        way && way->size() > 1) {
      const std::size_t before = candidates_.size();
      propose(cut_short(piece_.at, *way, length_of(piece_.at, *way) - short_by), run_,
              goal.slope * run_);
      // A way round may lead no nearer at first.
      if (candidates_.size() > before) {
        float& progress = candidates_.back().merit.progress;
        progress =
            std::max(progress, appraiser_.at_a_glance(piece_.at).progress + goal.slope * run_ / 2);
      }
    } else if (way && goal.area != nullptr) {
      propose(*way, run_);
    }
    propose_towards(place, goal.area != nullptr ? 0 : goal.range);
  }

  /// To just beyond the nearest enemy's charge, whether that is forwards or back.
  void propose_retreat() {
    if (const std::optional<Draw>& menace = appraiser_.menace()) {
      propose(menace->at + heading(menace->at, piece_.at) * (menace->range + 0.1F), run_);
    }
  }

  void propose_shelter() {
    const std::optional<Point> fire = appraiser_.source_of_fire();
    const float exposure = fire ? -appraiser_.exposure_here() : 0;
    const Lie& lie = view_.state().lie;
    for (const FeatureId screen : lie.outlines.along({piece_.at, piece_.at}, run_,
                                                     fire ? lie.screens : IdSet<FeatureId>{})) {
      const Patch& patch = lie[screen];
      const Shape& shape = view_.ground().shape_of(patch);
      const Point jitter =
          bearings[static_cast<std::size_t>(context_.dice().below(bearing_count))] * 2;
      const Point inside = shape.entry_point(piece_.at + jitter, piece_.radius + 0.3F);
      if (patch.has(Effect::Wooded)) {
        propose(inside, run_, exposure / 2);
      } else {
        const Point behind = shape.beside(inside + heading(*fire, inside) * (shape.extent() + 1) *
                                                       (patch.has(Effect::Opaque) ? 1 : 0.3F),
                                          piece_.radius + 0.1F);
        propose(behind, run_, exposure / 2);
      }
    }
  }

  void propose_wandering() {
    const auto first = static_cast<std::size_t>(context_.dice().below(bearing_count));
    for (std::size_t third = 0; third < 3; ++third) {
      const Length reach = third == 0 ? run_ : walk_;
      propose(piece_.at + bearings[(first + third * bearing_count / 3) % bearing_count] * reach,
              reach);
    }
  }

  const Context& context_;
  const View& view_;
  PieceId id_;
  const Piece& piece_;
  Appraiser appraiser_;
  Traveller traveller_;
  Length walk_;
  Length run_;
  float fight_;
  FixedList<Candidate, most_candidates> candidates_;
};

/// For a man who cannot ride, once the enemy is near.
bool is_safer_on_foot(const Context& context, PieceId id) {
  constexpr Length near = 18;
  constexpr float most_spill = 0.2F;
  const View& view = context.view;
  const PieceId enemy = view.nearest(id, view.enemies_of(context.seat));
  return context.reading.sheets[id].spill > most_spill && enemy != PieceId::None &&
         within(view.piece(id), view.piece(enemy), near);
}

std::optional<Action> choose_to_alight(const Context& context, PieceId id) {
  const View& view = context.view;
  const Wagon& wagon = view.wagon(id);
  const Quarry& quarry = context.reading.quarry;
  if (wagon.pace > 0 ||
      (quarry.stake > 0 && !wagon.is_immobile && (quarry.is_ours || quarry.wagon == wagon.piece))) {
    return std::nullopt;
  }
  const Piece& piece = view.piece(wagon.piece);
  const auto first = static_cast<std::size_t>(context.dice().below(bearing_count));
  for (std::size_t step = 0; step < bearing_count; step += 2) {
    const Point place = piece.at + bearings[(first + step) % bearing_count] *
                                       (piece.radius + view.piece(id).radius + 0.5F);
    if (const Action action{.verb = Verb::Alight, .model = id, .route = {place}};
        allows_transfer(view, action)) {
      return action;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Action> choose_preparation(const Context& context, PieceId id) {
  const View& view = context.view;
  if (view.is_aboard(id)) {
    return choose_to_alight(context, id);
  }
  const Model& model = view.model(id);
  if (model.mount == nullptr && model.loose_mount == nullptr) {
    return std::nullopt;
  }
  const Quarry& quarry = context.reading.quarry;
  const bool is_in_the_chase = quarry.stake > 0;
  const Length behind = is_in_the_chase ? gap(view.piece(id), view.piece(quarry.wagon)) +
                                              view.wagon(quarry.wagon).pace
                                        : 0;
  Action action{.model = id};
  if (model.mount == nullptr) {
    action.verb = !quarry.is_ours && quarry.is_on_course && behind > 2 * charge_reach(view, id)
                      ? Verb::Mount
                      : Verb::Pass;
  } else if (context.judgement.is_blind()) {
    action.verb = is_in_the_chase && context.dice().coin() ? Verb::Spur : Verb::Pass;
  } else if ((!is_in_the_chase || quarry.is_ours || !quarry.is_on_course) &&
             is_safer_on_foot(context, id)) {
    action.verb = Verb::Dismount;
  } else if (is_in_the_chase && !quarry.is_ours && quarry.is_on_course) {
    const Length stride = allowance(view, id, can_run(view, id) ? Gait::Run : Gait::Walk);
    action.verb = behind > stride + charge_reach(view, id) ? Verb::Spur : Verb::Pass;
  }
  return action.verb != Verb::Pass && allows_movement(view, action) ? std::optional(action)
                                                                    : std::nullopt;
}

std::optional<Action> choose_move(const Context& context, PieceId id, ModelSet marks) {
  if (!can_move(context.view, id)) {
    return std::nullopt;
  }
  return Mover(context, id, marks).choose();
}

}  // namespace evenfield::mordheim
