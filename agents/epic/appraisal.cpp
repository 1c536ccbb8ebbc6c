#include "agents/epic/appraisal.hpp"

#include "agents/epic/prices.hpp"

namespace evenfield::epic {
namespace {

/// The distance over which an enemy's pull falls to nothing.
constexpr Length far_off = 120;
/// The share of a detachment that usually gets into a firefight.
constexpr float usual_share = 0.8F;

/// The share of a detachment that is within range, from how far its middle is inside that.
float share_within(Length slack, Length spread) {
  return std::clamp(0.5F + slack / (2 * spread), 0.0F, 1.0F);
}

}  // namespace

float Appraisal::fire_on(Orders orders) const {
  switch (orders) {
    case Orders::Assault:
      return fire / 2;
    case Orders::March:
      return 0;
    case Orders::Overwatch:
      return temper.overwatch * fire;
    default:
      return fire;
  }
}

std::vector<Reason> Appraisal::reasons(Orders orders) const {
  std::vector<Reason> all{{"objectives and missions", goals},
                          {"its shooting", fire_on(orders)},
                          {"its fight", orders == Orders::Assault ? assault : firefight},
                          {"what the enemy could do to it", danger},
                          {"nearness to enemies that it could hurt", pull},
                          {"cover and dangerous ground", ground}};
  std::erase_if(all, [](const Reason& reason) { return reason.worth == 0; });
  return all;
}

Appraiser::Appraiser(const Context& context, PieceId id)
    : context_(context),
      id_(id),
      sheet_(context.sheet(id)),
      can_fight_(!context.view.is(id, Mark::Broken)),
      obeys_(chance_to_obey(context, id)) {
  for (const PieceId enemy : context.enemies()) {
    add_column(rivals_.push_back(size_up(enemy)));
  }
  columns_.fill_up();
  note_ground();
}

void Appraiser::note_ground() {
  const View& view = context_.view;
  const Length roam = std::max({sheet_.speed * static_cast<float>(view.numbers().march_moves),
                                sheet_.charge_reach, view.numbers().retreat});
  const Box reach = view.piece(id_).on_table()
                        ? Box{sheet_.at, sheet_.at}.shrunk(-roam - sheet_.spread)
                        : view.board().table();
  for (const Blot& cover : context_.reading.covers) {
    if (cover.patch.bounds.overlaps(reach) &&
        (sheet_.is_infantry || cover.patch.kind->hazards[arm()] != Hazard::Barred)) {
      covers_.push_back(&cover);
    }
  }
  for (const Blot& hazard : context_.reading.hazards) {
    if (hazard.patch.bounds.overlaps(reach) &&
        (hazard.patch.kind->hazards[arm()] != Hazard::Free ||
         view.board()[hazard.patch.feature].going == Going::Obstacle)) {
      hazards_.push_back(&hazard);
    }
  }
}

void Appraiser::add_column(const Rival& rival) {
  const float if_hidden = rival.approach > 0 ? (1 + temper.glimpse) / 2 : temper.glimpse;
  const std::size_t position = columns_.count++;
  columns_.x[position] = rival.at.x;
  columns_.y[position] = rival.at.y;
  columns_.spread[position] = rival.spread;
  columns_.own_reach[position] =
      sheet_.range + rival.approach * temper.target_approach + rival.spread;
  columns_.their_reach[position] = rival.threat_range + sheet_.spread;
  columns_.own_if_hidden[position] = context_.view.is(id_, Mark::Artillery) ? 1 : if_hidden;
  columns_.theirs_if_hidden[position] = context_.view.is(rival.id, Mark::Artillery) ? 1 : if_hidden;
}

Length Appraiser::distance_to_enemy(Point at) const {
  const View& view = context_.view;
  if (view.piece(id_).on_table()) {
    return distance(at, sheet_.at);
  }
  // One that is deploying makes no move, and so is as good as a move further off.
  return view.state().phase == Phase::SetUp
             ? distance_to(view.zone(context_.seat), at) + sheet_.speed
             : 0;
}

Appraiser::Rival Appraiser::size_up(PieceId enemy) const {
  const View& view = context_.view;
  const Sheet& sheet = context_.sheet(enemy);
  const Detachment& detachment = view.detachment(enemy);
  const bool has_moved = detachment.has_had_move || view.state().leading == context_.enemy();
  const bool is_broken = view.is(enemy, Mark::Broken);
  Rival rival{.id = enemy, .at = sheet.at, .spread = sheet.spread};
  rival.approach = has_moved || is_broken ? 0 : temper.approach * sheet.speed;
  if (can_fight_ && view.may(id_, Stat::Shoot)) {
    rival.shot =
        temper.fire * worth_of_hits(context_, enemy,
                                    hits_from(context_, id_, enemy, posture_of(context_, enemy)),
                                    true, mission_extra(context_, id_, enemy, false));
  }
  const Length march = sheet_.speed * static_cast<float>(view.numbers().march_moves);
  const Length gap = distance_to_enemy(sheet.at) - sheet.spread - sheet_.spread;
  rival.threat_range = sheet.range + rival.approach +
                       (context_.reading.turns_left > 1 ? temper.next_move * sheet.speed : 0);
  if (!is_broken && detachment.orders != Orders::March && gap < march + rival.threat_range) {
    const float weight = (has_moved ? temper.exposure : temper.early_exposure) *
                         context_.reading.caution *
                         (detachment.orders == Orders::Assault ? 0.5F : 1) *
                         (detachment.orders == Orders::Overwatch ? 1.5F : 1);
    const Column open = sheet_.is_engine ? Column::Marching : Column::Open;
    const Column covered = sheet_.is_engine ? Column::Open : Column::Cover;
    const float hits = hits_from(context_, enemy, id_, {open, sheet_.armour});
    const float each =
        weight *
        worth_of_hits(context_, id_, hits, true, mission_extra(context_, enemy, id_, false)) /
        std::max(hits, tolerance);
    const float bonus = sheet_.is_infantry ? 1 : 0;
    rival.threat[Column::Open] = each * hits;
    rival.threat[Column::Cover] =
        each * hits_from(context_, enemy, id_, {covered, sheet_.armour + bonus});
    rival.threat[Column::Marching] =
        each * hits_from(context_, enemy, id_, {Column::Marching, sheet_.armour});
  }
  if (!is_broken && (!has_moved || detachment.orders == Orders::Assault)) {
    rival.assault_range = rival.approach + std::max(sheet.charge_reach, sheet.speed + 5);
  }
  size_up_fights(rival, gap);
  const Numbers& numbers = view.numbers();
  rival.fight_range = std::max({rival.assault_range, sheet_.charge_reach,
                                sheet_.speed + numbers.firefight_range, numbers.snap_fire_range});
  return rival;
}

void Appraiser::size_up_fights(Rival& rival, Length gap) const {
  const Length near = context_.view.numbers().firefight_range;
  const Length march = sheet_.speed * static_cast<float>(context_.view.numbers().march_moves);
  const bool can_close = gap < std::max(march + near, sheet_.speed + sheet_.charge_reach);
  const bool can_be_reached = rival.assault_range > 0 && gap < march + rival.assault_range;
  if (can_close || can_be_reached) {
    rival.firefight = temper.firefight * worth_of_firefight(context_, id_, rival.id, usual_share);
  }
  if (can_fight_ && gap < sheet_.speed + sheet_.charge_reach + rival.approach) {
    rival.charge = worth_of_close_combat(context_, id_, rival.id, 1);
  }
  if (can_be_reached) {
    rival.charged =
        temper.assault_exposure * context_.reading.caution *
        std::max({worth_of_close_combat(context_, rival.id, id_, 1), -rival.firefight, 0.0F});
  }
}

float Appraiser::cover_at(Point place) const {
  float share = 0;
  for (const Blot* const blot : covers_) {
    const Blot& cover = *blot;
    if (distance_squared(place, cover.at) > square(cover.radius + sheet_.spread)) {
      continue;
    }
    const Length depth = -context_.view.board()[cover.patch.feature].shape.signed_distance(place);
    share = std::max(share, share_within(depth, sheet_.spread) *
                                std::min(square(cover.radius / sheet_.spread), 1.0F));
  }
  // Whoever shoots may pick on those that are exposed.
  return share * share;
}

float Appraiser::going_between(Point from, Point place, bool marches) const {
  const Segment way{from, place};
  const Box swept = way.bounds();
  float cost = 0;
  for (const Blot* const blot : hazards_) {
    const Blot& hazard = *blot;
    const Feature& feature = context_.view.board()[hazard.patch.feature];
    const bool stops = marches && !sheet_.is_engine && feature.going == Going::Obstacle;
    if ((!stops && hazard.patch.kind->hazards[arm()] == Hazard::Free) ||
        !hazard.patch.bounds.overlaps(swept) || !feature.shape.overlaps_sweep(way, 1)) {
      continue;
    }
    const bool is_shut = stops || (hazard.patch.kind->hazards[arm()] == Hazard::Barred &&
                                   feature.shape.contains(place));
    cost += temper.rough_going * (is_shut ? 4.0F : 1.0F) * sheet_.points;
  }
  return cost;
}

void Appraiser::add_fights(const Rival& rival, Length gap, bool marches,
                           Appraisal& appraisal) const {
  const Length near = context_.view.numbers().firefight_range;
  if (gap < near) {
    // Marchers fight at half strength, and whoever comes this near draws snap fire.
    const float worth = marches ? std::min(rival.firefight, 0.0F) - context_.price(id_).dislodging -
                                      context_.price(id_).each_hit
                                : rival.firefight;
    appraisal.firefight +=
        worth * (worth > 0 ? temper.attack * (rival.approach > 0 ? 0.3F : 1) : 1);
  }
  if (gap < context_.view.numbers().snap_fire_range) {
    appraisal.danger -= temper.snap_fire * rival.threat[Column::Open];
  }
  appraisal.danger -= rival.charged * (marches ? temper.caught_marching : 1) *
                      share_within(rival.assault_range - gap - rival.spread, rival.spread);
  if (marches || !can_fight_) {
    return;
  }
  const float in_contact = share_within(sheet_.charge_reach - gap - sheet_.spread, sheet_.spread);
  const float in_range = share_within(sheet_.speed + near - gap - sheet_.spread, sheet_.spread);
  // One that has yet to move may slip away.
  const float weight = temper.attack * obeys_ * (rival.approach > 0 ? temper.early_attack : 1);
  appraisal.assault = std::max({appraisal.assault, weight * in_contact * rival.charge,
                                weight * in_range * in_range * rival.firefight});
}

Appraisal Appraiser::at(Point from, Point place, bool marches) const {
  const Reading& reading = context_.reading;
  const float cover = cover_at(place);
  const bool has_turns_left = reading.turns_left > 1;
  Appraisal appraisal{.ground = has_turns_left ? temper.cover * cover * sheet_.points : 0};
  appraisal.ground -= from == place ? 0 : going_between(from, place, marches);
  Prospects prospects;
  look_round(
      {place, sheet_.spread, context_.view.numbers().sight_depth, reading.woods, reading.hills},
      columns_, prospects);
  for (std::size_t position = 0; position < rivals_.size(); ++position) {
    const Rival& rival = rivals_[position];
    const Length apart = prospects.apart[position];
    const Length beyond = std::max(apart - rival.spread - sheet_.range, 0.0F);
    appraisal.pull = std::max(appraisal.pull, rival.shot * (1 - beyond / far_off));
    appraisal.fire = std::max(appraisal.fire, rival.shot * prospects.own_fire[position]);
    const float threat =
        marches ? rival.threat[Column::Marching]
                : rival.threat[Column::Open] +
                      cover * (rival.threat[Column::Cover] - rival.threat[Column::Open]);
    appraisal.danger -= threat * prospects.their_fire[position];
    if (const Length gap = apart - rival.spread - sheet_.spread; gap < rival.fight_range) {
      add_fights(rival, gap, marches, appraisal);
    }
  }
  // A style's usual aggression of 0.3 takes the pull at face value.
  appraisal.pull *= has_turns_left ? temper.pull * context_.style.aggression / 0.3F : 0;
  appraisal.assault += std::min(appraisal.firefight, 0.0F);
  return appraisal;
}

PieceId Appraiser::favourite(bool to_assault) const {
  PieceId best = PieceId::None;
  float most = to_assault ? 0 : worthless;
  for (const Rival& rival : rivals_) {
    const Length beyond =
        std::max(distance(rival.at, sheet_.at) - rival.spread - sheet_.range - sheet_.speed, 0.0F);
    const float worth = to_assault ? std::max(rival.charge, rival.firefight)
                                   : (rival.shot + tolerance) / (1 + 4 * beyond / far_off);
    if (worth > most) {
      most = worth;
      best = rival.id;
    }
  }
  return best;
}

Point Appraiser::towards_danger() const {
  Point sum;
  for (const Rival& rival : rivals_) {
    const float weight = rival.threat[Column::Open] + rival.charged + tolerance;
    sum = sum +
          (rival.at - sheet_.at) * (1000 * weight / (distance_squared(rival.at, sheet_.at) + 1));
  }
  return heading({}, sum, inwards_from(context_.view.edge(context_.seat)));
}

}  // namespace evenfield::epic
