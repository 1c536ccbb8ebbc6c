#include "agents/stakes.hpp"

#include <algorithm>

#include "sim/referee/objectives.hpp"
#include "sim/referee/verdict.hpp"

namespace evenfield {
namespace {

constexpr int probes = 8;
constexpr int widest_stride = 256;

/// How far, and which way, play can move a seat's tally from where it starts.
int span_of(const Objective& objective, const Field& field, Seat seat) {
  const auto* destroy = std::get_if<Destroy>(&objective.aim);
  const auto* survive = std::get_if<Survive>(&objective.aim);
  if (destroy == nullptr && survive == nullptr) {
    return probes * widest_stride;
  }
  float span = 0;
  for (const Piece& piece : field.board.pieces()) {
    const Scope scope{&field, seat, &piece};
    if (destroy != nullptr && piece.seat != seat) {
      span += bounty_of(*destroy, scope) * static_cast<float>(piece.strength);
    } else if (survive != nullptr && piece.seat == seat && survive->pieces.holds(scope)) {
      span -= 1;
    }
  }
  return static_cast<int>(std::ceil(span - tolerance));
}

class Prober {
 public:
  Prober(const Scenario& scenario, Field& field, Seat seat)
      : scenario_(scenario), field_(field), seat_(seat), level_(margin()) {}

  /// The margin's change for each point of `scorer`'s tally. Wider steps find a distant threshold.
  float slope(TallyId tally, Seat scorer, int span) {
    int& earned = field_.seats[scorer].earned[tally];
    const int start = earned;
    float change = 0;
    float points = 0;
    for (int stride = 1; change == 0 && stride <= widest_stride; stride *= 2) {
      points = 0;
      for (int probe = 1; probe <= probes; ++probe) {
        const int step = std::clamp(span, -probe * stride, probe * stride);
        earned = start + step;
        change += static_cast<float>(margin() - level_);
        points += static_cast<float>(step);
      }
    }
    earned = start;
    return points == 0 ? 0 : change / points;
  }

  [[nodiscard]] float widest_margin() const { return static_cast<float>(widest_); }

 private:
  int margin() {
    try {
      const std::optional<Verdict> verdict = judge(scenario_, field_);
      const int value = verdict ? verdict->margin(field_, seat_) : 0;
      widest_ = std::max(widest_, std::abs(value));
      return value;
    } catch (const ScenarioFault&) {
      // An imagined score may be one that no game reaches; a real one is reported in play.
      return 0;
    }
  }

  const Scenario& scenario_;
  Field& field_;
  Seat seat_;
  int widest_ = 1;
  int level_;
};

}  // namespace

Stakes find_stakes(const Scenario& scenario, Field field, Seat seat) {
  // The probes start from a level game in its last round, with everyone on the table.
  field.clock.round = scenario.rounds.value_or(1);
  for (const PieceId id : field.board.ids()) {
    field.board.place(id, field.board.table().centre(), {0, 1});
  }
  for (const Seat side : field.all_seats()) {
    field.seats[side].head_start = {};
    for (const Objective& objective : scenario.objectives) {
      field.seats[side].earned[objective.tally] = std::max(-span_of(objective, field, side), 0);
    }
  }
  Prober prober(scenario, field, seat);
  const Seat rival = field.seat_after(seat);
  Stakes stakes;
  for (const Objective& objective : scenario.objectives) {
    stakes[objective.tally] = {
        prober.slope(objective.tally, seat, span_of(objective, field, seat)),
        -prober.slope(objective.tally, rival, span_of(objective, field, rival))};
  }
  for (Stake& stake : stakes.items) {
    stake = {stake.own / prober.widest_margin(), stake.enemy / prober.widest_margin()};
  }
  return stakes;
}

}  // namespace evenfield
