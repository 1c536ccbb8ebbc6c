#include "agents/saga/appraisal.hpp"

#include <tuple>

namespace evenfield::saga {
namespace {

constexpr float saga_die_worth = 0.7F;
/// A figure that falls for the warlord, as a share of his own points.
constexpr float guard_share = 0.25F;
/// More guards than this make no practical difference.
constexpr int most_guards = 5;
/// A building is taken for a disc this much smaller than the one that encloses it.
constexpr float building_share = 0.75F;

int clamped(int armour) { return std::clamp(armour, lowest_armour, highest_armour); }

AbilitySet activators_of(const View& view, PieceId unit) {
  const Warband& warband = *view.side(view.owner(unit)).warband;
  AbilitySet activators;
  for (const AbilityId id : warband.timed[Timing::Activation]) {
    if (warband[id].effect == Effect::Activate && view.serves(warband[id], unit)) {
      activators.insert(id);
    }
  }
  return activators;
}

UnitSet all_units(const View& view) { return view.side(Seat{0}).units | view.side(Seat{0}).rivals; }

int strength_on_table(const Piece& piece) { return piece.on_table() ? piece.strength : 0; }

}  // namespace

int guards_at(const View& view, PieceId warlord, Point at) {
  const Piece& leader = view.piece(warlord);
  const Length range = view.numbers().bodyguard_range;
  const UnitSet near = view.board().near_among(at, leader.radius + range,
                                               view.side(leader.seat).units - UnitSet{warlord});
  if (near.empty()) {
    return 0;
  }
  Piece imagined = leader;
  imagined.at = at;
  int guards = 0;
  for (const PieceId id : near) {
    guards += view.profile(id).bodyguard ? members_within(view.piece(id), imagined, range) : 0;
  }
  return std::min(guards, most_guards);
}

void Appraiser::read_stats(const View& view, PieceId id) {
  const Piece& piece = view.piece(id);
  const Profile& profile = view.profile(id);
  Appraisal& unit = units_[id];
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
  unit.defence_dice = profile.defence_dice;
  unit.target_armour = profile.target_armour;
  unit.in_melee = odds_->defence(numbers_->melee_save, unit.defence_dice);
  unit.under_fire = odds_->defence(numbers_->shooting_save, unit.defence_dice);
  unit.counts = piece.counts;
  unit.wounds = profile.figures == 1 ? piece.wounds_left : 0;
  unit.ignores = profile.figures == 1 ? view.hits_ignorable(id) : 0;
  unit.pace = pace_of(view, id);
  unit.forbidden = {};
  for (const Stat stat : view.rules().modifiable) {
    if (stat >= Stat::MayMove && !view.may(id, stat)) {
      unit.forbidden.insert(stat);
    }
  }
}

void Appraiser::read_place(const View& view, PieceId id) {
  const Piece& piece = view.piece(id);
  Appraisal& unit = units_[id];

  unit.at = piece.at;
  unit.radius = piece.radius;
  unit.walls = piece.walls;
  unit.carried = piece.carried;
  unit.lodger_dice = 0;
  unit.strength = strength_on_table(piece);
  sheltered_.erase(id);
  if (!piece.on_table()) {
    standing_.erase(id);
    return;
  }
  standing_.insert(id);
  unit.in_uneven_ground = view.board().touches(any_uneven, piece.at, piece.radius);
  unit.cover = view.cover(id);
  if (piece.walls == nullptr) {
    return;
  }
  unit.radius = building_share * piece.walls->extent();
  if (view.is_sheltered(id)) {
    sheltered_.insert(id);
  } else if (const PieceId lodger = view.board().housemate(id); lodger != PieceId::None) {
    unit.lodger_dice = melee_pool(view, {lodger}, 1);
  }
}

void Appraiser::read_worth(const View& view, const Goals& goals, PieceId id) {
  const Profile& profile = view.profile(id);
  const Style& style = goals.style();
  const float weight =
      goals.future() * (view.owner(id) == goals.seat() ? style.losses : style.kills);
  Worth& worth = units_[id].worth = goals.worth_of(view.field(), id);
  worth.death += weight * (saga_die_worth * static_cast<float>(profile.saga_dice) +
                           (profile.warlord ? style.leader : 0));
  if (const int wounds = view.piece(id).wounds_left; wounds > 1) {
    worth.wound += (worth.member_in_melee + worth.death) / static_cast<float>(2 * wounds);
  }
  if (view.piece(id).walls != nullptr && !view.rules().options.garrisons_driven_out) {
    worth.displacing = 0;
  }
  if (worth.is_quarry) {
    quarries_.insert(id);
  } else {
    quarries_.erase(id);
  }
}

void Appraiser::count_guards(const View& view, Seat seat) {
  const PieceId warlord = view.side(seat).warlord;
  const int guards =
      units_[warlord].strength > 0 ? guards_at(view, warlord, units_[warlord].at) : 0;
  if (std::exchange(units_[warlord].guards, guards) != guards) {
    forget_duels(view, warlord);
  }
}

void Appraiser::forget_duels(const View& view, PieceId id) {
  known_duels_[id] = {};
  for (const PieceId other : standing_& view.side(view.owner(id)).rivals) {
    known_duels_[other].erase(id);
  }
}

Appraiser::News Appraiser::take_news(const View& view) {
  const UnitSet everyone = all_units(view);
  const ChangeLog& board = view.board().changes();
  const ChangeLog& fatigue = view.state().fatigue_changes;
  return {board.since(std::exchange(board_seen_, board.revision()), everyone) & everyone,
          fatigue.since(std::exchange(fatigue_seen_, fatigue.revision()), everyone)};
}

UnitSet Appraiser::follow_modifiers(const View& view) {
  const auto stats_of = [](const Appraisal& unit) {
    return std::tuple(unit.fatigue_limit, unit.melee_dice, unit.shooting_dice, unit.melee_armour,
                      unit.shooting_armour, unit.range, unit.pace.open, unit.pace.uneven,
                      unit.forbidden);
  };
  UnitSet changed;
  if (!view.rules().modifiers_drift) {
    return changed;
  }
  for (const PieceId id : standing_) {
    const auto before = stats_of(units_[id]);
    read_stats(view, id);
    if (stats_of(units_[id]) != before) {
      changed.insert(id);
    }
  }
  return changed;
}

bool Appraiser::follow(const View& view, PieceId id) {
  const Piece& piece = view.piece(id);
  const Appraisal& unit = units_[id];
  const bool changed = strength_on_table(piece) != unit.strength ||
                       piece.wounds_left < unit.wounds || piece.walls != nullptr ||
                       unit.walls != nullptr || piece.carried != unit.carried ||
                       piece.counts != unit.counts;
  read_place(view, id);
  if (changed) {
    read_stats(view, id);
  }
  return changed;
}

bool Appraiser::is_near_warlord(const View& view, PieceId id) const {
  const Appraisal& unit = units_[id];
  const Appraisal& warlord = units_[view.side(view.owner(id)).warlord];
  return distance_squared(unit.at, warlord.at) <=
         square(unit.radius + warlord.radius + numbers_->bodyguard_range + tolerance);
}

void Appraiser::value_all(const View& view, const Goals& goals) {
  for (const Seat seat : view.field().all_seats()) {
    count_guards(view, seat);
    for (const PieceId id : standing_& view.side(seat).units) {
      read_worth(view, goals, id);
      known_duels_[id] = {};
    }
  }
}

void Appraiser::appraise_all(const View& view, const Goals& goals) {
  take_news(view);
  while (std::cmp_less(units_.items.size(), all_units(view).size())) {
    units_.items.push_back({});
  }
  for (const PieceId id : all_units(view)) {
    read_stats(view, id);
    read_place(view, id);
    units_[id].activators = activators_of(view, id);
  }
  value_all(view, goals);
}

void Appraiser::revalue(const View& view, const Goals& goals) {
  const News news = take_news(view);
  for (const PieceId id : news.touched) {
    follow(view, id);
  }
  for (const PieceId id : news.tired) {
    units_[id].fatigue = view.unit(id).fatigue;
  }
  follow_modifiers(view);
  value_all(view, goals);
}

Appraiser::Changes Appraiser::refresh(const View& view, const Goals& goals) {
  const News news = take_news(view);
  Changes changes;
  SeatSet regrouped;
  for (const PieceId id : news.touched | news.tired) {
    Appraisal& unit = units_[id];
    changes.push_back({unit.at, id});
    const int fatigue = view.unit(id).fatigue;
    bool fights_differently = std::exchange(unit.fatigue, fatigue) != fatigue;
    if (news.touched.contains(id)) {
      const Worth before = unit.worth;
      const bool was_near = is_near_warlord(view, id);
      const bool changed = follow(view, id);
      if (unit.strength > 0) {
        read_worth(view, goals, id);
      }
      fights_differently = fights_differently || changed ||
                           unit.worth.displacing != before.displacing ||
                           unit.worth.death != before.death;
      if (was_near || is_near_warlord(view, id)) {
        regrouped.insert(view.owner(id));
      }
    }
    if (fights_differently) {
      forget_duels(view, id);
    }
  }
  for (const PieceId id : follow_modifiers(view)) {
    forget_duels(view, id);
    if (!(news.touched | news.tired).contains(id)) {
      changes.push_back({units_[id].at, id});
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
  if (unit.wounds > 0) {
    const int harmless = unit.ignores + guards;
    const float guards_lost = odds.mean_up_to(harmless) - odds.mean_up_to(unit.ignores);
    const float wounds = odds.mean_up_to(harmless + unit.wounds) - odds.mean_up_to(harmless);
    return (each + worth.death + worth.disabling) * odds.at_least(harmless + unit.wounds) +
           each * guard_share * guards_lost + worth.wound * wounds;
  }
  return each * odds.mean_up_to(unit.strength) + worth.death * odds.at_least(unit.strength) +
         worth.disabling * odds.at_least(worth.losses_to_disable);
}

// Each side is expected to spend its enemy's first fatigue on lowering that enemy's armour, and
// the second on raising its own.
const Odds& Appraiser::blow(const Appraisal& striker, int fatigue, int further_dice,
                            const Appraisal& victim, int victim_fatigue,
                            bool is_in_hard_cover) const {
  const int armour = victim.melee_armour - (victim_fatigue > 0 ? 1 : 0) + (fatigue > 1 ? 1 : 0);
  const int pool =
      fatigue >= striker.fatigue_limit ? half_rounded_up(striker.melee_dice) : striker.melee_dice;
  const OddsTable::Defence defence =
      is_in_hard_cover ? odds_->defence(numbers_->melee_hard_cover_save, victim.defence_dice)
                       : victim.in_melee;
  return defence.against(pool + further_dice, clamped(armour) - striker.melee_to_hit);
}

Exchange Appraiser::exchange(const Charger& charger, PieceId defender) const {
  const Appraisal& attacker = units_[charger.unit];
  const Appraisal& target = units_[defender];
  const Odds& strike = blow(attacker, charger.fatigue, charger.further_dice, target, target.fatigue,
                            target.cover == Cover::Hard);
  const Odds& reply =
      blow(target, target.fatigue, target.lodger_dice, attacker, charger.fatigue, false);
  const float lead = strike.mean_up_to(max_figures) - reply.mean_up_to(max_figures);
  return {harm(defender, strike, Cause::Melee, target.guards),
          harm(charger.unit, reply, Cause::Melee, charger.guards), chance_to_win(lead)};
}

[[gnu::noinline]] void Appraiser::fight_duel(PieceId own_id, PieceId enemy_id) const {
  const Appraisal& own = units_[own_id];
  const Appraisal& enemy = units_[enemy_id];
  // A garrison is taken to be the defender.
  const auto is_walled = [](const Appraisal& unit) {
    return unit.walls != nullptr && unit.cover == Cover::Hard;
  };
  const Odds& strike =
      blow(own, own.fatigue, own.lodger_dice, enemy, enemy.fatigue, is_walled(enemy));
  const Odds& reply =
      blow(enemy, enemy.fatigue, enemy.lodger_dice, own, own.fatigue, is_walled(own));
  const float to_own = harm(own_id, reply, Cause::Melee, 0);
  duels_[index_of(own_id)][index_of(enemy_id)] = {
      .to_enemy = harm(enemy_id, strike, Cause::Melee, enemy.guards),
      .to_own = to_own,
      .to_own_escorted = own.warlord ? harm(own_id, reply, Cause::Melee, usual_guards) : to_own,
      .lead = strike.mean_up_to(max_figures) - reply.mean_up_to(max_figures)};
  known_duels_[own_id].insert(enemy_id);
}

const Odds& Appraiser::shot(PieceId shooter, PieceId target, Cover cover) const {
  const Appraisal& firer = units_[shooter];
  const Appraisal& mark = units_[target];
  const int armour = mark.shooting_armour + firer.target_armour +
                     (cover == Cover::Hard ? numbers_->hard_cover_armour : 0) +
                     (firer.fatigue > 0 ? 1 : 0);
  const OddsTable::Defence defence =
      cover == Cover::None ? mark.under_fire
                           : odds_->defence(numbers_->shooting_cover_save, mark.defence_dice);
  return defence.against(firer.shooting_dice, clamped(armour));
}

float Appraiser::volley(PieceId shooter, PieceId target) const {
  return harm(target, shot(shooter, target, units_[target].cover), Cause::Shooting,
              units_[target].guards);
}

Reach Context::reach_of(PieceId unit, int bands_lost) const {
  return bands_lost > 0 || view.rules().modifiers_drift
             ? saga::reach_of(view, unit, bands_lost)
             : held_if_pinned(view, unit, units[unit].pace);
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

int activations_funded(const Context& context, PieceId unit) {
  const View& view = context.view;
  int funded = 0;
  for (const AbilityId id :
       view.ready(context.seat, Timing::Activation) & context.units[unit].activators) {
    funded += view.ability(context.seat, id).repeatable
                  ? view.side(context.seat).battle_board[id].size()
                  : 1;
  }
  const bool determined = context.units[unit].warlord && view.can_use_determination(context.seat);
  return funded + (determined ? 1 : 0);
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
