#include "agents/mordheim/reading.hpp"

#include <algorithm>
#include <array>

#include "sim/systems/mordheim/charging.hpp"
#include "sim/systems/mordheim/charts.hpp"
#include "sim/systems/mordheim/combat.hpp"
#include "sim/systems/mordheim/neutrals.hpp"

namespace evenfield::mordheim {
namespace {

/// A warband usually loses about this many more than it takes to start its Rout tests.
constexpr float losses_while_testing = 3;
/// The style's usual weight for a leader makes him worth half a head more.
constexpr float leader_weight_for_a_head = 16;
constexpr Length scattered_spread = 7;
constexpr int rounds_between_valuations = 3;

/// The parts of a warband's urgency.
struct Urge {
  float when_even;
  float of_an_idle_round;
  float of_a_round;
  float when_behind;
};

constexpr Urge usual_urge{0.45F, 0.15F, 0.04F, 0.3F};
/// Where marksmen or beasts lie between two sides, whoever crosses to the other pays for it.
constexpr Urge urge_across_a_danger{0.15F, 0.02F, 0, 3};
/// Each of several sides would gladly wait for the rest, and such games would never end.
constexpr float urge_in_a_crowd = 2;
/// A side that wins by getting away needs only to keep its nerve until then.
constexpr float own_loss_in_a_race = 15;
/// Even a wagon that is left alone must outlast its side's Rout tests, and the lash.
constexpr float chance_of_a_clear_run = 0.2F;
/// A wagon within about 25 degrees of its way out is making for it.
constexpr float on_course = 0.9F;

/// The chance of 2D6 at or under each Leadership.
constexpr std::array<float, 13> nerve_odds{
    0,          0,          1.0F / 36,  3.0F / 36,  6.0F / 36,  10.0F / 36, 15.0F / 36,
    21.0F / 36, 26.0F / 36, 30.0F / 36, 33.0F / 36, 35.0F / 36, 1};

float spill_of(const View& view, PieceId id) {
  const Model& model = view.model(id);
  if (model.mount == nullptr || model.warrior->has(Ability::Ride) ||
      (model.has_borrowed && view.options().borrowers_ride)) {
    return 0;
  }
  const float failure =
      1 - nerve_odds[static_cast<std::size_t>(std::min(view.stat(id, Stat::Leadership), 12))];
  return model.mount->is_trained ? square(failure) : failure;
}

void choose_missile(const View& view, PieceId id, Sheet& sheet) {
  for (const Weapon& weapon : view.warrior(id).missiles) {
    const float rate = weapon.is(Quality::Blast) || weapon.is(Quality::Pistol) ? 0.5F : 1;
    const float firepower =
        rate * chance_of_roll(impossible + 1 - view.stat(id, Stat::BallisticSkill)) *
        chance_of_roll(need_to_wound(weapon.strength, 3)) * std::min(weapon.range / 24, 1.0F);
    if (sheet.missile == nullptr || firepower > sheet.firepower) {
      sheet.missile = &weapon;
      sheet.firepower = firepower;
    }
  }
}

Sheet sheet_of(const View& view, PieceId id) {
  const Warrior& warrior = view.warrior(id);
  const Attacks attacks = attacks_of(view, id, warrior.later_rounds, false);
  const Hit main = attacks.empty() ? Hit{} : attacks.front().hit;
  const int out_on = view.numbers().out_of_action_on + (warrior.has(Ability::HardToKill) ? 1 : 0);
  // Criticals add about a quarter.
  Sheet sheet{.attacks = static_cast<float>(attacks.size()),
              .skill = view.stat(id, Stat::WeaponSkill),
              .strength = main.strength,
              .save_modifier = main.save_modifier,
              .toughness = view.stat(id, Stat::Toughness),
              .save = view.armour_save(id, false),
              .frailty = chance_of_roll(out_on) + 0.1F,
              .spill = spill_of(view, id),
              .mount = view.model(id).mount};
  choose_missile(view, id, sheet);
  return sheet;
}

float worth_of(const View& view, const Goals& goals, PieceId id, Sheet& sheet) {
  const Style& style = goals.style();
  const Worth to_the_scenario = goals.worth_of(view.field(), id);
  const float wounds =
      to_the_scenario.wound * static_cast<float>(std::max<int>(view.piece(id).wounds_left, 1));
  sheet.holding = to_the_scenario.displacing;
  if (view.is_neutral(id)) {
    const float worth = to_the_scenario.member_in_melee + wounds;
    sheet.is_prize = worth > view.piece(id).worth * style.kills + tolerance;
    sheet.is_nuisance = !sheet.is_prize;
    return worth;
  }
  const Side& side = view.side(view.owner(id));
  const bool is_enemy = side.rivals.meets(view.side(goals.seat()).roster);
  const int size = side.size > 0 ? side.size : side.roster.size();
  const float head =
      victory_worth / (view.numbers().rout_share * static_cast<float>(size) + losses_while_testing);
  const float heads = (view.warrior(id).has(Ability::Expendable) ? 0.5F : 1) +
                      (id == side.leader ? style.leader / leader_weight_for_a_head : 0);
  return head * heads * (is_enemy ? style.kills : style.losses) + to_the_scenario.member_in_melee +
         to_the_scenario.death + to_the_scenario.disabling + wounds;
}

Quarry quarry_in(const View& view, const Goals& goals, const Stakes& stakes) {
  for (const Objective& objective : view.scenario().objectives) {
    const auto* drive = std::get_if<Drive>(&objective.aim);
    for (const PieceId id : drive != nullptr ? view.state().vehicles : ModelSet{}) {
      if (view.piece(id).tags.contains(drive->wagon)) {
        const bool is_ours = !view.side(goals.seat()).rivals.contains(id);
        const Stake& stake = stakes.of[objective.tally];
        const float share =
            view.wagon(id).is_immobile
                ? 0
                : std::max(is_ours ? stake.own : stake.enemy * chance_of_a_clear_run, 0.0F);
        const Point way_out = inwards_from(view.field().edge_called(drive->edge)) * -1;
        return {id, way_out, victory_worth * goals.style().objectives * share, is_ours,
                dot(view.piece(id).facing, way_out) > on_course};
      }
    }
  }
  return {};
}

void read_hazard(const View& view, Reading& reading) {
  for (const Trigger& trigger : view.scenario().triggers) {
    if (trigger.procedure && !reading.hazard) {
      const Volley& volley = view.rules().volleys[*trigger.procedure];

      Hazard& hazard = reading.hazard.emplace();
      hazard.volley = &volley;
      hazard.openings = openings_of(view.board(), volley);
      hazard.volleys = (volley.is_each_turn ? static_cast<float>(view.field().seat_count) : 1) *
                       chance_of_roll(trigger.needs.value_or(1));
    }
  }
}

float firepower_of(const Reading& reading, ModelSet warriors) {
  float firepower = 0;
  for (const PieceId id : warriors) {
    firepower += reading.sheets[id].firepower;
  }
  return firepower;
}

bool is_prowled(const View& view) {
  return !view.warriors_of(Seat::None)
              .where(
                  [&](PieceId id) { return neutral_of(view, id).habit == Neutral::Habit::Prowls; })
              .empty();
}

bool has_several_rivals(const Field& field, Seat seat) {
  const SeatSet rivals = field.seat_set() - field.side_of(seat);
  return !rivals.empty() && !(rivals - field.side_of(*rivals.begin())).empty();
}

float urgency_of(const View& view, const Goals& goals, Reading& reading) {
  const Seat seat = goals.seat();
  const int round = view.field().clock.round;
  int enemy_losses = 0;
  for (const Seat other : view.field().seat_set() - view.field().side_of(seat)) {
    enemy_losses += view.side(other).half_losses;
  }
  reading.last_gain =
      enemy_losses > std::exchange(reading.enemy_losses, enemy_losses) ? round : reading.last_gain;
  // The side that is losing the shooting must advance, and so must any that waits in vain.
  const float own = firepower_of(reading, view.friends_of(seat));
  const float theirs = firepower_of(reading, view.enemies_of(seat));
  const float outshot = (theirs + 0.1F) / (own + 0.1F);
  const auto share_lost = [&](SeatSet seats) {
    int lost = 0;
    int size = 1;
    for (const Seat other : seats) {
      lost += view.side(other).half_losses;
      size += 2 * view.side(other).size;
    }
    return static_cast<float>(lost) / static_cast<float>(size) / view.numbers().rout_share;
  };
  const float behind = std::clamp(
      share_lost({seat}) - share_lost(view.field().seat_set() - view.field().side_of(seat)), -1.0F,
      1.0F);
  const auto idle_rounds = static_cast<float>(round - reading.last_gain);
  const bool is_in_a_crowd = has_several_rivals(view.field(), seat);
  const Urge& parts =
      !is_in_a_crowd && (reading.hazard || is_prowled(view)) ? urge_across_a_danger : usual_urge;
  const float urge = std::clamp(outshot, 0.5F, 2.0F) * parts.when_even +
                     parts.of_an_idle_round * idle_rounds +
                     parts.of_a_round * static_cast<float>(round);
  return urge * (1 - goals.lean() / 2) * std::max(1 + parts.when_behind * behind, 0.0F) *
         (is_in_a_crowd && !reading.hazard ? urge_in_a_crowd : 1);
}

}  // namespace

float fright_share(const View& view, PieceId id) {
  constexpr float lost_by_fleeing = 0.6F;
  const Warrior& warrior = view.warrior(id);
  return warrior.has(Ability::Unshakable) || warrior.has(Ability::Steady)
             ? 0
             : lost_by_fleeing * (1 - nerve_odds[static_cast<std::size_t>(
                                          std::min(view.stat(id, Stat::Leadership), 12))]);
}

void read_forces(const View& view, const Goals& goals, const Stakes& stakes, Reading& reading) {
  reading.quarry = quarry_in(view, goals, stakes);
  reading.has_places = goals.has_places();
  const bool is_running = reading.quarry.is_ours && reading.quarry.stake > 0;
  const bool is_first = reading.sheets.items.empty();
  while (reading.sheets.items.size() < view.board().pieces().size()) {
    reading.sheets.items.push_back({});
  }
  // Where no place or token matters, what a warrior is worth changes only slowly.
  const int round = view.field().clock.round;
  const bool is_due = reading.has_places || reading.quarry.stake > 0 ||
                      view.rules().has_modifiers || reading.valued_in_round == 0 ||
                      round >= reading.valued_in_round + rounds_between_valuations;
  reading.valued_in_round = is_due ? round : reading.valued_in_round;
  for (const PieceId id : view.board().ids()) {
    const Model& model = view.model(id);
    Sheet& sheet = reading.sheets[id];
    if (model.warrior == nullptr ||
        (!is_first && !view.is_present(id) && view.field().clock.round > 0)) {
      continue;
    }
    if (is_first || model.mount != sheet.mount || view.rules().has_modifiers) {
      sheet = sheet_of(view, id);
    } else if (!is_due && sheet.worth != 0) {
      continue;
    }
    const bool is_dear = is_running && !view.side(goals.seat()).rivals.contains(id);
    sheet.worth = worth_of(view, goals, id, sheet) * (is_dear ? own_loss_in_a_race : 1);
  }
  read_hazard(view, reading);
}

void read_field(const View& view, const Goals& goals, Reading& reading) {
  const State& state = view.state();
  reading.urgency = urgency_of(view, goals, reading);
  const ModelSet own = view.warriors_of(goals.seat());
  Point sum;
  for (const PieceId id : own) {
    sum = sum + view.piece(id).at;
  }
  const auto count = static_cast<float>(std::max(own.size(), 1));
  reading.centre = sum * (1 / count);
  Length spread = 0;
  for (const PieceId id : own) {
    spread += distance(view.piece(id).at, reading.centre) / count;
  }
  reading.is_scattered = spread > scattered_spread;
  if (reading.hazard) {
    reading.hazard->seen = {};
    for (const PieceId id : state.present - state.aboard - state.hidden) {
      note_place(view, id, view.piece(id).at, reading);
    }
  }
}

void note_place(const View& view, PieceId id, Point at, Reading& reading) {
  if (reading.hazard) {
    Hazard& hazard = *reading.hazard;
    hazard.marks[id] = hazard.aim(view, id, at);
    hazard.seen.set(id, hazard.marks[id].aim.has_value());
  }
}

void read_threats(const View& view, Seat seat, Reading& reading) {
  // A guard charges only those in its haunt, which is taken to be about it.
  constexpr Length usual_haunt = 3;
  for (const PieceId id : view.enemies_of(seat)) {
    const Model& model = view.model(id);
    const bool guards = view.is_neutral(id) && neutral_of(view, id).habit == Neutral::Habit::Guards;
    const bool is_free = model.injury == Injury::None && !model.is_fleeing && model.foes.empty() &&
                         model.turns_to_sink == 0;
    reading.sheets[id].threat_range =
        !is_free ? 0 : (guards ? usual_haunt : charge_reach(view, id));
  }
}

}  // namespace evenfield::mordheim
