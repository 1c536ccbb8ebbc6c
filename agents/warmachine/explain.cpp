#include "agents/warmachine/explain.hpp"

#include <fmt/format.h>

#include "agents/explain.hpp"
#include "sim/systems/warmachine/describe.hpp"

namespace evenfield::warmachine {
namespace {

std::string question_for(const View& view, const Action& action) {
  switch (action.verb) {
    case Verb::Pass:
    case Verb::Transfer:
      return "Whether to transfer the damage";
    case Verb::Assign:
      return "Who carries the token";
    case Verb::Activate:
      return "Which model goes next";
    case Verb::Place:
      return "Where the token falls";
    case Verb::Surge:
      return fmt::format("What {} takes on for the turn", view.piece(action.model).name);
    case Verb::Cast:
      return view.profile(action.model).spells[action.choice].upkeep
                 ? "Which spell to keep on a friend"
                 : "Which spell to attack with";
    default:
      return fmt::format("Which attack {} makes", view.piece(action.model).name);
  }
}

std::string move_in_words(const View& view, const Action& move) {
  if (move.target == PieceId::None && move.verb != Verb::Aim && move.route.empty()) {
    return fmt::format("{} stays where it is", view.piece(move.model).name);
  }
  const bool closes = move.verb == Verb::Advance && move.target != PieceId::None;
  return describe(view, move) + (closes ? ", to fight " + label(view.piece(move.target)) : "");
}

std::string_view habit_of(Verb verb) {
  switch (verb) {
    case Verb::Control:
      return "A caster keeps what it needs against attacks, and keeps up its spells. A warlock "
             "leaches first from the beast nearest a frenzy.";
    case Verb::StandUp:
      return "With a foe at hand it gives up its movement, and otherwise its action.";
    case Verb::Feat:
      return "A feat is kept until it would do as much as a small model is worth, or might save "
             "the caster.";
    case Verb::Heal:
      return "It mends a crippled beast first, and then itself with points that it can spare.";
    case Verb::Rile:
    case Verb::Tend:
      return "The beasts are left with just the fury that the warlock can leach.";
    case Verb::Shed:
      return "The warlock makes room for the fury that the beasts will need to take on.";
    case Verb::PickUp:
      return "The token is the goal that it has come for.";
    case Verb::ThrowToken:
      return "The token does harm where it is.";
    default:
      return "No move or attack is left that is worth making.";
  }
}

}  // namespace

Note explain(const View& view, const Action& action, std::initializer_list<Reason> reasons) {
  return {question_for(view, action), {describe(view, action), focus_of(view, action), reasons}};
}

void explain_planning(const Context& context, PieceId id, std::string_view rule) {
  context.judgement.notebook()->plan(id) = {
      fmt::format("How {} moves", context.view.piece(id).name), std::string(rule)};
}

void explain_move(const Context& context, const Action& move, const Survey& survey,
                  const Prospect& place, Reason gain, float score, bool leads) {
  Alternative alternative{move_in_words(context.view, move), focus_of(context.view, move),
                          reasons_for(place, survey.here())};
  alternative.reasons.push_back(gain);
  std::string_view remainder = "free strikes, and what it cannot do from there";
  if (move.verb == Verb::Run) {
    remainder = "free strikes, and all that a run gives up";
  } else if (place.at == survey.here().at) {
    remainder = "the shot is counted apart";
  }
  add_to(context.judgement.notebook()->plan(move.model),
         with_score(std::move(alternative), score - survey.here().value, remainder), leads);
}

void explain_other_places(const Context& context, const Action& best, const Survey& survey,
                          float score) {
  const Route taken = focus_of(context.view, best).route;
  for (const Prospect& place : survey.rivals_of(taken.empty() ? survey.here().at : taken.back())) {
    if (place.value <= score) {
      add_to(context.judgement.notebook()->plan(best.model),
             {fmt::format("{} goes to {}", context.view.piece(best.model).name,
                          place_in_words(place.at)),
              {.piece = best.model, .route = {place.at}},
              reasons_for(place, survey.here())},
             false);
    }
  }
}

void complete_account(const View& view, const Action& action, Notebook& notebook) {
  const bool is_weighed =
      action.verb == Verb::Surge || (action.verb >= Verb::Aim && action.verb <= Verb::Cast) ||
      (view.state().prompt.question != Question::Act && action.verb != Verb::Control);
  if (!is_weighed) {
    notebook.add(Deliberation{action.verb == Verb::Pass ? "Why it stops" : "Why",
                              std::string(habit_of(action.verb))});
  }
}

}  // namespace evenfield::warmachine
