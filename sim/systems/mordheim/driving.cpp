#include "sim/systems/mordheim/driving.hpp"

#include <algorithm>
#include <utility>

#include "sim/referee/control.hpp"
#include "sim/systems/mordheim/crew.hpp"
#include "sim/systems/mordheim/movement.hpp"
#include "sim/systems/mordheim/wagon_harm.hpp"

namespace evenfield::mordheim {
namespace {

constexpr Point right_lock{full_lock.x, -full_lock.y};
constexpr Length skid = 6;
constexpr Length wheel_loss = 2;
constexpr int cuts_free_on = 5;
constexpr int crash_strength = 7;
constexpr int running_over_strength = 4;
/// One mishap can lead to another, but a wagon has at most so many at a time.
constexpr int most_mishaps = 4;

Length length_on_table(Box room, Point from, Point facing, Length length) {
  const auto limit = [&](Length at, float rate, Length low, Length high) {
    if (std::abs(rate) > tolerance) {
      length = std::min(length, std::max(((rate > 0 ? high : low) - at) / rate, 0.0F));
    }
  };
  limit(from.x, facing.x, room.low.x, room.high.x);
  limit(from.y, facing.y, room.low.y, room.high.y);
  return length;
}

void end_lane(Lane& lane, Length length, Lane::End end) {
  if (length < lane.length) {
    lane.length = std::max(length, 0.0F);
    lane.end = end;
  }
}

/// Runs over those in its way, and shoves aside any that it comes to rest on.
bool run_over(Play& play, PieceId wagon, Segment path, Blame blame) {
  const Length radius = play.piece(wagon).radius;
  const ModelSet struck = (play.state().present - play.state().aboard).where([&](PieceId id) {
    return path.distance_squared_to(play.piece(id).at) <
           square(radius + play.piece(id).radius - tolerance / 2);
  });
  for (const PieceId id : struck) {
    const Piece& piece = play.piece(id);
    const Point aside =
        heading(path.nearest_to(piece.at), piece.at, left_of(play.piece(wagon).facing));
    if (!play.board().has_room(id, piece.at)) {
      play.disengage(id);
      play.edit_board().place(
          id,
          nearest_room(play.board(), id, path.to + aside * (radius + piece.radius + 2 * berth),
                       aside),
          piece.facing);
    }
  }
  bool has_collided = false;
  for (const PieceId id : struck) {
    if (!play.is_standing(id) ||
        !play.tests(id, "Initiative, to dodge the wagon", play.stat(id, Stat::Initiative))) {
      has_collided = true;
      const PieceId driver = play.wagon(wagon).driver;
      suffer_accident(play, id, 1, running_over_strength,
                      {.by = blame.by == PieceId::None ? driver : blame.by});
    }
  }
  return has_collided;
}

void crash(Play& play, PieceId wagon, Blame blame) {
  play.count(Counted::Crash);
  play.tell(wagon, "crashes");
  halt(play, wagon);
  blame = {.by = blame.by};
  for (int hits = play.roll(wagon, "hits from the crash", 1, 3); hits > 0 && play.is_wagon(wagon);
       --hits) {
    hit_wagon(play, wagon, roll_location(play, wagon),
              {.strength = crash_strength, .may_be_critical = false}, blame);
  }
}

/// The road goes on there, so a wagon that has no reason to leave comes to no harm.
bool is_at_a_way_out(const View& view, PieceId wagon) {
  return std::ranges::any_of(view.scenario().objectives, [&](const Objective& objective) {
    const auto* drive = std::get_if<Drive>(&objective.aim);
    return drive != nullptr && gap_to_edge(view.board(), view.piece(wagon),
                                           view.field().edge_called(drive->edge)) <= touching;
  });
}

/// Returns whether it ran true, with nothing to interrupt it.
bool roll_ahead(Play& play, PieceId wagon, Length allowance, Blame blame) {
  const Piece& piece = play.piece(wagon);
  const Lane lane = lane_ahead(play, wagon, piece.at, piece.facing, allowance);
  const Segment path{piece.at, piece.at + piece.facing * lane.length};
  const int mishaps = play.wagon(wagon).mishaps;
  if (lane.length > 0) {
    play.disengage(wagon);
    play.edit_board().place(wagon, path.to, piece.facing);
    play.tell(wagon, "goes to ({:.1f}, {:.1f})", path.to.x, path.to.y);
  }
  Wagon& vehicle = play.edit_wagon(wagon);
  vehicle.pace =
      vehicle.has_moved ? vehicle.pace + lane.length : std::max(vehicle.pace, lane.length);
  int risks = lane.difficult + (lane.length > 0 && run_over(play, wagon, path, blame) ? 1 : 0);
  for (const PieceId id : vehicle.crew) {
    look_about(play, id);
  }
  play.refresh(wagon);
  play.referee().report({.kind = EventKind::MoveEnd, .piece = wagon, .actor = piece.seat});
  if (!piece.on_table()) {
    forget_wagon(play, wagon);
  } else if (lane.end == Lane::End::Edge && is_at_a_way_out(play, wagon)) {
    halt(play, wagon);
  } else if (lane.end == Lane::End::Edge || lane.end == Lane::End::Impassable) {
    destroy(play, wagon, blame);
  } else if (lane.end == Lane::End::Wall) {
    crash(play, wagon, blame);
    ++risks;
  }
  if (lane.very_difficult > 0) {
    lose_control(play, wagon, 1, blame);
  }
  for (; risks > 0 && play.is_wagon(wagon); --risks) {
    if (!play.passes(wagon, "to keep control", 2)) {
      lose_control(play, wagon, 0, blame);
    }
  }
  return play.is_wagon(wagon) && lane.end == Lane::End::Open && vehicle.mishaps == mishaps;
}

void turn(Play& play, PieceId wagon, Point facing) {
  play.edit_board().place(wagon, play.piece(wagon).at, heading({}, facing));
}

void lash(Play& play, PieceId wagon) {
  Wagon& vehicle = play.edit_wagon(wagon);
  play.count(Counted::Lash);
  if (const int face = play.roll(wagon, "the lash"); face > 1) {
    roll_ahead(play, wagon, static_cast<Length>(goaded_roll(face, vehicle.goad)), {});
  } else if (const std::optional<Goad> goad = roll_mishap(play, wagon)) {
    vehicle.next_goad = *goad;
  } else {
    lose_control(play, wagon, 0, {});
  }
}

void set_off(Play& play, PieceId wagon) {
  play.edit_wagon(wagon).has_moved = true;
  play.edit_wagon(wagon).pace = 0;
  ++play.edit().field.activations;
}

void run_away(Play& play, PieceId wagon) {
  const Wagon& vehicle = play.wagon(wagon);
  const Length speed = speed_of(play, vehicle);
  set_off(play, wagon);
  play.tell(wagon, "is running away");
  const int course = play.roll(wagon, "left, right or straight on", 1, 3);
  if (course < 3) {
    turn(play, wagon, rotated(play.piece(wagon).facing, course == 1 ? full_lock : right_lock));
  }
  const bool is_lashed = vehicle.fallen_horses + vehicle.dead_horses == 0;
  roll_ahead(play, wagon,
             speed + static_cast<Length>(is_lashed ? play.roll(wagon, "the bolting team") : 0), {});
}

void roll_for_disaster(Play& play, PieceId wagon, Blame blame) {
  const int face = play.roll(wagon, "Out of Control, again");
  if (face <= 2) {
    swerve(play, wagon, blame);
  } else if (face <= 4) {
    play.count(Counted::Halt);
    play.tell(wagon, "halts");
    halt(play, wagon);
  } else if (face == 5) {
    play.count(Counted::TeamLoose);
    play.tell(wagon, "loses its team");
    Wagon& vehicle = play.edit_wagon(wagon);
    vehicle.horses = vehicle.dead_horses = vehicle.fallen_horses = 0;
    roll_ahead(play, wagon, skid, blame);
    immobilise(play, wagon);
  } else {
    turn(play, wagon, play.random_direction());
    const Piece& piece = play.piece(wagon);
    const Length length = lane_ahead(play, wagon, piece.at, piece.facing,
                                     static_cast<Length>(play.roll(wagon, "how far it tumbles")))
                              .length;
    const Segment path{piece.at, piece.at + piece.facing * length};
    play.edit_board().place(wagon, path.to, piece.facing);
    run_over(play, wagon, path, blame);
    overturn(play, wagon, blame);
  }
}

bool leaves_the_road(const View& view, const Action& action) {
  const Piece& piece = view.piece(action.model);
  const auto is_on_road = [&](Point place) {
    return view.ground().patch_at(place, {Effect::Road}) != nullptr;
  };
  const Point end = piece.at + piece.facing * action.length;
  const Box room = view.board().table().shrunk(piece.radius);
  const auto clamped = [&](Point place) {
    return Point{std::clamp(place.x, room.low.x, room.high.x),
                 std::clamp(place.y, room.low.y, room.high.y)};
  };
  const bool keeps_to_it = is_on_road(clamped(end)) &&
                           (!action.lashes || is_on_road(clamped(end + action.facing * skid)));
  return is_on_road(piece.at) && !keeps_to_it;
}

}  // namespace

Length speed_of(const View& view, const Wagon& wagon) {
  if (wagon.is_immobile || wagon.fit_horses() == 0) {
    return 0;
  }
  const auto load = static_cast<std::size_t>(std::min(wagon.crew.size() / 2, 2));
  const Length whole =
      view.numbers().wagon_speeds[load] - wheel_loss * static_cast<Length>(wagon.damaged_wheels);
  const float lost = static_cast<float>(wagon.dead_horses + wagon.fallen_horses) /
                     static_cast<float>(wagon.terms->horses);
  return std::max(whole, 0.0F) * (1 - lost);
}

bool can_lash(const Wagon& wagon) {
  return wagon.goad != Goad::Shaken && wagon.dead_horses + wagon.fallen_horses == 0;
}

Seat mover_of(const View& view, const Wagon& wagon) {
  return view.owner(wagon.driver != PieceId::None ? wagon.driver : wagon.piece);
}

bool can_drive(const View& view, PieceId wagon) {
  if (!view.is_wagon(wagon)) {
    return false;
  }
  const Wagon& vehicle = view.wagon(wagon);
  return vehicle.driver != PieceId::None && view.owner(vehicle.driver) == view.active() &&
         !vehicle.has_moved && speed_of(view, vehicle) > 0;
}

Lane lane_ahead(const View& view, PieceId wagon, Point from, Point facing, Length allowance) {
  const Ground ground = view.ground();
  const Traveller traveller = view.traveller(wagon);
  const Length radius = traveller.radius;
  const Segment line{
      from, ground.travel(from, {from + facing * allowance}, traveller, allowance).route.back()};
  const Length length = distance(line.from, line.to);
  Lane lane{length};
  end_lane(lane, length_on_table(view.board().table().shrunk(radius), from, facing, length + 1),
           Lane::End::Edge);
  for (const PieceId other : view.state().vehicles - ModelSet{wagon}) {
    const std::optional<Stretch> near = stretch_near(from, facing, view.piece(other).at,
                                                     radius + view.piece(other).radius + touching);
    if (near && near->from + near->to > 0) {
      end_lane(lane, near->from, Lane::End::Wall);
    }
  }
  for (const FeatureId feature : ground.lie().hindrances) {
    const Patch& patch = ground.lie()[feature];
    if (patch.effects.meets({Effect::Impassable, Effect::Wall}) &&
        patch.bounds.overlaps(line.bounds().shrunk(-radius))) {
      if (const std::optional<Stretch> stretch =
              stretch_within(ground.shape_of(patch), line, radius)) {
        end_lane(lane, stretch->from - 2 * touching,
                 patch.has(Effect::Wall) ? Lane::End::Wall : Lane::End::Impassable);
      }
    }
  }
  for (const FeatureId feature : ground.lie().hindrances) {
    const Patch& patch = ground.lie()[feature];
    const std::optional<Stretch> share =
        patch.effects.meets({Effect::Difficult, Effect::VeryDifficult})
            ? ground.crossing(patch, line, radius)
            : std::nullopt;
    if (share && share->from > 0 && share->from * length < lane.length) {
      ++(patch.has(Effect::VeryDifficult) ? lane.very_difficult : lane.difficult);
    }
  }
  return lane;
}

bool allows_drive(const View& view, const Action& action) {
  if (!can_drive(view, action.model)) {
    return false;
  }
  const Wagon& wagon = view.wagon(action.model);
  return action.length >= 0 && action.length <= speed_of(view, wagon) + tolerance &&
         (!action.lashes || can_lash(wagon)) &&
         std::abs(dot(action.facing, action.facing) - 1) < touching &&
         dot(action.facing, view.piece(action.model).facing) >= full_lock.x - tolerance &&
         !(view.options().road_only && leaves_the_road(view, action));
}

void drive(Play& play, const Action& action) {
  const PieceId wagon = action.model;
  set_off(play, wagon);
  if (action.length == 0 || roll_ahead(play, wagon, action.length, {})) {
    turn(play, wagon, action.facing);
    if (action.lashes) {
      lash(play, wagon);
    }
  }
}

void begin_driving(Play& play) {
  for (const PieceId wagon : play.state().vehicles) {
    take_up_reins(play, wagon);
    Wagon& vehicle = play.edit_wagon(wagon);
    if (!play.is_wagon(wagon) || mover_of(play, vehicle) != play.active()) {
      continue;
    }
    vehicle.goad = std::exchange(vehicle.next_goad, Goad::Fresh);
    if (vehicle.driver == PieceId::None) {
      vehicle.is_runaway = vehicle.pace > 0 && !play.options().driverless_halts;
    } else {
      vehicle.is_runaway =
          vehicle.is_runaway && !play.holds_nerve(vehicle.driver, "to rein in the team");
      if (vehicle.dead_horses > 0 &&
          play.passes(vehicle.driver, "to cut a dead horse free", cuts_free_on)) {
        --vehicle.dead_horses;
        --vehicle.horses;
      }
    }
    vehicle.is_runaway = vehicle.is_runaway && speed_of(play, vehicle) > 0;
    if (vehicle.is_runaway) {
      run_away(play, wagon);
    }
  }
}

void end_driving(Play& play) {
  for (Wagon& wagon : play.edit().wagons) {
    if (play.is_wagon(wagon.piece) && (wagon.has_moved || mover_of(play, wagon) == play.active())) {
      wagon.pace = std::exchange(wagon.has_moved, false) ? wagon.pace : 0;
      wagon.fallen_horses = std::exchange(wagon.horses_fallen_since_setting_off, 0);
      wagon.fallen_horses = std::min(wagon.fallen_horses, wagon.horses - wagon.dead_horses);
    }
  }
}

void swerve(Play& play, PieceId wagon, Blame blame) {
  play.count(Counted::Swerve);
  const bool is_left = play.below(2) == 0;
  play.tell(wagon, "swerves to the {}", is_left ? "left" : "right");
  turn(play, wagon, rotated(play.piece(wagon).facing, is_left ? full_lock : right_lock));
  roll_ahead(play, wagon, skid, blame);
}

void lose_control(Play& play, PieceId wagon, int modifier, Blame blame) {
  Wagon& vehicle = play.edit_wagon(wagon);
  const bool can_budge = !vehicle.is_immobile && (vehicle.pace > 0 || vehicle.fit_horses() > 0);
  if (!play.is_wagon(wagon) || !can_budge || vehicle.mishaps_in_hand == most_mishaps) {
    return;
  }
  ++vehicle.mishaps;
  ++vehicle.mishaps_in_hand;
  const auto roll = [&] {
    return play.roll(wagon, modifier > 0 ? "Out of Control, with a penalty" : "Out of Control") +
           modifier;
  };
  int total = roll();
  if (total > 3 && play.options().drive_cart_rerolls && vehicle.driver != PieceId::None &&
      play.warrior(vehicle.driver).has(Ability::DriveCart)) {
    total = roll();
  }
  if (total <= 3) {
    swerve(play, wagon, blame);
  } else if (total <= 5) {
    play.count(Counted::Runaway);
    play.tell(wagon, "has its team bolt");
    vehicle.is_runaway = true;
  } else {
    roll_for_disaster(play, wagon, blame);
  }
  --vehicle.mishaps_in_hand;
}

}  // namespace evenfield::mordheim
