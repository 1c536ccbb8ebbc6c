#include "sim/core/formation.hpp"

#include <limits>

namespace evenfield {
namespace {

using Formations = std::array<Formation, max_members + 1>;

constexpr float ring_radius(std::size_t in_ring, const Formation& core) {
  const float elbow_room = in_ring == 1 ? 0 : 1 / direction(0.5 / static_cast<double>(in_ring)).y;
  return std::max(elbow_room, core.radius > 0 ? core.radius + 1 : 0);
}

/// The tightest ring around one of the smaller formations.
constexpr Formation pack(std::size_t members, const Formations& smaller) {
  std::size_t in_core = 0;
  float tightest = std::numeric_limits<float>::max();
  for (std::size_t count = 0; count < members; ++count) {
    const float radius = ring_radius(members - count, smaller[count]);
    if (radius < tightest) {
      tightest = radius;
      in_core = count;
    }
  }
  Formation formation = smaller[in_core];
  // Never below the smaller formation's, so that a loss cannot make a piece overlap another.
  formation.radius = std::max(tightest + 1, smaller[members - 1].radius);
  for (std::size_t place = in_core; place < members; ++place) {
    const double turns =
        static_cast<double>(place - in_core) / static_cast<double>(members - in_core);
    formation.places[place] = direction(turns) * tightest;
  }
  return formation;
}

constexpr Formations formations = [] {
  Formations all{};
  for (std::size_t members = 1; members < all.size(); ++members) {
    all[members] = pack(members, all);
  }
  return all;
}();

}  // namespace

const Formation& formation_of(int members) { return formations[static_cast<std::size_t>(members)]; }

}  // namespace evenfield
