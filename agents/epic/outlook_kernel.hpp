#pragma once

// Who could shoot at whom if a detachment stood in a place, for eight enemies at a time.

#include <array>
#include <span>

#include "agents/epic/reading.hpp"

namespace evenfield::epic {

using ByRival = std::array<float, max_detachments>;

/// A detachment's enemies, by column. Every distance is between the middles of the two.
struct RivalColumns {
  static constexpr std::size_t batch = 8;

  std::size_t count = 0;
  ByRival x;
  ByRival y;
  ByRival spread;
  ByRival own_reach;      ///< At which half of the detachment has the enemy in range.
  ByRival their_reach;    ///< The same for the enemy.
  ByRival own_if_hidden;  ///< The share of its fire that counts where sight seems blocked.
  ByRival theirs_if_hidden;

  /// Gives the spare lanes of the last batch something to read.
  void fill_up() {
    for (std::size_t spare = count; spare % batch != 0; ++spare) {
      x[spare] = y[spare] = own_reach[spare] = their_reach[spare] = 0;
      own_if_hidden[spare] = theirs_if_hidden[spare] = 0;
      spread[spare] = 1;
    }
  }
};

struct Lookout {
  Point at;
  Length spread;
  Length sight_depth;
  std::span<const Blot> woods;
  std::span<const Blot> hills;
};

struct Prospects {
  ByRival apart;
  ByRival own_fire;  ///< The share that would tell, for range and sight.
  ByRival their_fire;
};

/// Runs the widest vector code that the processor has. Every width gives the same bits.
void look_round(const Lookout& lookout, const RivalColumns& rivals, Prospects& prospects);

}  // namespace evenfield::epic
