#include "agents/explain.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace evenfield {
namespace {

constexpr std::size_t most_rivals = 2;
constexpr Length rivals_apart = 3;

Prospect average_of(const Candidates& candidates) {
  Prospect average;
  const auto count = static_cast<float>(candidates.count);
  for (std::size_t position = 0; position < candidates.count; ++position) {
    average.goal += candidates.goal[position] / count;
    average.risk += candidates.risk[position] / count;
    average.value += candidates.value[position] / count;
  }
  return average;
}

Prospect prospect_at(const Candidates& candidates, std::size_t position) {
  return {candidates.place(position), candidates.goal[position], candidates.risk[position],
          candidates.value[position]};
}

}  // namespace

std::vector<Reason> reasons_for(const Prospect& place, const Prospect& other) {
  const float goal = place.goal - other.goal;
  const float safety = other.risk - place.risk;
  const float company = place.value - other.value - goal - safety;
  return {{goal > 0 ? "better for its objective" : "worse for its objective", goal},
          {safety > 0 ? "less danger" : "more danger", safety},
          {company > 0 ? "better placed for prey and friends" : "worse placed for prey and friends",
           company}};
}

std::string place_in_words(Point place) {
  return fmt::format("({:.1f}, {:.1f})", place.x, place.y);
}

std::vector<Prospect> rivals_of(Point taken, const Candidates& candidates, std::size_t first) {
  std::vector<Prospect> open;
  for (std::size_t position = first; position < candidates.count; ++position) {
    if (candidates.open[position] > 0) {
      open.push_back(prospect_at(candidates, position));
    }
  }
  std::ranges::stable_sort(open, std::greater(), &Prospect::value);
  std::vector<Prospect> rivals;
  for (const Prospect& prospect : open) {
    const auto is_near = [&](Point place) { return distance(place, prospect.at) < rivals_apart; };
    if (rivals.size() < most_rivals && !is_near(taken) &&
        std::ranges::none_of(rivals, is_near, &Prospect::at)) {
      rivals.push_back(prospect);
    }
  }
  return rivals;
}

void explain_deployment(const Scenario& scenario, const Field& field, const SetupChoice& choice,
                        const Candidates& candidates, Notebook& notebook) {
  Deliberation deliberation{"Where to deploy",
                            "The best places were taken, so it took the first free one."};
  std::vector<Prospect> places;
  for (std::size_t position = 0; position < candidates.count && places.empty(); ++position) {
    if (candidates.place(position) == choice.at) {
      deliberation.rule = "Each place is scored against an average one in the zone.";
      places = rivals_of(choice.at, candidates, 0);
      places.push_back(prospect_at(candidates, position));
    }
  }
  for (const Prospect& place : places) {
    const SetupChoice there{.piece = choice.piece, .at = place.at};
    add_to(deliberation,
           {describe_setup(scenario, field, there), focus_of_setup(there),
            reasons_for(place, average_of(candidates))},
           place.at == choice.at);
  }
  notebook.add(std::move(deliberation));
}

Deliberation habit_in_setup(Topic topic, const SetupChoice& choice) {
  if (topic == Topic::Choice) {
    return {"What to seal",
            fmt::format("It picks {} blindly, or has no other value.", choice.value)};
  }
  if (topic == Topic::FirstTurn) {
    return {"Whether to go first",
            "An agent goes first whenever it may, unless it plays at random."};
  }
  return {"Where to deploy", "A unit starts inside the building that it means to hold."};
}

}  // namespace evenfield
