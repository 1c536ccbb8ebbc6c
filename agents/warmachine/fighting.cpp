#include "agents/warmachine/fighting.hpp"

#include <algorithm>

#include "agents/warmachine/explain.hpp"
#include "agents/warmachine/thrift.hpp"
#include "sim/core/slide.hpp"
#include "sim/systems/warmachine/conduct.hpp"
#include "sim/systems/warmachine/power_attacks.hpp"
#include "sim/systems/warmachine/strikes.hpp"

namespace evenfield::warmachine {
namespace {

/// A point spent beyond what can be spared must gain this much.
constexpr float dear_point = 0.8F;
/// What friends who have yet to strike gain from a knockdown, as a share of the kill.
constexpr float knockdown_share = 0.1F;
constexpr int hard_to_hit = 14;
/// What cover and the like tend to leave of a shot's promise.
constexpr float usual_fulfilment = 0.6F;

struct Promise {
  float worth;
  PieceId target;
};

struct Option {
  Action action;
  float worth = 0;
};

[[gnu::always_inline]] inline void consider_attack(const Context& context, const Action& attack,
                                                   Reason gain, Best<Action>& best) {
  best.consider(attack, gain.worth, [&] { return explain(context.view, attack, {gain}); });
}

/// The column from which a flat point comes nearest to crippling something.
int weakest_column(const Model& model) {
  const DamageTrack& track = model.profile->track;
  int best = 0;
  int least = DamageTrack::most_boxes;
  for (int column = 0; column < DamageTrack::column_count; ++column) {
    const int left = (track.columns[static_cast<std::size_t>(column)] - model.marked).size();
    if (left > 0 && left < least) {
      least = left;
      best = column;
    }
  }
  return best;
}

std::optional<Option> shot_at(const Context& context, PieceId id, std::size_t choice,
                              PieceId target, int purse, int bonus) {
  const View& view = context.view;
  const Weapon& gun = view.profile(id).weapons[choice];
  Attack attack = attack_by(view, id, gun, target);
  attack.bonus = bonus;
  const std::optional<Attempt> shot =
      can_target(view, attack) ? exact_attempt(context, attack) : std::nullopt;
  if (!shot) {
    return std::nullopt;
  }
  const Forecast harm = forecast_shots(*shot, gun, purse);
  const bool is_flat = is_better_flat(*shot, gun);
  Boosts boosts =
      gun.powerful && purse > 0 ? Boosts{.hit = true} : best_boosts(*shot, purse, false, is_flat);
  return Option{{.verb = Verb::Attack,
                 .model = id,
                 .target = target,
                 .choice = choice,
                 .boosts = boosts,
                 .flat = is_flat},
                context.worth_of(target, harm) + splash_worth(context, attack)};
}

/// The targets that were not worth a closer look.
[[gnu::cold]] void explain_promises(const Context& context, Action shot,
                                    std::span<const Promise> promises) {
  for (const Promise& promise : promises) {
    shot.target = promise.target;
    context.judgement.notebook()->add(
        explain(context.view, shot,
                {{"expected harm at a glance, before sight and cover", promise.worth}}),
        false);
  }
}

/// Looks closely at the targets in order of their promise, while one might still be the best.
std::optional<Option> best_shot(const Context& context, PieceId id, std::size_t choice, int purse) {
  const View& view = context.view;
  const Weapon& gun = view.profile(id).weapons[choice];
  const Piece& piece = view.piece(id);
  FixedList<Promise, max_models> promises;
  Blow blow = context.sheet(id).shot;
  blow.skill += view.model(id).conduct.aimed ? view.numbers().aim : 0;
  for (const PieceId enemy : context.enemies()) {
    if (within(piece, view.piece(enemy), gun.range) &&
        is_in_front(piece, view.piece(enemy).at, view.piece(enemy).radius)) {
      const float promise = context.shot_worth(enemy, blow, gun, purse);
      if (promise > 0) {
        promises.push_back({context.judgement.weigh(promise), enemy});
      }
    }
  }

  std::optional<Option> best;
  while (!promises.empty()) {
    auto* const most = std::ranges::max_element(promises, {}, &Promise::worth);
    const auto [promise, enemy] = *most;
    if (best && (context.judgement.is_blind() || best->worth >= promise * usual_fulfilment)) {
      break;
    }
    *most = promises.back();
    promises.pop_back();
    const std::optional<Option> option = shot_at(context, id, choice, enemy, purse, 0);
    if (context.explains() && option) [[unlikely]] {
      context.judgement.notebook()->add(
          explain(view, option->action, {{"expected harm", option->worth}}), false);
    }
    if (option && option->worth > (best ? best->worth : 0)) {
      best = option;
    }
  }
  if (context.explains()) [[unlikely]] {
    explain_promises(context, {.verb = Verb::Attack, .model = id, .choice = choice}, promises);
  }
  if (best && gun.sniper && !view.profile(best->action.target).track.is_plain) {
    best->action.column = weakest_column(view.model(best->action.target));
  }
  return best;
}

/// The weapon to use next on the target, and the others that are still free.
struct Sequence {
  std::optional<std::size_t> weapon;
  int price = 0;
  int free_attacks = 0;
};

Sequence next_in_melee(const View& view, PieceId id, PieceId target) {
  Sequence sequence;
  int best = 0;
  for (std::size_t choice = 0; choice < view.profile(id).weapons.size(); ++choice) {
    const Weapon& weapon = view.profile(id).weapons[choice];
    const std::optional<int> price =
        weapon.mode == Weapon::Mode::Melee ? attack_price(view, id, choice) : std::nullopt;
    if (!price || !view.can_strike(id, target, weapon.range)) {
      continue;
    }
    sequence.free_attacks += *price == 0 ? 1 : 0;
    // Buying an attack gives up the free ones, so those come first.
    const int merit = 2 * weapon.power + (weapon.weapon_master ? 7 : 0) -
                      (view.model(id).has_working(weapon) ? 0 : 14) - 1000 * *price;
    if (!sequence.weapon || merit > best) {
      sequence.weapon = choice;
      sequence.price = *price;
      best = merit;
    }
  }
  return sequence;
}

std::optional<Option> blow_at(const Context& context, PieceId id, PieceId target, int spare) {
  const View& view = context.view;
  const Conduct& conduct = view.model(id).conduct;
  const Sequence sequence = next_in_melee(view, id, target);
  if (!sequence.weapon) {
    return std::nullopt;
  }
  const int purse = purse_against(context, id, target, spare) - sequence.price;
  if (purse < 0) {
    return std::nullopt;
  }
  const bool is_boosted = conduct.charged == target && conduct.charge_is_boosted;
  const Attempt attempt = *exact_attempt(
      context, attack_by(view, id, view.profile(id).weapons[*sequence.weapon], target));
  const Blows& blows = context.sheet(id).blows;
  const Forecast harm = forecast_melee(
      std::span(blows).first(static_cast<std::size_t>(std::max(sequence.free_attacks, 1))),
      context.sheet(target).guard, purse, is_boosted);
  const bool is_free = view.model(id).surge != nullptr && view.model(id).surge->boosts_all;
  return Option{{.verb = Verb::Attack,
                 .model = id,
                 .target = target,
                 .choice = *sequence.weapon,
                 .boosts = is_free ? Boosts{} : best_boosts(attempt, purse, true, is_boosted)},
                context.worth_of(target, harm)};
}

bool has_nothing_left(const View& view, PieceId id) {
  const Conduct& conduct = view.model(id).conduct;
  const std::vector<Weapon>& weapons = view.profile(id).weapons;
  for (std::size_t choice = 0; choice < weapons.size(); ++choice) {
    const bool is_melee = weapons[choice].mode == Weapon::Mode::Melee;
    const bool is_open = conduct.attacks == Conduct::Attacks::None ||
                         is_melee == (conduct.attacks == Conduct::Attacks::Melee);
    if (is_open && (conduct.uses[choice] == 0 || view.spendable(id) > 0)) {
      return false;
    }
  }
  return true;
}

/// That the model's D6s and STR match the target's D6 and STR.
float contest_chance(const View& view, PieceId id, PieceId target, int dice) {
  const int lead = view.stat(id, Stat::Strength) - view.stat(target, Stat::Strength);
  // Less a D6 is the same as plus a D6, less 7.
  const int needed = 7 - lead;
  return needed <= dice + 1 ? 1 : needed > 6 * (dice + 1) ? 0 : hit_chance(dice + 1, needed);
}

void weigh_power_attacks(const Context& context, PieceId id, PieceId target, int spare,
                         Best<Action>& best) {
  const View& view = context.view;
  const int purse = purse_against(context, id, target, spare) - 1;
  const Point away = heading(view.piece(id).at, view.piece(target).at);
  const float felling = upset_worth(context, id, target, {});
  if (purse < 0 || !view.can_strike(id, target, view.numbers().melee_range) ||
      (felling <= 0 && context.value(target).worth.displacing <= 0 &&
       view.stat(target, Stat::Defence) < hard_to_hit)) {
    return;
  }
  const auto shift = [&](Length length) {
    return slide(view.board(), target, away,
                 {.length = length, .passes_below = view.piece(target).radius - tolerance})
               .end -
           view.piece(target).at;
  };
  if (const float pushing = upset_worth(context, id, target, shift(1)) - felling; pushing > 0) {
    consider_attack(context, {.verb = Verb::Push, .model = id, .target = target},
                    {"the chance of shifting it", pushing * contest_chance(view, id, target, 1)},
                    best);
  }
  if (view.profile(target).base > view.profile(id).base) {
    return;
  }
  const Attempt attempt = *exact_attempt(context, attack_by(view, id, bare_hands(), target));
  const Boosts boosts{.hit = purse > 0 && !attempt.is_sure &&
                             hit_chance(attempt.hit_dice, attempt.needed) < 0.8F};
  const float chance =
      attempt.is_sure ? 1 : hit_chance(attempt.hit_dice + (boosts.hit ? 1 : 0), attempt.needed);
  Forecast landed;
  landed.add({.is_sure = true,
              .damage_dice = attempt.damage_dice,
              .net = attempt.net,
              .boxes = attempt.boxes},
             {});
  if (const int fists = view.working_fists(id); fists > 0) {
    const float worth = upset_worth(context, id, target, shift(throw_length(view, id, target))) +
                        context.worth_of(target, landed);
    consider_attack(context,
                    {.verb = Verb::Throw,
                     .model = id,
                     .target = target,
                     .boosts = boosts,
                     .two_handed = fists > 1},
                    {"expected harm, and where it would land",
                     chance * contest_chance(view, id, target, std::min(fists, 2)) * worth},
                    best);
  }
  Guard fallen = context.sheet(target).guard;
  fallen.is_helpless = true;
  for (int bought = boosts.hit ? 1 : 0; bought < purse && !context.sheet(id).blows.empty();
       ++bought) {
    landed.add(attempt_of(context.sheet(id).blows.front(), fallen, true), {});
  }
  consider_attack(context,
                  {.verb = Verb::HeadButt, .model = id, .target = target, .boosts = boosts},
                  {"the knockdown, and the blows after it",
                   chance * (felling + context.worth_of(target, landed))},
                  best);
}

}  // namespace

std::optional<Attempt> exact_attempt(const Context& context, const Attack& attack) {
  const View& view = context.view;
  const HitRoll hit = hit_roll(view, attack);
  const DamageRoll damage = damage_roll(view, attack);
  if (hit.certainty == HitRoll::Certainty::Misses) {
    return std::nullopt;
  }
  return Attempt{hit.dice,
                 hit.needed,
                 hit.certainty == HitRoll::Certainty::Hits,
                 damage.dice,
                 damage.power - armour_against(view, attack.target, attack.origin),
                 view.piece(attack.target).wounds_left};
}

float splash_worth(const Context& context, const Attack& attack) {
  const View& view = context.view;
  const Weapon& weapon = *attack.weapon;
  if (!weapon.is_spray && weapon.blast == 0) {
    return 0;
  }
  float worth = 0;
  for (const PieceId id :
       (weapon.is_spray ? under_spray(view, attack)
                        : under_blast(view, weapon, view.piece(attack.target).at)) -
           ModelSet{attack.target}) {
    const Guard& guard = context.sheet(id).guard;
    Forecast harm;
    harm.add(
        {2, guard.defence - view.stat(attack.attacker, Stat::Ranged), !weapon.is_spray, 2,
         (weapon.is_spray ? weapon.power : (weapon.power + 1) / 2) - guard.armour, guard.boxes},
        {});
    worth += context.worth_of(id, harm) * (view.owner(id) == context.seat ? -1 : 0.7F);
  }
  return worth;
}

int purse_against(const Context& context, PieceId id, PieceId target, int spare) {
  const int all = context.view.spendable(id);
  if (all <= spare) {
    return all;
  }
  const auto worth_with = [&](int purse) {
    return context.worth_of(
        target, forecast_melee(context.sheet(id).blows, context.sheet(target).guard, purse, false));
  };
  return worth_with(all) - worth_with(spare) > dear_point * static_cast<float>(all - spare) *
                                                   (id == context.caster() ? 2.0F : 1.0F)
             ? all
             : spare;
}

float upset_worth(const Context& context, PieceId id, PieceId target, Point shift) {
  const View& view = context.view;
  const Value& value = context.value(target);
  const Piece& piece = view.piece(target);
  float worth = dot(value.worth.setback, shift);
  if (value.worth.post != nullptr &&
      value.worth.post->signed_distance(piece.at + shift) > value.worth.post_limit) {
    worth += value.worth.displacing;
  }
  const auto can_follow_up = [&](PieceId squad) {
    return squad != id && view.is_alive(squad) &&
           within(view.piece(squad), piece,
                  context.sheet(squad).gun != nullptr ? context.sheet(squad).gun->range
                                                      : context.sheet(squad).charge_threat);
  };
  const bool helps = !view.model(target).is_helpless() &&
                     view.stat(target, Stat::Defence) >= hard_to_hit &&
                     view.state().to_activate.any_of(can_follow_up);
  return worth + (helps ? knockdown_share * value.death : 0);
}

float aimed_shot_worth(const Context& context, PieceId id, PieceId target, int purse) {
  const auto choice =
      static_cast<std::size_t>(context.sheet(id).gun - context.view.profile(id).weapons.data());
  const std::optional<Option> shot =
      shot_at(context, id, choice, target, purse, context.view.numbers().aim);
  return shot ? shot->worth : 0;
}

std::optional<Action> choose_attack(const Context& context, PieceId id, int spare) {
  const View& view = context.view;
  const Conduct& conduct = view.model(id).conduct;
  if (!is_fit_to_act(view, id) ||
      (conduct.action_spent && conduct.attacks == Conduct::Attacks::None) ||
      has_nothing_left(view, id)) {
    return std::nullopt;
  }
  const ModelSet at_hand = view.is_alive(conduct.charged) ? ModelSet{conduct.charged}
                           : conduct.aimed && context.sheet(id).gun != nullptr
                               ? ModelSet{}
                               : view.enemies_at_hand(id);
  if (at_hand.empty() && context.sheet(id).gun == nullptr) {
    return std::nullopt;
  }
  Best<Action> best(context.judgement);
  const auto consider = [&](const std::optional<Option>& option) {
    if (option && option->worth > 0) {
      consider_attack(context, option->action, {"expected harm", option->worth}, best);
    }
  };
  for (const PieceId enemy : at_hand) {
    consider(blow_at(context, id, enemy, spare));
  }
  for (const PieceId enemy :
       best.has_option() && can_power_attack(view, id) ? at_hand : ModelSet{}) {
    weigh_power_attacks(context, id, enemy, spare, best);
  }
  for (std::size_t choice = 0;
       context.sheet(id).gun != nullptr && choice < view.profile(id).weapons.size(); ++choice) {
    const std::optional<int> price = view.profile(id).weapons[choice].mode == Weapon::Mode::Gun
                                         ? attack_price(view, id, choice)
                                         : std::nullopt;
    if (price && *price <= spare) {
      consider(best_shot(context, id, choice, spare - *price));
    }
  }
  return best.has_option() ? std::optional(best.option()) : std::nullopt;
}

}  // namespace evenfield::warmachine
