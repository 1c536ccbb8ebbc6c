#include "agents/flames/agent.hpp"

#include <algorithm>

#include "agents/explain.hpp"
#include "agents/flames/barrages.hpp"
#include "agents/flames/charges.hpp"
#include "agents/flames/duties.hpp"
#include "agents/flames/fire.hpp"
#include "agents/flames/marches.hpp"
#include "agents/flames/markers.hpp"
#include "agents/flames/orders.hpp"
#include "agents/flames/placing.hpp"
#include "agents/flames/strikes.hpp"
#include "agents/play.hpp"
#include "sim/systems/flames/reinforcement.hpp"

namespace evenfield::flames {
namespace {

/// Lowest first. Those in front make room, and commanders and observers see where they have gone.
float order_of_march(const Context& context, PieceId id) {
  return context.view.is(id, Mark::Platoon)
             ? goal_of(context, id).distance_from(context.sheet(id).centre)
             : endless;
}

/// Lowest first. Those that might charge shoot last, when they know who is pinned down.
float order_of_fire(const Context& context, PieceId id) {
  const View& view = context.view;
  if (view.is(id, Mark::Artillery)) {
    return 0;
  }
  return context.sheet(id).can_charge ? 2 : 1;
}

std::string_view why_it_passes(Phase phase) {
  return phase == Phase::Ambush
             ? "An ambush waits until the enemy is within two moves of the place that it guards."
             : "No platoon has anything more to do that is worth doing.";
}

}  // namespace

Action Agent::choose(const State& state, Decision decision) {
  const View view(*rules_, state);
  const Field& field = state.field;
  const Style& style = style_in(field);
  judgement_.set_blind(style.blind);
  const Stakes& stakes = stakes_in(field);
  const Context context{view, seat_, style, stakes, judgement_, reading_};
  if (decision.topic != Topic::Play && decision.topic != Topic::Deployment) {
    return Action{.verb = Verb::SetUp, .setup = settle(state.field, decision.topic)};
  }
  catch_up(context);
  return decision.topic == Topic::Play ? play(context) : choose_deployment(context);
}

void Agent::catch_up(const Context& context) {
  const View& view = context.view;
  const Board& board = view.board();
  const PlatoonSet all = view.side(seat_).pieces | view.side(context.enemy()).pieces;
  const std::uint32_t seen = std::exchange(board_seen_, board.revision());
  // Tokens may lie beyond what a set of platoons can hold.
  const bool reads_all = read_in_round_ < 0 || board.pieces().size() > max_platoons;
  update_sheets(context, reads_all ? all : board.changes().since(seen, all) & all);
  const int round = view.field().clock.round;
  const bool is_due = view.state().phase == Phase::SetUp || view.field().clock.active == seat_;
  // A commander picks whom to join once the platoons have deployed.
  const bool awaits_platoons = is_setting_up(view.field()) &&
                               std::ranges::none_of(view.field().setup.deployable, [&](PieceId id) {
                                 return view.is(id, Mark::Platoon);
                               });
  const bool is_writing = view.state().phase == Phase::SetUp && is_writing_orders(view);
  const bool has_written = std::exchange(has_been_writing_, is_writing) && !is_writing;
  const bool has_news =
      has_written || (awaits_platoons && !is_writing && !std::exchange(has_seen_platoons_, true));
  // One that joins a game in the enemy's turn reads it at once, and again in its own.
  const bool is_first = read_in_round_ < 0;
  if (!is_first && (!is_due || (read_in_round_ == round && !has_news))) {
    return;
  }
  read_in_round_ = is_due ? round : 0;
  if (is_first) {
    price_teams(context);
  }
  note_stances(context);
  read_posts(context);
  allot_duties(context);
  price_teams(context);
  if (is_first && !view.side(seat_).markers.empty()) {
    survey_open_ground(context);
  }
  step_ = Phase::SetUp;
}

Action Agent::play(const Context& context) {
  const State& state = context.view.state();
  switch (state.phase) {
    case Phase::SetUp:
      return is_writing_orders(context.view) ? choose_order(context) : choose_marker(context);
    case Phase::Ambush:
      if (!context.view.side(seat_).terms->strikes.empty()) {
        price_pins(context);
      }
      if (const std::optional<Action> strike = choose_strike(context)) {
        return *strike;
      }
      return choose_ambush(context);
    case Phase::Reserves:
      return choose_arrival(context);
    case Phase::Assault:
      return choose_assault(context, may_yet_charge_).value_or(Action{});
    case Phase::Consolidate:
      for (const PieceId id : state.victors& reading_.own) {
        if (const std::optional<Action> move = choose_move(context, id)) {
          return *move;
        }
      }
      return {};
    default:
      return next_deed(context);
  }
}

void Agent::begin_step(const Context& context) {
  const View& view = context.view;
  if (step_ == Phase::Shoot) {
    note_who_is_where(context);
  }
  price_pins(context);
  may_yet_strike_ = step_ == Phase::Shoot && !view.side(seat_).terms->strikes.empty();
  may_yet_charge_ = reading_.own.where(
      [&](PieceId id) { return context.sheet(id).can_charge && !view.is(id, Mark::Observer); });
  const PlatoonSet off_table = view.waiting_in(seat_, Berth::OffTable);
  struct Rank {
    float order;
    PieceId id;
  };
  FixedList<Rank, max_platoons> ranks;
  for (const PieceId id : step_ == Phase::Move ? reading_.own : reading_.own | off_table) {
    ranks.push_back(
        {step_ == Phase::Move ? order_of_march(context, id) : order_of_fire(context, id), id});
  }
  std::ranges::sort(ranks, {}, [](const Rank& rank) { return std::pair(-rank.order, rank.id); });
  waiting_.clear();
  for (const Rank& rank : ranks) {
    waiting_.push_back(rank.id);
  }
}

Action Agent::next_deed(const Context& context) {
  const View& view = context.view;
  if (std::exchange(step_, view.state().phase) != view.state().phase) {
    begin_step(context);
  }
  if (may_yet_strike_) {
    if (const std::optional<Action> strike = choose_strike(context)) {
      return *strike;
    }
    may_yet_strike_ = false;
  }
  while (!waiting_.empty()) {
    const PieceId id = waiting_.back();
    waiting_.pop_back();
    std::optional<Action> deed =
        step_ == Phase::Move ? choose_move(context, id) : choose_bombardment(context, id);
    if (!deed && step_ == Phase::Shoot) {
      deed = choose_shot(context, id);
    }
    if (deed) {
      return *deed;
    }
  }
  return {};
}

std::vector<Deliberation> Agent::account_for(const State& state, Decision decision,
                                             const Action& action) {
  if (decision.topic != Topic::Play) {
    return account_in_setup(decision.topic, action.setup);
  }
  return account_in_play([&](Notebook& notebook) {
    if (notebook.is_blank()) {
      notebook.add({"What to do", std::string(why_it_passes(state.phase))});
    }
  });
}

}  // namespace evenfield::flames
