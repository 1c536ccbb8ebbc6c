#include "sim/systems/mordheim/system.hpp"

#include <algorithm>
#include <utility>

#include "sim/systems/mordheim/describe.hpp"
#include "sim/systems/mordheim/muster.hpp"
#include "sim/systems/mordheim/turn.hpp"
#include "sim/systems/mordheim/wagon_harm.hpp"

namespace evenfield::mordheim {
namespace {

bool is_mustered(const State& state) { return !state.models.items.empty(); }

std::optional<Decision> seat_the_warbands(Play& play) {
  const std::optional<Decision> decision = advance_seating(play.referee());
  if (play.field().setup.stage > SetupProgress::Stage::EdgeRoll && !is_mustered(play.state())) {
    muster(play);
  }
  return decision;
}

std::optional<Decision> prepare(Play& play) {
  State& state = play.edit();
  if (state.phase == Phase::Outfit) {
    if (const std::optional<Decision> decision = seat_the_warbands(play)) {
      return decision;
    }
    if (needs_outfitting(play)) {
      return Decision{state.asked, Topic::Play};
    }
  }
  const std::optional<Decision> decision =
      is_setting_up(state.field) ? advance_setup(play.referee()) : std::nullopt;
  notice_arrivals(play);
  if (!decision) {
    count_heads(play);
    state.phase = Phase::Begin;
  }
  return decision;
}

void notice_removals(Play& play) {
  for (const PieceId id : play.state().vehicles) {
    if (!play.piece(id).on_table()) {
      forget_wagon(play, id);
    }
  }
  for (const PieceId id : play.state().present) {
    if (const Status status = play.piece(id).status;
        status == Status::Destroyed || status == Status::LeftTable) {
      play.edit(id).injury =
          status == Status::Destroyed ? Injury::OutOfAction : play.model(id).injury;
      strike_off(play, id, status == Status::Destroyed);
    }
  }
  PendingCharge& charge = play.edit().charge;
  if (charge.charger != PieceId::None &&
      !(play.piece(charge.charger).on_table() && play.piece(charge.target).on_table())) {
    charge = {};
  }
  charge.interceptors = charge.interceptors & play.state().present;
}

bool are_in_touch(const View& view, PieceId first, PieceId second) {
  // A thrown rider's base is smaller than the one with which he made contact.
  const Length slack = 2 * (view.numbers().rider_radius - view.numbers().foot_radius) + touching;
  return within(view.piece(first), view.piece(second), slack);
}

void part_the_pushed(Play& play) {
  for (const PieceId id : play.state().engaged) {
    for (const PieceId foe : play.model(id).foes) {
      if (!are_in_touch(play, id, foe)) {
        play.part(id, foe);
      }
    }
  }
}

bool is_outfitting(const State& state) {
  return state.phase == Phase::Outfit &&
         state.field.setup.stage == SetupProgress::Stage::Deployment;
}

std::string fault_in(const View& view, PieceId id) {
  const Model& model = view.model(id);
  const Piece& piece = view.piece(id);
  if (piece.status != (view.is_aboard(id) ? Status::Linked : Status::OnTable)) {
    return label(piece) + " is in play, and not where the board has it";
  }
  if (view.is_aboard(id) &&
      (piece.host != view.wagon(id).piece || !view.wagon(id).crew.contains(id))) {
    return label(piece) + " is not among his wagon's crew";
  }
  const auto is_out_of_touch = [&](PieceId foe) {
    return !view.model(foe).foes.contains(id) || !view.piece(foe).on_table() ||
           !are_in_touch(view, id, foe);
  };
  if (model.foes.any_of(is_out_of_touch) ||
      model.foes.empty() == view.state().engaged.contains(id)) {
    return label(piece) + " is in combat with somebody whom it does not touch";
  }
  return {};
}

}  // namespace

System::System(Ruleset rules) : RuleSystem(std::move(rules)) {
  const std::vector<Trigger>& triggers = scenario().triggers;
  rules_.has_modifiers = scenario().changes_stats();
  removes_models_ = scenario().removes_pieces();
  pushes_models_ = std::ranges::any_of(
      triggers, [](const Trigger& trigger) { return trigger.push.has_value(); });
}

Game<State> System::start(GameKey key, Observer* observer, const Casting& casting) const {
  Game<State> game;
  Play play(rules_, game, observer);
  play.referee().open(key);
  game.dice.sealed = casting;
  seat_the_warbands(play);
  return game;
}

Decision System::advance(Game<State>& game, Observer* observer) const {
  Play play(rules_, game, observer);
  const State& state = game.state;
  if (state.phase < Phase::Begin && !state.field.is_over()) {
    if (const std::optional<Decision> decision = prepare(play)) {
      return *decision;
    }
  }
  while (!state.field.is_over()) {
    if (removes_models_) {
      notice_removals(play);
    }
    if (pushes_models_) {
      part_the_pushed(play);
    }
    if (step_turn(play)) {
      // A game can end in the middle of a turn, and is judged before anybody is asked anything.
      play.referee().settle();
      return state.field.is_over() ? Decision{} : Decision{state.asked, Topic::Play};
    }
  }
  return {};
}

bool System::allows(const State& state, const Action& action) const {
  const View view(rules_, state);
  if (state.phase >= Phase::Begin) {
    return !state.field.is_over() && allows_in_turn(view, action);
  }
  return is_outfitting(state) ? allows_outfitting(view, action) : allows_deployment(view, action);
}

void System::apply(Game<State>& game, const Action& action, Observer* observer) const {
  Play play(rules_, game, observer);
  if (game.state.phase >= Phase::Begin) {
    apply_in_turn(play, action);
  } else if (is_outfitting(game.state)) {
    apply_outfitting(play, action);
  } else {
    apply_deployment(play, action);
  }
}

std::string System::broken_invariant(const State& state) const {
  for (const PieceId id : removes_models_ ? ModelSet{} : state.present | state.vehicles) {
    if (std::string fault = fault_in(View(rules_, state), id); !fault.empty()) {
      return fault;
    }
  }
  return state.field.board.broken_invariant();
}

std::string System::describe(const State& state, const Action& action) const {
  return mordheim::describe(View(rules_, state), action);
}

Focus System::focus_of(const State& state, const Action& action) const {
  return mordheim::focus_of(View(rules_, state), action);
}

Remarks System::remarks_on(const State& state) const {
  return mordheim::remarks_on(View(rules_, state));
}

}  // namespace evenfield::mordheim
