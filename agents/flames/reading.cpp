#include "agents/flames/reading.hpp"

#include "sim/referee/objectives.hpp"
#include "sim/systems/flames/shooting.hpp"

namespace evenfield::flames {
namespace {

std::uint32_t protection_of(const TeamType& type) {
  constexpr int thicknesses = 64;
  const int unarmoured = (type.mobility == Mobility::Infantry ? 0 : 2) + (type.has_shield ? 1 : 0);
  return static_cast<std::uint32_t>(
      type.armour ? (type.armour->front + 1) * thicknesses + type.armour->side : unarmoured);
}

/// Of the last band whose middle is within the range.
std::uint64_t limit_of(Length range) {
  return std::uint64_t{1} << (band_of(range + range_band / 2 + 0.1F) - 1);
}

void count_kinds(const View& view, PieceId id, Sheet& sheet) {
  sheet.kinds.clear();
  sheet.known_fire.clear();
  sheet.range_limits = limit_of(view.numbers().long_range) |
                       limit_of(view.numbers().machine_gun.range) | std::uint64_t{1} << last_band;
  sheet.teams = static_cast<float>(view.piece(id).strength);
  sheet.reach = 0;
  sheet.can_charge = false;
  sheet.count = static_cast<float>(sheet.able.size());
  for (const MemberId member : sheet.able) {
    const TeamType& type = view.type({id, member});
    if (sheet.kinds.empty() || (sheet.kinds.back().type != &type && !sheet.kinds.full())) {
      sheet.kinds.push_back({&type, 0});
      sheet.reach = std::max(sheet.reach, longest_range(view.numbers(), type));
      for (const Weapon& weapon : type.weapons) {
        sheet.range_limits |= limit_of(weapon.range);
      }
    }
    ++sheet.kinds.back().count;
  }
  sheet.common = sheet.able.empty() ? &view.type(view.leader(id)) : sheet.kinds.back().type;
  sheet.protection = protection_of(*sheet.common);
  sheet.can_charge = !sheet.able.empty() && sheet.common->can_charge();
  sheet.stride = view.numbers().rates[sheet.common->mobility].rough;
  constexpr float of_a_battery = 0.25F;
  const bool is_aloof = view.is(id, Mark::Artillery) || view.is(id, Mark::Observer);
  sheet.strength = view.piece(id).worth * sheet.count * (is_aloof ? of_a_battery : 1);
}

void find_centre(const View& view, PieceId id, Sheet& sheet) {
  const Point leader = view.at(view.leader(id));
  // Stragglers would drag the middle back to where nobody is.
  const Length furthest = 2 * view.command_distance(id) + 2;
  Point sum;
  float squares = 0;
  float count = 0;
  for (const MemberId member : sheet.able.empty() ? sheet.present : sheet.able) {
    const Point offset = view.at({id, member}) - leader;
    if (dot(offset, offset) <= square(furthest)) {
      sum = sum + offset;
      squares += dot(offset, offset);
      ++count;
    }
  }
  const Point mean = sum * (1 / count);
  sheet.centre = leader + mean;
  sheet.ground = view.ground().feature_at(sheet.centre);
  sheet.spread =
      view.piece(id).base_radius + std::sqrt(std::max(squares / count - dot(mean, mean), 0.0F) / 2);
}

/// What such a piece would cost its side if the game ended now, as a share of the widest margin.
float toll_on(const Context& context, const Piece& piece) {
  float toll = 0;
  for (const Objective& objective : context.view.scenario().objectives) {
    if (const auto* aim = std::get_if<Toll>(&objective.aim)) {
      const Stake& stake = context.stakes.of[objective.tally];
      toll += static_cast<float>(toll_of(*aim, context.view.field(), piece)) *
              (piece.seat == context.seat ? stake.enemy : stake.own);
    }
  }
  return toll;
}

float toll_for_a_team(const Context& context, PieceId id) {
  const Piece& piece = context.view.piece(id);
  Sheet& sheet = context.reading.sheets[id];
  const TagSet tags = piece.tags - TagSet{tag_of(Mark::Pinned), tag_of(Mark::DugIn)};
  if (sheet.tolled_teams != piece.strength || sheet.tolled_tags != tags) {
    Piece destroyed = piece;
    destroyed.strength = 0;
    sheet.toll = (toll_on(context, destroyed) - toll_on(context, piece)) /
                 static_cast<float>(piece.strength);
    sheet.tolled_teams = piece.strength;
    sheet.tolled_tags = tags;
  }
  return sheet.toll;
}

/// What the scenario's objectives add to one team, as a share of the widest margin.
float bounty_on(const Context& context, PieceId id) {
  const View& view = context.view;
  const Piece& piece = view.piece(id);
  const bool is_own = piece.seat == context.seat;
  float bounty = view.rules().has_tolls ? toll_for_a_team(context, id) : 0;
  for (const Objective& objective : view.scenario().objectives) {
    const Stake& stake = context.stakes.of[objective.tally];
    if (const auto* destroy = std::get_if<Destroy>(&objective.aim)) {
      const Scope scope{&view.field(), enemy_of(piece.seat), &piece};
      bounty += destroy->pieces.holds(scope)
                    ? bounty_of(*destroy, scope) * (is_own ? stake.enemy : stake.own)
                    : 0;
    } else if (const auto* survive = std::get_if<Survive>(&objective.aim)) {
      bounty += survive->pieces.holds({&view.field(), piece.seat, &piece})
                    ? (is_own ? stake.own : stake.enemy) / static_cast<float>(piece.strength)
                    : 0;
    }
  }
  return bounty;
}

/// What a team is worth beyond its points, for what would go with it.
float premium_on(const Context& context, PieceId id) {
  constexpr float points_for_a_leader = 6;
  const View& view = context.view;
  if (view.is(id, Mark::Headquarters)) {
    return points_for_a_leader * context.style.leader;
  }
  if (view.is(id, Mark::Observer)) {
    return view.piece(id).worth;
  }
  // Company morale counts platoons, however few teams they have left.
  constexpr float of_a_platoon = 0.07F;
  return view.rules().has_company_morale && view.owner(id) != context.seat
             ? of_a_platoon * context.reading.victory / static_cast<float>(view.piece(id).strength)
             : 0;
}

}  // namespace

Point Context::whereabouts(PieceId id, Point goal) const {
  if (view.piece(id).on_table()) {
    return sheet(id).centre;
  }
  const Edge edge = view.field().seats[view.owner(id)].edge;
  Box box = view.side(view.owner(id)).zone->bounds;
  if (is_late(id)) {
    const Point inwards = inwards_from(edge);
    box = view.board().table();
    goal = goal - inwards * distance(box.low, box.high);
  }
  return clamped(goal, box);
}

PlatoonSet Context::in_play(Seat side) const {
  if (side != seat && view.side(side).has_secrets) {
    return view.on_table(side);
  }
  return view.side(side).pieces.where([&](PieceId id) {
    const Piece& piece = view.piece(id);
    return piece.on_table() ||
           (piece.status == Status::Waiting && view.platoon(id).berth != Berth::OffTable);
  });
}

void update_sheets(const Context& context, PlatoonSet among) {
  const View& view = context.view;
  Reading& reading = context.reading;
  reading.own = reading.own - among;
  reading.enemies = reading.enemies - among;
  for (const PieceId id : among) {
    const Piece& piece = view.piece(id);
    if (piece.members.empty()) {
      continue;
    }
    Sheet& sheet = reading.sheets[id];
    const bool has_changed = sheet.present != piece.members || sheet.able != view.able(id);
    if (has_changed) {
      sheet.present = piece.members;
      sheet.able = view.able(id);
      count_kinds(view, id, sheet);
    }
    if (piece.on_table()) {
      (piece.seat == context.seat ? reading.own : reading.enemies).insert(id);
      if (std::exchange(sheet.drawn_at, piece.at) != piece.at || has_changed) {
        find_centre(view, id, sheet);
      }
    }
  }
}

void note_stances(const Context& context) {
  const View& view = context.view;
  for (const PieceId id : context.reading.own | context.reading.enemies) {
    Sheet& sheet = context.reading.sheets[id];
    const PieceId headquarters = view.side(view.owner(id)).headquarters;
    const bool is_joined = headquarters != PieceId::None && view.piece(headquarters).on_table() &&
                           within({context.sheet(headquarters).centre, 1},
                                  {sheet.centre, sheet.spread}, view.command_distance(id));
    const float fails = 1 - chance_of_roll(view.motivation_test(id));
    sheet.nerve = 1 - (is_joined ? square(fails) : fails);
    if (context.reading.enemies.contains(id)) {
      // The leader is as good a sample as any.
      const TeamId sample = view.leader(id);
      sheet.is_concealed = view.is_concealed(sample);
      sheet.has_gone_to_ground = view.has_gone_to_ground(sample);
      sheet.is_bulletproof = view.is_bulletproof(sample);
    }
  }
}

float cost_of_withdrawing(const Context& context, PieceId id) {
  Piece gone = context.view.piece(id);
  gone.tags.insert(tag_of(Mark::Retired));
  gone.strength = context.view.able(id).size();
  return context.style.objectives * context.reading.victory *
         (toll_on(context, gone) - toll_on(context, context.view.piece(id)));
}

void price_teams(const Context& context) {
  const View& view = context.view;
  Reading& reading = context.reading;
  reading.victory = 0;
  for (const PieceId id : view.side(context.seat).pieces) {
    reading.victory += view.piece(id).worth * static_cast<float>(view.piece(id).full_strength);
  }
  if (const Side& enemy = view.side(context.enemy()); enemy.has_secrets) {
    reading.unseen = static_cast<float>(enemy.declared);
    for (const PieceId id : enemy.pieces) {
      const Piece& piece = view.piece(id);
      const bool has_shown = piece.status != Status::Waiting && piece.status != Status::SetAside;
      reading.unseen -= has_shown ? piece.worth * static_cast<float>(piece.full_strength) : 0;
    }
    reading.unseen = std::max(reading.unseen, 0.0F);
  }
  const float own_weight = context.style.losses * context.temper().own_losses;
  for (const PieceId id : IdRange<PieceId>(view.state().platoons.items.size())) {
    if (!view.teams(id).empty() && view.piece(id).status != Status::SetAside) {
      const float weight = view.owner(id) == context.seat ? own_weight : context.style.kills;
      reading.sheets[id].team_worth =
          weight * (view.piece(id).worth + premium_on(context, id)) +
          context.style.objectives * reading.victory * bounty_on(context, id);
    }
  }
}

}  // namespace evenfield::flames
