#pragma once

#include <exception>
#include <string>

#include "agents/match.hpp"

namespace evenfield::page {

/// One game or campaign, step by step, as the viewer plays it.
struct Recording {
  std::string json;
  GameRecord record;
  std::exception_ptr failure;  ///< If the game threw. The steps then go as far as it got.
};

Recording record_game(const Match& match, GameKey key);

/// Deflated and in base 64, which is about a tenth of the size.
std::string packed(const Recording& recording);

}  // namespace evenfield::page
