#include "agents/warmachine/agent.hpp"

#include <algorithm>

#include "agents/deployment.hpp"
#include "agents/explain.hpp"
#include "agents/play.hpp"
#include "agents/warmachine/allotment.hpp"
#include "agents/warmachine/casting.hpp"
#include "agents/warmachine/explain.hpp"
#include "agents/warmachine/fighting.hpp"
#include "agents/warmachine/outlook.hpp"
#include "agents/warmachine/responses.hpp"
#include "agents/warmachine/thrift.hpp"
#include "sim/systems/warmachine/conduct.hpp"
#include "sim/systems/warmachine/movement.hpp"
#include "sim/systems/warmachine/tokens.hpp"

namespace evenfield::warmachine {
namespace {

/// The game, in army points.
constexpr float worth_of_victory = 60;

/// Guns go first, before melee spoils their aim, and clear the way for those behind. The caster
/// comes next, with its spells for the rest. Troopers follow the warjacks that they flank with, and
/// those who tend beasts go last.
float precedence_of(const Context& context, PieceId squad) {
  const PieceId id = context.view.squad_of(squad).leader;
  const Profile& profile = context.view.profile(id);
  if (profile.is_caster()) {
    return 5;
  }
  if (profile.tends_within > 0) {
    return 0;
  }
  if (profile.kind >= Kind::Solo) {
    return context.sheet(id).gun != nullptr || profile.has(Ability::AdvanceDeployment) ? 6 : 2;
  }
  return context.view.is_carrier(id) ? 1
         : context.sheet(id).gun != nullptr && profile.base != Base::Large
             ? 4
             : 2 + profile.points / 20;
}

ModelSet troops_of(const View& view) {
  ModelSet troops;
  for (const PieceId id : view.state().alive) {
    if (view.profile(id).kind >= Kind::Solo) {
      troops.insert(id);
    }
  }
  return troops;
}

bool leads_to_melee(const View& view, const Action& move) {
  return move.target != PieceId::None ||
         (move.route.empty() && !view.enemies_at_hand(move.model).empty());
}

std::optional<Action> choose_surge(const Context& context, PieceId id) {
  const View& view = context.view;
  const Sheet& own = context.sheet(id);
  const std::vector<Surge>& surges = view.profile(id).surges;
  Length nearest = std::numeric_limits<Length>::max();
  for (const PieceId enemy : context.enemies()) {
    nearest = view.model(enemy).is_masterless
                  ? nearest
                  : std::min(nearest, gap(view.piece(id), view.piece(enemy)));
  }
  const bool fights = nearest <= own.charge_threat - 0.5F && !view.is_carrier(id);
  Best<Action> best(context.judgement, {}, 0);
  for (std::size_t choice = 0; choice < surges.size(); ++choice) {
    const Surge& surge = surges[choice];
    const Stats& bonus = surge.bonus;
    const bool could_fight = nearest <= own.charge_threat + static_cast<Length>(bonus[Stat::Speed]);
    const int force = bonus[Stat::Strength] + bonus[Stat::Melee] + bonus[Stat::MeleeDamage] +
                      (surge.boosts_all ? 4 : 0);
    const float worth =
        static_cast<float>(force) * (fights || (could_fight && surge.boosts_all) ? 1 : 0.01F) +
        static_cast<float>(bonus[Stat::Speed]) * (fights ? 0.1F : 0.45F) +
        static_cast<float>(bonus[Stat::Armour] + bonus[Stat::Defence]) * 0.4F;
    if (surge.cost <= spare_purse(context, id, 0)) {
      const Action action{.verb = Verb::Surge, .model = id, .choice = choice};
      const float cost = 2 * static_cast<float>(surge.cost);
      best.consider(action, worth - cost, [&] {
        return explain(view, action, {{"what it adds this turn", worth}, {"its cost", -cost}});
      });
    }
  }
  return best.option().verb == Verb::Pass ? std::nullopt : std::optional(best.option());
}

Action choose_standing(const Context& context, PieceId id) {
  const bool has_foe = !context.view.enemies_at_hand(id).empty() && !context.view.is_carrier(id);
  return {.verb = Verb::StandUp,
          .model = id,
          .forfeits = has_foe || context.view.model(id).conduct.action_spent ? Forfeit::Movement
                                                                             : Forfeit::Action};
}

/// Picks up the token that it has come for, or throws away one that does harm where it is.
std::optional<Action> handle_token(const View& view, PieceId id, const Pursuit& pursuit,
                                   Forfeit forfeits) {
  if (const Action lift{
          .verb = Verb::PickUp, .model = id, .target = pursuit.token, .forfeits = forfeits};
      pursuit.token != PieceId::None && allows_token_action(view, lift)) {
    return lift;
  }
  for (const TokenState& token :
       pursuit.throws_from ? std::span(view.field().tokens) : std::span<const TokenState>()) {
    const Action cast{.verb = Verb::ThrowToken,
                      .model = id,
                      .target = token.piece,
                      .facing = heading(*pursuit.throws_from, view.piece(id).at)};
    if (!token.is_heirloom && allows_token_action(view, cast)) {
      return cast;
    }
  }
  return std::nullopt;
}

/// Leaves the beasts with just what the warlock can leach.
std::optional<Action> manage_fury(const Context& context, PieceId id) {
  const View& view = context.view;
  const Profile& profile = view.profile(id);
  const int spare = view.is_alive(context.caster()) ? fury_to_spare(context) : 0;
  if (profile.kind == Kind::Warbeast && spare > 0 && !view.model(id).conduct.has_run) {
    const auto has_yet_to_act = [&](PieceId other) {
      return view.profile(other).kind == Kind::Warbeast;
    };
    // One short of full, so that it can still take a transfer.
    const int amount = std::min(spare, view.spendable(id) - 1);
    return amount > 0 && !view.state().to_activate.any_of(has_yet_to_act)
               ? std::optional(Action{.verb = Verb::Rile, .model = id, .amount = amount})
               : std::nullopt;
  }
  for (const PieceId beast :
       profile.tends_within > 0 && can_act(view, id) && !view.model(id).conduct.has_charged
           ? context.friends()
           : ModelSet{}) {
    const int fury = view.model(beast).essence;
    const int amount =
        std::clamp(spare, -fury, std::max(view.profile(beast).essence - 1 - fury, 0));
    if (view.profile(beast).kind == Kind::Warbeast && amount != 0 &&
        within(view.piece(id), view.piece(beast), profile.tends_within)) {
      return Action{.verb = Verb::Tend, .model = id, .target = beast, .amount = amount};
    }
  }
  return std::nullopt;
}

std::optional<Action> shed_fury(const Context& context, int camp) {
  const int amount = fury_to_shed(context, camp);
  return amount > 0 ? std::optional(
                          Action{.verb = Verb::Shed, .model = context.caster(), .amount = amount})
                    : std::nullopt;
}

}  // namespace

Agent::Agent(const Ruleset& rules, const Preparation& preparation, Seat seat, GameKey key)
    : Seated(rules, preparation, seat, key), goals_(*rules.scenario, seat, worth_of_victory) {}

Context Agent::catch_up(const View& view) {
  const Field& field = view.field();
  Situation now{field.clock.round, view.state().alive - minor_};
  for (const TokenState& token : field.tokens) {
    now.carriers =
        token.bearer == PieceId::None ? now.carriers : now.carriers | ModelSet{token.bearer};
  }
  if (now != reviewed_) {
    if (now.round != reviewed_.round) {
      sheets_.catch_up(view, field.seat_set());
    }

    goals_.adopt(style_in(field), stakes_in(field));
    for (const PieceId id : view.state().alive) {
      goals_.set_stride(field, id, stride_of(view, id));
    }
    goals_.review(field);
    const ModelSet minor_before = std::exchange(
        minor_, goals_.counts_heads() || view.scenario().rounds ? ModelSet{}
                                                                : troops_of(view) - now.carriers);
    sheets_.forget_values(view.state().alive - (minor_ & minor_before));
    reviewed_ = {now.round, view.state().alive - minor_, now.carriers};
  }
  return {view, seat_, goals_, judgement_, sheets_};
}

Action Agent::choose(const State& state, Decision decision) {
  const View view(*rules_, state);
  judgement_.set_blind(style_in(state.field).blind);
  if (decision.topic != Topic::Play) {
    return set_up(view, decision.topic);
  }
  const Work& work = state.work.back();
  switch (state.prompt.question) {
    case Question::Assign:
      return choose_heir(view, std::get<Inheritance>(work), judgement_);
    case Question::Transfer:
      return choose_transfer(view, std::get<Damage>(work), judgement_);
    case Question::Place:
      return choose_placement(view, std::get<Placement>(work), judgement_);
    case Question::Control:
      return control(catch_up(view));
    case Question::Activate:
      return activate(catch_up(view));
    default:
      return act(catch_up(view), std::get<Activation>(work).squad);
  }
}

std::vector<Deliberation> Agent::account_for(const State& state, Decision decision,
                                             const Action& action) {
  if (decision.topic != Topic::Play) {
    return account_in_setup(decision.topic, action.setup);
  }
  return account_in_play(
      [&](Notebook& notebook) { complete_account(View(*rules_, state), action, notebook); });
}

Action Agent::set_up(const View& view, Topic topic) {
  const Field& field = view.field();
  if (topic != Topic::Deployment) {
    return {.verb = Verb::SetUp, .setup = settle(field, topic)};
  }
  const Context context = catch_up(view);
  const PieceId id = field.setup.deployable.front();
  Outlook outlook;
  goals_.pursue(field, id, current_zone(view.scenario(), field).bounds.centre(),
                std::max(stride_of(view, id), 1.0F), outlook);
  add_company(context, id, outlook);
  outlook.company.push_back({.at = view.board().table().centre(), .peak = 5, .slope = 0.05F});
  return {.verb = Verb::SetUp,
          .setup = {.piece = id,
                    .at = choose_deployment(view.scenario(), field, id, outlook, judgement_)}};
}

Action Agent::control(const Context& context) {
  weigh_peril(context, context.view.piece(context.caster()).at);
  return {.verb = Verb::Control, .allotment = choose_allotment(context, progress_.camp)};
}

Action Agent::activate(const Context& context) {
  const View& view = context.view;
  Best<PieceId> best(judgement_, *view.state().to_activate.begin(), worthless);
  for (const PieceId squad : view.state().to_activate) {
    const float precedence = precedence_of(context, squad);
    best.consider(squad, precedence, [&view, squad, precedence] {
      return explain(
          view, {.verb = Verb::Activate, .model = view.squad_of(squad).leader},
          {{"its place in the usual order: guns, caster, heavies, troops, carriers", precedence}});
    });
  }
  const PieceId leader = view.squad_of(best.option()).leader;
  progress_.moved = {};
  progress_.finished = {};
  progress_.planned = PieceId::None;

  if (std::exchange(progress_.is_caster, leader == context.caster()) || progress_.is_caster) {
    sheets_.catch_up(view, {seat_});
  }
  return {.verb = Verb::Activate,
          .model = leader,
          .pressed = view.profile(leader).kind == Kind::Trooper &&
                     !view.squad_of(leader).is_fleeing && should_press(context, leader)};
}

void Agent::weigh_peril(const Context& context, Point place) {
  progress_.peril = peril_at(context, place);
  progress_.camp =
      camp_against(context, progress_.peril, context.view.profile(context.caster()).essence);
}

Action Agent::act(const Context& context, PieceId squad) {
  const View& view = context.view;
  const PieceId leader = view.squad_of(squad).leader;
  if (view.squad_of(squad).is_fleeing) {
    return {};
  }
  // The leader goes first, so that the rest know where to stand.
  for (const ModelSet group : {ModelSet{leader}, view.squad_mates(squad)}) {
    for (const PieceId id : group - progress_.moved) {
      if (const std::optional<Action> action =
              view.model(id).conduct.is_done ? std::nullopt : move(context, id)) {
        return *action;
      }
      progress_.moved.insert(id);
    }
  }
  for (const PieceId id : view.squad_mates(squad) - progress_.finished) {
    if (const std::optional<Action> action =
            view.model(id).conduct.is_done ? std::nullopt : fight(context, id)) {
      return *action;
    }
    progress_.finished.insert(id);
  }
  return {};
}

std::optional<Action> Agent::move(const Context& context, PieceId id) {
  const View& view = context.view;
  const Model& model = view.model(id);
  const bool is_caster = id == context.caster();
  if (const std::optional<Action> surge = model.conduct.has_begun || model.profile->surges.empty()
                                              ? std::nullopt
                                              : choose_surge(context, id)) {
    return surge;
  }
  if (model.is_down && !model.stays_down) {
    return choose_standing(context, id);
  }
  if (!can_move(view, id)) {
    return std::nullopt;
  }
  Plan& plan = progress_.plan;
  if (std::exchange(progress_.planned, id) != id) {
    plan = make_plan(context, id, spare_purse(context, id, progress_.camp));
    if (is_caster && (plan.move.verb == Verb::Charge || !plan.move.route.empty())) {
      weigh_peril(context, plan.move.verb == Verb::Charge ? plan.move.at : plan.move.route.back());
    }
  }
  // With a foe at hand it lifts in place of moving, and otherwise in place of acting.
  const bool has_token_task = plan.pursuit.token != PieceId::None || plan.pursuit.throws_from;
  if (const std::optional<Action> action =
          has_token_task
              ? handle_token(view, id, plan.pursuit,
                             plan.pursuit.throws_from || view.is_engaged(id) ? Forfeit::Movement
                                                                             : Forfeit::Action)
              : std::nullopt) {
    progress_.planned = PieceId::None;
    return action;
  }
  if (is_caster) {
    const int spare =
        spare_purse(context, id, progress_.camp + (plan.move.target != PieceId::None ? 2 : 0));
    if (const std::optional<Action> action =
            plan.move.verb == Verb::Run
                ? shed_fury(context, progress_.camp)
                : choose_blessing(context, spare, leads_to_melee(view, plan.move))) {
      return action;
    }
  }
  // A spell may have changed what it can do.
  if (is_caster && plan.move.verb != Verb::Pass && !allows_move(view, plan.move)) {
    plan = make_plan(context, id, spare_purse(context, id, progress_.camp));
  }
  if (Notebook* const notebook = judgement_.notebook()) [[unlikely]] {
    notebook->add(notebook->plan(id));
  }
  return plan.move.verb == Verb::Pass ? std::nullopt : std::optional(plan.move);
}

std::optional<Action> Agent::fight(const Context& context, PieceId id) const {
  const View& view = context.view;
  const bool is_caster = id == context.caster();
  std::optional<Action> action =
      progress_.planned == id ? handle_token(view, id, progress_.plan.pursuit, Forfeit::Action)
                              : std::nullopt;
  const bool is_shooting = is_caster && view.enemies_at_hand(id).empty();
  // A caster's gun is free, and its spells have the better use for the points.
  action = action ? action
                  : choose_attack(context, id,
                                  is_shooting ? 0 : spare_purse(context, id, progress_.camp));
  if (!action && is_caster) {
    action = can_cast(view, id) ? choose_late_magic(context, progress_.peril, progress_.camp)
                                : std::nullopt;
    return action ? action : shed_fury(context, progress_.camp);
  }
  return action ? action : manage_fury(context, id);
}

}  // namespace evenfield::warmachine
