#include "sim/systems/mordheim/play.hpp"

#include <array>
#include <numeric>
#include <utility>

#include "sim/systems/mordheim/muster.hpp"
#include "sim/systems/mordheim/neutrals.hpp"
#include "sim/systems/mordheim/volley.hpp"

namespace evenfield::mordheim {

void Play::tell_roll(PieceId id, std::string_view purpose, std::span<const int> faces,
                     std::string_view outcome) const {
  journal()->roll(
      id == PieceId::None ? std::string(purpose) : fmt::format("{}, {}", label(piece(id)), purpose),
      faces, outcome);
}

int Play::roll(PieceId id, std::string_view purpose, int dice, int sides) {
  FixedList<int, 6> faces;
  while (std::ssize(faces) < dice) {
    faces.push_back(below(sides) + 1);
  }
  const int total = std::accumulate(faces.begin(), faces.end(), 0);
  if (journal() != nullptr) [[unlikely]] {
    tell_roll(id, purpose, faces,
              fmt::format("{}D{}", dice > 1 ? std::to_string(dice) : "", sides));
  }
  return total;
}

int Play::roll_for(PieceId id, std::string_view purpose, int need) {
  const int face = below(6) + 1;
  if (journal() != nullptr) [[unlikely]] {
    tell_roll(id, purpose, {&face, 1},
              fmt::format("needs {}+, {}", need, face >= need ? "made" : "failed"));
  }
  if (face >= need || id == PieceId::None || !model(id).has_luck ||
      std::exchange(edit(id).has_used_luck, true)) {
    return face;
  }
  const int again = roll_for(id, "rolling again for luck", need);
  edit(id).has_luck = again != 1;
  return again;
}

bool Play::tests(PieceId id, std::string_view purpose, int value) {
  const int face = below(6) + 1;
  const int most = std::min(value, 5);
  if (journal() != nullptr) [[unlikely]] {
    tell_roll(id, purpose, {&face, 1},
              fmt::format("needs {} or less, {}", most, face <= most ? "passed" : "failed"));
  }
  return face <= most;
}

bool Play::holds_nerve(PieceId id, std::string_view purpose, int leadership) {
  const std::array<int, 2> faces{below(6) + 1, below(6) + 1};
  const bool holds = faces[0] + faces[1] <= leadership;
  if (journal() != nullptr) [[unlikely]] {
    tell_roll(id, purpose, faces,
              fmt::format("Ld {}, {}", leadership, holds ? "passed" : "failed"));
  }
  return holds;
}

Point Play::random_direction() {
  constexpr int bearings = 360;
  return direction(static_cast<double>(below(bearings)) / bearings);
}

void Play::refresh(PieceId id) {
  const Model& changed = model(id);
  const bool is_stuck = changed.turns_to_sink > 0;
  const bool is_down = changed.injury != Injury::None || changed.unsteady_turns > 0 ||
                       (is_stuck && options().stuck_are_down);
  edited_.standing.set(id, is_present(id) && !is_down);
  TagSet tags = piece(id).tags;
  const auto note = [&](Mark mark, bool holds) {
    holds ? tags.insert(tag_of(mark)) : tags.erase(tag_of(mark));
  };
  note(Mark::Mounted, changed.mount != nullptr);
  note(Mark::Ambusher, changed.is_ambusher);
  note(Mark::Aboard, is_aboard(id));
  note(Mark::Hidden, edited_.hidden.contains(id));
  note(Mark::KnockedDown, changed.injury == Injury::KnockedDown);
  note(Mark::Stunned, changed.injury == Injury::Stunned);
  note(Mark::Fleeing, changed.is_fleeing);
  note(Mark::Stuck, is_stuck);
  note(Mark::Down, is_down);
  note(Mark::Damaged, changed.warrior == nullptr && wagon(id).is_damaged);
  note(Mark::Manned, changed.warrior == nullptr && wagon(id).crew.meets(friends_of(owner(id))));
  edit_board().set_tags(id, tags);
  edit_board().set_prone(id, changed.injury != Injury::None);
}

void Play::engage(PieceId first, PieceId second) {
  for (const auto& [id, foe] : {std::pair(first, second), std::pair(second, first)}) {
    const ModelSet fighters = is_wagon(id) ? wagon(id).crew : ModelSet{id};
    for (const PieceId fighter : fighters) {
      edit(fighter).bout.is_first_round =
          model(fighter).bout.is_first_round || !is_engaged(fighter);
    }
    edit(id).foes.insert(foe);
    edited_.engaged.insert(id);
    reveal(id);
  }
}

void Play::part(PieceId first, PieceId second) {
  for (const auto& [id, foe] : {std::pair(first, second), std::pair(second, first)}) {
    edit(id).foes.erase(foe);
    edited_.engaged.set(id, !model(id).foes.empty());
  }
}

void Play::disengage(PieceId id) {
  for (const PieceId foe : ModelSet(model(id).foes)) {
    part(id, foe);
  }
}

void Play::reveal(PieceId id) {
  if (edited_.hidden.contains(id)) {
    edited_.hidden.erase(id);
    refresh(id);
    tell(id, "is no longer hidden");
  }
}

void Play::take_in_table() {
  edited_.lie = lie_of(board());
  edited_.last_volley = nullptr;
  place_neutrals(*this);
}

void Play::carry_out(std::size_t procedure) {
  const Volley& volley = rules().volleys[procedure];
  // A warband that has routed takes no more turns, though the clock still passes its seat.
  if (!volley.is_each_turn || !side(field().clock.active).has_routed) {
    fire_volley(*this, volley);
  }
}

void Play::conclude() { count_survivors(*this); }

}  // namespace evenfield::mordheim
