#include "agents/saga/appraisal.hpp"

namespace evenfield::saga {
namespace {

constexpr float saga_die_worth = 0.7F;
/// A figure that falls for the warlord, as a share of his own points.
constexpr float guard_share = 0.25F;
/// More guards than this make no practical difference.
constexpr int most_guards = 5;

int clamped(int armour) { return std::clamp(armour, lowest_armour, highest_armour); }

int strength_on_table(const Piece& piece) { return piece.on_table() ? piece.strength : 0; }

}  // namespace

int guards_at(const View& view, PieceId warlord, Point at) {
  Piece imagined = view.piece(warlord);
  imagined.at = at;
  const Length range = view.numbers().bodyguard_range;
  int guards = 0;
  for (const PieceId id : view.side(imagined.seat).units) {
    const Piece& piece = view.piece(id);
    if (within(piece, imagined, range) && piece.on_table() && view.profile(id).bodyguard) {
      guards += members_within(piece, imagined, range);
    }
  }
  return std::min(guards, most_guards);
}

void Appraiser::appraise(const View& view, const Goals& goals, PieceId id) {
  const Piece& piece = view.piece(id);
  const Profile& profile = view.profile(id);
  Appraisal& unit = units_[id];
  if (piece.strength == 0) {
    unit.strength = 0;
    return;
  }
  unit.at = piece.at;
  unit.radius = piece.radius;
  unit.strength = strength_on_table(piece);
  unit.fatigue = view.unit(id).fatigue;
  unit.fatigue_limit = view.fatigue_limit(id);
  unit.melee_dice = std::max(
      view.whole_stat(id, Stat::MeleeDice, dice_for(piece.strength, profile.melee_dice)), 0);
  unit.range = view.shooting_range(id);
  unit.shooting_dice = unit.range == 0 ? 0 : shooting_dice(view, id, piece.strength);
  unit.melee_armour = view.whole_stat(id, Stat::MeleeArmour, profile.melee_armour);
  unit.shooting_armour = view.whole_stat(id, Stat::ShootingArmour, profile.shooting_armour);
  unit.melee_to_hit = profile.melee_to_hit;
  unit.warlord = profile.warlord;
  unit.in_uneven_ground = view.board().touches(Going::Uneven, piece.at, piece.radius);
  unit.cover = view.cover(id);
  unit.pace = pace_of(view, id);
  unit.worth = goals.worth_of(view.field(), id);

  const Style& style = goals.style();
  const float weight = goals.future() * (piece.seat == goals.seat() ? style.losses : style.kills);
  unit.worth.death += weight * (saga_die_worth * static_cast<float>(profile.saga_dice) +
                                (profile.warlord ? style.leader : 0));
}

void Appraiser::count_guards(const View& view, Seat seat) {
  const PieceId warlord = view.side(seat).warlord;
  units_[warlord].guards = guards_at(view, warlord, view.piece(warlord).at);
}

void Appraiser::appraise_all(const View& view, const Goals& goals) {
  for (const PieceId id : view.board().ids()) {
    appraise(view, goals, id);
  }
  for (const Seat seat : view.field().all_seats()) {
    count_guards(view, seat);
  }
}

Appraiser::Changes Appraiser::refresh(const View& view, const Goals& goals) {
  Changes changes;
  SeatSet regrouped;
  for (const PieceId id : view.board().ids()) {
    const Piece& piece = view.piece(id);
    Appraisal& unit = units_[id];
    const bool moved = piece.at != unit.at;
    const bool hurt = strength_on_table(piece) != unit.strength;
    const bool tired = view.unit(id).fatigue != unit.fatigue;
    if (!hurt && (unit.strength == 0 || !(moved || tired))) {
      continue;
    }
    changes.push_back({piece.at, id, !hurt});
    if (moved) {
      changes.push_back({unit.at, id, !hurt});
    }
    unit.fatigue = view.unit(id).fatigue;
    if (moved || hurt) {
      appraise(view, goals, id);
      regrouped.insert(piece.seat);
    }
  }
  for (const Seat seat : regrouped) {
    count_guards(view, seat);
  }
  return changes;
}

float Appraiser::harm(PieceId victim, const Odds& odds, Cause cause, int guards) const {
  const Appraisal& unit = units_[victim];
  const Worth& worth = unit.worth;
  const float each = cause == Cause::Melee ? worth.member_in_melee : worth.member_at_range;
  if (unit.warlord) {
    const int ignored = numbers_->resilience;
    const float guards_lost = odds.mean_up_to(ignored + guards) - odds.mean_up_to(ignored);
    return (each + worth.death + worth.disabling) * odds.at_least(ignored + guards + 1) +
           each * guard_share * guards_lost;
  }
  return each * odds.mean_up_to(unit.strength) + worth.death * odds.at_least(unit.strength) +
         worth.disabling * odds.at_least(worth.losses_to_disable);
}

// Each side is expected to spend its enemy's first fatigue on lowering that enemy's armour, and
// the second on raising its own.
Attack Appraiser::charge_attack(const Charger& charger, PieceId defender) const {
  const Appraisal& attacker = units_[charger.unit];
  const Appraisal& victim = units_[defender];
  const int armour =
      victim.melee_armour - (victim.fatigue > 0 ? 1 : 0) + (charger.fatigue > 1 ? 1 : 0);
  const bool exhausted = charger.fatigue >= attacker.fatigue_limit;
  return {
      .dice = (exhausted ? half_rounded_up(attacker.melee_dice) : attacker.melee_dice) +
              charger.further_dice,
      .needs = clamped(armour) - attacker.melee_to_hit,
      .save = victim.cover == Cover::Hard ? numbers_->melee_hard_cover_save : numbers_->melee_save};
}

Exchange Appraiser::exchange(const Charger& charger, PieceId defender, int guards) const {
  const Appraisal& attacker = units_[charger.unit];
  const Appraisal& victim = units_[defender];
  const int armour =
      attacker.melee_armour - (charger.fatigue > 0 ? 1 : 0) + (victim.fatigue > 1 ? 1 : 0);
  const Odds& blow = odds(charge_attack(charger, defender));
  const Odds& reply =
      odds({.dice = victim.is_exhausted() ? half_rounded_up(victim.melee_dice) : victim.melee_dice,
            .needs = clamped(armour) - victim.melee_to_hit,
            .save = numbers_->melee_save});
  const float lead = blow.mean_up_to(max_figures) - reply.mean_up_to(max_figures);
  return {harm(defender, blow, Cause::Melee, guards),
          harm(charger.unit, reply, Cause::Melee, charger.guards), chance_to_win(lead)};
}

Attack Appraiser::shot_attack(const View& view, PieceId shooter, int dice, PieceId target,
                              Cover cover) const {
  const int armour = units_[target].shooting_armour + view.profile(shooter).target_armour +
                     (cover == Cover::Hard ? numbers_->hard_cover_armour : 0) +
                     (units_[shooter].fatigue > 0 ? 1 : 0);
  return {.dice = dice,
          .needs = clamped(armour),
          .save = cover == Cover::None ? numbers_->shooting_save : numbers_->shooting_cover_save};
}

float Appraiser::volley(const View& view, PieceId shooter, int dice, PieceId target) const {
  const Attack attack = shot_attack(view, shooter, dice, target, units_[target].cover);
  return harm(target, odds(attack), Cause::Shooting, units_[target].guards);
}

float Context::fatigue_cost(PieceId unit, int held) const {
  const float exhausting = held + 1 >= units[unit].fatigue_limit ? 1.0F : 0.0F;
  return style().fatigue * goals.future() * (1 + 0.3F * static_cast<float>(held) + exhausting);
}

PieceId nearest_of(const Context& context, UnitSet units, Point place) {
  PieceId nearest = PieceId::None;
  float least = std::numeric_limits<float>::max();
  for (const PieceId id : units) {
    if (const float apart = distance_squared(place, context.units[id].at); apart < least) {
      least = apart;
      nearest = id;
    }
  }
  return nearest;
}

std::optional<Action> use_of(const View& view, Seat seat, AbilityId id) {
  for (const Faces dice : view.ability(seat, id).payments) {
    if (view.side(seat).battle_board[id].includes(dice)) {
      return Action{.verb = Verb::Use, .ability = id, .dice = dice};
    }
  }
  return std::nullopt;
}

}  // namespace evenfield::saga
