#include "agents/notebook.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace evenfield {
namespace {

constexpr std::size_t most_alternatives = 5;
/// Less than this is the noise that breaks ties, or would be printed as 0.
constexpr float least_reason = 0.005F;

void keep_the_best(std::vector<Alternative>& alternatives) {
  std::ranges::stable_sort(alternatives, std::greater(), [](const Alternative& one) {
    // The choice comes first among those that only the tie-break parted.
    return one.score() + (one.is_chosen ? least_reason : 0);
  });
  if (alternatives.size() > most_alternatives) {
    const auto last = alternatives.begin() + most_alternatives - 1;
    if (const auto chosen =
            std::find_if(last, alternatives.end(), std::mem_fn(&Alternative::is_chosen));
        chosen != alternatives.end()) {
      std::iter_swap(last, chosen);
    }
    alternatives.resize(most_alternatives);
  }
}

void drop_slight_reasons(Alternative& alternative) {
  std::erase_if(alternative.reasons,
                [](const Reason& reason) { return std::abs(reason.worth) < least_reason; });
  if (alternative.reasons.empty()) {
    alternative.reasons.push_back({"nothing gained or lost", 0});
  }
}

}  // namespace

void add_to(Deliberation& deliberation, Alternative alternative, bool leads) {
  const auto same = std::ranges::find_if(deliberation.alternatives, [&](const Alternative& other) {
    return other.text == alternative.text && other.focus.piece == alternative.focus.piece &&
           other.focus.target == alternative.focus.target;
  });
  if (same != deliberation.alternatives.end()) {
    if (same->is_chosen && !leads) {
      return;
    }
    deliberation.alternatives.erase(same);
  }
  if (leads) {
    for (Alternative& other : deliberation.alternatives) {
      other.is_chosen = false;
    }
    alternative.is_chosen = true;
  }
  deliberation.alternatives.push_back(std::move(alternative));
}

Alternative with_score(Alternative alternative, float score, std::string_view remainder) {
  alternative.reasons.push_back({remainder, score - alternative.score()});
  return alternative;
}

void Notebook::add(Note note, bool leads) {
  const auto found = std::ranges::find(current_, note.question, &Deliberation::question);
  add_to(found != current_.end() ? *found
                                 : current_.emplace_back(Deliberation{std::move(note.question)}),
         std::move(note.alternative), leads);
}

std::vector<Deliberation> Notebook::take(bool is_blind) {
  for (Deliberation& deliberation : current_) {
    if (is_blind && !deliberation.alternatives.empty()) {
      deliberation.rule = "This agent picks at random among the candidates.";
    }
    for (Alternative& alternative : deliberation.alternatives) {
      if (is_blind) {
        alternative.reasons.clear();
      } else if (!alternative.reasons.empty()) {
        drop_slight_reasons(alternative);
      }
    }
    keep_the_best(deliberation.alternatives);
  }
  return std::exchange(current_, {});
}

}  // namespace evenfield
