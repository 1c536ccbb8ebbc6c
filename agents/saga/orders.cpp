#include "agents/saga/orders.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "agents/saga/ability_worth.hpp"

namespace evenfield::saga {
namespace {

/// With fewer Saga dice than this, none can be spared to stay on the board.
constexpr int dice_to_spare = 5;
/// Each further die on a repeatable ability is worth this share of the one before.
constexpr float repeat_share = 0.75F;
constexpr int most_repeats = 3;
constexpr int most_further_moves = 2;
/// A die is never wasted: with nothing better to do, it waits on a combat ability or activates.
constexpr float idle_worth = 0.01F;
constexpr float fright_worth = 0.6F;

/// Something that dice could be spent on: an activation of `unit`, or else `ability`.
struct Wish {
  float value = 0;  ///< For each die.
  PieceId unit = PieceId::None;
  AbilityId ability{};
  bool is_move = false;
  bool is_charge = false;
};
using Wishes =
    FixedList<Wish, (2 + most_further_moves) * max_units_per_side + most_repeats * max_abilities>;

bool can_afford(const Ability& ability, Faces hand) {
  return std::ranges::any_of(ability.payments, [&](Faces dice) { return hand.includes(dice); });
}

void wish_for_unit(const Context& context, const Plan& plan, PieceId unit, Wishes& wishes) {
  Intent best = Intent::Move;
  const auto merit = [&](Intent intent) {
    const Option& option = plan.options[intent];
    // An approach spreads its worth over two dice; a rest gains by what it leads to.
    if (intent == Intent::Approach) {
      return option.value / 2;
    }
    if (intent == Intent::Move && plan.hindered) {
      // Those in its way may yet move on.
      return (std::max(option.value, 0.0F) + plan.unhindered_value) / 2;
    }
    return intent == Intent::Rest ? option.value + option.follow_up / 2 : option.value;
  };
  for (const Intent intent : IdRange<Intent>(intent_count)) {
    best = merit(intent) > merit(best) ? intent : best;
  }
  const Option& option = plan.options[best];
  float first = merit(best);
  float second = std::min(option.follow_up, first);
  if (best == Intent::Rest) {
    first = std::max(option.value, option.follow_up);
    second = std::min(option.value, option.follow_up);
  }
  if (context.units[unit].warlord && context.view.can_use_determination(context.seat)) {
    first = std::exchange(second, 0);
  }
  const bool is_move = order_for(best) == Order::Move;
  if (first > least_gain) {
    wishes.push_back({first, unit, {}, is_move, best == Intent::Charge});
  }
  if (second > least_gain) {
    wishes.push_back({second * 0.99F, unit, {}, best != Intent::Shoot, best == Intent::Approach});
    const int further_moves =
        best == Intent::Move ? std::min(plan.further_moves, most_further_moves) : 0;
    for (int move = 0; move < further_moves; ++move) {
      second *= repeat_share;
      wishes.push_back({second, unit, {}, true});
    }
  }
}

void wish_for_abilities(const Context& context, TurnPlan& plans, Wishes& wishes) {
  const Side& side = context.view.side(context.seat);
  const Forecast fights = forecast(context, plans);
  for (const AbilityId id : IdRange<AbilityId>(side.warband->abilities.size())) {
    const Ability& ability = (*side.warband)[id];
    const bool taken = !ability.repeatable && (side.loaded | side.used).contains(id);
    if (ability.effect == Effect::Activate || ability.effect == Effect::RollDice || taken ||
        !can_afford(ability, side.hand)) {
      continue;
    }
    const bool keeps =
        !ability.timings.contains(Timing::Orders) && ability.effect != Effect::Volley;
    float worth = ability_worth(context, plans, fights, id);
    if (worth <= least_gain && !keeps) {
      continue;
    }
    worth = std::max(worth, idle_worth) / static_cast<float>(ability.payments.front().size());
    for (int repeat = 0; repeat < (ability.repeatable ? most_repeats : 1); ++repeat) {
      wishes.push_back({.value = context.judgement.weigh(worth), .ability = id});
      worth *= repeat_share;
    }
  }
}

/// Pays for wishes, each with the faces that the others need least.
class Purse {
 public:
  /// The wishes are in order of value, greatest first.
  Purse(const Context& context, std::span<const Wish> wishes)
      : context_(context),
        warband_(*context.view.side(context.seat).warband),
        hand_(context.view.side(context.seat).hand),
        taken_(context.view.side(context.seat).loaded) {
    // Only as many wishes as there are dice can be met.
    for (const Wish& wish :
         wishes.first(std::min(wishes.size(), static_cast<std::size_t>(hand_.size())))) {
      add_demand(wish, wish.value);
    }
  }

  [[nodiscard]] bool is_empty() const { return hand_.empty(); }

  struct Payment {
    AbilityId ability;
    Faces dice;
  };

  std::optional<Payment> pay(const Wish& wish) {
    add_demand(wish, -wish.value);
    std::optional<Payment> best;
    float least = std::numeric_limits<float>::max();
    for (const AbilityId id : abilities_for(wish)) {
      const Ability& ability = warband_[id];
      const float extra =
          wish.is_charge ? fright_worth * static_cast<float>(ability.enemy_fatigue) : 0;
      for (const Faces dice : ability.payments) {
        if (!hand_.includes(dice) || (!ability.repeatable && taken_.contains(id))) {
          continue;
        }
        if (const float cost = scarcity(dice) - extra; cost < least) {
          least = cost;
          best = {id, dice};
        }
      }
    }
    if (best) {
      hand_ -= best->dice;
      taken_.insert(best->ability);
    }
    return best;
  }

 private:
  [[nodiscard]] AbilitySet abilities_for(const Wish& wish) const {
    return wish.unit == PieceId::None ? AbilitySet{wish.ability}
                                      : context_.units[wish.unit].activators;
  }

  void add_demand(const Wish& wish, float value) {
    const AbilitySet abilities = abilities_for(wish);
    if (abilities.empty()) {
      return;
    }
    const std::vector<Faces>& payments = warband_[*abilities.begin()].payments;
    const float share = value / static_cast<float>(payments.size());
    for (const Faces dice : payments) {
      for (const Face face : all_faces) {
        demand_[face] += share * static_cast<float>(dice[face]);
      }
    }
  }

  [[nodiscard]] float scarcity(Faces dice) const {
    float cost = idle_worth * static_cast<float>(dice.size());
    for (const Face face : all_faces) {
      if (dice[face] > 0) {
        cost += std::max(demand_[face], 0.0F) * static_cast<float>(dice[face]) /
                static_cast<float>(hand_[face]);
      }
    }
    return cost;
  }

  const Context& context_;
  const Warband& warband_;
  Faces hand_;
  AbilitySet taken_;
  ById<Face, float, all_faces.size()> demand_;
};

/// The first wish is the one that is paid for, and the rest are those next in line.
Deliberation explain_wishes(const Context& context, std::span<const Wish> wishes) {
  Deliberation deliberation{
      "What to spend a die on",
      "Dice go to the most valuable wishes that they can pay for. These came next."};
  for (const Wish& wish : wishes.first(std::min<std::size_t>(wishes.size(), 4))) {
    Alternative alternative{.focus = {wish.unit}, .is_chosen = &wish == wishes.data()};
    if (wish.unit == PieceId::None) {
      alternative.text = "readies " + context.view.ability(context.seat, wish.ability).name;
      alternative.reasons = {{"what it should add, for each die", wish.value}};
    } else {
      const std::string_view deed = wish.is_move ? "a move" : "a shot or a rest";
      alternative.text = fmt::format("pays for {} of {}", wish.is_charge ? "a charge" : deed,
                                     context.view.piece(wish.unit).name);
      alternative.reasons = {{"what that activation should gain", wish.value}};
    }
    deliberation.alternatives.push_back(std::move(alternative));
  }
  return deliberation;
}

/// An orders ability that holds its dice is played at once.
std::optional<Action> play_loaded(const Context& context) {
  const View& view = context.view;
  for (const AbilityId id : view.ready(context.seat, Timing::Orders)) {
    const Ability& ability = view.ability(context.seat, id);
    std::optional<Action> use = use_of(view, context.seat, id);
    if (use) {
      use->targets = targets_for(context, ability);
    }
    if (use && (ability.effect != Effect::CullExhausted || !use->targets.empty())) {
      return use;
    }
  }
  return std::nullopt;
}

/// An ability that would turn some dice in the hand into more.
std::optional<Action> buy_more_dice(const Context& context) {
  const Side& side = context.view.side(context.seat);
  const int spare = context.view.numbers().dice_owned - side.dice_on_board - side.hand.size();
  for (const AbilityId id : side.warband->timed[Timing::Orders] - side.used - side.loaded) {
    const Ability& ability = (*side.warband)[id];
    for (const Faces dice : ability.payments) {
      if (ability.effect == Effect::RollDice && spare > 0 && ability.amount > dice.size() &&
          side.hand.includes(dice)) {
        return Action{.verb = Verb::Place, .ability = id, .dice = dice};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Action Orders::choose_lift(const Context& context) {
  const View& view = context.view;
  const Side& side = view.side(context.seat);
  const bool can_spare = view.saga_dice_generated(context.seat) >= dice_to_spare;
  for (const AbilityId id : side.loaded) {
    const Ability& ability = view.ability(context.seat, id);
    const Faces dice = side.battle_board[id];
    // What is hard to roll again stays, and so do dice placed before the game.
    const bool hard_to_roll = !ability.repeatable && (dice.size() > 1 || dice[Face::Rare] > 0);
    const bool stays = (hard_to_roll && can_spare && ability.effect != Effect::Volley) ||
                       (view.field().clock.round == 1 && ability.effect == Effect::RollDice);
    if (!stays) {
      return {.verb = Verb::Lift, .ability = id, .dice = dice};
    }
  }
  return {};
}

void Orders::share_out(const Context& context, TurnPlan& plans) {
  Wishes wishes;
  PieceId obeying = PieceId::None;
  const bool in_play = context.view.field().clock.round > 0;
  for (const PieceId unit : in_play ? context.own : UnitSet{}) {
    const Plan& plan = plans.plan_for(context, unit);
    wish_for_unit(context, plan, unit, wishes);
    const Option& charge = plan.options[Intent::Charge];
    if (charge.value > std::max(plan.options[Intent::Move].value, least_gain) &&
        charge.partner != PieceId::None) {
      obeying = charge.partner;
    }
  }
  wish_for_abilities(context, plans, wishes);
  // Sorting is not stable, so the order is made total for every library to agree on it.
  std::ranges::sort(wishes, [](const Wish& first, const Wish& second) {
    return first.value != second.value
               ? first.value > second.value
               : std::tie(first.unit, first.ability, first.is_move, first.is_charge) <
                     std::tie(second.unit, second.ability, second.is_move, second.is_charge);
  });
  Purse purse(context, wishes);
  bool partner_waits = obeying != PieceId::None;
  for (const Wish& wish : wishes) {
    if (partner_waits && wish.unit == obeying) {
      partner_waits = false;
    } else if (obeying == PieceId::None && wish.is_move && context.view.can_obey(wish.unit)) {
      obeying = wish.unit;
    } else if (const auto payment = purse.is_empty() ? std::nullopt : purse.pay(wish)) {
      if (Notebook* const notebook = context.judgement.notebook()) [[unlikely]] {
        notebook->plan(PieceId::None, placements_.size()) =
            explain_wishes(context, {&wish, wishes.end()});
      }
      placements_.push_back({payment->ability, payment->dice});
    }
  }
  plans.promise_we_obey(obeying);
}

Action Orders::choose_placement(const Context& context, TurnPlan& plans) {
  const bool in_play = !context.view.in_progress<OrdersPhase>().before_the_game;
  if (const std::optional<Action> use = in_play ? play_loaded(context) : std::nullopt) {
    return *use;
  }
  if (!shared_out_) {
    if (const std::optional<Action> place = buy_more_dice(context)) {
      return *place;
    }
    share_out(context, plans);
    shared_out_ = true;
  }
  if (placements_.empty()) {
    return {};
  }
  const Placement next = placements_.back();
  placements_.pop_back();
  if (Notebook* const notebook = context.judgement.notebook()) [[unlikely]] {
    notebook->add(notebook->plan(PieceId::None, placements_.size()));
  }
  return {.verb = Verb::Place, .ability = next.ability, .dice = next.dice};
}

}  // namespace evenfield::saga
