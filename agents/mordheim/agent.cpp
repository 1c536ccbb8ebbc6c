#include "agents/mordheim/agent.hpp"

#include <algorithm>

#include "agents/deployment.hpp"
#include "agents/explain.hpp"
#include "agents/mordheim/deployment.hpp"
#include "agents/mordheim/driving.hpp"
#include "agents/mordheim/fighting.hpp"
#include "agents/mordheim/moves.hpp"
#include "agents/mordheim/outfit.hpp"
#include "agents/play.hpp"
#include "sim/systems/mordheim/shooting.hpp"

namespace evenfield::mordheim {
namespace {

bool would_rout(const View& view, Seat seat) {
  const ModelSet heroes = view.side(seat).roster.where([&](PieceId id) {
    return view.model(id).warrior != nullptr && view.piece(id).status != Status::SetAside &&
           view.warrior(id).rank == Rank::Hero;
  });
  return view.options().routs_to_save_heroes &&
         2 * (heroes & view.state().standing).size() < heroes.size();
}

/// No enemy on foot could charge him in the next turn.
bool is_undisturbed(const View& view, PieceId id) {
  constexpr Length alarm_range = 10;
  const PieceId enemy = view.nearest(id, view.enemies_of(view.owner(id)));
  return enemy == PieceId::None || !within(view.piece(id), view.piece(enemy), alarm_range);
}

std::string_view rule_of_thumb(Verb verb) {
  switch (verb) {
    case Verb::Ambush:
      return "Marksmen, and those who cannot ride, lie in ambush.";
    case Verb::Borrow:
      return "The best fighters ride, on the cheapest mounts that will charge.";
    case Verb::Embark:
      return "A wagon with a race to run takes the leader and one more; any other is filled.";
    case Verb::Spur:
      return "A rider spurs when he could not otherwise charge the wagon next turn.";
    case Verb::Mount:
      return "A rider gets back on his mount to rejoin the chase.";
    case Verb::Dismount:
      return "Unless he is chasing a wagon, a man who cannot ride fights on foot.";
    case Verb::Alight:
      return "Passengers get down from a wagon that is going nowhere.";
    case Verb::Rout:
      return "The warband routs when most of its Heroes are down.";
    default:
      return "Nobody has anything more to do that is worth doing.";
  }
}

}  // namespace

Agent::Agent(const Ruleset& rules, const Preparation& preparation, Seat seat, GameKey key)
    : Seated(rules, preparation, seat, key),
      goals_(*rules.scenario, seat, victory_worth),
      pattern_(judgement_.dice().below(4)) {}

void Agent::catch_up(const View& view) {
  const Field& field = view.field();
  const Moment now{field.clock.round, field.clock.active, field.setup.step,
                   std::min(view.state().phase, Phase::Begin),
                   field.setup.stage == SetupProgress::Stage::Placement};
  const Style& style = style_in(field);
  judgement_.set_blind(style.blind);

  if (view.state().models.items.empty() || std::exchange(read_at_, now) == now) {
    return;
  }
  const Stakes& stakes = stakes_in(field);
  goals_.adopt(style, stakes);
  for (const PieceId id : goals_.has_places() ? view.state().present : ModelSet{}) {
    goals_.set_stride(field, id, 2 * view.pace(id));
  }
  goals_.review(field);
  read_forces(view, goals_, stakes, reading_);
}

Action Agent::choose(const State& state, Decision decision) {
  const View view(*rules_, state);
  catch_up(view);
  const Context context{view, seat_, goals_, judgement_, reading_};
  return decision.topic == Topic::Play ? play(context) : set_up(context, decision.topic);
}

Action Agent::set_up(const Context& context, Topic topic) {
  if (topic == Topic::Edge) {
    return choose_own_edge(context);
  }
  if (topic == Topic::Deployment) {
    return choose_place(context, pattern_);
  }
  return {.verb = Verb::SetUp, .setup = settle(context.view.field(), topic)};
}

Action Agent::play(const Context& context) {
  const State& state = context.view.state();
  if (state.charge.charger != PieceId::None) {
    return choose_interception(context);
  }
  switch (state.phase) {
    case Phase::Outfit:
      return choose_outfit(context);
    case Phase::Rout:
      return {.verb = would_rout(context.view, seat_) ? Verb::Rout : Verb::Pass};
    case Phase::Combat:
      return choose_strike(context);
    default:
      return next_deed(context).value_or(Action{});
  }
}

void Agent::begin_phase(const Context& context) {
  const View& view = context.view;
  const State& state = view.state();
  ModelSet pieces = view.warriors_of(seat_);
  waiting_.clear();
  if (state.phase == Phase::Shooting) {
    for (const PieceId id :
         pieces.where([&](PieceId id) { return reading_.sheets[id].missile != nullptr; })) {
      waiting_.push_back(id);
    }
    return;
  }
  if (state.phase == Phase::Charges) {
    read_field(view, goals_, reading_);
  } else {
    read_threats(view, seat_, reading_);
  }
  // Those in front go first, and make room. Wagons go before them all, the quarry at their head.
  struct Rank {
    float order;
    PieceId id;
  };
  FixedList<Rank, max_pieces> ranks;
  const PieceId enemy =
      pieces.empty() ? PieceId::None : view.nearest(pieces.front(), view.rival_warriors(seat_));
  for (const PieceId id : pieces | (state.phase == Phase::Moves ? state.vehicles : ModelSet{})) {
    // Those who carry something go first, so that the rest know where to be.
    const bool leads =
        enemy == PieceId::None || (!view.is_wagon(id) && !view.piece(id).carried.empty());
    const float order = leads ? 0 : distance(view.piece(id).at, view.piece(enemy).at);
    const float wagons_order = id == reading_.quarry.wagon ? -2.0F : -1.0F;
    ranks.push_back(
        {view.is_wagon(id) ? wagons_order : order + judgement_.dice().fraction() / 100, id});
  }
  std::ranges::sort(ranks, {}, [](const Rank& rank) { return std::pair(-rank.order, rank.id); });
  for (const Rank& rank : ranks) {
    waiting_.push_back(rank.id);
  }
}

std::optional<Action> Agent::next_deed(const Context& context) {
  const View& view = context.view;
  const Moment now{view.field().clock.round, seat_, 0, view.state().phase};
  if (std::exchange(phase_begun_at_, now) != now) {
    begin_phase(context);
  }
  while (!waiting_.empty()) {
    const PieceId id = waiting_.back();
    const bool is_in_play = view.is_present(id) || view.is_wagon(id);
    if (now.phase == Phase::Moves && view.is_present(id)) {
      if (std::optional<Action> preparation = choose_preparation(context, id)) {
        return preparation;
      }
    }
    waiting_.pop_back();
    if (std::optional<Action> deed = is_in_play ? deed_of(context, id) : std::nullopt) {
      return deed;
    }
  }
  return std::nullopt;
}

std::optional<Action> Agent::deed_of(const Context& context, PieceId id) {
  const View& view = context.view;
  if (view.state().phase == Phase::Charges) {
    return choose_charge(context, id);
  }
  if (view.is_wagon(id)) {
    return choose_drive(context, id);
  }
  const ModelSet marks =
      reading_.sheets[id].missile != nullptr ? marks_of(view, seat_) : ModelSet{};
  if (view.state().phase == Phase::Shooting) {
    return choose_shot(context, id, marks);
  }
  if (resting_.contains(id) && is_undisturbed(view, id) && !judgement_.is_blind()) {
    resting_.erase(id);
    return std::nullopt;
  }
  std::optional<Action> move = choose_move(context, id, marks);
  resting_.set(
      id, (!move || move->route.empty()) && reading_.quarry.stake == 0 && !reading_.has_places);
  if (move && !move->route.empty()) {
    note_place(view, id, move->route.back(), reading_);
  }
  return move;
}

std::vector<Deliberation> Agent::account_for(const State& /*state*/, Decision decision,
                                             const Action& action) {
  if (decision.topic != Topic::Play) {
    return account_in_setup(decision.topic, action.setup);
  }
  const bool is_by_rule = action.verb == Verb::Spur || action.verb == Verb::Mount ||
                          action.verb == Verb::Dismount || action.verb == Verb::Alight;
  return account_in_play([&](Notebook& notebook) {
    if (notebook.is_blank() || is_by_rule) {
      notebook.add({"What to do", std::string(rule_of_thumb(action.verb))});
    }
  });
}

}  // namespace evenfield::mordheim
