#include "agents/saga/odds.hpp"

namespace evenfield::saga {
namespace {

using Chances = std::array<double, Odds::most_hits + 1>;

/// Row n holds the chance of each number of successes on n dice.
std::vector<std::vector<double>> binomials(int most_dice, double chance) {
  std::vector<std::vector<double>> rows{{1.0}};
  for (int dice = 1; dice <= most_dice; ++dice) {
    std::vector<double> row(rows.back().size() + 1);
    for (std::size_t successes = 0; successes < rows.back().size(); ++successes) {
      row[successes] += rows.back()[successes] * (1 - chance);
      row[successes + 1] += rows.back()[successes] * chance;
    }
    rows.push_back(row);
  }
  return rows;
}

double chance_of(int needs) { return (7 - needs) / 6.0; }

/// For each number of hits, the chances of how many are left after the defence dice.
std::vector<Chances> hits_left(int most_hits, int save, int extra) {
  const auto cancels = binomials(most_hits + extra, chance_of(save));
  std::vector<Chances> left;
  for (int hits = 0; hits <= most_hits; ++hits) {
    Chances& chances = left.emplace_back();
    int remaining = hits;
    for (const double chance : cancels[static_cast<std::size_t>(defence_dice(hits, extra))]) {
      chances[static_cast<std::size_t>(std::clamp(remaining--, 0, Odds::most_hits))] += chance;
    }
  }
  return left;
}

Chances mixture(const std::vector<double>& hits, const std::vector<Chances>& left) {
  Chances total{};
  for (std::size_t count = 0; count < hits.size(); ++count) {
    for (std::size_t remaining = 0; remaining < total.size(); ++remaining) {
      total[remaining] += hits[count] * left[count][remaining];
    }
  }
  return total;
}

}  // namespace

Odds::Odds(const Chances& chances) {
  double tail = 0;
  for (std::size_t hits = chances.size(); hits-- > 0;) {
    tail += chances[hits];
    // Vanishing chances become 0: arithmetic on subnormal floats is very slow.
    at_least_[hits] = tail < 1e-9 ? 0 : static_cast<float>(tail);
  }
  for (std::size_t most = 1; most < chances.size(); ++most) {
    mean_up_to_[most] = mean_up_to_[most - 1] + at_least_[most];
  }
}

const OddsTable& OddsTable::shared() {
  static const OddsTable table;
  return table;
}

OddsTable::OddsTable() : odds_(position(6, most_extra, true, most_dice) + never + 1) {
  for (int save = 2; save <= 6; ++save) {
    for (int extra = 0; extra <= most_extra; ++extra) {
      add_defence(save, extra);
    }
  }
}

void OddsTable::add_defence(int save, int extra) {
  const std::vector<Chances> left = hits_left(most_dice, save, extra);
  for (const bool reroll : {false, true}) {
    for (int needs = 1; needs <= never; ++needs) {
      const double miss = 1 - chance_of(needs);
      const auto hits = binomials(most_dice, 1 - (reroll ? miss * miss : miss));
      for (int dice = 0; dice <= most_dice; ++dice) {
        odds_[position(save, extra, reroll, dice) + column(needs)] =
            Odds(mixture(hits[static_cast<std::size_t>(dice)], left));
      }
    }
  }
}

}  // namespace evenfield::saga
