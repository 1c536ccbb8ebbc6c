#include "agents/epic/agent.hpp"

#include <utility>

#include "agents/epic/assaults.hpp"
#include "agents/epic/errands.hpp"
#include "agents/epic/fire.hpp"
#include "agents/epic/moves.hpp"
#include "agents/epic/planning.hpp"
#include "agents/epic/prices.hpp"
#include "agents/explain.hpp"
#include "agents/play.hpp"
#include "sim/systems/epic/charging.hpp"
#include "sim/systems/epic/movement.hpp"
#include "sim/systems/epic/shooting.hpp"

namespace evenfield::epic {
namespace {

/// Those nearest to the enemy go first, and make room.
PieceId foremost(const Context& context, DetachmentSet among) {
  const Point forwards = inwards_from(context.view.edge(context.seat));
  const auto lead = [&](PieceId id) {
    return context.view.piece(id).on_table() ? dot(context.sheet(id).at, forwards) : worthless;
  };
  PieceId best = *among.begin();
  for (const PieceId id : among) {
    best = lead(id) > lead(best) ? id : best;
  }
  return best;
}

std::string_view habit_in(Phase phase) {
  switch (phase) {
    case Phase::WhoMoves:
      return "Whoever moves second sees where the enemy has gone.";
    case Phase::WhoAssaults:
      return "Whoever assaults first picks the fights.";
    case Phase::SetUp:
      return "A detachment stays in reserve if it finds no room, or if its mission is to stay "
             "whole.";
    default:
      return "No detachment has anything more to do.";
  }
}

}  // namespace

Action Agent::choose(const State& state, Decision decision) {
  const View view(*rules_, state);
  const Style& style = style_in(state.field);
  judgement_.set_blind(style.blind);
  const Context context{view, seat_, style, judgement_, reading_};
  if (decision.topic != Topic::Play && decision.topic != Topic::Deployment) {
    return Action{.verb = Verb::SetUp, .setup = settle(state.field, decision.topic)};
  }
  if (state.phase == Phase::WhoMoves || state.phase == Phase::WhoAssaults) {
    const bool goes_first =
        style.blind ? judgement_.dice().coin() : state.phase == Phase::WhoAssaults;
    return {.verb = goes_first ? Verb::GoFirst : Verb::GoSecond};
  }
  catch_up(context);
  return state.phase == Phase::SetUp ? prepare(context) : play(context);
}

void Agent::catch_up(const Context& context) {
  const View& view = context.view;
  const Board& board = view.board();
  if (written_.empty()) {
    read_stakes(context, stakes_in(view.field()));
  }
  read_terrain(context);
  read_clock(context);
  const DetachmentSet all = view.side(Seat{0}).detachments | view.side(Seat{1}).detachments;
  const DetachmentSet changed =
      view.rules().has_modifiers ? all : board.changes().since(board_seen_, all) & all;
  for (const PieceId id : changed | (all - written_)) {
    write_sheet(context, id);
  }
  written_ = all;
  board_seen_ = board.revision();

  const State& state = view.state();
  // A retreat does not begin a new phase.
  if (state.phase == Phase::Retreat || state.preparing.step != Preparing::Step::Deployment ||
      (round_seen_ == view.field().clock.round && phase_seen_ == state.phase)) {
    return;
  }
  const bool is_new_round =
      std::exchange(round_seen_, view.field().clock.round) != view.field().clock.round;
  phase_seen_ = state.phase;
  without_targets_ = {};
  read_score(context);
  if (state.phase == Phase::SetUp || state.phase == Phase::Move || is_new_round) {
    set_prices(context);
  }
  if (state.phase == Phase::SetUp || state.phase == Phase::Move) {
    read_sites(context);
  }
  if (state.phase == Phase::Move) {
    allot_sites(context);
  }
}

Action Agent::prepare(const Context& context) {
  switch (context.view.state().preparing.step) {
    case Preparing::Step::Counters:
      return choose_place_for_counter(context);
    case Preparing::Step::Missions:
      return choose_assignment(context);
    default:
      return choose_deployment(context);
  }
}

Action Agent::play(const Context& context) {
  const View& view = context.view;
  switch (view.state().phase) {
    case Phase::Move:
      return choose_move(context, foremost(context, yet_to_move(view, seat_)));
    case Phase::Assault:
      return choose_assault(context, foremost(context, yet_to_charge(view, seat_)));
    case Phase::Retreat:
      return choose_retreat(context, *view.state().rout.losers.begin());
    default:
      return next_shot(context);
  }
}

Action Agent::next_shot(const Context& context) {
  DetachmentSet left = yet_to_shoot(context.view, seat_) - without_targets_;
  while (!left.empty()) {
    const PieceId id = next_to_shoot(context, left);
    if (const std::optional<Action> shot = choose_shot(context, id)) {
      return *shot;
    }
    left.erase(id);
    without_targets_.insert(id);
  }
  return {};
}

std::vector<Deliberation> Agent::account_for(const State& state, Decision decision,
                                             const Action& action) {
  if (action.verb == Verb::SetUp) {
    return account_in_setup(decision.topic, action.setup);
  }
  return account_in_play([&](Notebook& notebook) {
    if (notebook.is_blank()) {
      notebook.add({"What to do", std::string(habit_in(state.phase))});
    }
  });
}

}  // namespace evenfield::epic
