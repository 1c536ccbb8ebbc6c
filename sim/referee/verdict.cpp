#include "sim/referee/verdict.hpp"

#include <limits>

namespace evenfield {

int Verdict::margin(const Field& field, Seat seat) const {
  int best_rival = std::numeric_limits<int>::min();
  for (const Seat rival : field.all_seats()) {
    if (rival != seat) {
      best_rival = std::max(best_rival, points[rival]);
    }
  }
  return points[seat] - best_rival;
}

std::optional<Verdict> judge(const Scenario& scenario, const Field& field) {
  for (const Result& result : scenario.results) {
    SeatSet suited;
    for (const Seat seat : field.all_seats()) {
      if (result.condition.holds({&field, seat})) {
        suited.insert(seat);
      }
    }
    if (suited.empty()) {
      continue;
    }
    Verdict verdict{.rule = result.rule};
    for (const Seat seat : field.all_seats()) {
      const Expression& award =
          suited.contains(seat) ? result.for_those_it_suits : result.for_the_others;
      verdict.points[seat] = award.whole({&field, seat});
    }
    for (const Seat seat : field.all_seats()) {
      if (verdict.margin(field, seat) >= 0) {
        verdict.leaders.insert(seat);
      }
    }
    return verdict;
  }
  return std::nullopt;
}

}  // namespace evenfield
