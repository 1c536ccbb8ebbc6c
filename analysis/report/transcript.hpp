#pragma once

#include <functional>
#include <string_view>

#include "scenarios/loader/loader.hpp"

namespace evenfield {

using LineSink = std::function<void(std::string_view line)>;

/// Plays one game and tells it line by line: every decision, die and loss, then the result.
/// If the game throws, the sink already has all that led up to it.
void tell_game(const Variant& variant, GameKey key, const LineSink& sink);

}  // namespace evenfield
