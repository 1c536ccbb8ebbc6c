#pragma once

// The agent's reasons in words. All of it is for replays, and needs a notebook.

#include "agents/planner.hpp"
#include "agents/saga/plan.hpp"

namespace evenfield::saga {

/// For an action that answers what is being asked.
Note explain(const Context& context, const Action& action, std::vector<Reason> reasons);

/// What was weighed for one kind of activation of a unit. Its choice is the plan's option.
Deliberation& page_of(const Context& context, PieceId unit, Intent intent);

/// Adds the best place, with what else the move to it brings, and the places next to best.
void explain_places(const Context& context, PieceId unit, const Survey& survey,
                    const Prospect& best, const std::vector<Reason>& costs, float free_shot);
/// A move that takes no route, or one out of a building.
void explain_task(const Context& context, PieceId unit, const Option& task,
                  std::vector<Reason> reasons);
/// A charge, or an approach to one, which has no route yet.
void explain_fight(const Context& context, PieceId unit, Intent intent, const Option& fight,
                   std::vector<Reason> reasons);
/// Says whether a way has been found to one of those.
void explain_way(const Context& context, PieceId unit, Intent intent, const Option& fight);
void explain_shot(const Context& context, PieceId unit, PieceId target, std::vector<Reason> reasons,
                  bool leads);

/// A unit's plan, as one of the activations to choose from.
Note explain_activation(const Context& context, PieceId unit, Intent intent, float score);

/// Adds the plan that the action carries out, or else the habit that it follows.
void complete_account(const View& view, const Action& action, Notebook& notebook);

}  // namespace evenfield::saga
