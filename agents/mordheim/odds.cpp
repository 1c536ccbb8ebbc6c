#include "agents/mordheim/odds.hpp"

#include <algorithm>

#include "sim/systems/mordheim/charts.hpp"

namespace evenfield::mordheim {
namespace {

// What a warrior who is felled but still on the table has lost, as a share of his worth.
constexpr float felled_in_combat = 0.55F;
constexpr float felled_at_range = 0.15F;
/// The same for a roll on the Whoa Boy! table.
constexpr float spilled = 0.55F;
/// The share of a wagon's chance of escape that goes with each loss of control.
constexpr float escape_lost_with_control = 0.3F;

float chance_to_wound(int strength, int save_modifier, const Sheet& defender) {
  return chance_of_roll(need_to_wound(strength, defender.toughness)) *
         (1 - chance_of_roll(need_to_save(defender.save, strength, save_modifier)));
}

/// The chance of at least one, where so many are expected from a few tries.
float at_least_one(float expected) { return std::min(expected / (1 + expected / 4), 1.0F); }

float share_lost(const Context& context, PieceId id, float if_felled) {
  const Sheet& sheet = context.reading.sheets[id];
  const auto wounds = static_cast<float>(std::max<int>(context.view.piece(id).wounds_left, 1));
  return (sheet.frailty + (1 - sheet.frailty) * if_felled) / wounds;
}

struct InRange {
  PieceId id;
  Length range;
};

}  // namespace

float chance_to_fell(const Sheet& attacker, const Sheet& defender) {
  return at_least_one(attacker.attacks *
                      chance_of_roll(need_to_hit(attacker.skill, defender.skill)) *
                      chance_to_wound(attacker.strength, attacker.save_modifier, defender));
}

float blows_worth(const Context& context, PieceId id, PieceId target) {
  const Sheet& attacker = context.reading.sheets[id];
  const Sheet& defender = context.reading.sheets[target];
  if (context.view.is_standing(target)) {
    return chance_to_fell(attacker, defender) * share_lost(context, target, felled_in_combat) *
           defender.worth;
  }
  const bool is_stunned = context.view.model(target).injury == Injury::Stunned;
  return defender.worth *
         (is_stunned
              ? 1
              : at_least_one(attacker.attacks *
                             chance_to_wound(attacker.strength, attacker.save_modifier, defender)));
}

float spill_cost(const Context& context, PieceId id) {
  return context.reading.sheets[id].spill * spilled * context.worth(id);
}

float exchange_worth(const Context& context, PieceId first, PieceId second) {
  const auto& sheets = context.reading.sheets;
  const float felling = chance_to_fell(sheets[first], sheets[second]);
  const float reply = chance_to_fell(sheets[second], sheets[first]) *
                      share_lost(context, first, felled_in_combat) * sheets[first].worth;
  return felling * share_lost(context, second, felled_in_combat) * sheets[second].worth -
         (1 - felling) * reply + spill_cost(context, second) - spill_cost(context, first);
}

float horse_hit_worth(const Context& context, PieceId wagon) {
  const Quarry& quarry = context.reading.quarry;
  return wagon == quarry.wagon ? escape_lost_with_control * quarry.stake : 0;
}

float hit_worth(const Context& context, const Weapon& weapon, PieceId target) {
  const View& view = context.view;
  if (view.is_wagon(target)) {
    const ModelSet crew = view.wagon(target).crew;
    return horse_hit_worth(context, target) / 3 +
           (crew.empty() ? 0 : hit_worth(context, weapon, crew.front()) / 6);
  }
  const Sheet& sheet = context.reading.sheets[target];
  const float lost = share_lost(context, target, view.is_standing(target) ? felled_at_range : 0);
  return chance_to_wound(weapon.strength, weapon.save_modifier, sheet) * lost * sheet.worth +
         spill_cost(context, target);
}

Shots shots_from(const Context& context, const Stance& stance, ModelSet marks, std::size_t most) {
  const View& view = context.view;
  FixedList<InRange, max_pieces> in_range;
  for (const PieceId id : marks) {
    const Piece& piece = view.piece(id);
    if (const Length range = distance(stance.eye.at, piece.at) - piece.radius;
        range <= stance.weapon.range + stance.eye.radius) {
      in_range.push_back({id, range});
    }
  }
  Shots shots;
  int to_beat = impossible + 3;  // What the easiest of the nearer targets needs.
  for (std::size_t looks = 0; !in_range.empty() && shots.size() < most;) {
    InRange* const nearest = std::ranges::min_element(in_range, {}, &InRange::range);
    const InRange mark = std::exchange(*nearest, in_range.back());
    in_range.pop_back();
    const bool is_free_choice = view.is_large(mark.id) || stance.eye.is_high;
    const bool is_long = mark.range - stance.eye.radius - tolerance > stance.weapon.range / 2;
    if (!is_free_choice &&
        stance.need + (is_long ? view.numbers().long_range_penalty : 0) >= to_beat) {
      continue;
    }
    // A look is dear, and a warrior who sees none of the nearest seldom sees the others.
    if (++looks > 3 * most) {
      break;
    }
    const std::optional<int> need = need_to_shoot(view, stance, mark.id);
    if (need && (is_free_choice || *need < to_beat)) {
      shots.push_back({mark.id, *need, hit_worth(context, stance.weapon, mark.id)});
    }
    if (need && draws_fire(view, mark.id) && !view.state().engaged.contains(mark.id)) {
      to_beat = std::min(to_beat, *need);
    }
  }
  return shots;
}

}  // namespace evenfield::mordheim
