#include "sim/systems/epic/system.hpp"

#include <utility>

#include "sim/systems/epic/counters.hpp"
#include "sim/systems/epic/describe.hpp"
#include "sim/systems/epic/preparing.hpp"
#include "sim/systems/epic/scoring.hpp"
#include "sim/systems/epic/stride.hpp"
#include "sim/systems/epic/turn.hpp"

namespace evenfield::epic {
namespace {

std::shared_ptr<const Detours> detours_for(const Ruleset& rules, Arm arm) {
  Terrain barriers;
  for (Feature feature : rules.scenario->terrain) {
    if (rules.grounds[feature.kind].hazards[arm] == Hazard::Barred) {
      feature.going = Going::Impassable;
      barriers.push_back(feature);
    }
  }
  auto detours = std::make_shared<Detours>();
  detours->barriers.lay_out(rules.scenario->table_size, barriers);
  detours->routes = RouteMap(detours->barriers, arm == Arm::Engine ? rules.numbers.engine_radius
                                                                   : rules.numbers.unit_radius);
  return detours;
}

std::string_view fault_in(const View& view, PieceId id) {
  const Piece& piece = view.piece(id);
  if (view.units(id).empty() == view.side(piece.seat).present.contains(id)) {
    return "is wrongly listed as present or absent";
  }
  if (view.is(id, Mark::Broken) && view.is(id, Mark::Engine)) {
    return "is a broken war engine";
  }
  const Surroundings surroundings(view, id, Box{piece.at, piece.at}.shrunk(-piece.radius), false);
  for (const MemberId member : view.units(id)) {
    const Point at = view.place({id, member});
    if (!surroundings.has_room(member, at)) {
      return "has a unit off the table, on another, or on ground that it cannot enter";
    }
    if (distance(at, piece.at) + piece.base_radius > piece.radius + tolerance) {
      return "has a unit outside its circle";
    }
  }
  return "";
}

}  // namespace

System::System(Ruleset rules) : RuleSystem(std::move(rules)) {
  rules_.has_modifiers = scenario().changes_stats();
  for (const Arm arm : IdRange<Arm>(arm_names.size())) {
    rules_.detours[arm] = detours_for(rules_, arm);
  }
}

Game<State> System::start(GameKey key, Observer* observer, const Casting& casting) const {
  Game<State> game;
  Play play(rules_, game, observer);
  play.referee().open(key);
  game.dice.sealed = casting;
  seat_the_armies(play);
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
  return !state.field.is_over() && (state.phase == Phase::SetUp ? allows_in_setup(view, action)
                                                                : allows_in_turn(view, action));
}

void System::apply(Game<State>& game, const Action& action, Observer* observer) const {
  Play play(rules_, game, observer);
  if (game.state.phase == Phase::SetUp) {
    apply_in_setup(play, action);
  } else {
    apply_in_turn(play, action);
  }
}

std::string System::broken_invariant(const State& state) const {
  const View view(rules_, state);
  for (const PieceId id : view.side(Seat{0}).detachments | view.side(Seat{1}).detachments) {
    if (const std::string_view fault = fault_in(view, id); !fault.empty()) {
      return fmt::format("{} {}", label(view.piece(id)), fault);
    }
  }
  for (const Counter& counter : state.counters) {
    const UnitId bearer = counter.bearer;
    if (bearer.detachment != PieceId::None &&
        !view.units(bearer.detachment).contains(bearer.member)) {
      return "an objective is carried by a unit that is not on the table";
    }
  }
  return state.field.board.broken_invariant();
}

bool System::veil(State& state, Seat seat) {
  state.counters.erase_if(
      [&](const Counter& counter) { return kind_known_to(counter, seat) == nullptr; });
  for (const Seat other : state.field.seat_set() - SeatSet{seat}) {
    Side& side = state.sides[other];
    side.blank_cards += std::exchange(side.has_brilliant_strategy, false) ? 1 : 0;
  }
  return true;
}

void System::foresee(Game<State>& game) const {
  Play play(rules_, game, nullptr);
  foresee_the_end(play);
}

std::string System::describe(const State& state, const Action& action) const {
  return epic::describe(View(rules_, state), action);
}

Focus System::focus_of(const State& /*state*/, const Action& action) {
  return epic::focus_of(action);
}

Remarks System::remarks_on(const State& state) const {
  return epic::remarks_on(View(rules_, state));
}

}  // namespace evenfield::epic
