#include "agents/warmachine/outlook.hpp"

#include <algorithm>

#include "agents/warmachine/thrift.hpp"
#include "sim/systems/warmachine/movement.hpp"

namespace evenfield::warmachine {
namespace {

/// A style's caution is a share of this, as every enemy may turn on the one model.
constexpr float caution_scale = 1.6F;
/// Each round takes this much off it, since a game that nobody presses is never won.
constexpr float impatience = 0.09F;
constexpr float least_patience = 0.15F;
constexpr float covered_share = 0.5F;
/// Beyond its threat range an enemy is still a danger: ranges are misjudged, and models are pushed.
constexpr Length doubtful_inches = 1.5F;

float caution_of(const Context& context) {
  const float patience = std::max(
      1 - impatience * static_cast<float>(context.view.field().clock.round - 1), least_patience);
  return context.goals.enemy_moves_again()
             ? context.style().caution * caution_scale * patience * (1 - context.goals.peril())
             : 0;
}

Danger danger_from(const Piece& enemy, const Piece& piece, Length range, float loss) {
  const Length near = range + enemy.radius + piece.radius;
  return {enemy.at,
          square(near),
          square(near + doubtful_inches),
          square(near),
          square(near + doubtful_inches),
          loss,
          loss};
}

Lure company_of(const Piece& other, Length range, float slope) {
  constexpr Length furthest = 30;
  return {.at = other.at, .range = range + other.radius, .peak = slope * furthest, .slope = slope};
}

/// Whether two enemies are so alike that what was worked out for one will do for the other.
bool is_twin(const View& view, PieceId id, PieceId last) {
  return last != PieceId::None && view.model(id).squad == view.model(last).squad &&
         view.model(id).is_down == view.model(last).is_down &&
         view.piece(id).wounds_left == view.piece(last).wounds_left;
}

}  // namespace

Quarries weigh_quarries(const Context& context, PieceId id, int purse) {
  const View& view = context.view;
  const Sheet& own = context.sheet(id);
  const Length interest =
      2 * view.speed(id) + std::max(own.charge_threat, own.gun != nullptr ? own.gun->range : 0);
  Quarries quarries;
  Quarry nearest{.gap = std::numeric_limits<Length>::max()};
  const auto weigh = [&](Quarry& quarry) {
    const Guard& guard = context.sheet(quarry.id).guard;
    quarry.in_melee = context.worth_of(quarry.id, forecast_melee(own.blows, guard, purse, true));
    quarry.by_gun =
        own.gun == nullptr
            ? 0
            : context.worth_of(quarry.id,
                               forecast_shots(attempt_of(own.shot, guard, false), *own.gun, purse));
  };
  for (const PieceId enemy : context.enemies()) {
    Quarry quarry{enemy, gap(view.piece(id), view.piece(enemy))};
    if (view.model(enemy).is_masterless && !view.is_carrier(enemy)) {
      continue;
    }
    nearest = quarry.gap < nearest.gap ? quarry : nearest;
    if (quarry.gap > interest) {
      continue;
    }
    if (!quarries.empty() && is_twin(view, enemy, quarries.back().id) &&
        context.value(enemy).death == context.value(quarries.back().id).death) {
      quarry.in_melee = quarries.back().in_melee;
      quarry.by_gun = quarries.back().by_gun;
    } else {
      weigh(quarry);
    }
    quarries.push_back(quarry);
  }
  if (quarries.empty() && nearest.id != PieceId::None) {
    weigh(quarries.push_back(nearest));
  }
  return quarries;
}

void add_dangers(const Context& context, PieceId id, Length reach, Outlook& outlook) {
  const View& view = context.view;
  const Piece& piece = view.piece(id);
  const float caution = caution_of(context);
  if (caution <= 0) {
    return;
  }
  const Guard& guard = context.sheet(id).guard;
  PieceId last_struck = PieceId::None;
  PieceId last_shot = PieceId::None;
  float in_melee = 0;
  float by_gun = 0;
  for (const PieceId enemy : context.enemies()) {
    if (view.model(enemy).is_stationary() || view.squad_of(enemy).is_fleeing) {
      continue;
    }
    const Piece& foe = view.piece(enemy);
    const Sheet& sheet = context.sheet(enemy);
    const Length apart = gap(piece, foe) - reach;
    if (apart <= sheet.charge_threat && !sheet.blows.empty()) {
      if (!is_twin(view, enemy, std::exchange(last_struck, enemy))) {
        in_melee =
            caution *
            context.worth_of(id, forecast_melee(sheet.blows, guard,
                                                std::max(likely_purse(view, enemy) - 1, 0), true));
      }
      outlook.dangers.push_back(danger_from(foe, piece, sheet.charge_threat, in_melee));
    }
    if (sheet.gun != nullptr && apart <= view.speed(enemy) + sheet.gun->range) {
      if (!is_twin(view, enemy, std::exchange(last_shot, enemy))) {
        by_gun =
            caution * context.worth_of(id, forecast_shots(attempt_of(sheet.shot, guard, false),
                                                          *sheet.gun, likely_purse(view, enemy)));
      }
      const bool is_hidden =
          view.profile(id).has(Ability::Stealth) && !view.profile(enemy).has(Ability::Eyeless);
      outlook.dangers
          .push_back(danger_from(
              foe, piece,
              view.speed(enemy) + (is_hidden ? view.numbers().stealth_range : sheet.gun->range),
              by_gun))
          .share_in_cover = covered_share;
    }
  }
}

void add_prey(const Context& context, PieceId id, const Quarries& quarries, Outlook& outlook) {
  const View& view = context.view;
  const Sheet& own = context.sheet(id);
  const Length speed = view.speed(id);
  const float zeal = context.style().aggression * (id == context.caster() ? 0.3F : 1);
  Lure hunt;
  Lure shot;
  for (const Quarry& quarry : quarries) {
    const Piece& foe = view.piece(quarry.id);
    const Length bases = foe.radius + view.piece(id).radius;
    const bool shoots = own.gun != nullptr && quarry.by_gun > quarry.in_melee / 2;
    const float gain = zeal * std::max(quarry.in_melee, quarry.by_gun);
    const Lure lure{.at = foe.at,
                    .range = bases + (shoots ? own.gun->range : own.charge_threat) - 1,
                    .peak = 3 * gain,
                    .slope = gain / (2 * speed)};
    const auto pull = [&](const Lure& option) {
      return option.peak - option.slope * std::max(option.beyond(view.piece(id).at), 0.0F);
    };
    hunt = hunt.slope == 0 || pull(lure) > pull(hunt) ? lure : hunt;
    if (own.gun != nullptr && quarry.gap <= speed + own.gun->range && quarry.by_gun > shot.bonus) {
      shot = {.at = foe.at,
              .range = bases + own.gun->range - 0.05F,
              .slope = tolerance,
              .bonus = quarry.by_gun};
    }
  }
  if (hunt.slope > 0) {
    hunt.peak = hunt.slope * 48;
    outlook.prey.push_back(hunt);
  }
  if (shot.bonus > 0) {
    outlook.company.push_back(shot);
  }
}

void add_company(const Context& context, PieceId id, Outlook& outlook) {
  const View& view = context.view;
  const Profile& profile = view.profile(id);
  const PieceId caster = context.caster();
  const auto is_placed = [&](PieceId other) {
    return view.is_alive(other) && view.piece(other).on_table();
  };
  if (const PieceId leader = view.squad_of(id).leader; leader != id && is_placed(leader)) {
    outlook.company.push_back(company_of(
        view.piece(leader), static_cast<Length>(view.stat(leader, Stat::Command)) - 2, 0.3F));
  } else if (profile.is_jack_or_beast() && is_placed(caster)) {
    outlook.company.push_back(company_of(view.piece(caster), view.control_range(caster), 0.3F));
  } else if (id == caster || profile.tends_within > 0) {
    PieceId ward = PieceId::None;
    for (const PieceId other : context.friends()) {
      if (view.profile(other).is_jack_or_beast() && is_placed(other) &&
          (ward == PieceId::None || context.value(other).death > context.value(ward).death)) {
        ward = other;
      }
    }
    if (ward == PieceId::None) {
      return;
    }
    // The caster moves first, so it allows for how far its ward will go.
    const Length range = id == caster ? view.control_range(id) -
                                            view.speed(ward) * (view.is_carrier(ward) ? 2.0F : 1.0F)
                                      : profile.tends_within;
    outlook.company.push_back(
        company_of(view.piece(ward), std::max(range, 2.0F),
                   (id == caster ? 0.03F : 0.01F) * context.value(ward).death));
  }
}

float free_strike_cost(const Context& context, PieceId id, const Route& route) {
  Forecast harm;
  const ModelSet strikers = free_strikers(context.view, id, route);
  for (const PieceId enemy : strikers) {
    Attempt strike = attempt_of(context.sheet(enemy).blows.front(), context.sheet(id).guard, true);
    strike.needed -= context.view.numbers().free_strike;
    harm.add(strike, {.damage = true});
  }
  return strikers.empty() ? 0 : context.worth_of(id, harm);
}

Point wary_facing(const Context& context, PieceId id, Point place) {
  const View& view = context.view;
  Point pull;
  for (const PieceId enemy : context.enemies()) {
    const Piece& foe = view.piece(enemy);
    pull = view.model(enemy).is_masterless
               ? pull
               : pull + (foe.at - place) *
                            (square(foe.radius) / square(distance_squared(place, foe.at)));
  }
  return heading({}, pull * 1e6F, view.piece(id).facing);
}

}  // namespace evenfield::warmachine
