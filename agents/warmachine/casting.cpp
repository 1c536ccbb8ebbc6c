#include "agents/warmachine/casting.hpp"

#include <algorithm>

#include "agents/warmachine/explain.hpp"
#include "agents/warmachine/fighting.hpp"
#include "agents/warmachine/outlook.hpp"
#include "agents/warmachine/thrift.hpp"
#include "sim/systems/warmachine/conduct.hpp"
#include "sim/systems/warmachine/magic.hpp"
#include "sim/systems/warmachine/strikes.hpp"

namespace evenfield::warmachine {
namespace {

/// A feat is kept until it would do this much.
constexpr float feat_price = 3;
constexpr float alarming_chance = 0.1F;

/// What the model would gain this turn from more damage dice or power.
float melee_gain(const Context& context, PieceId id, int dice, int power) {
  const View& view = context.view;
  const Sheet& own = context.sheet(id);
  const PieceId enemy =
      view.model(id).is_stationary() ? PieceId::None : likeliest_target(context, id);
  if (enemy == PieceId::None || !within(view.piece(id), view.piece(enemy), own.charge_threat)) {
    return 0;
  }
  Blows better = own.blows;
  for (Blow& blow : better) {
    blow.damage_dice += dice;
    blow.power += power;
  }
  const Guard& guard = context.sheet(enemy).guard;
  const int purse = std::max(view.spendable(id) - 1, 0);
  return context.worth_of(enemy, forecast_melee(better, guard, purse, true)) -
         context.worth_of(enemy, forecast_melee(own.blows, guard, purse, true));
}

/// A rough worth of a point of ARM for a round: more where heavy hitters are near.
float armour_gain(const Context& context, PieceId id) {
  const View& view = context.view;
  float hits = 0.3F;
  for (const PieceId enemy : context.enemies()) {
    if (view.profile(enemy).kind <= Kind::Warbeast && !view.model(enemy).is_stationary() &&
        within(view.piece(id), view.piece(enemy),
               context.sheet(enemy).charge_threat + view.speed(id) / 2)) {
      hits += 1;
    }
  }
  return 0.6F * std::min(hits, 3.0F) * context.value(id).death /
         static_cast<float>(std::max<int>(view.piece(id).wounds_left, 8));
}

float enchantment_worth(const Context& context, const Spell& spell, PieceId id) {
  const Stats& bonus = *spell.upkeep;
  const int power = bonus[Stat::Strength] + bonus[Stat::MeleeDamage] + bonus[Stat::Melee];
  const int guard = bonus[Stat::Armour] + bonus[Stat::Defence];
  // A blow that cannot be struck yet will be soon.
  const float readiness = context.view.profile(id).is_jack_or_beast()
                              ? 0.03F * context.view.profile(id).points * static_cast<float>(power)
                              : 0;
  return readiness + (power != 0 ? melee_gain(context, id, 0, power) : 0) +
         (guard != 0 ? static_cast<float>(guard) * armour_gain(context, id) : 0);
}

std::optional<Action> choose_enchantment(const Context& context, int spare) {
  const View& view = context.view;
  const PieceId caster = context.caster();
  const std::vector<Spell>& spells = view.profile(caster).spells;
  Best<Action> best(context.judgement, {}, 0);
  for (std::size_t choice = 0; choice < spells.size(); ++choice) {
    const Spell& spell = spells[choice];
    if (!spell.upkeep || spell.cost > spare) {
      continue;
    }
    const PieceId bearer = bearer_of(view, context.seat, spell);
    if (bearer != PieceId::None && spare < spell.cost + 1) {
      continue;
    }
    // Moving a spell must be well worth it, or it would go back and forth.
    const float price = bearer == PieceId::None
                            ? 0
                            : 1.5F * enchantment_worth(context, spell, bearer) +
                                  essence_worth * static_cast<float>(spell.cost);
    for (const PieceId id : context.friends()) {
      if (view.profile(id).kind > Kind::Warbeast || view.squad_of(id).enchantment != nullptr ||
          !within(view.piece(caster), view.piece(id), spell.bolt.range)) {
        continue;
      }
      const Action cast{.verb = Verb::Cast, .model = caster, .target = id, .choice = choice};
      if (const float gain = enchantment_worth(context, spell, id) - price;
          gain > 0 && allows_magic(view, cast)) {
        best.consider(cast, gain, [&] {
          return explain(view, cast,
                         {{"what the spell adds to it", gain + price},
                          {"taking the spell off another", -price}});
        });
      }
    }
  }
  return best.option().verb == Verb::Pass ? std::nullopt : std::optional(best.option());
}

std::optional<Action> choose_return(const Context& context) {
  const View& view = context.view;
  const Piece& caster = view.piece(context.caster());
  Action feat{.verb = Verb::Feat, .model = context.caster()};
  float dearest = feat_price;
  for (const PieceId id : view.side(context.seat).models - context.friends()) {
    if (view.profile(id).kind == Kind::Warbeast && view.profile(id).points > dearest) {
      dearest = view.profile(id).points;
      feat.target = id;
    }
  }
  const float side = context.judgement.dice().coin() ? 1 : -1;
  for (const Point turn : feat.target == PieceId::None ? std::span<const Point>() : sixths) {
    feat.at = caster.at + rotated(caster.facing, {turn.x, side * turn.y}) *
                              (caster.radius + view.piece(feat.target).radius + 0.9F);
    if (allows_magic(view, feat)) {
      return feat;
    }
  }
  return std::nullopt;
}

std::optional<Action> choose_early_feat(const Context& context, bool caster_fights) {
  const View& view = context.view;
  const Feat& feat = view.profile(context.caster()).feat;
  if (view.side(context.seat).feat_used || feat.effect != Feat::Effect::DamageDice) {
    return std::nullopt;
  }
  float gain = 0;
  for (const PieceId id : context.friends()) {
    const bool fights = id == context.caster()
                            ? caster_fights
                            : view.profile(id).is_jack_or_beast() && view.is_in_control(id);
    gain += fights ? melee_gain(context, id, feat.amount, 0) : 0;
  }
  return gain > feat_price ? std::optional(Action{.verb = Verb::Feat, .model = context.caster()})
                           : std::nullopt;
}

std::optional<Action> choose_late_feat(const Context& context, const Forecast& peril, int camp) {
  const View& view = context.view;
  const PieceId caster = context.caster();
  const Feat& feat = view.profile(caster).feat;
  const int held = view.model(caster).essence;
  Action action{.verb = Verb::Feat, .model = caster};
  if (feat.effect == Feat::Effect::Revive) {
    return choose_return(context);
  }
  if (feat.effect == Feat::Effect::FuryForWounds) {
    action.amount = std::min({camp - held, feat.amount, view.piece(caster).wounds_left / 4});
    return action.amount > 1 && death_chance(context, peril, held) > alarming_chance
               ? std::optional(action)
               : std::nullopt;
  }
  float gain = 0;
  for (const PieceId id : feat.effect == Feat::Effect::Armour ? context.friends() : ModelSet{}) {
    gain += view.profile(id).kind <= Kind::Warbeast && view.is_in_control(id)
                ? armour_gain(context, id) * static_cast<float>(feat.amount) / 4
                : 0;
  }
  const bool is_alarmed = feat.effect == Feat::Effect::Armour &&
                          death_chance(context, peril, std::min(camp, held)) > alarming_chance;
  return gain > feat_price || is_alarmed ? std::optional(action) : std::nullopt;
}

void weigh_bolt(const Context& context, Action cast, int spare, Best<Action>& best) {
  const View& view = context.view;
  const Spell& spell = view.profile(cast.model).spells[cast.choice];
  const Piece& source = view.piece(cast.channeler == PieceId::None ? cast.model : cast.channeler);
  for (const PieceId enemy : context.enemies()) {
    cast.target = enemy;
    if (!within(source, view.piece(enemy), spell.bolt.range) || context.value(enemy).death <= 0) {
      continue;
    }
    const Attack attack = attack_of_spell(view, cast);
    const std::optional<Attempt> attempt =
        can_target(view, attack) ? exact_attempt(context, attack) : std::nullopt;
    if (!attempt) {
      continue;
    }
    // A target on which much hangs is worth the points that were to be kept.
    const int purse =
        (context.value(enemy).death > context.value(cast.model).death ? view.spendable(cast.model)
                                                                      : spare) -
        spell.cost;
    cast.boosts = best_boosts(*attempt, purse, false, false);
    Forecast harm;
    harm.add(*attempt, cast.boosts);
    const int spent = spell.cost + price_of(view, cast.model, cast.boosts);
    const float worth = context.worth_of(enemy, harm) + splash_worth(context, attack);
    const float gain = worth - 0.05F * static_cast<float>(spent) -
                       2 * static_cast<float>(std::max(spent - spare, 0));
    if (purse >= 0 && gain > 0) {
      best.consider(cast, gain, [&] {
        return explain(view, cast,
                       {{"expected harm", worth}, {"the points that it spends", gain - worth}});
      });
    }
  }
}

std::optional<Action> choose_bolt(const Context& context, int spare) {
  const View& view = context.view;
  const PieceId caster = context.caster();
  const std::vector<Spell>& spells = view.profile(caster).spells;
  Best<Action> best(context.judgement, {}, 0);
  for (std::size_t choice = 0; choice < spells.size(); ++choice) {
    if (spells[choice].upkeep || spells[choice].cost > view.spendable(caster) ||
        view.stat(caster, Stat::MayCast) <= 0) {
      continue;
    }
    for (const PieceId source : context.friends()) {
      if (source == caster || can_channel(view, source)) {
        weigh_bolt(context,
                   {.verb = Verb::Cast,
                    .model = caster,
                    .choice = choice,
                    .channeler = source == caster ? PieceId::None : source},
                   spare, best);
      }
    }
  }
  return best.option().verb == Verb::Pass ? std::nullopt : std::optional(best.option());
}

std::optional<Action> choose_healing(const Context& context, int spare) {
  const View& view = context.view;
  const PieceId caster = context.caster();
  for (const PieceId id : context.friends()) {
    if (view.profile(id).kind == Kind::Warbeast && !view.model(id).crippled.empty() &&
        view.is_in_control(id)) {
      return Action{.verb = Verb::Heal, .model = caster, .target = id, .amount = 1};
    }
  }
  const int wounds = std::min(view.model(caster).marked.size(), spare);
  return wounds > 0 ? std::optional(Action{
                          .verb = Verb::Heal, .model = caster, .target = caster, .amount = wounds})
                    : std::nullopt;
}

}  // namespace

std::optional<Action> choose_blessing(const Context& context, int spare, bool caster_fights) {
  const std::optional<Action> feat = choose_early_feat(context, caster_fights);
  return feat ? feat : choose_enchantment(context, spare);
}

std::optional<Action> choose_late_magic(const Context& context, const Forecast& peril, int camp) {
  const View& view = context.view;
  const int spare = std::max(view.spendable(context.caster()) - camp, 0);
  std::optional<Action> action =
      view.side(context.seat).feat_used ? std::nullopt : choose_late_feat(context, peril, camp);
  if (!action && spare > 0 && view.profile(context.caster()).kind == Kind::Warlock) {
    action = choose_healing(context, 0);
  }
  action = action ? action : choose_bolt(context, spare);
  return action || spare == 0 ? action : choose_healing(context, spare);
}

int fury_to_shed(const Context& context, int camp) {
  const View& view = context.view;
  const PieceId warlock = context.caster();
  if (view.profile(warlock).kind != Kind::Warlock) {
    return 0;
  }
  int needed = 0;
  for (const PieceId id : context.friends()) {
    if (view.profile(id).kind == Kind::Warbeast) {
      const auto is_in_reach = [&](PieceId enemy) {
        return within(view.piece(id), view.piece(enemy), context.sheet(id).charge_threat + 2);
      };
      needed += context.enemies().any_of(is_in_reach)
                    ? view.profile(id).essence - view.model(id).essence
                    : 1;
    }
  }
  return std::clamp(needed - fury_to_spare(context), 0,
                    std::max(view.model(warlock).essence - camp, 0));
}

}  // namespace evenfield::warmachine
