#include "sim/systems/warmachine/damage_track.hpp"

namespace evenfield::warmachine {

DamageTrack DamageTrack::row(int boxes) {
  DamageTrack track{.is_plain = true};
  for (int box = 0; box < boxes; ++box) {
    track.add_box(0, Part::None);
  }
  return track;
}

DamageTrack DamageTrack::spiral(std::array<int, 3> aspects) {
  constexpr int shared = 2;
  DamageTrack track;
  for (std::size_t aspect = 0; aspect < aspects.size(); ++aspect) {
    const auto part = static_cast<Part>(index_of(Part::Mind) + aspect);
    const auto odd_branch = static_cast<int>(2 * aspect);
    const int outer = aspects[aspect] - shared;
    for (int box = 0; box < outer; ++box) {
      track.add_box(odd_branch + box % 2, part);
    }
    for (int box = 0; box < shared; ++box) {
      track.columns[2 * aspect + 1].insert(static_cast<BoxId>(track.all.size()));
      track.add_box(odd_branch, part);
    }
  }
  return track;
}

void DamageTrack::add_box(int column, Part part) {
  const auto box = static_cast<BoxId>(all.size());
  all.insert(box);
  columns[static_cast<std::size_t>(column)].insert(box);
  if (part != Part::None) {
    parts[part].insert(box);
  }
}

Boxes DamageTrack::with_damage(Boxes marked, int column, int points) const {
  for (int step = 0; step < column_count; ++step) {
    for (const BoxId box :
         columns[static_cast<std::size_t>((column + step) % column_count)] - marked) {
      if (points-- <= 0) {
        return marked;
      }
      marked.insert(box);
    }
  }
  return marked;
}

Boxes DamageTrack::with_one_healed(Boxes marked) const {
  // Without these a model can do least.
  constexpr std::array<Part, part_count> by_need{Part::Spirit, Part::Cortex,   Part::Body,
                                                 Part::Mind,   Part::Movement, Part::Right,
                                                 Part::Left,   Part::ArcNode};
  const Parts broken = crippled(marked);
  for (const Part part : by_need) {
    if (broken.contains(part)) {
      return marked - Boxes{*parts[part].begin()};
    }
  }
  return marked.empty() ? marked : marked - Boxes{*marked.begin()};
}

Parts DamageTrack::crippled(Boxes marked) const {
  Parts broken;
  for (const Part part : IdRange<Part>(part_count)) {
    if (!parts[part].empty() && (parts[part] - marked).empty()) {
      broken.insert(part);
    }
  }
  return broken;
}

}  // namespace evenfield::warmachine
