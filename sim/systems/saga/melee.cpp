// A melee, from step 0 to step 8.

#include "sim/systems/saga/boosts.hpp"
#include "sim/systems/saga/combat.hpp"

namespace evenfield::saga {
namespace {

void go_on(Melee& melee) { melee.step = static_cast<Melee::Step>(index_of(melee.step) + 1); }

int figures_of(const View& view, Seat seat) {
  int figures = 0;
  for (const PieceId id : view.side(seat).units) {
    figures += view.piece(id).strength;
  }
  return figures;
}

void begin(Play& play, Melee& melee) {
  Combat& combat = melee.combat;
  // A reaction or a scenario rule may have struck since the charge.
  combat.attackers.erase_if(
      [&](const Fighter& fighter) { return !play.piece(fighter.unit).on_table(); });
  if (combat.attackers.empty() || !play.piece(combat.defender.unit).on_table()) {
    play.finish();
    return;
  }
  play.count(Counted::Melee);
  go_on(melee);
}

void pool_dice(Play& play, Combat& combat) {
  Length attackers_width = 0;
  for (Fighter& attacker : combat.attackers) {
    attacker.pool = melee_pool(play, attacker, 2 * play.piece(combat.defender.unit).radius);
    attackers_width += 2 * play.piece(attacker.unit).radius;
  }
  combat.defender.pool = melee_pool(play, combat.defender, attackers_width);
}

void roll(Play& play, Melee& melee) {
  const Combat& combat = melee.combat;
  const Fighter& defender = combat.defender;
  for (const Seat seat : play.field().all_seats()) {
    melee.figures_before[seat] = figures_of(play, seat);
  }
  const Cover cover = play.cover(defender.unit);
  Attack onslaught;
  int hits_on_defender = 0;
  for (const Fighter& attacker : combat.attackers) {
    onslaught = melee_attack(play, attacker, defender, cover);
    hits_on_defender += roll_to_hit(play, onslaught, attacker.unit);
  }
  FixedList<Hits, 3> hits{
      {defender.unit, roll_to_cancel(play, onslaught, defender.unit, hits_on_defender)}};
  for (const Fighter& attacker : combat.attackers) {
    Attack attack = melee_attack(play, defender, attacker, Cover::None);
    const bool is_partner = &attacker != &combat.attackers.front();
    attack.dice = is_partner ? melee.dice_at_partner : attack.dice - melee.dice_at_partner;
    const int struck = roll_to_hit(play, attack, defender.unit);
    hits.push_back({attacker.unit, roll_to_cancel(play, attack, attacker.unit, struck)});
  }
  go_on(melee);
  inflict(play, hits, Cause::Melee);
}

/// Tires the side's units, and returns those that are left.
UnitSet tire_survivors(Play& play, const Combat& combat, Role role) {
  UnitSet survivors;
  for (const Fighter& fighter : fighters(combat, role)) {
    play.change_fatigue(fighter.unit, 1 + fighter.fatigue_after, "melee");
    if (play.piece(fighter.unit).on_table()) {
      survivors.insert(fighter.unit);
    }
  }
  return survivors;
}

void conclude(Play& play, const Melee melee) {
  play.finish();
  const UnitSet attackers = tire_survivors(play, melee.combat, Role::Attacker);
  const UnitSet defenders = tire_survivors(play, melee.combat, Role::Defender);
  if (!attackers.empty() && !defenders.empty()) {
    const Seat attacking = play.owner(*attackers.begin());
    const Seat defending = opponent_of(attacking);
    const int attacker_losses = melee.figures_before[attacking] - figures_of(play, attacking);
    const int defender_losses = melee.figures_before[defending] - figures_of(play, defending);
    const bool attacker_won = defender_losses > attacker_losses;
    const UnitSet giving_way = attacker_won ? defenders : attackers;
    play.begin(
        Disengagement{.units = giving_way, .otherwise = attacker_won ? attackers : defenders});
    // An attacker who withdraws on a tie has not lost.
    for (const PieceId loser : attacker_losses == defender_losses ? UnitSet{} : giving_way) {
      play.referee().report(
          {EventKind::MeleeLost, loser, opponent_of(play.owner(loser)), Cause::Melee});
    }
  }
  play.referee().settle();
}

Next prompt_for(const View& view, const Melee& melee) {
  const Combat& combat = melee.combat;
  const Seat defending = view.owner(combat.defender.unit);
  if (melee.step == Melee::Step::Trade) {
    return combat.defender.pool > 0 ? Next({defending, Question::Trade}) : std::nullopt;
  }
  if (melee.step == Melee::Step::Divide) {
    const bool has_choice = combat.attackers.size() > 1 && combat.defender.pool > 0;
    return has_choice ? Next({defending, Question::Divide}) : std::nullopt;
  }
  return offer_boosts(view, combat, opening_of(melee));
}

}  // namespace

Next step(Play& play, Melee& melee) {
  switch (melee.step) {
    case Melee::Step::Begin:
      begin(play, melee);
      break;
    case Melee::Step::Pool:
      pool_dice(play, melee.combat);
      go_on(melee);
      break;
    case Melee::Step::Roll:
      roll(play, melee);
      break;
    case Melee::Step::Aftermath:
      conclude(play, melee);
      break;
    default:
      if (const Next prompt = prompt_for(play, melee)) {
        return prompt;
      }
      go_on(melee);
  }
  return std::nullopt;
}

bool allows(const View& view, const Melee& melee, const Action& action) {
  if (melee.step == Melee::Step::Trade) {
    return action.verb == Verb::Trade || action.verb == Verb::Pass;
  }
  if (melee.step == Melee::Step::Divide) {
    return action.verb == Verb::Divide && action.amount >= 0 &&
           action.amount <= attack_dice(view.numbers(), melee.combat.defender);
  }
  return allows_boost(view, melee.combat, opening_of(melee), action);
}

void apply(Play& play, Melee& melee, const Action& action) {
  if (action.verb == Verb::Trade) {
    play.count(Counted::DefensiveTrade);
    trade_for_defence(melee.combat.defender);
  } else if (action.verb == Verb::Divide) {
    melee.dice_at_partner = action.amount;
  } else if (action.verb != Verb::Pass) {
    apply_boost(play, melee.combat, opening_of(melee).role, action);
    return;
  }
  go_on(melee);
}

}  // namespace evenfield::saga
