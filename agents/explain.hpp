#pragma once

// Reasons in words, for the choices that are the same in every rule system.

#include "agents/notebook.hpp"
#include "agents/planner.hpp"
#include "sim/referee/setup.hpp"

namespace evenfield {

/// Why a place is better than another, or worse.
std::vector<Reason> reasons_for(const Prospect& place, const Prospect& other);

/// `(12.0, 30.5)`
std::string place_in_words(Point place);

/// The best open candidates from `first` on that are well apart from one another, and from `taken`.
std::vector<Prospect> rivals_of(Point taken, const Candidates& candidates, std::size_t first);

void explain_deployment(const Scenario& scenario, const Field& field, const SetupChoice& choice,
                        const Candidates& candidates, Notebook& notebook);

/// For a set-up decision that was not weighed.
Deliberation habit_in_setup(Topic topic, const SetupChoice& choice);

}  // namespace evenfield
