#include "agents/mordheim/appraisal.hpp"

#include <algorithm>

#include "agents/mordheim/odds.hpp"
#include "sim/systems/mordheim/charging.hpp"
#include "sim/systems/mordheim/charts.hpp"
#include "sim/systems/mordheim/driving.hpp"
#include "sim/systems/mordheim/neutrals.hpp"

namespace evenfield::mordheim {
namespace {

/// Against the same done now: either side may yet move, or think better of it. A neutral never
/// does.
constexpr float charge_suffered_weight = 0.3F;
constexpr float charge_offered_weight = 0.16F;
constexpr float next_shot_weight = 0.7F;
/// Enemies would shoot at somebody anyway, so only a share of it is his doing.
constexpr float enemy_fire_weight = 0.15F;
/// A bolt that he draws is also one that an enemy is spared.
constexpr float volley_weight = 2.4F;
constexpr float fewest_bolts = 0.15F;
/// What each inch further off costs. The last two are shares of the stake.
constexpr float prey_pull = 0.25F;
constexpr float marksmans_share_of_pull = 0.8F;
constexpr float gathering_pull = 0.04F;
constexpr float company_pull = 0.03F;
constexpr float escort_pull = 0.006F;
constexpr float chase_pull = 0.007F;
constexpr float company_range = 4;
constexpr float escort_range = 5;
/// Of a charge.
constexpr float chase_range_share = 0.9F;

/// A style with this much caution takes a danger at the weights below.
constexpr float usual_caution = 0.25F;
/// All but the worst charge count for less: those enemies have other targets too.
constexpr float lesser_charge_share = 0.3F;
constexpr Length average_lash = 3.5F;
constexpr float strides_foreseen = 1.5F;
/// A warrior heeds only the goals that pull hardest where he stands.
constexpr std::size_t most_goals = 2;

Length next_run(const View& view, PieceId wagon) {
  const Wagon& vehicle = view.wagon(wagon);
  const Length speed = vehicle.has_moved ? 0 : speed_of(view, vehicle);
  return speed > 0 && can_lash(vehicle) ? speed + average_lash : speed;
}

}  // namespace

Appraiser::Appraiser(const Context& context, PieceId id, ModelSet marks)
    : context_(context),
      view_(context.view),
      id_(id),
      piece_(view_.piece(id)),
      sheet_(context.reading.sheets[id]),
      marks_(marks) {
  const State& state = view_.state();
  const Length stride = 2 * view_.pace(id) + (sheet_.mount != nullptr ? 6.0F : 0);
  const Length own_reach = charge_reach(view_, id);
  for (const PieceId enemy : view_.enemies_of(context.seat) - state.aboard) {
    note_enemy(enemy, stride, own_reach);
  }
  for (Gunner& gunner : gunners_) {
    gunner.loss = hit_worth(context, *gunner.weapon, id);
  }
  gunners_share_ = gunners_.empty() ? 0
                                    : static_cast<float>(gunners_in_range_) /
                                          static_cast<float>(gunners_.size());
  if (sheet_.missile != nullptr && !marks.empty()) {
    shots_here_ = shots_at(piece_.at, std::nullopt);
    best_shots_ = std::max(shots_here_ * 1.3F, sheet_.firepower * 2);
  }
  exposure_here_ = exposure_at(piece_.at);
  add_quarry();
  add_prey();
  add_company();
  add_objectives();
  find_the_way(stride);
}

void Appraiser::note_enemy(PieceId enemy, Length stride, Length own_reach) {
  const Piece& other = view_.piece(enemy);
  const Sheet& sheet = context_.reading.sheets[enemy];
  const Model& model = view_.model(enemy);
  const Length bases = piece_.radius + other.radius;
  const Length apart = distance(piece_.at, other.at) - bases;
  const Length their_reach = sheet.threat_range;
  if (apart <= std::max(their_reach, own_reach) + stride) {
    const bool is_free = model.injury == Injury::None && !model.is_fleeing && model.foes.empty();
    const float caution = context_.goals.caution() / usual_caution;
    const float loss = their_reach > 0
                           ? std::max(exchange_worth(context_, enemy, id_) + sheet_.firepower,
                                      0.1F * sheet_.worth) *
                                 caution * (view_.is_neutral(enemy) ? 1 : charge_suffered_weight)
                           : 0;
    const float gain = is_free             ? std::max(exchange_worth(context_, id_, enemy), 0.0F)
                       : sheet.is_nuisance ? 0
                                           : blows_worth(context_, id_, enemy);
    const Length wary_reach = their_reach * (1 + view_.numbers().misjudgement) + bases;
    chargers_.push_back({other.at, square(wary_reach), square(own_reach + bases - 0.5F), loss,
                         gain * charge_offered_weight});
    if (loss > 0 && (!menace_ || distance(piece_.at, other.at) - wary_reach <
                                     distance(piece_.at, menace_->at) - menace_->range)) {
      menace_ = {other.at, wary_reach, loss};
    }
  }
  if (sheet.missile != nullptr && apart <= sheet.missile->range + stride / 2 &&
      model.injury < Injury::Stunned && model.foes.empty()) {
    ++gunners_in_range_;
    gunners_.push_back({{other.at, other.radius},
                        sheet.missile,
                        impossible - view_.stat(enemy, Stat::BallisticSkill),
                        apart});
    if (gunners_.full()) {
      *std::ranges::max_element(gunners_, {}, &Gunner::range) = gunners_.back();
      gunners_.pop_back();
    }
  }
}

void Appraiser::add_quarry() {
  const Quarry& quarry = context_.reading.quarry;
  // A marksman on foot waits for it to come to him.
  if (quarry.stake == 0 || (sheet_.is_marksman() && sheet_.mount == nullptr && shots_here_ > 0)) {
    return;
  }
  const Piece& wagon = view_.piece(quarry.wagon);
  const Box room = view_.board().table().shrunk(2);
  const Point ahead = wagon.at + wagon.facing * next_run(view_, quarry.wagon);
  const Point place{std::clamp(ahead.x, room.low.x, room.high.x),
                    std::clamp(ahead.y, room.low.y, room.high.y)};
  if (quarry.is_ours) {
    draws_.push_back({place, escort_range, quarry.stake * escort_pull});
  } else if (quarry.is_on_course) {
    draws_.push_back(
        {place, charge_reach(view_, id_) * chase_range_share, quarry.stake * chase_pull});
  }
}

void Appraiser::add_prey() {
  const State& state = view_.state();
  const Reading& reading = context_.reading;
  const PieceId prey =
      view_.nearest(id_, (view_.rival_warriors(context_.seat) - state.aboard) |
                             view_.warriors_of(Seat::None).where([&](PieceId beast) {
                               return reading.sheets[beast].is_prize;
                             }) |
                             view_.enemy_wagons(context_.seat).where([&](PieceId wagon) {
                               return !view_.wagon(wagon).crew.empty();
                             }));
  if (prey == PieceId::None || (reading.quarry.stake > 0 && !draws_.empty())) {
    return;
  }
  const float pull = context_.style().aggression * reading.urgency * prey_pull;
  if (!sheet_.is_marksman()) {
    draws_.push_back({view_.piece(prey).at, view_.pace(id_), pull});
  } else if (shots_here_ == 0) {
    draws_.push_back({view_.piece(prey).at, view_.pace(id_), pull * marksmans_share_of_pull});
  }
}

void Appraiser::add_company() {
  const Reading& reading = context_.reading;
  const ModelSet stuck = view_.friends_of(context_.seat).where([&](PieceId other) {
    return view_.model(other).turns_to_sink > 0;
  });
  if (const PieceId sinking = view_.nearest(id_, stuck); sinking != PieceId::None) {
    const Length reach =
        view_.numbers().rescue_range + piece_.radius + view_.piece(sinking).radius - 0.1F;
    const ModelSet helpers = view_.warriors_of(context_.seat) & view_.state().standing;
    if (view_.nearest(sinking, helpers - stuck - view_.state().engaged) == id_) {
      draws_.push_back({view_.piece(sinking).at, reach, context_.worth(sinking) * 0.2F});
    }
  }
  if (reading.quarry.stake == 0) {
    const float pull = reading.is_scattered ? gathering_pull : company_pull;
    draws_.push_back({reading.centre, company_range, pull * context_.style().losses});
  }
}

void Appraiser::add_objectives() {
  if (!context_.reading.has_places) {
    return;
  }
  Outlook outlook;
  toil_ = context_.pursue(id_, piece_.at, outlook).toil;
  pitfalls_ = outlook.pitfalls;
  while (!outlook.goals.empty() && goals_.size() < most_goals) {
    Lure* const best = std::ranges::max_element(
        outlook.goals, {}, [&](const Lure& goal) { return pull_at(goal, piece_.at); });
    goals_.push_back(std::exchange(*best, outlook.goals.back()));
    outlook.goals.pop_back();
  }
}

void Appraiser::find_the_way(Length stride) {
  Draw* draw = nullptr;
  for (Draw& other : draws_) {
    draw = other.worth_at(piece_.at) < 0 && (draw == nullptr || other.pull > draw->pull) ? &other
                                                                                         : draw;
  }
  if (draw == nullptr) {
    return;
  }
  const Ground ground = view_.ground();
  Traveller traveller = view_.traveller(id_);
  const bool is_dry = ground.patch_at(piece_.at, {Effect::Sinking}) == nullptr &&
                      ground.patch_at(draw->at, {Effect::Sinking}) == nullptr;
  traveller.shuns = is_dry ? Effects{Effect::Sinking} : Effects{};
  // What lies beyond its next moves can be gone round when it is nearer.
  const Route ahead = cut_short(piece_.at, {draw->at}, strides_foreseen * stride);
  if (ground.barrier({piece_.at, ahead.back()}, traveller) == nullptr) {
    way_ = {draw->at};
    return;
  }
  way_ = ground.find_way({piece_.at, draw->at}, traveller).value_or(Route{});
  if (way_.size() > 1) {
    // It draws him along the way, as it would from there.
    const Length left = length_of(piece_.at, way_) - draw->range;
    *draw = {cut_short(piece_.at, way_,
                       std::clamp(left, 0.0F, std::max(stride, distance(piece_.at, way_.front()))))
                 .back(),
             0, draw->pull};
  }
}

std::optional<Point> Appraiser::source_of_fire() const {
  const std::optional<Hazard>& hazard = context_.reading.hazard;
  if (!gunners_.empty()) {
    return std::ranges::min_element(gunners_, {}, &Gunner::range)->eye.at;
  }
  if (hazard && !hazard->openings.empty()) {
    return std::ranges::min_element(
               hazard->openings, {},
               [&](const Opening& opening) { return distance_squared(opening.at, piece_.at); })
        ->at;
  }
  return std::nullopt;
}

float Appraiser::lanes_at(Point place) const {
  float cost = 0;
  for (const PieceId id : view_.state().vehicles) {
    const Piece& wagon = view_.piece(id);
    const Length run = speed_of(view_, view_.wagon(id));
    const Segment lane{wagon.at, wagon.at + wagon.facing * (run + 6)};
    if (run > 0 && lane.distance_squared_to(place) < square(wagon.radius + piece_.radius + 0.2F)) {
      // An enemy's collision may at least throw it out of control.
      cost +=
          0.2F * sheet_.worth +
          (view_.side(context_.seat).rivals.contains(id) ? 0 : horse_hit_worth(context_, id) / 12);
    }
  }
  return cost;
}

float Appraiser::footing_at(Point place) const {
  float footing = -lanes_at(place);
  if (view_.ground().patch_at(place, {Effect::Sinking}) != nullptr) {
    footing -= sheet_.worth * 0.1F;
  }
  if (view_.ground().patch_at(place, {Effect::Frightening}) != nullptr) {
    footing -= sheet_.worth * fright_share(view_, id_);
  }
  for (const Pitfall& pitfall : pitfalls_) {
    footing -= pitfall.area->overlaps_disc(place, piece_.radius + touching) ? pitfall.loss : 0;
  }
  return footing;
}

Merit Appraiser::at_a_glance(Point place) const {
  Merit merit{.footing = footing_at(place)};
  for (const Draw& draw : draws_) {
    merit.progress += draw.worth_at(place);
  }
  float best_goal = 0;
  for (const Lure& goal : goals_) {
    best_goal = std::max(best_goal, pull_at(goal, place));
  }
  merit.progress += best_goal;
  float worst = 0;
  float all = 0;
  float best = 0;
  for (const Charger& charger : chargers_) {
    const float apart = distance_squared(place, charger.at);
    const float loss = apart < charger.their_reach_squared ? charger.loss : 0;
    worst = std::max(worst, loss);
    all += loss;
    best = std::max(best, apart < charger.own_reach_squared ? charger.gain : 0);
  }
  merit.melee = best - worst - std::min((all - worst) * lesser_charge_share, worst);
  return merit;
}

float Appraiser::shots_at(Point place, std::optional<Gait> gait) const {
  const Weapon* weapon = sheet_.missile;
  if (weapon == nullptr || marks_.empty() || !view_.is_standing(id_) ||
      (weapon->is(Quality::Blast) && view_.model(id_).has_blasted)) {
    return 0;
  }

  const bool has_moved_by_then = gait.has_value() || has_moved(view_, id_);
  const bool fires_now = gait != Gait::Run && can_fire(view_, id_, *weapon, has_moved_by_then);
  const Stance steady = stance_of(view_, id_, *weapon, place, false);
  const int penalty = has_moved_by_then && !view_.warrior(id_).has(Ability::SaddleShot)
                          ? view_.numbers().moving_penalty
                          : 0;
  float best = 0;
  for (const Shot& shot :
       shots_from(context_, steady, marks_, context_.reading.quarry.stake > 0 ? 3 : 1)) {
    const float now = fires_now ? chance_of_roll(shot.need + penalty) : 0;
    best =
        std::max(best, (now + next_shot_weight * chance_of_roll(shot.need)) * shot.worth_of_a_hit);
  }
  return best;
}

float Appraiser::bolts_at(Point place) const {
  const Hazard& hazard = *context_.reading.hazard;
  const Volley& volley = *hazard.volley;
  const std::optional<Aim> aim = hazard.aim(view_, id_, place).aim;
  if (!aim) {
    return 0;
  }
  int others = 0;
  int nearer = 0;
  for (const PieceId other : hazard.seen - ModelSet{id_}) {
    ++others;
    nearer += hazard.marks[other].aim->range < aim->range ? 1 : 0;
  }
  const int most = volley.dice * volley.sides;
  float bolts = 0;
  for (int bolt = nearer; bolt < most; bolt += volley.repeats_targets ? others + 1 : most) {
    bolts += static_cast<float>(most - bolt) / static_cast<float>(most);
  }
  // Even one who is not among the nearest keeps his distance, as friends may draw back past him.
  bolts = std::max(bolts, fewest_bolts);
  return bolts * hazard.volleys * chance_of_roll(aim->need) *
         hit_worth(context_, volley.weapon, id_);
}

float Appraiser::exposure_at(Point place) const {
  float shots = 0;
  for (const Gunner& gunner : gunners_) {
    const Stance stance{PieceId::None, *gunner.weapon, gunner.eye, gunner.need};
    if (const std::optional<int> need =
            need_to_shoot(view_, stance, place, piece_.radius, sheet_.mount != nullptr)) {
      shots += chance_of_roll(*need) * gunner.loss;
    }
  }

  const float harm = shots * gunners_share_ * enemy_fire_weight +
                     (context_.reading.hazard ? bolts_at(place) * volley_weight : 0);
  return -harm * context_.goals.caution() / usual_caution;
}

}  // namespace evenfield::mordheim
