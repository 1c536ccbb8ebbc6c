// One unit's shooting at another, once the target is chosen.

#include "sim/systems/saga/boosts.hpp"
#include "sim/systems/saga/combat.hpp"

namespace evenfield::saga {
namespace {

void go_on(Shot& shot) { shot.step = static_cast<Shot::Step>(index_of(shot.step) + 1); }

void roll(Play& play, Shot& shot) {
  const Fighter& shooter = shot.combat.attackers.front();
  const Fighter& target = shot.combat.defender;
  const Attack attack = shooting_attack(play, shooter, target, play.cover(target.unit));
  const int struck = roll_to_hit(play, attack, shooter.unit);
  const Hits hits{target.unit, roll_to_cancel(play, attack, target.unit, struck)};
  go_on(shot);
  inflict(play, {&hits, 1}, Cause::Shooting);
}

}  // namespace

Next step(Play& play, Shot& shot) {
  if (shot.step == Shot::Step::Roll) {
    roll(play, shot);
  } else if (shot.step == Shot::Step::Aftermath) {
    for (const Fighter& fighter : {shot.combat.attackers.front(), shot.combat.defender}) {
      play.change_fatigue(fighter.unit, fighter.fatigue_after, "shooting");
    }
    play.finish();
    play.referee().settle();
  } else if (const Next prompt = offer_boosts(play, shot.combat, opening_of(shot))) {
    return prompt;
  } else {
    go_on(shot);
  }
  return std::nullopt;
}

bool allows(const View& view, const Shot& shot, const Action& action) {
  return allows_boost(view, shot.combat, opening_of(shot), action);
}

void apply(Play& play, Shot& shot, const Action& action) {
  if (action.verb == Verb::Pass) {
    go_on(shot);
  } else {
    apply_boost(play, shot.combat, opening_of(shot).role, action);
  }
}

}  // namespace evenfield::saga
