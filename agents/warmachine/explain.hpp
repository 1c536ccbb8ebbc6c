#pragma once

// The agent's reasons in words. All of it is for replays, and needs a notebook.

#include "agents/planner.hpp"
#include "agents/warmachine/sheets.hpp"
#include "sim/systems/warmachine/action.hpp"

namespace evenfield::warmachine {

[[gnu::cold]] Note explain(const View& view, const Action& action,
                           std::initializer_list<Reason> reasons);

/// Starts a model's plan afresh. `rule` is for one that weighs nothing.
[[gnu::cold]] void explain_planning(const Context& context, PieceId id, std::string_view rule);
/// Adds a move that ends at `place` to its model's plan. `score` is on the scale of the places'
/// values.
[[gnu::cold]] void explain_move(const Context& context, const Action& move, const Survey& survey,
                                const Prospect& place, Reason gain, float score, bool leads);
/// Adds the places that came next to the plan's best, and were not looked into.
[[gnu::cold]] void explain_other_places(const Context& context, const Action& best,
                                        const Survey& survey, float score);

/// Adds the habit that the action follows, if it was not weighed.
void complete_account(const View& view, const Action& action, Notebook& notebook);

}  // namespace evenfield::warmachine
