#include "agents/errands/race.hpp"

#include <algorithm>
#include <numeric>

namespace evenfield {
namespace {

/// The share of the game that hangs on a chance, by the turns that it needs.
constexpr std::array<float, 5> share_by_turns{0.8F, 0.8F, 0.45F, 0.25F, 0.12F};
/// For a rival that somebody else will beat to it, and for one that somebody else can stop first.
constexpr float outrun_share = 0.6F;
constexpr float second_guard_share = 0.75F;

}  // namespace

void Race::restart(const Field& field, float victory) {
  victory_ = victory;
  next_ = field.seat_after(seat_);
  turns_.items.fill(never);
}

float Race::worth_of_chance(Seat side, int turns) const {
  if (turns >= never) {
    return 0;
  }
  float share =
      share_by_turns[std::min(static_cast<std::size_t>(turns), share_by_turns.size() - 1)];
  if (std::ranges::min(turns_.items) < turns || (side != seat_ && turns_[seat_] == turns)) {
    share *= outrun_share;
  }
  return victory_ * share * (side != seat_ && side != next_ ? second_guard_share : 1);
}

float Race::peril() const {
  float worst = 0;
  for (const Seat side : IdRange<Seat>(max_seats)) {
    worst = side != seat_ && turns_[side] <= 2
                ? std::max(worst, worth_of_chance(side, turns_[side]))
                : worst;
  }
  return victory_ > 0 ? worst / victory_ : 0;
}

Drift drift_of(const Scenario& scenario, const Field& field, const Piece& piece) {
  Drift drift;
  for (const Trigger& trigger : scenario.triggers) {
    const std::optional<Push>& push = trigger.push;
    if (push && push->towards == Push::Towards::Edge && trigger.pieces &&
        trigger.pieces->holds({&field, piece.seat, &piece})) {
      const Length mean = std::accumulate(push->lengths.begin(), push->lengths.end(), 0.0F) / 6;
      drift = {drift.mean - inwards_from(field.edge_called(push->edge)) * mean,
               drift.longest + std::ranges::max(push->lengths)};
    }
  }
  return drift;
}

}  // namespace evenfield
