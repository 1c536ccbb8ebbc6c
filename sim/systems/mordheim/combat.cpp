#include "sim/systems/mordheim/combat.hpp"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "sim/systems/mordheim/charts.hpp"
#include "sim/systems/mordheim/nerve.hpp"
#include "sim/systems/mordheim/wagon_harm.hpp"

namespace evenfield::mordheim {
namespace {

constexpr int most_own_attacks = 10;
constexpr int draught_horse_skill = 1;
constexpr int cuts_harness_on = 2;

/// From first to last.
enum class Timing : std::uint8_t { First, Usual, Last, JustStoodUp };

Timing timing_of(const View& view, PieceId id) {
  const Model& model = view.model(id);
  if (model.conduct.has_stood_up && view.owner(id) == view.active()) {
    return Timing::JustStoodUp;
  }
  if (view.arms(id).strikes_last) {
    return Timing::Last;
  }
  return model.bout.is_charging || view.arms(id).strikes_first ? Timing::First : Timing::Usual;
}

/// The die, or 0 for a miss.
int roll_to_hit(Play& play, PieceId id, const Attack& attack, int usual_need, bool is_hated) {
  const int need = play.model(id).bout.is_afraid ? 6 : usual_need;
  int face = play.roll_for(id, attack.is_the_mounts ? "his mount, to hit" : "to hit", need);
  if (face < need && is_hated && !attack.is_the_mounts) {
    face = play.roll_for(id, "again, for hatred", need);
  }
  return face >= need ? face : 0;
}

bool parries(Play& play, PieceId id, const Hit& hit, int face) {
  if (std::exchange(play.edit(id).bout.has_parried, true) || face == 6 ||
      hit.strength >= 2 * play.stat(id, Stat::Strength)) {
    return false;
  }
  for (int attempt = 0; attempt < play.arms(id).parries; ++attempt) {
    if (play.passes(id, "to parry", face + 1)) {
      play.count(Counted::Parry);
      return true;
    }
  }
  return false;
}

/// `fixed_need` replaces the comparison of skills.
void attack_warrior(Play& play, PieceId target, std::span<const Attack> attacks, Blame& blame,
                    std::optional<int> fixed_need = {}) {
  const PieceId id = blame.by;
  const bool is_helpless = !play.is_standing(target) && !fixed_need;
  if (is_helpless && play.model(target).injury == Injury::Stunned) {
    put_out_of_action(play, target, blame);
    return;
  }
  const bool is_hated =
      play.model(id).bout.is_first_round && play.piece(target).tags.meets(play.warrior(id).hates);
  Hits hits;
  int highest = 0;
  for (const Attack& attack : attacks) {
    const int need =
        fixed_need.value_or(need_to_hit(attack.skill, play.stat(target, Stat::WeaponSkill)));
    if (const int face = is_helpless ? 6 : roll_to_hit(play, id, attack, need, is_hated)) {
      hits.push_back(attack.hit);
      // The hit with the highest die is kept last, as it is the one that a parry stops.
      if (face > highest) {
        highest = face;
      } else {
        std::swap(hits.back(), hits[hits.size() - 2]);
      }
    }
  }
  if (!hits.empty() && play.is_standing(target) && parries(play, target, hits.back(), highest)) {
    hits.pop_back();
  }
  suffer(play, target, hits, blame);
}

void attack_part(Play& play, PieceId wagon, Part part, const Attack& attack, Blame& blame) {
  if (part != Part::Horse ||
      roll_to_hit(play, blame.by, attack, need_to_hit(attack.skill, draught_horse_skill), false) >
          0) {
    hit_wagon(play, wagon, part, attack.hit, blame);
  }
}

void strike_wagon(Play& play, PieceId id, PieceId wagon, Part chosen) {
  const bool is_moving = play.wagon(wagon).pace > 0;
  if (!is_moving && chosen == Part::Harness) {
    if (play.passes(id, "to cut a horse loose", cuts_harness_on)) {
      cut_horse_loose(play, wagon);
    }
    return;
  }
  Blame blame{.by = id, .cause = Cause::Melee};
  Attacks at_the_crew;
  // A wagon that swerves or is wrecked is out of his reach.
  const auto is_in_reach = [&] {
    return play.model(id).foes.contains(wagon) && play.is_standing(id);
  };
  for (const Attack& attack :
       attacks_of(play, id, play.arms(id), play.model(id).bout.is_charging)) {
    const Part part = is_moving && is_in_reach() ? roll_location(play, wagon) : chosen;
    if (is_in_reach() && part == Part::Crew) {
      at_the_crew.push_back(attack);
    } else if (is_in_reach()) {
      attack_part(play, wagon, part, attack, blame);
    }
  }
  // These fall together, so that he cannot finish off a man whom he has just felled.
  const ModelSet crew = play.wagon(wagon).crew & play.side(play.owner(id)).rivals;
  if (!at_the_crew.empty() && !crew.empty()) {
    attack_warrior(play, crew.at(play.below(crew.size())), at_the_crew, blame, 6);
  }
}

/// A model with jaws bites before anybody strikes.
void bite(Play& play, PieceId id) {
  const ModelSet targets = strike_targets(play, id) & play.state().present;
  if (targets.empty()) {
    return;
  }
  const PieceId target = targets.at(play.below(targets.size()));
  const Attack jaws{{.strength = play.stat(id, Stat::Strength), .critical_on = 5},
                    play.stat(id, Stat::WeaponSkill)};
  Blame blame{.by = id, .cause = Cause::Melee};
  play.tell(id, "bites {}", play.piece(target).name);
  attack_warrior(play, target, {&jaws, 1}, blame);
}

void try_rescue(Play& play, PieceId id) {
  const State& state = play.state();
  const auto pulls_him_out = [&](PieceId helper) {
    return play.model(helper).turns_to_sink == 0 && play.is_steady(helper) &&
           within(play.piece(id), play.piece(helper), play.numbers().rescue_range) &&
           play.tests(helper, "Strength, to pull a friend out", play.stat(helper, Stat::Strength));
  };
  if ((play.friends_of(play.owner(id)) - state.engaged - state.aboard).any_of(pulls_him_out)) {
    play.count(Counted::Rescued);
    play.edit(id).turns_to_sink = 0;
    play.refresh(id);
  }
}

}  // namespace

Attacks attacks_of(const View& view, PieceId id, const Arms& arms, bool is_charging) {
  const Mount* mount = view.model(id).mount;
  const int skill = view.stat(id, Stat::WeaponSkill);
  const int strength = view.stat(id, Stat::Strength);
  const int cunning = view.warrior(id).has(Ability::PerfectKiller) ? 1 : 0;
  Attacks attacks;
  const auto add = [&](const Blow& blow) {
    const int impetus = mount != nullptr && is_charging ? blow.mounted_charge : 0;
    attacks.push_back(
        {{blow.own_strength > 0 ? blow.own_strength : strength + blow.strength_bonus + impetus,
          blow.save_modifier + cunning, blow.concusses},
         skill});
  };
  for (int attack = 0; attack < std::min(view.stat(id, Stat::Attacks), most_own_attacks);
       ++attack) {
    add(attack == 0 ? arms.pistol.value_or(arms.main) : arms.main);
  }
  if (arms.second) {
    add(*arms.second);
  }
  for (int attack = 0; mount != nullptr && attack < mount->profile[Stat::Attacks]; ++attack) {
    attacks.push_back(
        {{mount->profile[Stat::Strength] + (is_charging ? mount->charge_strength : 0)},
         mount->profile[Stat::WeaponSkill],
         true});
  }
  return attacks;
}

ModelSet combats_of(const View& view, ModelSet pieces) {
  const State& state = view.state();
  ModelSet found;
  for (ModelSet fresh = pieces & (state.engaged | state.aboard | state.vehicles); !fresh.empty();) {
    found = found | fresh;
    ModelSet next;
    for (const PieceId id : fresh) {
      next = next | view.model(id).foes;
      if (view.is_wagon(id) || view.is_aboard(id)) {
        next = next | view.wagon(id).crew | ModelSet{view.wagon(id).piece};
      }
    }
    fresh = next - found;
  }
  return found;
}

ModelSet strike_targets(const View& view, PieceId id) {
  const State& state = view.state();
  const bool is_driving =
      view.is_aboard(id) && view.wagon(id).driver == id && view.wagon(id).pace > 0;
  if (!view.is_steady(id) || is_driving) {
    return {};
  }
  const ModelSet opponents = view.opponents(id);
  return opponents.meets(state.standing) ? opponents & (state.standing | state.vehicles)
                                         : opponents;
}

void begin_combat(Play& play) {
  State& state = play.edit();
  const ModelSet own = play.side(play.active()).roster;
  state.pending = combats_of(play, own) & state.present;
  for (const PieceId id : state.pending) {
    if (play.model(id).mount != nullptr && play.is_standing(id) && play.is_held(id)) {
      test_horsemanship(play, id, {});
    }
    if (play.warrior(id).has(Ability::Jaws)) {
      bite(play, id);
    }
  }
  using Key = std::tuple<Timing, int, int, PieceId>;
  struct Striker {
    Timing timing;
    int initiative;
    int lot;
    PieceId id;
  };
  FixedList<Striker, max_pieces> strikers;
  for (const PieceId id : state.pending& state.standing) {
    if (play.is_engaged(id)) {
      strikers.push_back(
          {timing_of(play, id), play.stat(id, Stat::Initiative), play.below(1'000'000), id});
    }
  }
  std::ranges::sort(strikers, std::greater(), [](const Striker& one) {
    return Key{one.timing, -one.initiative, one.lot, one.id};
  });
  state.strike_order.clear();
  for (const Striker& striker : strikers) {
    state.strike_order.push_back(striker.id);
  }
}

bool fight_on(Play& play) {
  PieceList& order = play.edit().strike_order;
  while (!order.empty() && !play.field().is_over()) {
    const PieceId id = order.back();
    const ModelSet targets = strike_targets(play, id);
    const bool has_a_choice = targets.size() > 1 || (targets.meets(play.state().vehicles) &&
                                                     play.wagon(targets.front()).pace == 0);
    if (has_a_choice && !play.is_neutral(id)) {
      play.edit().asked = play.owner(id);
      return true;
    }
    if (targets.empty()) {
      order.pop_back();
    } else {
      apply_strike(play, {.verb = Verb::Strike,
                          .model = id,
                          .target = targets.at(has_a_choice ? play.below(targets.size()) : 0)});
    }
  }
  return false;
}

bool allows_strike(const View& view, const Action& action) {
  return action.verb == Verb::Strike && action.model == view.state().strike_order.back() &&
         strike_targets(view, action.model).contains(action.target);
}

void apply_strike(Play& play, const Action& action) {
  play.edit().strike_order.pop_back();
  play.tell(action.model, "attacks {}", play.piece(action.target).name);
  if (play.is_wagon(action.target)) {
    strike_wagon(play, action.model, action.target, action.part);
  } else {
    strike(play, action.model, action.target);
  }
}

void strike(Play& play, PieceId id, PieceId target) {
  Blame blame{.by = id, .cause = Cause::Melee};
  attack_warrior(play, target, attacks_of(play, id, play.arms(id), play.model(id).bout.is_charging),
                 blame);
}

void take_parting_blows(Play& play, PieceId id, bool hit_automatically) {
  for (const PieceId foe : play.model(id).foes& play.state().standing) {
    const Attacks attacks = attacks_of(play, foe, play.warrior(foe).later_rounds, false);
    if (attacks.empty() || !play.is_present(id)) {
      continue;
    }
    play.tell(foe, "strikes at him as he goes");
    // These blows fall together, so none finishes off a man whom another has felled.
    Blame blame{.by = foe, .cause = play.is_standing(id) ? Cause::Melee : Cause::Ability};
    if (hit_automatically ||
        play.passes(foe, "to hit",
                    need_to_hit(attacks.front().skill, play.stat(id, Stat::WeaponSkill)))) {
      suffer(play, id, {&attacks.front().hit, 1}, blame);
    }
  }
}

void end_combat(Play& play) {
  const ModelSet own = play.warriors_of(play.active());
  for (const PieceId id : play.state().pending) {
    if (std::exchange(play.edit(id).bout, {}).is_brawling) {
      for (const PieceId rival : play.model(id).foes& own) {
        play.part(id, rival);
      }
    }
  }
  for (const PieceId id : own) {
    if (play.is_present(id) && play.model(id).turns_to_sink > 0) {
      try_rescue(play, id);
    }
    if (play.state().engaged.contains(id)) {
      test_all_alone(play, id);
    }
    if (!play.state().lie.by_effect[Effect::Frightening].empty()) {
      test_fright(play, id);
    }
    play.edit(id).bout = {};
  }
}

}  // namespace evenfield::mordheim
