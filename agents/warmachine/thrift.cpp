#include "agents/warmachine/thrift.hpp"

#include <algorithm>

namespace evenfield::warmachine {
namespace {

// The chance that an enemy in range does get its attacks in.
constexpr float melee_access = 0.55F;
constexpr float shooting_access = 0.6F;
constexpr float camping_scale = 0.55F;
/// Damage to the caster that does not kill, as a share of its part of the boxes.
constexpr float caster_wound_share = 0.3F;
/// Each round takes this much off an agent's care, since a game that nobody presses is never won.
constexpr float impatience = 0.09F;
constexpr float least_patience = 0.15F;
constexpr int most_transfers = 4;

Forecast lessened(const Context& context, Forecast peril, int kept) {
  if (context.view.profile(context.caster()).kind == Kind::Warcaster) {
    peril.mean -= peril.hits * static_cast<float>(kept * context.view.numbers().camping_armour);
  } else if (peril.hits > 0 && !context.view.transfer_targets(context.caster()).empty()) {
    peril.mean *= std::max(1 - static_cast<float>(kept) / (peril.hits + 1), 0.0F);
  }
  peril.mean = std::max(peril.mean, 0.0F);
  return peril;
}

}  // namespace

float patience_of(const Context& context) {
  return std::max(1 - impatience * static_cast<float>(context.view.field().clock.round - 1),
                  least_patience) *
         (1 - context.goals.peril());
}

Forecast peril_at(const Context& context, Point place) {
  const View& view = context.view;
  const PieceId caster = context.caster();
  Guard guard = context.sheet(caster).guard;
  guard.armour = view.stat(caster, Stat::Armour) +
                 (view.side(context.seat).feat_in_force == Feat::Effect::Armour
                      ? view.profile(caster).feat.amount
                      : 0);
  Forecast peril;
  for (const PieceId enemy : context.enemies()) {
    const Length apart = distance(place, view.piece(enemy).at) - view.piece(enemy).radius -
                         view.piece(caster).radius;
    const Sheet& sheet = context.sheet(enemy);
    const int purse = sheet.purse;
    if (!sheet.is_active) {
      continue;
    }
    if (apart <= sheet.charge_threat) {
      peril.add(forecast_melee(sheet.blows, guard, std::max(purse - 1, 0), true), melee_access);
    } else if (sheet.gun != nullptr && apart <= sheet.gun_threat) {
      peril.add(forecast_shots(attempt_of(sheet.shot, guard, false), *sheet.gun, purse),
                shooting_access);
    }
  }
  return peril;
}

float death_chance(const Context& context, Forecast peril, int kept) {
  return lessened(context, peril, kept).chance_of(context.view.piece(context.caster()).wounds_left);
}

int camp_against(const Context& context, const Forecast& peril, int most) {
  const float boxes = context.view.piece(context.caster()).wounds_left;
  const float stake = context.value(context.caster()).death * context.style().reserve *
                      camping_scale * patience_of(context);
  const auto cost = [&](int kept) {
    const Forecast harm = lessened(context, peril, kept);
    return stake * (harm.chance_of(static_cast<int>(boxes)) +
                    caster_wound_share * std::min(harm.mean / boxes, 1.0F)) +
           essence_worth * static_cast<float>(kept);
  };
  // Beasts can take only so many transfers, and need the rest of the fury themselves.
  most = context.view.profile(context.caster()).kind == Kind::Warlock
             ? std::min(most, most_transfers)
             : most;
  int best = 0;
  float least = cost(0);
  for (int kept = 1; kept <= most && peril.mean > 0; ++kept) {
    if (const float price = cost(kept); price < least) {
      best = kept;
      least = price;
    } else if (least <= essence_worth * static_cast<float>(kept + 1)) {
      break;
    }
  }
  return best;
}

int fury_to_spare(const Context& context) {
  const View& view = context.view;
  int spare = view.profile(context.caster()).essence;
  for (const PieceId id : context.friends()) {
    spare -= view.model(id).essence;
  }
  return spare;
}

int spare_purse(const Context& context, PieceId id, int camp) {
  const int spendable = context.view.spendable(id);
  if (context.view.profile(id).kind == Kind::Warbeast) {
    return std::clamp(fury_to_spare(context), 0, spendable);
  }
  return id == context.caster() ? std::max(spendable - camp, 0) : spendable;
}

}  // namespace evenfield::warmachine
