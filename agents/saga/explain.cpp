#include "agents/saga/explain.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "agents/explain.hpp"
#include "sim/systems/saga/describe.hpp"

namespace evenfield::saga {
namespace {

/// In the order of `Question`.
constexpr std::array<std::string_view, 11> questions_in_words{
    "Which dice to lift",
    "What to spend a die on",
    "Which unit to activate",
    "Whether to react",
    "How to move",
    "What to shoot at",
    "Whether to trade attack dice for defence",
    "What to add to the combat",
    "How to divide the dice",
    "Who falls for the warlord",
    "Where to fall back to"};

std::string question_of(const View& view) {
  return std::string(questions_in_words[index_of(view.state().prompt.question)]);
}

std::string fight_in_words(const View& view, Intent intent, const Option& fight) {
  const std::string target = label(view.piece(fight.target));
  if (intent == Intent::Approach) {
    return fmt::format("closes on {}, to charge with its next move", target);
  }
  return fight.partner == PieceId::None ? "charges " + target
                                        : fmt::format("charges {}, Side by Side with {}", target,
                                                      view.piece(fight.partner).name);
}

std::string task_in_words(const View& view, const Option& task) {
  if (task.building != FeatureId::None) {
    return fmt::format("enters the {}", view.board()[task.building].name);
  }
  return task.route.empty() ? "works where it stands"
                            : "comes out to " + place_in_words(task.route.back());
}

/// Whether a planned move is the one that is made.
bool is_carried_out(const Alternative& planned, Intent intent, const Action& action) {
  if (!planned.is_chosen || (intent == Intent::Charge) != (action.verb == Verb::Charge)) {
    return false;
  }
  const Route& route = planned.focus.route;
  return route.empty() ? action.route.empty()
                       : !action.route.empty() && route.back() == action.route.back();
}

Deliberation account_of_move(const View& view, const Action& action, Notebook& notebook) {
  const auto& move = view.in_progress<Activation>();
  Deliberation all{question_of(view)};
  if (move.must_stand) {
    all.rule = "It may not move.";
    return all;
  }
  if (!move.must_engage.empty() && !move.may_stand) {
    all.rule = "It must charge.";
  } else {
    add_to(all, {"stays where it is", {move.unit}, {{}}}, action.verb == Verb::Pass);
  }
  for (const Intent intent : {Intent::Move, Intent::Approach, Intent::Charge}) {
    for (Alternative planned : notebook.plan(move.unit, index_of(intent)).alternatives) {
      const bool is_made = is_carried_out(planned, intent, action);
      planned.is_chosen = false;
      add_to(all, std::move(planned), is_made);
    }
  }
  return all;
}

Deliberation account_of_shot(const View& view, const Action& action, Notebook& notebook) {
  Deliberation shots = notebook.plan(view.in_progress<Activation>().unit, index_of(Intent::Shoot));
  shots.question = question_of(view);
  if (action.verb == Verb::Pass) {
    const bool had_a_shot = std::ranges::any_of(shots.alternatives, &Alternative::is_chosen);
    shots.rule = had_a_shot ? "A throw would forfeit what the move has earned."
                            : "No enemy is in range and in sight.";
  }
  for (Alternative& shot : shots.alternatives) {
    shot.is_chosen = shot.focus.target == action.target;
  }
  return shots;
}

std::string_view habit_behind(const View& view, const Action& action) {
  switch (view.state().prompt.question) {
    case Question::LiftDice:
      return "Dice that would be hard to roll again stay on the board, while enough others are "
             "left to roll.";
    case Question::PlaceDice:
      if (action.verb == Verb::Pass) {
        return "No die is left that could pay for anything worth having.";
      }
      return action.verb == Verb::Use ? "An orders ability is played as soon as it is paid for."
                                      : "An ability that turns dice into more dice comes first.";
    case Question::Activate:
      return "A volley comes first, whenever it would do any harm.";
    case Question::Sacrifice:
      return "Nobody falls for a warlord who must die anyway.";
    default:
      return "Nothing else is open to it.";
  }
}

}  // namespace

Note explain(const Context& context, const Action& action, std::vector<Reason> reasons) {
  const View& view = context.view;
  return {question_of(view), {describe(view, action), focus_of(view, action), std::move(reasons)}};
}

Deliberation& page_of(const Context& context, PieceId unit, Intent intent) {
  return context.judgement.notebook()->plan(unit, index_of(intent));
}

void explain_places(const Context& context, PieceId unit, const Survey& survey,
                    const Prospect& best, const std::vector<Reason>& costs, float free_shot) {
  std::vector<Prospect> places = survey.rivals_of(best.at);
  places.push_back(best);
  for (const Prospect& place : places) {
    const bool is_best = &place == &places.back();
    std::vector<Reason> reasons = reasons_for(place, survey.here());
    reasons.insert(reasons.end(), costs.begin(), costs.end());
    reasons.push_back({"javelins from there", is_best ? free_shot : 0});
    add_to(page_of(context, unit, Intent::Move),
           {"moves to " + place_in_words(place.at), {.piece = unit, .route = {place.at}}, reasons},
           is_best);
  }
}

void explain_task(const Context& context, PieceId unit, const Option& task,
                  std::vector<Reason> reasons) {
  add_to(
      page_of(context, unit, Intent::Move),
      {task_in_words(context.view, task), {.piece = unit, .route = task.route}, std::move(reasons)},
      true);
}

void explain_fight(const Context& context, PieceId unit, Intent intent, const Option& fight,
                   std::vector<Reason> reasons) {
  std::string_view remainder = "the enemy could stop it short";
  if (intent == Intent::Approach) {
    remainder = "the second move tires it, and may fail";
  } else if (fight.partner != PieceId::None) {
    remainder = "the partner's help, less its cost and the risk of falling short";
  }
  add_to(
      page_of(context, unit, intent),
      with_score(
          {fight_in_words(context.view, intent, fight), {unit, fight.target}, std::move(reasons)},
          fight.value, remainder),
      false);
}

void explain_way(const Context& context, PieceId unit, Intent intent, const Option& fight) {
  const std::string text = fight_in_words(context.view, intent, fight);
  for (Alternative& alternative : page_of(context, unit, intent).alternatives) {
    if (alternative.text != text || alternative.focus.target != fight.target) {
      continue;
    }
    alternative.is_chosen = !fight.route.empty();
    alternative.focus.route = fight.route;
    if (fight.route.empty()) {
      alternative.text += ", but finds no way there";
    }
  }
}

void explain_shot(const Context& context, PieceId unit, PieceId target, std::vector<Reason> reasons,
                  bool leads) {
  add_to(page_of(context, unit, Intent::Shoot),
         {"shoots at " + label(context.view.piece(target)), {unit, target}, std::move(reasons)},
         leads);
}

Note explain_activation(const Context& context, PieceId unit, Intent intent, float score) {
  const std::vector<Alternative>& weighed = page_of(context, unit, intent).alternatives;
  const auto planned = std::ranges::find_if(weighed, &Alternative::is_chosen);
  Alternative alternative = planned == weighed.end() ? Alternative{"rests", {unit}} : *planned;
  alternative.is_chosen = false;
  alternative.text = fmt::format("{} {}", context.view.piece(unit).name, alternative.text);
  std::string_view remainder = "the warlord waits to see where his guards go";
  if (intent == Intent::Rest) {
    remainder = "the fatigue that it sheds, and what it can do next";
  } else if (intent == Intent::Shoot) {
    remainder = "fatigue";
  }
  return {question_of(context.view), with_score(std::move(alternative), score, remainder)};
}

void complete_account(const View& view, const Action& action, Notebook& notebook) {
  const Question question = view.state().prompt.question;
  if (question == Question::Move) {
    notebook.add(account_of_move(view, action, notebook));
  } else if (question == Question::Target) {
    notebook.add(account_of_shot(view, action, notebook));
  } else if (notebook.is_blank()) {
    notebook.add(Deliberation{question_of(view), std::string(habit_behind(view, action))});
  }
}

}  // namespace evenfield::saga
