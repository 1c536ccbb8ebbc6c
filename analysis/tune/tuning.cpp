#include "analysis/tune/tuning.hpp"

#include <algorithm>
#include <cmath>

namespace evenfield {

bool Tuning::is_met() const {
  return !attainments.empty() && std::ranges::all_of(attainments, &Attainment::is_met);
}

Tuning confirm(const Proposal& proposal, const std::vector<Target>& targets, const Gauge& gauge,
               const RunResult& result) {
  constexpr double rounding = 1e-12;
  Tuning tuning{.proposal = proposal, .unfinished = gauge.unfinished().value};
  for (std::size_t position = 0; position < targets.size(); ++position) {
    const Target& target = targets[position];
    const std::optional<Estimate> paired = gauge.miss(position);
    if (!paired) {
      tuning.attainments.clear();
      break;
    }
    const Estimate achieved = *estimate_of(target.metric, result);
    const double aim = target.other ? estimate_of(*target.other, result)->value : target.value;
    const Estimate miss =
        target.other ? *paired
                     : Estimate{achieved.value - aim, achieved.low - aim, achieved.high - aim};
    const bool is_met = result.complete && std::abs(miss.value) <= target.tolerance + rounding &&
                        tuning.unfinished <= most_unfinished;
    tuning.attainments.push_back({target, aim, achieved, miss, is_met});
  }
  return tuning;
}

}  // namespace evenfield
