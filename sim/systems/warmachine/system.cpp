#include "sim/systems/warmachine/system.hpp"

#include <algorithm>

#include "sim/systems/warmachine/describe.hpp"
#include "sim/systems/warmachine/harm.hpp"
#include "sim/systems/warmachine/muster.hpp"
#include "sim/systems/warmachine/play.hpp"

namespace evenfield::warmachine {
namespace {

template <class Record>
concept Answerable = !std::is_same_v<std::remove_cvref_t<Record>, Movement>;

std::optional<Decision> seat_the_players(Play& play) {
  const std::optional<Decision> decision = advance_seating(play.referee());
  if (play.field().setup.stage >= SetupProgress::Stage::Deployment &&
      play.state().models.items.empty()) {
    muster(play);
  }
  return decision;
}

/// The game is judged only once all that one blow does is known.
bool is_between_blows(const State& state) {
  return std::ranges::none_of(state.work, [](const Work& work) {
    return std::holds_alternative<Damage>(work) || std::holds_alternative<Placement>(work);
  });
}

std::string fault_in(const View& view, PieceId id) {
  const Model& model = view.model(id);
  const Piece& piece = view.piece(id);
  const int most =
      model.profile->kind == Kind::Warjack ? view.numbers().most_focus : model.profile->essence;
  if (model.essence < 0 || model.essence > most || (model.is_masterless && model.essence > 0)) {
    return label(piece) + " has focus or fury that it cannot have";
  }
  if (piece.on_table() && piece.wounds_left != (model.profile->track.all - model.marked).size()) {
    return label(piece) + " has miscounted its boxes";
  }
  if (piece.on_table() && !view.is_alive(view.squad_of(id).leader)) {
    return label(piece) + " has no leader";
  }
  return {};
}

}  // namespace

System::System(Ruleset rules) : RuleSystem(std::move(rules)) {
  const std::vector<Trigger>& triggers = scenario().triggers;
  const auto finds_a_token = [](const Objective& objective) {
    return std::holds_alternative<Search>(objective.aim);
  };
  rules_.modifiers_drift = !scenario().modifiers.empty() ||
                           std::ranges::any_of(scenario().objectives, finds_a_token) ||
                           std::ranges::any_of(triggers, [](const Trigger& trigger) {
                             return trigger.modify || trigger.give || trigger.drop;
                           });
  removes_models_ = scenario().removes_pieces();
}

Game<State> System::start(GameKey key, Observer* observer, const Casting& casting) const {
  Game<State> game;
  Play play(rules_, game, observer);
  play.referee().open(key);
  game.dice.sealed = casting;
  seat_the_players(play);
  return game;
}

Field System::sample_muster(const Casting& casting) const {
  Game<State> game = start({}, nullptr, casting);
  if (game.state.models.items.empty()) {
    Play play(rules_, game, nullptr);
    muster(play);
  }
  return game.state.field;
}

Decision System::advance(Game<State>& game, Observer* observer) const {
  Play play(rules_, game, observer);
  State& state = game.state;
  if (is_setting_up(state.field) && !state.field.is_over()) {
    std::optional<Decision> decision = seat_the_players(play);
    decision = decision ? decision : advance_setup(play.referee());
    if (decision) {
      return *decision;
    }
  }
  if (!std::exchange(state.has_begun, true)) {
    set_reserves_aside(play);
    // The tokens from earlier games come last.
    play.begin(Inheritance{state.field.tokens.size() -
                           (scenario().spoils ? game.dice.sealed.legacy.size() : 0)});
  }
  while (!state.field.is_over()) {
    if (removes_models_) {
      notice_removals(play);
    }
    if (rules_.modifiers_drift) {
      play.refresh(state.alive);
    }
    if (state.is_unsettled && is_between_blows(state)) {
      state.is_unsettled = false;
      play.referee().settle();
    } else if (state.work.empty()) {
      begin_turn(play);
    } else if (const Next next =
                   std::visit([&](auto& work) { return step(play, work); }, play.top())) {
      state.prompt = *next;
      return {next->seat, Topic::Play};
    }
  }
  return {};
}

bool System::allows(const State& state, const Action& action) const {
  if (is_setting_up(state.field)) {
    return action.verb == Verb::SetUp && allows_setup(scenario(), state.field, action.setup);
  }
  const auto allowed = [&](const auto& work) {
    if constexpr (Answerable<decltype(work)>) {
      return warmachine::allows(View(rules_, state), work, action);
    }
    return false;
  };
  return !state.field.is_over() && !state.work.empty() && std::visit(allowed, state.work.back());
}

void System::apply(Game<State>& game, const Action& action, Observer* observer) const {
  Play play(rules_, game, observer);
  if (action.verb == Verb::SetUp) {
    apply_setup(play.referee(), action.setup);
    return;
  }
  const auto answer = [&](auto& work) {
    if constexpr (Answerable<decltype(work)>) {
      warmachine::apply(play, work, action);
    }
  };
  std::visit(answer, play.top());
}

std::string System::broken_invariant(const State& state) const {
  for (const PieceId id : state.alive) {
    if (std::string fault = fault_in(View(rules_, state), id); !fault.empty()) {
      return fault;
    }
  }
  for (const TokenState& token : state.field.tokens) {
    const Piece& piece = state.field.board[token.piece];
    if (!removes_models_ && piece.host != token.bearer) {
      return label(piece) + " is not with its carrier";
    }
  }
  return state.field.board.broken_invariant();
}

std::string System::describe(const State& state, const Action& action) const {
  return warmachine::describe(View(rules_, state), action);
}

Focus System::focus_of(const State& state, const Action& action) const {
  return warmachine::focus_of(View(rules_, state), action);
}

Remarks System::remarks_on(const State& state) const {
  return warmachine::remarks_on(View(rules_, state));
}

}  // namespace evenfield::warmachine
