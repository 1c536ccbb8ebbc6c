#include "agents/play.hpp"

#include "sim/referee/verdict.hpp"

namespace evenfield {

const Style& style_for(const Lineup& lineup, Seat seat, int order) {
  const Style* by_order =
      order >= 0 ? lineup.by_order[static_cast<std::size_t>(order)].get() : nullptr;
  return by_order != nullptr ? *by_order : *lineup.by_seat[seat];
}

GameRecord record_of(const Scenario& scenario, const Field& field, const Lineup& lineup) {
  GameRecord record{.rounds = field.clock.round,
                    .ending = field.clock.ending,
                    .activations = field.activations,
                    .rule_counts = field.rule_counts};
  const Verdict verdict =
      is_unfinished(record.ending) ? Verdict{} : judge(scenario, field).value_or(Verdict{});
  record.leaders = verdict.leaders;
  for (const Seat seat : field.all_seats()) {
    const SeatState& state = field.seats[seat];
    SeatRecord& entry = record.seats[seat];
    entry = {.order = state.order,
             .edge = state.edge,
             .points = verdict.points[seat],
             .agent = style_for(lineup, seat, state.order).name};
    for (const TallyId tally : IdRange<TallyId>(scenario.tally_names.size())) {
      entry.tallies[tally] = state.tally(tally);
    }
  }
  return record;
}

}  // namespace evenfield
