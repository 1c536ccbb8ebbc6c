#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "sim/referee/commentary.hpp"

namespace evenfield {

/// An alternative, and the question that it answers.
struct Note {
  std::string question;
  Alternative alternative;
};

/// Where agents write down what they weigh, in a game that is played for a replay. Writing changes
/// nothing in their play.
class Notebook {
 public:
  /// For the decision in hand. One that `leads` is the choice so far. It replaces an alternative in
  /// the same words, unless that leads it.
  void add(Note note, bool leads);
  void add(Deliberation deliberation) { current_.push_back(std::move(deliberation)); }
  [[nodiscard]] bool is_blank() const { return current_.empty(); }

  /// A plan is made ahead of the decision that acts on it. A piece may have several.
  Deliberation& plan(PieceId piece, std::size_t slot = 0) { return plans_[{piece, slot}]; }

  /// The deliberations since this was last asked, each with its best alternatives in order of
  /// score, and its choice among them. A blind agent's have no scores.
  std::vector<Deliberation> take(bool is_blind);

 private:
  std::vector<Deliberation> current_;
  std::map<std::pair<PieceId, std::size_t>, Deliberation> plans_;
};

/// Adds an alternative, as `Notebook::add` does.
void add_to(Deliberation& deliberation, Alternative alternative, bool leads);

/// Adds a reason for whatever part of the score the others do not account for.
Alternative with_score(Alternative alternative, float score, std::string_view remainder);

}  // namespace evenfield
