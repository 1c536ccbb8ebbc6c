#pragma once

// What rule systems and agents tell a replay, beyond the events on the board.

#include <string>
#include <string_view>
#include <vector>

#include "sim/core/ids.hpp"
#include "sim/core/route.hpp"

namespace evenfield {

/// What only the rule system knows of the position, such as `2 fatigue`.
struct Remarks {
  ById<PieceId, std::vector<std::string>, max_pieces> pieces;
  BySeat<std::vector<std::string>> seats;
};

/// Where on the table an action happens.
struct Focus {
  PieceId piece = PieceId::None;
  PieceId target = PieceId::None;
  Route route;
};

struct Reason {
  std::string_view what;  ///< A literal.
  float worth = 0;
};

/// Something that an agent thought of doing.
struct Alternative {
  std::string text;
  Focus focus;
  std::vector<Reason> reasons;
  bool is_chosen = false;

  [[nodiscard]] float score() const {
    float sum = 0;
    for (const Reason& reason : reasons) {
      sum += reason.worth;
    }
    return sum;
  }
};

/// One question that an agent put to itself on the way to a decision.
struct Deliberation {
  std::string question;
  std::string rule;  ///< What it went by, in place of scores or beside them.
  std::vector<Alternative> alternatives;
};

}  // namespace evenfield
