#include "agents/epic/reading.hpp"

#include "sim/systems/epic/charging.hpp"
#include "sim/systems/epic/stride.hpp"

namespace evenfield::epic {
namespace {

/// A lead of so many VP is as safe as any.
constexpr float safe_lead = 20;

/// What turns only on which units are left, and on the damage that they have taken.
void count_units(const View& view, PieceId id, Sheet& sheet) {
  const Piece& piece = view.piece(id);
  int armour = 0;
  int saves = 0;
  float cost = 0;
  for (const MemberId member : piece.members) {
    const Unit& unit = view.unit({id, member});
    const UnitType& type = *unit.type;
    sheet.range += type.range * static_cast<float>(type.firefight_power());
    sheet.longest_range = std::max(sheet.longest_range, type.range);
    sheet.size += unit.capacity;
    sheet.shields += unit.shields;
    sheet.firepower += type.firepower;
    sheet.anti_tank += type.anti_tank;
    sheet.death_rays += type.death_rays;
    sheet.barrages += type.barrages;
    sheet.assault += type.assault;
    sheet.blows += (type.damage_capacity + 1) / 2;
    sheet.frontage += type.damage_capacity;
    armour += type.armour;
    saves += type.has_save ? 1 : 0;
    cost += static_cast<float>(type.cost);
  }
  const auto units = static_cast<float>(piece.strength);
  sheet.is_engine = view.is(id, Mark::Engine);
  sheet.has_vehicles = view.is(id, Mark::Vehicle);
  sheet.is_infantry = view.is(id, Mark::Infantry) && !sheet.has_vehicles;
  sheet.is_stubborn = view.type({id, *piece.members.begin()}).is_stubborn;
  sheet.frontage *= sheet.is_engine ? 1 : view.numbers().attackers_per_unit;
  sheet.firefight = sheet.firepower + sheet.anti_tank + sheet.death_rays + sheet.barrages;
  sheet.range /= static_cast<float>(std::max(sheet.firefight, 1));
  sheet.firepower = view.whole_stat(id, Stat::Firepower, sheet.firepower);
  sheet.assault = view.whole_stat(id, Stat::Assault, sheet.assault);
  sheet.armour = view.stat(id, Stat::Armour, static_cast<float>(armour) / units);
  sheet.unsaved = 1 - static_cast<float>(saves * (7 - view.numbers().save)) / (6 * units);
  sheet.points = cost / 100;
  sheet.speed = view.speed(id);
  sheet.hit_by_anti_tank = chance_of(static_cast<float>(
      sheet.is_infantry ? view.numbers().anti_tank_hit_on_infantry : view.numbers().anti_tank_hit));
}

}  // namespace

void read_stakes(const Context& context, const Stakes& stakes) {
  const CasualtyRules& casualties = context.view.rules().casualties;
  auto& vp = context.reading.vp;
  float largest = 0;
  for (const TallyId tally : IdRange<TallyId>(context.view.scenario().tally_names.size())) {
    vp[tally] = (stakes.of[tally].own + stakes.of[tally].enemy) / 2;
    largest = std::max(largest, std::abs(vp[tally]));
  }
  // Troops are priced against casualty VP, where there are any.
  const float unit =
      casualties.halved && vp[*casualties.halved] > 0 ? vp[*casualties.halved] : largest;
  for (float& worth : vp.items) {
    worth = unit > 0 ? worth / unit : 0;
  }
  // A floor of 0 on VP hides what a loss costs a side that has any.
  if (casualties.halved && casualties.wiped_out && vp[*casualties.wiped_out] == 0) {
    vp[*casualties.wiped_out] = vp[*casualties.halved];
  }
}

void read_terrain(const Context& context) {
  Reading& reading = context.reading;
  const auto& patches = context.view.state().patches;
  for (; reading.patches_read < patches.size(); ++reading.patches_read) {
    const Patch& patch = patches[reading.patches_read];
    const Feature& feature = context.view.board()[patch.feature];
    const Point size = patch.bounds.high - patch.bounds.low;
    const Blot blot{feature.shape.centre(), std::sqrt(size.x * size.y) / 2, patch};
    if (feature.high) {
      reading.hills.push_back(blot);
    } else if (patch.kind->obscures) {
      reading.woods.push_back(blot);
    }
    if (feature.cover != Cover::None) {
      reading.covers.push_back(blot);
    }
    if (feature.going == Going::Obstacle ||
        std::ranges::count(patch.kind->hazards.items, Hazard::Free) < std::ssize(arm_names)) {
      reading.hazards.push_back(blot);
    }
  }
}

void read_clock(const Context& context) {
  Reading& reading = context.reading;
  reading.turns_left = context.view.turns_left();
  reading.lasting = 1 / (0.5F + 0.5F * static_cast<float>(reading.turns_left));
  reading.partial_credit = temper.progress * (1 - reading.lasting * 0.7F);
}

void write_sheet(const Context& context, PieceId id) {
  const View& view = context.view;
  const Piece& piece = view.piece(id);
  Sheet& sheet = context.reading.sheets[id];
  const bool is_as_it_was = sheet.members == piece.members && sheet.size == sheet.units &&
                            !sheet.is_engine && !view.rules().has_modifiers;
  if (!is_as_it_was) {
    sheet = {.members = piece.members, .units = piece.strength};
  }
  sheet.at = piece.at;
  if (piece.strength == 0) {
    return;
  }
  if (!is_as_it_was) {
    count_units(view, id, sheet);
  }
  sheet.charge_reach = charge_reach(view, id, sheet.speed);
  // A straggler widens the circle, but not the body of the detachment.
  const Length usual = spread_of(view, id) + piece.base_radius;
  sheet.spread = piece.on_table() ? std::min(piece.radius, 1.5F * usual) : usual;
}

void read_score(const Context& context) {
  const Field& field = context.view.field();
  float lead = 0;
  for (const TallyId tally : IdRange<TallyId>(context.view.scenario().tally_names.size())) {
    lead +=
        context.reading.vp[tally] * static_cast<float>(field.seats[context.seat].tally(tally) -
                                                       field.seats[context.enemy()].tally(tally));
  }
  // A style's usual caution of 0.25 takes danger at face value.
  context.reading.caution =
      (0.5F + 2 * context.style.caution) *
      (1 + context.style.score_sense * std::clamp(lead / safe_lead, -1.0F, 1.0F) / 2);
}

}  // namespace evenfield::epic
