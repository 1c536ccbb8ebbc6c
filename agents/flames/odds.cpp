#include "agents/flames/odds.hpp"

#include <bit>

namespace evenfield::flames {
namespace {

constexpr float worth_of_a_bail_out = 0.35F;

/// That the save falls short of the number, and that it equals it.
std::pair<float, float> armour_chances(int number) {
  return {1 - chance_of_roll(number), number >= 1 && number <= 6 ? 1.0F / 6 : 0};
}

/// Of one of the platoon's teams, on average, in one round of an assault.
float chance_of_a_blow(const Context& context, PieceId id, const TeamType& target) {
  const Sheet& sheet = context.sheet(id);
  if (!target.armour) {
    return chance_of_roll(context.view.skill_test(id));
  }
  float deadly = 0;
  for (const Sheet::Kind& kind : sheet.kinds) {
    const auto [short_of, equal] = armour_chances(kind.type->tank_assault - target.armour->top);
    deadly += kind.count * (short_of + equal * 2 * worth_of_a_bail_out);
  }
  return chance_of_roll(context.view.skill_test(id)) * deadly / std::max(sheet.count, 1.0F);
}

float chance_to_stand(const Sheet& sheet, float teams_left) {
  return std::clamp(teams_left, 0.0F, 1.0F) * sheet.nerve;
}

Firepower work_out_fire(const View& view, const Sheet& shooter, Stance stance, Length range,
                        const TeamType& victim, const Exposure& exposure) {
  const int for_range = range > view.numbers().long_range ? 1 : 0;
  Firepower power{};
  for (const Sheet::Kind& kind : shooter.kinds) {
    const Salvo salvo = salvo_of(view.numbers(), *kind.type, stance,
                                 {range, victim.armour.has_value(), exposure.is_bulletproof});
    for (const Burst& burst : {salvo.main, salvo.machine_guns}) {
      if (burst.dice > 0) {
        const float dice = kind.count * static_cast<float>(burst.dice);
        const auto penalty = static_cast<std::size_t>(burst.penalty);
        power.dice[penalty] += dice;
        power.kills[penalty] +=
            dice * chance_to_kill(view, victim, burst.weapon->anti_tank - for_range,
                                  burst.weapon->firepower, exposure);
      }
    }
  }
  return power;
}

const Firepower& firepower_of(const Context& context, PieceId shooter, Stance stance, Length range,
                              const Sheet& target, const Exposure& exposure) {
  Sheet& sheet = context.reading.sheets[shooter];
  const unsigned nearest = band_of(range);
  const unsigned bands =
      nearest + static_cast<unsigned>(std::countr_zero(sheet.range_limits >> nearest));
  const auto bit = [](bool flag, unsigned position) { return (flag ? 1U : 0U) << position; };
  const std::uint32_t circumstances = target.protection << 16U | bands << 5U |
                                      bit(stance.has_moved, 4) | bit(stance.will_assault, 3) |
                                      bit(stance.is_pinned, 2) | bit(exposure.is_bulletproof, 1) |
                                      bit(exposure.shows_side, 0);
  for (const Firepower& known : sheet.known_fire) {
    if (known.circumstances == circumstances) {
      return known;
    }
  }
  if (sheet.known_fire.full()) {
    sheet.known_fire.clear();
  }
  Firepower& power = sheet.known_fire.push_back(
      work_out_fire(context.view, sheet, stance, (static_cast<float>(bands) - 0.5F) * range_band,
                    *target.common, exposure));
  power.circumstances = circumstances;
  return power;
}

}  // namespace

float Fire::chance_of_hits(int count) const {
  // A straight line through the middle of the normal curve.
  constexpr float slope = 0.33F;
  const float surplus = hits - static_cast<float>(count) + 0.5F;
  return std::clamp(0.5F + slope * surplus / std::sqrt(variance + 0.01F), 0.0F, 0.99F);
}

float chance_to_kill(const View& view, const TeamType& target, int anti_tank, int firepower,
                     const Exposure& exposure) {
  const float has_firepower = chance_of_roll(firepower);
  if (target.armour) {
    const auto [short_of, equal] = armour_chances(
        anti_tank - (exposure.shows_side ? target.armour->side : target.armour->front));
    return short_of * has_firepower +
           worth_of_a_bail_out * (short_of * (1 - has_firepower) + equal * has_firepower);
  }
  const Numbers& numbers = view.numbers();
  const int save = target.mobility == Mobility::Infantry ? numbers.infantry_save : numbers.gun_save;
  return (1 - chance_of_roll(save)) *
         (exposure.is_bulletproof || target.has_shield ? has_firepower : 1);
}

Fire forecast_fire(const Context& context, PieceId shooter, Stance stance, Length range,
                   PieceId target, const Exposure& exposure) {
  const View& view = context.view;
  const int for_range = range > view.numbers().long_range ? 1 : 0;
  const int need = view.hit_on(target) + exposure.penalty + for_range;
  Fire fire;
  if (need >= impossible) {
    return fire;
  }
  const Firepower& power =
      firepower_of(context, shooter, stance, range, context.sheet(target), exposure);
  for (std::size_t penalty = 0; penalty < power.dice.size(); ++penalty) {
    const float chance = chance_of_roll(need + static_cast<int>(penalty));
    fire.add({power.dice[penalty], power.dice[penalty] * (1 - chance), power.kills[penalty]},
             chance);
  }
  return fire;
}

Outcome forecast_assault(const Context& context, const Clash& clash) {
  constexpr int rounds_foreseen = 3;
  const View& view = context.view;
  const TeamType& charger = *context.sheet(clash.charger).common;
  const PieceId target = clash.defenders.front().id;
  const GroundKind& ground = view.ground().at(clash.at);
  Fire fire;
  float defenders = 0;
  float their_blows = 0;
  for (const Clash::Defender& defender : clash.defenders) {
    fire.add(
        forecast_fire(context, defender.id, {.is_pinned = defender.is_pinned}, 1, clash.charger,
                      {conceals(ground, charger.mobility) ? 1 : 0, false, true}),
        defender.share);
    const float teams = context.sheet(defender.id).count * defender.share;
    defenders += teams;
    their_blows += teams * chance_of_a_blow(context, defender.id, charger);
  }
  their_blows /= std::max(defenders, 0.1F);
  const float own_blows = chance_of_a_blow(context, clash.charger, *context.sheet(target).common);

  Outcome outcome{.losses = std::min(fire.kills, context.sheet(clash.charger).count)};
  outcome.thrown_back = charger.armour ? 0 : fire.chance_of_hits(view.numbers().hits_to_pin);
  const Hazard hazard = ground.hazards[charger.mobility];
  const int need = hazard == Hazard::VeryDifficult ? view.skill_test(clash.charger)
                                                   : view.numbers().difficult_going;
  const float get_through = hazard == Hazard::None ? 1 : chance_of_roll(need);
  float strikers = std::max(clash.strikers * get_through - outcome.losses * 0.7F, 0.0F);
  float going_on = 1 - outcome.thrown_back;
  for (int round = 0; round < rounds_foreseen && going_on > 0.05F; ++round) {
    const float kills = std::min(defenders, strikers * own_blows);
    outcome.kills += going_on * kills;
    defenders -= kills;
    const float stand = chance_to_stand(context.sheet(target), defenders);
    outcome.wins += going_on * (1 - stand);
    going_on *= stand;
    const float losses = std::min(strikers, defenders * their_blows);
    outcome.losses += going_on * losses;
    strikers -= losses;
    going_on *= chance_to_stand(context.sheet(clash.charger), strikers);
  }
  return outcome;
}

}  // namespace evenfield::flames
