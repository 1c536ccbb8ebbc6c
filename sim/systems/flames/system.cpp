#include "sim/systems/flames/system.hpp"

#include <utility>

#include "sim/referee/reserves.hpp"
#include "sim/systems/flames/arrival.hpp"
#include "sim/systems/flames/describe.hpp"
#include "sim/systems/flames/muster.hpp"
#include "sim/systems/flames/reinforcement.hpp"
#include "sim/systems/flames/stride.hpp"
#include "sim/systems/flames/turn.hpp"

namespace evenfield::flames {
namespace {

std::optional<Decision> seat_the_companies(Play& play) {
  const std::optional<Decision> decision = advance_seating(play.referee());
  if (play.field().setup.stage > SetupProgress::Stage::EdgeRoll &&
      play.state().platoons.items.empty()) {
    muster(play);
  }
  return decision;
}

void place_marker(Play& play, PieceId marker, Point at) {
  play.edit_board().place(marker, at, {0, 1});
}

/// A side places its markers as soon as the last of its platoons has deployed.
bool needs_marker(Play& play, Seat seat) {
  const Side& side = play.side(seat);
  const auto is_to_deploy = [&](PieceId id) {
    return play.piece(id).status == Status::Waiting && !is_held_back(play.field(), id);
  };
  if (side.markers.empty() || side.pieces.any_of(is_to_deploy)) {
    return false;
  }
  std::size_t position = 0;
  for (const PieceId marker : side.markers) {
    if (!play.piece(marker).on_table() && position < side.terms->marker_places.size()) {
      const Point at = side.terms->marker_places[position];
      play.referee().note("{} has a pre-ranged marker at ({:.1f}, {:.1f})", letter_of(seat), at.x,
                          at.y);
      place_marker(play, marker, at);
    } else if (play.piece(marker).status == Status::Waiting) {
      play.edit().marker_in_hand = marker;
      return true;
    }
    ++position;
  }
  return false;
}

std::optional<Decision> prepare(Play& play) {
  State& state = play.edit();
  if (const std::optional<Decision> decision = seat_the_companies(play)) {
    return decision;
  }
  for (const Seat seat : state.field.all_seats()) {
    if (state.sides[seat].zone == nullptr) {
      state.sides[seat].zone = &zone_of(play.scenario(), state.field, seat);
    }
  }
  if (const std::optional<Decision> decision =
          is_writing_orders(play) ? std::nullopt : advance_placement(play.referee())) {
    return decision;
  }
  if (!state.unwritten.empty()) {
    return Decision{play.owner(next_to_order(play)), Topic::Play};
  }
  for (const Seat seat : state.field.all_seats()) {
    if (needs_marker(play, seat)) {
      return Decision{seat, Topic::Play};
    }
  }
  const std::optional<Decision> decision =
      is_setting_up(state.field) ? advance_setup(play.referee()) : std::nullopt;
  state.phase = decision ? Phase::SetUp : Phase::Begin;
  return decision;
}

bool is_deploying(const State& state) {
  return state.field.setup.stage == SetupProgress::Stage::Deployment;
}

std::string fault_in(const View& view, TeamId id, PlatoonSet present) {
  const Base base = view.base(id);
  const Mobility mobility = view.type(id).mobility;
  const auto overlaps = [&](MemberId mate) {
    return mate != id.member && within(view.base({id.platoon, mate}), base, -2 * tolerance);
  };
  if (!is_vacant(view, present - PlatoonSet{id.platoon}, base) ||
      view.teams(id.platoon).any_of(overlaps)) {
    return " has a team off the table, or on top of another";
  }
  if (!within(view.circle(id.platoon), {base.at}, tolerance - base.radius)) {
    return " has a team outside its circle";
  }
  if (view.ground_under(id).hazards[mobility] == Hazard::Impassable && !is_manhandled(mobility)) {
    return " has a team in impassable ground";
  }
  const Platoon& platoon = view.platoon(id.platoon);
  return (goes_on_foot(mobility) ? platoon.bogged | platoon.bailed : TeamSet{}).contains(id.member)
             ? " has a team on foot that is bogged down or bailed out"
             : "";
}

}  // namespace

System::System(Ruleset rules) : RuleSystem(std::move(rules)) {
  rules_.has_modifiers = scenario().changes_stats();
  rules_.has_company_morale = std::ranges::any_of(
      scenario().objectives,
      [](const Objective& objective) { return std::holds_alternative<Stand>(objective.aim); });
  rules_.has_tolls = std::ranges::any_of(scenario().objectives, [](const Objective& objective) {
    return std::holds_alternative<Toll>(objective.aim);
  });
}

Game<State> System::start(GameKey key, Observer* observer, const Casting& casting,
                          const Commitments& commitments) const {
  Game<State> game;
  Play play(rules_, game, observer);
  play.referee().open(key);
  game.dice.sealed = casting;
  game.state.ground.start_from(*rules_.ground);
  for (const Seat seat : game.state.field.all_seats()) {
    game.state.sides[seat].commitment = commitments[index_of(seat)];
  }
  seat_the_companies(play);
  return game;
}

Decision System::advance(Game<State>& game, Observer* observer) const {
  Play play(rules_, game, observer);
  const State& state = game.state;
  if (state.phase == Phase::SetUp && !state.field.is_over()) {
    if (const std::optional<Decision> decision = prepare(play)) {
      return *decision;
    }
  }
  advance_turn(play);
  return state.field.is_over() ? Decision{} : Decision{state.asked, Topic::Play};
}

bool System::allows(const State& state, const Action& action) const {
  const View view(rules_, state);
  if (state.phase != Phase::SetUp) {
    return !state.field.is_over() && allows_in_turn(view, action);
  }
  if (is_writing_orders(view)) {
    return allows_order(view, action);
  }
  if (state.marker_in_hand != PieceId::None) {
    return action.verb == Verb::Pass ||
           (action.verb == Verb::PlaceMarker && allows_marker(view, action.order.at));
  }
  if (action.verb == Verb::Pass && is_deploying(state)) {
    return std::ranges::count(state.field.setup.deployable, action.platoon) > 0 &&
           !find_place_to_deploy(view, action.platoon, {});
  }
  return action.verb == Verb::SetUp &&
         (is_deploying(state) ? view.is_ones_own(action.platoon, state.field.setup.to_act) &&
                                    allows_arrival(view, action)
                              : allows_setup(scenario(), state.field, action.setup));
}

void System::apply(Game<State>& game, const Action& action, Observer* observer) const {
  Play play(rules_, game, observer);
  State& state = game.state;
  if (state.phase != Phase::SetUp) {
    apply_in_turn(play, action);
  } else if (action.verb == Verb::WriteOrder) {
    write_order(play, action);
  } else if (action.verb == Verb::PlaceMarker) {
    place_marker(play, std::exchange(state.marker_in_hand, PieceId::None), action.order.at);
  } else if (state.marker_in_hand != PieceId::None) {
    play.edit_board().set_aside(std::exchange(state.marker_in_hand, PieceId::None));
  } else if (is_deploying(state)) {
    deploy(play, action);
  } else {
    apply_setup(play.referee(), action.setup);
  }
}

std::string System::broken_invariant(const State& state) const {
  const View view(rules_, state);
  const PlatoonSet present = view.on_table(Seat{0}) | view.on_table(Seat{1});
  for (const PieceId id : present) {
    for (const MemberId member : view.teams(id)) {
      if (const std::string fault = fault_in(view, {id, member}, present); !fault.empty()) {
        return label(view.piece(id)) + fault;
      }
    }
  }
  return state.field.board.broken_invariant();
}

std::string System::describe(const State& state, const Action& action) const {
  return flames::describe(View(rules_, state), action);
}

Focus System::focus_of(const State& state, const Action& action) const {
  return flames::focus_of(View(rules_, state), action);
}

Remarks System::remarks_on(const State& state) const {
  return flames::remarks_on(View(rules_, state));
}

}  // namespace evenfield::flames
