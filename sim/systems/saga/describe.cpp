#include "sim/systems/saga/describe.hpp"

#include "sim/systems/saga/combat.hpp"

namespace evenfield::saga {
namespace {

constexpr std::array<std::string_view, 3> order_verbs{"move", "shoot", "rest"};

std::string in_words(Faces dice) {
  std::string text;
  for (const Face face : all_faces) {
    for (int die = 0; die < dice[face]; ++die) {
      text += fmt::format("{}{}", text.empty() ? "" : " + ", face_names[index_of(face)]);
    }
  }
  return text;
}

std::string with_strength(const Piece& piece) {
  return piece.full_strength == 1 ? std::string(piece.name)
                                  : fmt::format("{} ({})", piece.name, piece.strength);
}

std::string enemy_name(const Piece& piece) {
  return fmt::format("{}'s {}", letter_of(piece.seat), with_strength(piece));
}

std::string journey(const Piece& mover, const Route& route) {
  if (mover.walls != nullptr) {
    return fmt::format("out of its building to ({:.1f}, {:.1f})", route.back().x, route.back().y);
  }
  return fmt::format("{:.1f}\"{} to ({:.1f}, {:.1f})", length_of(mover.at, route),
                     route.size() > 1 ? " round an obstacle" : "", route.back().x, route.back().y);
}

std::string describe_pass(const View& view) {
  switch (view.state().prompt.question) {
    case Question::LiftDice:
      return "leaves the other dice on the battle board";
    case Question::PlaceDice:
      return "ends the orders phase";
    case Question::Activate:
      return "ends the turn";
    case Question::React:
      return "lets the activation go ahead";
    case Question::Move:
      return fmt::format("keeps {} where it is",
                         view.piece(view.in_progress<Activation>().unit).name);
    case Question::Target:
      return "does not shoot";
    case Question::Trade:
      return "keeps all the attack dice";
    case Question::Sacrifice:
      return "lets the warlord take the hit";
    default:
      return "adds nothing more to the combat";
  }
}

std::string describe_use(const View& view, const Action& action) {
  const Ability& ability = view.ability(view.state().prompt.seat, action.ability);
  std::string text = fmt::format("uses {} ({})", ability.name, in_words(action.dice));
  if (ability.effect == Effect::Activate || ability.effect == Effect::CounterActivate) {
    text += fmt::format(": {} will {}", view.piece(action.unit).name,
                        order_verbs[index_of(action.order)]);
  } else if (ability.effect == Effect::Boost) {
    text += fmt::format(" for {}", view.piece(action.unit).name);
    if (ability.one_or_the_other) {
      text += action.for_defence ? ", in defence" : ", in attack";
    }
  }
  return text;
}

std::string describe_act(const View& view, const Action& action) {
  const Piece& unit = view.piece(view.in_progress<Activation>().unit);
  if (action.verb == Verb::ShortenMove) {
    return fmt::format("spends a fatigue of {} to shorten its move", label(unit));
  }
  if (action.verb == Verb::Move) {
    return fmt::format("moves {} {}", with_strength(unit), journey(unit, action.route));
  }
  if (action.verb == Verb::Enter) {
    return fmt::format("moves {} into the {}", with_strength(unit),
                       view.board()[action.building].name);
  }
  const Piece& target = view.piece(action.target);
  if (action.verb == Verb::Shoot) {
    return fmt::format("shoots with {} at {}, {:.1f}\" away", with_strength(unit),
                       enemy_name(target), gap(unit, target));
  }
  std::string text = fmt::format("charges {} with {}, {}", enemy_name(target), with_strength(unit),
                                 journey(unit, action.route));
  if (action.partner != PieceId::None) {
    text += fmt::format(", Side by Side with {}", view.piece(action.partner).name);
  }
  return text;
}

}  // namespace

std::string describe(const View& view, const Action& action) {
  const State& state = view.state();
  switch (action.verb) {
    case Verb::SetUp:
      return describe_setup(view.scenario(), state.field, action.setup);
    case Verb::Pass:
      return describe_pass(view);
    case Verb::Lift:
      return fmt::format("lifts {} from {}", in_words(action.dice),
                         view.ability(state.prompt.seat, action.ability).name);
    case Verb::Place:
      return fmt::format("puts {} on {}", in_words(action.dice),
                         view.ability(state.prompt.seat, action.ability).name);
    case Verb::Use:
      return describe_use(view, action);
    case Verb::Determination:
      return fmt::format("uses Determination: the warlord will {}",
                         order_verbs[index_of(action.order)]);
    case Verb::WeObey:
      return fmt::format("uses We Obey: {} will move", view.piece(action.unit).name);
    case Verb::Trade:
      return "gives up half the attack dice for defence dice";
    case Verb::RaiseArmour:
      return fmt::format("spends a fatigue of {} to raise the armour of {}",
                         label(view.piece(action.target)), view.piece(action.unit).name);
    case Verb::LowerArmour:
      return fmt::format("spends a fatigue of {} to lower its armour",
                         label(view.piece(action.target)));
    case Verb::Divide: {
      const Combat& combat = view.in_progress<Melee>().combat;
      return fmt::format("aims {} dice at the warlord and {} at {}",
                         attack_dice(view.numbers(), combat.defender) - action.amount,
                         action.amount, label(view.piece(combat.attackers.back().unit)));
    }
    case Verb::Sacrifice:
      return fmt::format("gives up a figure of {} for the warlord", view.piece(action.unit).name);
    case Verb::Disengage: {
      const Piece& unit = view.piece(*view.in_progress<Disengagement>().units.begin());
      return fmt::format("falls back with {} {}", with_strength(unit), journey(unit, action.route));
    }
    default:
      return describe_act(view, action);
  }
}

Focus focus_of(const View& view, const Action& action) {
  if (action.verb == Verb::SetUp) {
    return focus_of_setup(action.setup);
  }
  Focus focus{action.unit, action.target, action.route};
  const State& state = view.state();
  if (action.verb == Verb::Determination) {
    focus.piece = view.side(state.prompt.seat).warlord;
  } else if (action.verb == Verb::Disengage) {
    focus.piece = *view.in_progress<Disengagement>().units.begin();
  } else if (state.prompt.question == Question::Move || state.prompt.question == Question::Target) {
    focus.piece = view.in_progress<Activation>().unit;
  } else if (const Melee* melee = std::get_if<Melee>(&state.work.back())) {
    focus = {melee->combat.attackers.front().unit, melee->combat.defender.unit};
  } else if (const Shot* shot = std::get_if<Shot>(&state.work.back())) {
    focus = {shot->combat.attackers.front().unit, shot->combat.defender.unit};
  }
  return focus;
}

Remarks remarks_on(const View& view) {
  Remarks remarks;
  for (const Seat seat : view.field().all_seats()) {
    const Side& side = view.side(seat);
    for (const PieceId id : side.units) {
      if (const int fatigue = view.unit(id).fatigue; fatigue > 0 && view.piece(id).on_table()) {
        remarks.pieces[id].push_back(
            fmt::format("{} fatigue{}", fatigue, view.is_exhausted(id) ? ", exhausted" : ""));
      }
    }
    if (!side.hand.empty()) {
      remarks.seats[seat].push_back("in hand: " + in_words(side.hand));
    }
    for (const AbilityId id : side.loaded) {
      remarks.seats[seat].push_back(
          fmt::format("{}: {}", view.ability(seat, id).name, in_words(side.battle_board[id])));
    }
  }
  return remarks;
}

}  // namespace evenfield::saga
