#include "sim/systems/mordheim/movement.hpp"

#include <algorithm>
#include <utility>

#include "sim/systems/mordheim/combat.hpp"
#include "sim/systems/mordheim/harm.hpp"
#include "sim/systems/mordheim/neutrals.hpp"

namespace evenfield::mordheim {
namespace {

constexpr Length crawl = 2;
constexpr Length backing_step = 0.25F;
/// How near a warrior must be to his mount to get on it.
constexpr Length mounting_range = 1;

bool breaks_off(const View& view, PieceId id) { return view.is_standing(id) && view.is_held(id); }

bool may_leave_combat(const View& view, PieceId id) {
  const Model& model = view.model(id);
  if (model.injury == Injury::KnockedDown) {
    const auto is_free_to_stop_him = [&](PieceId foe) {
      return view.is_standing(foe) && view.model(foe).foes.size() == 1;
    };
    return !model.foes.any_of(is_free_to_stop_him);
  }
  return !model.conduct.has_stood_up &&
         (!view.is_held(id) || (model.mount != nullptr && view.options().chase));
}

bool notices(const View& view, PieceId watcher, Point at, Length radius) {
  const Piece& piece = view.piece(watcher);
  const Eye eye = view.eye(watcher, piece.at);
  return distance(piece.at, at) - eye.radius - radius <=
             static_cast<Length>(view.stat(watcher, Stat::Initiative)) ||
         view.ground().look(eye, at, radius) == Exposure::Open;
}

/// Where along the route the piece can stand, at or short of `length`.
Route settled(const View& view, PieceId id, const Route& route, Length length) {
  const Point from = view.piece(id).at;
  for (int step = 0; static_cast<float>(step) * backing_step < length; ++step) {
    const Route part = cut_short(from, route, length - static_cast<float>(step) * backing_step);
    if (can_stand(view, id, part.back())) {
      return part;
    }
  }
  return {};
}

/// How far along the route the middle of its first crossing of the patch is.
Length length_into(const View& view, Point from, const Route& route, const Patch& patch) {
  Length length = 0;
  for (const Point to : route) {
    if (const std::optional<Stretch> share = view.ground().crossing(patch, {from, to}, 0)) {
      return length + distance(from, to) * (share->from + share->to) / 2;
    }
    length += distance(std::exchange(from, to), to);
  }
  return length;
}

/// Returns whether the warrior got to the end.
bool wade(Play& play, PieceId id, const Journey& journey) {
  const Point from = play.piece(id).at;
  std::optional<Length> stuck_at;
  for (const FeatureId swamp : play.is_neutral(id) ? IdSet<FeatureId>{} : journey.swamps) {
    if (!play.passes(id, "to cross the swamp", play.numbers().sticks_on + 1)) {
      const Length length = length_into(play, from, journey.route, play.state().lie[swamp]);
      stuck_at = std::min(stuck_at.value_or(length), length);
    }
  }
  if (!stuck_at) {
    relocate(play, id, journey.route);
    return true;
  }
  play.count(Counted::Stuck);
  play.edit(id).turns_to_sink =
      static_cast<std::uint8_t>(play.roll(id, "turns before sinking, less 1", 1, 3) + 1);
  play.refresh(id);
  play.tell(id, "is stuck");
  relocate(play, id, settled(play, id, journey.route, *stuck_at));
  return false;
}

bool obeys(Play& play, PieceId id) {
  const Mount* mount = play.model(id).mount;
  return mount == nullptr || !mount->is_stubborn || play.holds_nerve(id, "to make his mount move");
}

bool allows_move(const View& view, const Action& action) {
  const PieceId id = action.model;
  const Point from = view.piece(id).at;
  if (action.gait == Gait::Hide &&
      !can_hide(view, id, action.route.empty() ? from : action.route.back())) {
    return false;
  }
  if (action.route.empty()) {
    return action.gait == Gait::Hide && !view.is_engaged(id);
  }
  const Traveller traveller = view.traveller(id);
  return (action.gait != Gait::Run || can_run(view, id)) &&
         can_stand(view, id, action.route.back()) &&
         !view.ground().is_barred(from, action.route, traveller) &&
         !is_blocked(view, id, action.route) &&
         view.ground()
             .travel(from, action.route, traveller, allowance(view, id, action.gait))
             .is_whole;
}

bool can_remount(const View& view, PieceId id) {
  const Model& model = view.model(id);
  const Point at = view.piece(id).at;
  const Length radius = view.numbers().rider_radius;
  return model.loose_mount != nullptr &&
         distance(at, model.loose_mount_at) <= radius + mounting_range &&
         view.board().ground_holds(at, radius) && view.board().near(at, radius + berth).size() == 1;
}

void move(Play& play, const Action& action) {
  const PieceId id = action.model;
  Conduct& conduct = play.edit(id).conduct;
  const Length reach = allowance(play, id, action.gait);
  conduct.is_done_moving = true;
  ++play.edit().field.activations;
  bool has_arrived = action.route.empty();
  if (!action.route.empty() && obeys(play, id)) {
    if (breaks_off(play, id) && play.options().chase_draws_blows) {
      take_parting_blows(play, id, false);
      if (!play.is_standing(id)) {
        return;
      }
    }
    conduct.has_moved = true;
    conduct.is_done_shooting = conduct.is_done_shooting || action.gait == Gait::Run;
    has_arrived = wade(
        play, id, play.ground().travel(play.piece(id).at, action.route, play.traveller(id), reach));
    play.referee().report({.kind = EventKind::QuietMoveEnd, .piece = id, .actor = play.owner(id)});
  }
  if (action.gait == Gait::Hide && has_arrived && play.piece(id).on_table()) {
    play.count(Counted::Hiding);
    play.edit().hidden.insert(id);
    play.refresh(id);
  }
}

void spur(Play& play, PieceId id) {
  Conduct& conduct = play.edit(id).conduct;
  play.count(Counted::Spurs);
  const int face = play.roll(id, "spurs");
  conduct.has_spurred = true;
  conduct.has_spurred_badly = face == 1;
  conduct.spur_bonus = static_cast<std::uint8_t>(
      face == 1 && !play.options().spurs_add_a_one ? 0 : goaded_roll(face, conduct.goad));
}

void change_seat(Play& play, PieceId id, bool mounts) {
  Model& model = play.edit(id);
  model.conduct.has_half_a_move = true;
  model.conduct.has_moved = true;
  if (mounts) {
    model.mount = std::exchange(model.loose_mount, nullptr);
    play.edit_board().set_radius(id, play.numbers().rider_radius);
    play.reveal(id);
    play.refresh(id);
  } else {
    unhorse(play, id, true);
  }
}

}  // namespace

bool can_move(const View& view, PieceId id) {
  if (!view.warriors_of(view.active()).contains(id) || view.is_aboard(id)) {
    return false;
  }
  const Model& model = view.model(id);
  return !model.conduct.is_done_moving && !model.is_fleeing && model.turns_to_sink == 0 &&
         model.unsteady_turns == 0 && model.injury != Injury::Stunned &&
         (model.foes.empty() || may_leave_combat(view, id));
}

bool can_run(const View& view, PieceId id) {
  const Conduct& conduct = view.model(id).conduct;
  return view.is_standing(id) && !conduct.is_hemmed_in && !conduct.has_stood_up &&
         !conduct.has_half_a_move && (!conduct.has_spurred || view.options().spurs_with_run) &&
         !breaks_off(view, id) && view.stat(id, Stat::MayRun) > 0;
}

bool can_spur(const View& view, PieceId id) {
  const Model& model = view.model(id);
  return view.options().spurs && model.mount != nullptr && !model.conduct.has_spurred &&
         model.conduct.goad != Goad::Shaken;
}

Length allowance(const View& view, PieceId id, Gait gait) {
  const Model& model = view.model(id);
  if (model.injury == Injury::KnockedDown) {
    return crawl;
  }
  const float halving =
      (model.conduct.has_stood_up ? 0.5F : 1) * (model.conduct.has_half_a_move ? 0.5F : 1);
  return view.pace(id) * (gait == Gait::Run ? 2 : halving) +
         static_cast<Length>(model.conduct.spur_bonus);
}

bool can_stand(const View& view, PieceId id, Point at) {
  const Piece& piece = view.piece(id);
  const ModelSet rivals = view.side(piece.seat).rivals;
  const auto is_too_near = [&](PieceId other) {
    const Piece& neighbour = view.piece(other);
    return other != id && (rivals.contains(other) || distance_squared(at, neighbour.at) <
                                                         square(piece.radius + neighbour.radius));
  };
  return !view.board().near(at, piece.radius + berth).any_of(is_too_near) &&
         view.board().ground_holds(at, piece.radius);
}

bool is_blocked(const View& view, PieceId id, const Route& route) {
  const State& state = view.state();
  const Piece& piece = view.piece(id);
  const ModelSet blockers = (view.enemies_of(piece.seat) & state.standing) | state.vehicles;
  for (const PieceId other :
       view.board().near(piece.at, length_of(piece.at, route) + piece.radius, blockers)) {
    Point from = piece.at;
    const Piece& blocker = view.piece(other);
    const auto brushes = [&](Point to) {
      return Segment{std::exchange(from, to), to}.distance_squared_to(blocker.at) <
             square(piece.radius + blocker.radius - 2 * touching);
    };
    if (std::ranges::any_of(route, brushes)) {
      return true;
    }
  }
  return false;
}

bool can_hide(const View& view, PieceId id, Point at) {
  const Length radius = view.piece(id).radius;
  const auto sees_him = [&](PieceId enemy) { return notices(view, enemy, at, radius); };
  return view.model(id).mount == nullptr && view.stat(id, Stat::MayHide) > 0 &&
         view.ground().has_shelter(at, radius) &&
         !(view.enemies_of(view.owner(id)) & view.state().standing).any_of(sees_him);
}

bool allows_movement(const View& view, const Action& action) {
  const PieceId id = action.model;
  if (!can_move(view, id)) {
    return false;
  }
  const Model& model = view.model(id);
  const bool may_change_seat = view.is_standing(id) && model.foes.empty() &&
                               !model.conduct.has_half_a_move && !model.conduct.has_spurred;
  switch (action.verb) {
    case Verb::Move:
      return allows_move(view, action);
    case Verb::Spur:
      return can_spur(view, id);
    case Verb::Mount:
      return may_change_seat && can_remount(view, id);
    case Verb::Dismount:
      return may_change_seat && model.mount != nullptr;
    default:
      return false;
  }
}

void apply_movement(Play& play, const Action& action) {
  if (action.verb == Verb::Move) {
    move(play, action);
  } else if (action.verb == Verb::Spur) {
    spur(play, action.model);
  } else {
    change_seat(play, action.model, action.verb == Verb::Mount);
  }
}

void force_move(Play& play, PieceId id, const Route& route, Length allowance) {
  const Point from = play.piece(id).at;
  const Traveller traveller = play.traveller(id);
  const Route afforded = play.ground().travel(from, route, traveller, allowance).route;
  const Route made = settled(play, id, afforded, length_of(from, afforded));
  play.edit(id).conduct.has_moved = true;
  wade(play, id, play.ground().travel(from, made, traveller, allowance));
}

void relocate(Play& play, PieceId id, const Route& route) {
  if (route.empty()) {
    return;
  }
  play.disengage(id);
  play.edit().hidden.erase(id);
  play.referee().move(id, route);
  play.refresh(id);
  look_about(play, id);
  if (!play.piece(id).carried.empty()) {
    bring_followers(play, id);
  }
  play.referee().report({.kind = EventKind::MoveEnd, .piece = id, .actor = play.owner(id)});
}

void look_about(Play& play, PieceId id) {
  for (const PieceId hider :
       play.is_standing(id) ? play.state().hidden& play.side(play.owner(id)).rivals : ModelSet{}) {
    if (notices(play, id, play.piece(hider).at, play.piece(hider).radius)) {
      play.reveal(hider);
    }
  }
}

int goaded_roll(int face, Goad goad) { return goad == Goad::Tiring ? (face + 1) / 2 : face; }

std::optional<Goad> roll_mishap(Play& play, PieceId id) {
  const int face = play.roll(id, "for pressing too hard");
  if (face >= 5) {
    play.count(Counted::Bolting);
    return std::nullopt;
  }
  play.count(face <= 2 ? Counted::Tiring : Counted::Shaken);
  return face <= 2 ? Goad::Tiring : Goad::Shaken;
}

}  // namespace evenfield::mordheim
