#include "sim/systems/flames/artillery.hpp"

#include "sim/referee/edges.hpp"
#include "sim/systems/flames/sight.hpp"

namespace evenfield::flames {
namespace {

bool is_off_table(const View& view, PieceId id) {
  return view.platoon(id).berth == Berth::OffTable;
}

bool is_under_template(Base base, const Template& area, Length margin) {
  const Point beyond{std::max(std::abs(base.at.x - area.aim.x) - area.half_size.x, 0.0F),
                     std::max(std::abs(base.at.y - area.aim.y) - area.half_size.y, 0.0F)};
  return dot(beyond, beyond) < square(base.radius + margin);
}

bool is_fit_to_spot(const View& view, Seat seat, PieceId spotter) {
  return view.is_ones_own(spotter, seat) && view.piece(spotter).on_table() &&
         !view.platoon(spotter).deeds.has_doubled &&
         !(view.teams(spotter) - view.platoon(spotter).bailed).empty();
}

bool aims_at_an_enemy(const View& view, Seat seat, const Action& action) {
  return view.is_ones_own(action.target, enemy_of(seat)) && view.piece(action.target).on_table() &&
         index_of(action.aiming_team) < max_members &&
         view.teams(action.target).contains(action.aiming_team);
}

bool can_spot(const View& view, const Action& action) {
  const PieceId spotter = action.spotter;
  if (!is_fit_to_spot(view, view.owner(action.platoon), spotter)) {
    return false;
  }
  return action.verb == Verb::BombardMarker ? view.is(spotter, Mark::Platoon)
                                            : spotters_for(view, action.platoon).contains(spotter);
}

std::optional<Sign> sign_for(const View& view, const Action& action) {
  const Seat seat = view.owner(action.platoon);
  if (action.verb == Verb::Repeat) {
    const Platoon& battery = view.platoon(action.platoon);
    return battery.ranged_in_round == view.field().clock.round - 1
               ? std::optional(Sign{{battery.ranged_on}})
               : std::nullopt;
  }
  if (index_of(action.target) >= max_platoons || !view.board().has(action.target) ||
      !view.piece(action.target).on_table()) {
    return std::nullopt;
  }
  if (action.verb == Verb::BombardMarker) {
    const Sign sign = sign_of_marker(view, view.piece(action.target).at);
    return view.side(seat).markers.contains(action.target) ? std::optional(sign) : std::nullopt;
  }
  return aims_at_an_enemy(view, seat, action)
             ? std::optional(sign_of(view, {action.target, action.aiming_team}))
             : std::nullopt;
}

struct Spotting {
  Base from;
  Sighting sighting{impossible, true};
};

/// By the team with the best view. Only its leader spots for a marker, or for another's guns.
Spotting spot(const View& view, const Action& action, const Sign& sign) {
  const PieceId id = action.spotter;
  Spotting best{view.base(view.leader(id))};
  const bool is_a_stranger = view.is(id, Mark::Platoon) && id != action.platoon;
  for (const MemberId member : action.verb == Verb::BombardMarker || is_a_stranger
                                   ? TeamSet{view.leader(id).member}
                                   : view.teams(id) - view.platoon(id).bailed) {
    const Base viewer = view.base({id, member});
    if (const Sighting sighting = sight(view, viewer, sign); sighting.needs < best.sighting.needs) {
      best = {viewer, sighting};
    }
    if (best.sighting.needs == 0) {
      break;
    }
  }
  return best;
}

/// A strike has no battery.
int need_against(const View& view, PieceId battery, TeamId target, const Spotting& spotting) {
  const Terms& terms = *view.side(enemy_of(view.owner(target.platoon))).terms;
  const GroundKind& kind = view.ground_under(target);
  const bool is_penalised =
      kind.has_canopy &&
      (!terms.penalises_only_off_table || battery == PieceId::None || is_off_table(view, battery));
  return view.hit_on(target.platoon) +
         cover_penalty(view, target, spotting.from, spotting.sighting.is_screened) +
         kind.ranging_penalty + (is_penalised ? terms.canopy_penalty : 0);
}

int need_on_marker(const View& view, const Action& action, const Spotting& spotting) {
  using Benefit = Options::MarkerBenefit;
  const Benefit benefit = view.options().marker_benefit;
  const bool is_first = !view.platoon(action.platoon).markers_shelled.contains(action.target);
  const NearestTeam enemy = view.nearest(view.enemies(action.platoon), view.circle(action.target));
  if (benefit == Benefit::Always || (benefit == Benefit::FirstTime && is_first) ||
      !enemy.exists()) {
    return 0;
  }
  return need_against(view, action.platoon, enemy.team, spotting);
}

bool may_spot_unseen(const View& view, const Action& action, const Sign& sign) {
  const Options& options = view.options();
  const bool suits_mission =
      action.verb == Verb::Bombard || (action.verb == Verb::Repeat && options.repeats_unseen);
  return suits_mission && options.unseen_spotting_range > 0 &&
         (options.anybody_spots_unseen || view.is(action.spotter, Mark::Observer)) &&
         view.nearest({action.spotter}, sign.base).gap <= options.unseen_spotting_range + tolerance;
}

bool is_hit_by_shell(Play& play, TeamId id, int need, int guns) {
  const bool is_hit = play.passes(id, "is under the template", need);
  const bool rolls_again =
      is_hit ? guns <= most_guns_of_a_weak_battery : guns >= fewest_guns_of_a_strong_battery;
  return rolls_again ? play.passes(id, "again, for the size of the battery", need) : is_hit;
}

}  // namespace

std::optional<int> range_in(Play& play, PieceId roller, int need) {
  if (need == 0) {
    return 0;
  }
  for (int attempt = 0; attempt < play.numbers().ranging_attempts; ++attempt) {
    if (play.passes(roller, "to range in", need)) {
      play.count(Counted::RangedIn);
      return attempt;
    }
  }
  play.count(Counted::NotRangedIn);
  return std::nullopt;
}

void shell(Play& play, Seat victim, const Template& area, const Shelling& shelling) {
  for (const PieceId id : play.on_table(victim)) {
    bool is_hit = false;
    for (const MemberId member : under_template(play, id, area)) {
      if (!play.ground_under({id, member}).shelters &&
          is_hit_by_shell(play, {id, member}, shelling.need, shelling.guns)) {
        is_hit = true;
        suffer(play, {id, member}, shelling.hit);
      }
    }
    if (is_hit) {
      pin(play, id);
    }
  }
}

std::optional<Ranging> ranging_by_leader(const View& view, Seat seat, const Action& action) {
  if (!is_fit_to_spot(view, seat, action.spotter) || !aims_at_an_enemy(view, seat, action)) {
    return std::nullopt;
  }
  const TeamId target{action.target, action.aiming_team};
  const Base leader = view.base(view.leader(action.spotter));
  const Spotting spotting{leader, sight(view, leader, sign_of(view, target))};
  if (!spotting.sighting.is_possible()) {
    return std::nullopt;
  }
  const Mission mission{.need = need_against(view, PieceId::None, target, spotting)};
  return Ranging{spotting.sighting.needs, ranging_need(view, mission, true)};
}

PlatoonSet spotters_for(const View& view, PieceId battery) {
  const Side& side = view.side(view.owner(battery));
  if (view.options().any_leader_spots) {
    return view.on_table(view.owner(battery));
  }
  const bool has_nobody_else =
      is_off_table(view, battery) && view.platoon(battery).type->observers.empty();
  return side.pieces.where([&](PieceId id) {
    return view.piece(id).on_table() && (id == battery || view.platoon(id).battery == battery ||
                                         (has_nobody_else && id == side.headquarters));
  });
}

bool can_bombard_from(const View& view, PieceId battery, const GroundKind& kind) {
  const Terms& terms = view.terms(battery);
  return !kind.bars_bombardment ||
         (kind.has_canopy && (terms.clears_fields_of_fire || terms.bombards_from_canopy));
}

TeamSet ready_guns(const View& view, PieceId battery) {
  const Platoon& platoon = view.platoon(battery);
  const bool is_away = is_off_table(view, battery);
  if (!view.is(battery, Mark::Artillery) || !(is_away || view.piece(battery).on_table()) ||
      platoon.deeds.has_had_shot || !platoon.deeds.moved.empty() ||
      !view.may(battery, Stat::MayBombard)) {
    return {};
  }
  return view.able(battery).where([&](MemberId member) {
    const TeamId gun{battery, member};
    return view.type(gun).barrage && !view.is_held_down(gun) &&
           (is_away || can_bombard_from(view, battery, view.ground_under(gun)));
  });
}

Point firing_point(const View& view, PieceId battery) {
  if (!is_off_table(view, battery)) {
    return view.piece(battery).at;
  }
  const Point middle = view.board().table().centre();
  const Point inwards = inwards_from(view.field().seats[view.owner(battery)].edge);
  return middle - inwards * std::abs(dot(middle, inwards));
}

TeamSet under_template(const View& view, PieceId id, const Template& area, Length margin) {
  if (!is_under_template(view.circle(id), area, margin)) {
    return {};
  }
  return view.teams(id).where([&](MemberId member) {
    return is_under_template(view.base({id, member}), area, margin);
  });
}

std::optional<Mission> plan_mission(const View& view, const Action& action) {
  const PieceId battery = action.platoon;
  const std::optional<Sign> sign = can_spot(view, action) ? sign_for(view, action) : std::nullopt;
  if (!sign) {
    return std::nullopt;
  }
  Mission mission{.aim = sign->base.at};
  mission.guns = ready_guns(view, battery).where([&](MemberId member) {
    const Base gun = is_off_table(view, battery) ? Base{firing_point(view, battery)}
                                                 : view.base({battery, member});
    return within(gun, sign->base, view.type({battery, member}).barrage->range);
  });
  const auto is_endangered = [&](PieceId id) {
    return !under_template(view, id, mission.aim, view.numbers().danger_close).empty();
  };
  const PlatoonSet friends = view.near(view.on_table(view.owner(battery)), {mission.aim},
                                       view.numbers().template_side + view.numbers().danger_close);
  if (mission.guns.empty() || friends.any_of(is_endangered)) {
    return std::nullopt;
  }
  mission.barrage = &*view.type({battery, *mission.guns.begin()}).barrage;
  const Spotting spotting = spot(view, action, *sign);
  mission.sight_needs = spotting.sighting.needs;
  mission.may_be_unseen = may_spot_unseen(view, action, *sign);
  if (!spotting.sighting.is_possible() && !mission.may_be_unseen) {
    return std::nullopt;
  }
  if (action.verb == Verb::Bombard) {
    mission.need = need_against(view, battery, {action.target, action.aiming_team}, spotting);
  } else if (action.verb == Verb::BombardMarker) {
    mission.need = need_on_marker(view, action, spotting);
  }
  return mission;
}

int ranging_need(const View& view, const Mission& mission, bool is_seen) {
  const int need =
      mission.need + (is_seen || mission.need == 0 ? 0 : view.options().unseen_spotting_penalty);
  return std::min(need, view.options().six_ranges_in ? 6 : impossible);
}

void bombard(Play& play, const Action& action) {
  const Mission mission = *plan_mission(play, action);
  Platoon& battery = play.edit(action.platoon);
  battery.deeds.has_had_shot = true;
  bool is_seen = mission.sight_needs == 0;
  if (!is_seen && mission.sight_needs < impossible) {
    is_seen = play.visibility_of(action.spotter) >= mission.sight_needs;
    play.count(is_seen ? Counted::Seen : Counted::Unseen);
  }
  if (!is_seen) {
    play.tell(action.spotter, "cannot see the target{}",
              mission.may_be_unseen ? ", and guesses" : "");
    if (!mission.may_be_unseen) {
      return;
    }
    play.count(Counted::RangedUnseen);
  }
  battery.deeds.fired = mission.guns;
  battery.deeds.may_assault = false;
  if (action.verb == Verb::BombardMarker) {
    play.count(Counted::MarkerShelled);
    battery.markers_shelled.insert(action.target);
  } else if (action.verb == Verb::Repeat) {
    play.count(Counted::Repeat);
  }
  const std::optional<int> attempt =
      range_in(play, action.platoon, ranging_need(play, mission, is_seen));
  if (!attempt) {
    return;
  }
  if (action.verb != Verb::BombardMarker) {
    battery.ranged_on = mission.aim;
    battery.ranged_in_round = play.field().clock.round;
  }
  shell(play, enemy_of(play.owner(action.platoon)), usual_template(play, mission.aim),
        {{Hit::Kind::Shell, mission.barrage->anti_tank, mission.barrage->firepower},
         play.skill_test(action.platoon) + *attempt,
         mission.guns.size()});
}

}  // namespace evenfield::flames
