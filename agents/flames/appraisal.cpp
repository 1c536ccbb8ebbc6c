#include "agents/flames/appraisal.hpp"

namespace evenfield::flames {
namespace {

/// The teams behind the nearest are about so much further off.
constexpr Length depth_of_a_platoon = 1;

/// Whether the enemy has no turn left, or even the loss of the whole platoon would weigh next to
/// nothing beside its errand.
bool is_heedless(const Context& context, PieceId id) {
  constexpr float trifle = 0.02F;
  return context.has_last_word() ||
         context.temper().wariness * context.style.caution * context.sheet(id).worth() <
             trifle * context.reading.duties[id].pull;
}

}  // namespace

Surroundings::Surroundings(const Context& context, PieceId id, Point at, Length roam)
    : context_(context), id_(id), at_(at) {
  const View& view = context.view;
  const Sheet& own = context.sheet(id);
  const GroundKind& ground = view.ground().at(at);
  const Length sight = ground.visibility ? ground.visibility->back() : endless;
  const Length spotting = std::max(view.options().unseen_spotting_range, view.numbers().long_range);
  for (const PieceId enemy : context.reading.enemies) {
    const Sheet& other = context.sheet(enemy);
    const Length gap = std::max(distance(at, other.centre) - own.spread - other.spread, 0.0F);
    is_watched_ = is_watched_ || (gap < spotting && view.is(enemy, Mark::Observer));
    if (gap - roam > std::min(std::max(own.reach, other.reach + other.stride), sight)) {
      continue;
    }
    const Neighbour neighbour{enemy, (other.strength + other.team_worth) / square(gap + roam + 2)};
    if (!neighbours_.full()) {
      neighbours_.push_back(neighbour);
    } else if (Neighbour& least = *std::ranges::min_element(neighbours_, {}, &Neighbour::weight);
               neighbour.weight > least.weight) {
      least = neighbour;
    }
  }
}

float Surroundings::charge_from(std::size_t position) const {
  constexpr float share_engaged = 0.75F;
  if (!charges_[position]) {
    const View& view = context_.view;
    const PieceId enemy = neighbours_[position].id;
    const Sheet& other = context_.sheet(enemy);
    const Outcome outcome =
        forecast_assault(context_, {enemy,
                                    other.count * share_engaged,
                                    at_,
                                    {{id_, share_engaged, view.platoon(id_).is_pinned}}});
    const float harm =
        outcome.kills * context_.sheet(id_).team_worth - outcome.losses * other.team_worth;
    const bool is_loath = view.is(enemy, Mark::DugIn) || view.platoon(enemy).is_pinned;
    charges_[position] = std::max(harm, 0.0F) * (is_loath ? 0.5F : 1);
  }
  return *charges_[position];
}

Vantage::Vantage(const Context& context, PieceId id, const Surroundings& surroundings, Point at)
    : context_(context),
      id_(id),
      ground_(context.view.ground().at(at)),
      is_watched_(surroundings.is_watched()),
      is_heedless_(is_heedless(context, id)) {
  const View& view = context.view;
  const Sheet& own = context.sheet(id);
  for (std::size_t position = 0; position < surroundings.neighbours().size(); ++position) {
    const PieceId enemy = surroundings.neighbours()[position].id;
    const Sheet& other = context.sheet(enemy);
    const Length gap =
        std::max(distance(at, other.centre) - own.spread - other.spread, view.numbers().standoff);
    const Length after_his_move = gap - (view.is(enemy, Mark::DugIn) ? 0 : other.stride);
    // A much weaker platoon will not charge.
    if (!is_heedless_ && other.can_charge && after_his_move <= view.numbers().charge &&
        2 * other.strength > own.strength) {
      worst_charge_ = std::max(worst_charge_, surroundings.charge_from(position));
    }
    if (after_his_move > std::max(other.reach, own.reach)) {
      continue;
    }
    const SightLine line =
        glimpse(view, {at, ground_}, {other.centre, view.ground()[other.ground]}, after_his_move);
    if (!line.is_blocked && line.limit >= after_his_move) {
      contacts_.push_back({enemy, gap, line});
    }
  }
}

float Vantage::chance_to_see(const Contact& contact, Length range, bool has_flashed) const {
  return chance_of_roll(
      sighting_along(context_.view.rules(), contact.line, range, has_flashed).needs);
}

float Vantage::best_shot(bool has_moved) const {
  const View& view = context_.view;
  const Stance stance{has_moved, false, view.platoon(id_).is_pinned && !view.is_armoured(id_)};
  float best = 0;
  for (const Contact& contact : contacts_) {
    const Length range = contact.gap + depth_of_a_platoon;
    const float seen =
        range > context_.sheet(id_).reach
            ? 0
            : chance_to_see(contact, range, !view.platoon(contact.enemy).deeds.fired.empty());
    if (seen > 0) {
      const Fire fire =
          forecast_fire(context_, id_, stance, range, contact.enemy,
                        exposure_of(context_, contact.enemy, contact.line.is_screened));
      best = std::max(best, seen * worth_of(context_, fire, contact.enemy));
    }
  }
  return best;
}

Fire Vantage::fire_from(const Contact& contact, const Posture& posture) const {
  const Sheet& other = context_.sheet(contact.enemy);
  const Mobility mobility = context_.sheet(id_).common->mobility;
  const bool is_concealed = conceals(ground_, mobility) || contact.line.is_screened ||
                            posture.is_dug_in ||
                            (mobility == Mobility::Infantry && !posture.has_moved);
  const int penalty = posture.has_moved || posture.has_fired ? 1 : 2;
  const Exposure exposure{is_concealed ? penalty : 0, posture.is_dug_in || ground_.is_bulletproof};
  Length range = contact.gap + depth_of_a_platoon;
  float seen = range <= other.reach ? chance_to_see(contact, range, posture.has_fired) : 0;
  // He moves up only if he can do next to nothing from where he is.
  const bool moves_up = seen < 0.3F && !context_.view.is(contact.enemy, Mark::DugIn);
  if (moves_up) {
    range = std::max(range - other.stride, context_.view.numbers().standoff);
    seen = range <= other.reach ? chance_to_see(contact, range, posture.has_fired) : 0;
  }
  Fire fire;
  if (seen > 0) {
    fire.add(forecast_fire(context_, contact.enemy, {moves_up}, range, id_, exposure),
             seen * (posture.has_doubled ? 2.0F : 1.0F));
  }
  return fire;
}

float Vantage::danger(const Posture& posture) const {
  return context_.temper().wariness * context_.style.caution * harm(posture);
}

float Vantage::harm(const Posture& posture) const {
  constexpr float cost_of_a_pin = 0.1F;
  constexpr float shelled_in_the_open = 0.1F;
  constexpr float shelled_in_foxholes = 0.02F;
  if (is_heedless_) {
    return 0;
  }
  const Sheet& own = context_.sheet(id_);
  Fire fire;
  for (const Contact& contact : contacts_) {
    fire.add(fire_from(contact, posture), 1);
  }
  float harm = fire.kills * own.team_worth + worst_charge_;
  if (!own.common->armour) {
    const float shelled = posture.is_dug_in ? shelled_in_foxholes : shelled_in_the_open;
    harm +=
        own.worth() * (cost_of_a_pin * fire.chance_of_hits(context_.view.numbers().hits_to_pin) +
                       (is_watched_ ? shelled : 0));
  }
  return std::min(harm, own.worth());
}

SightLine glimpse(const View& view, Spot from, Spot to, Length range) {
  constexpr int most_steps = 4;
  constexpr Length usual_step = 2;
  const Landscape& ground = view.ground();
  const GroundKind& first = from.ground;
  const GroundKind& last = to.ground;
  SightLine line{.limit = std::min(first.edge > 0 ? endless : first.sight_limit,
                                   last.edge > 0 ? endless : last.sight_limit),
                 .darkest = last.visibility ? &last : nullptr};
  const int steps =
      std::min(static_cast<int>(distance(from.at, to.at) / usual_step) + 2, most_steps);
  const Point step = (to.at - from.at) * (1 / static_cast<float>(steps));
  const GroundKind* previous = nullptr;
  for (int taken = 1; taken < steps && line.limit >= range && !line.is_blocked; ++taken) {
    from.at = from.at + step;
    const GroundKind& kind = ground.at(from.at);
    if (std::exchange(previous, &kind) == &kind) {
      continue;
    }
    const bool is_an_end = &kind == &first || &kind == &last;
    if (is_an_end || !view.options().limits_sight_only_at_ends) {
      line.limit = std::min(line.limit, kind.sight_limit);
    }
    line.darkest = kind.visibility && !view.options().is_dark_only_at_target ? &kind : line.darkest;
    line.is_blocked = kind.blocks_sight && !is_an_end;
    line.is_screened = line.is_screened || kind.conceals == Conceals::Everybody;
  }
  return line;
}

Exposure exposure_of(const Context& context, PieceId enemy, bool is_screened) {
  const Sheet& sheet = context.sheet(enemy);
  const int penalty = sheet.has_gone_to_ground ? 2 : 1;
  return {is_screened || sheet.is_concealed ? penalty : 0, sheet.is_bulletproof};
}

float worth_of(const Context& context, const Fire& fire, PieceId enemy) {
  const View& view = context.view;
  const Sheet& sheet = context.sheet(enemy);
  const int lacking = std::max(view.numbers().hits_to_pin - view.platoon(enemy).hits, 1);
  // Hits that fall short of a pin leave others less to do.
  const float pinning = std::max(fire.chance_of_hits(lacking),
                                 0.6F * std::min(fire.hits / static_cast<float>(lacking), 1.0F));
  return std::min(fire.kills, sheet.teams) *
             (sheet.team_worth + 1.5F * sheet.eviction / sheet.teams) +
         (view.platoon(enemy).is_pinned ? 0 : pinning * context.sheet(enemy).pin_worth);
}

}  // namespace evenfield::flames
