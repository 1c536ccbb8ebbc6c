#include "sim/systems/saga/system.hpp"

#include <algorithm>

#include "sim/referee/roles.hpp"
#include "sim/systems/saga/describe.hpp"
#include "sim/systems/saga/muster.hpp"
#include "sim/systems/saga/play.hpp"

namespace evenfield::saga {
namespace {

void muster_when_ready(Play& play) {
  if (play.field().setup.stage == SetupProgress::Stage::Choices && !needs_choice(play.referee())) {
    muster(play);
  }
}

void begin_turn(Play& play) {
  for (const Seat seat : play.field().all_seats()) {
    Side& side = play.edit(seat);
    side.used = {};
    side.in_force = {};
    side.determination_used = false;
    side.we_obey_used = false;
    for (const PieceId id : side.units) {
      play.edit(id) = {play.unit(id).profile, play.unit(id).fatigue, play.unit(id).hits_ignored};
    }
  }
  play.referee().begin_turn();
  if (!play.field().absentees.empty()) {
    welcome_reserves(play);
  }
  play.begin(ActivationPhase{});
  play.begin(OrdersPhase{.seat = play.field().clock.active});
}

void offer_second_player_dice(Play& play) {
  const Field& field = play.field();
  if (play.numbers().second_player_dice == 0 || is_setting_up(field)) {
    return;
  }
  // What is begun last is done first.
  for (int order = static_cast<int>(field.seat_count) - 1; order > 0; --order) {
    const auto* seat = std::ranges::find(field.seats.items, order, &SeatState::order);
    play.begin(OrdersPhase{.seat = static_cast<Seat>(seat - field.seats.items.begin()),
                           .before_the_game = true});
  }
}

template <class Record>
concept Asks = !std::is_same_v<std::remove_cvref_t<Record>, Volley>;

}  // namespace

System::System(Ruleset rules) : RuleSystem(std::move(rules)) {
  rules_.modifiable = {};
  rules_.modifiers_drift = false;
  for (const StandingModifier& modifier : scenario().modifiers) {
    rules_.modifiable.insert(static_cast<Stat>(modifier.change.stat));
    rules_.modifiers_drift = rules_.modifiers_drift || modifier.pieces.reads_the_game();
  }
  for (const DiceTable& table : scenario().dice_tables) {
    for (const DiceTable::Face& face : table.faces) {
      for (const StatChange& change : face.changes) {
        rules_.modifiable.insert(static_cast<Stat>(change.stat));
        rules_.modifiers_drift = true;
      }
    }
  }
  for (const Trigger& trigger : scenario().triggers) {
    if (trigger.modify) {
      rules_.modifiable.insert(static_cast<Stat>(trigger.modify->stat));
      rules_.modifiers_drift = true;
    }
  }
}

Game<State> System::start(GameKey key, Observer* observer, const Casting& casting) const {
  Game<State> game;
  Play play(rules_, game, observer);
  play.referee().open(key);
  game.dice.sealed = casting;
  muster_when_ready(play);
  return game;
}

Decision System::advance(Game<State>& game, Observer* observer) const {
  Play play(rules_, game, observer);
  if (is_setting_up(play.field()) && !play.field().is_over()) {
    if (const std::optional<Decision> decision = advance_setup(play.referee())) {
      return *decision;
    }
    offer_second_player_dice(play);
  }
  while (!play.field().is_over()) {
    if (game.state.work.empty()) {
      begin_turn(play);
    } else if (const Next next =
                   std::visit([&](auto& work) { return step(play, work); }, play.top())) {
      game.state.prompt = *next;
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
    if constexpr (Asks<decltype(work)>) {
      return saga::allows(View(rules_, state), work, action);
    }
    return false;
  };
  return !state.field.is_over() && !state.work.empty() && std::visit(allowed, state.work.back());
}

void System::apply(Game<State>& game, const Action& action, Observer* observer) const {
  Play play(rules_, game, observer);
  if (action.verb == Verb::SetUp) {
    apply_setup(play.referee(), action.setup);
    muster_when_ready(play);
    offer_second_player_dice(play);
    return;
  }
  const auto answer = [&](auto& work) {
    if constexpr (Asks<decltype(work)>) {
      saga::apply(play, work, action);
    }
  };
  std::visit(answer, play.top());
}

std::string System::broken_invariant(const State& state) const {
  for (const Seat seat : state.field.all_seats()) {
    const Side& side = state.sides[seat];
    int on_board = 0;
    for (const Faces dice : side.battle_board.items) {
      on_board += dice.size();
    }
    if (on_board != side.dice_on_board || on_board + side.hand.size() > rules_.numbers.dice_owned) {
      return fmt::format("{} has the wrong number of Saga dice", letter_of(seat));
    }
    for (const PieceId id : side.units) {
      if (state.units[id].fatigue < 0) {
        return label(state.field.board[id]) + " has negative fatigue";
      }
    }
  }
  return state.field.board.broken_invariant();
}

std::string System::describe(const State& state, const Action& action) const {
  return saga::describe(View(rules_, state), action);
}

Focus System::focus_of(const State& state, const Action& action) const {
  return saga::focus_of(View(rules_, state), action);
}

Remarks System::remarks_on(const State& state) const {
  return saga::remarks_on(View(rules_, state));
}

}  // namespace evenfield::saga
