#include "analysis/batch/highlights.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace evenfield {
namespace {

/// Of one winner and ending, so that memory does not grow with the games.
constexpr std::size_t most_margins = 2000;

/// The seat's figure less the best of the others'.
template <class Figure>
auto lead_of(Seat seat, std::size_t seat_count, Figure figure) {
  auto best_rival = std::numeric_limits<decltype(figure(seat))>::lowest();
  for (const Seat rival : IdRange<Seat>(seat_count)) {
    best_rival = rival == seat ? best_rival : std::max(best_rival, figure(rival));
  }
  return figure(seat) - best_rival;
}

/// In VP, or in a campaign without them in what it is played for, which is its last tally.
int margin_of(const Scenario& scenario, const GameRecord& game) {
  const bool is_for_spoils = !scenario.awards_vp && !game.stages.empty() && !scenario.is_drawn;
  return lead_of(*game.leaders.begin(), scenario.seat_count, [&](Seat seat) {
    const SeatRecord& record = game.seats[seat];
    return is_for_spoils ? record.tallies[static_cast<TallyId>(scenario.tally_names.size() - 1)]
                         : record.points;
  });
}

float lead_in_troops(const Scenario& scenario, const GameRecord& game) {
  return lead_of(*game.leaders.begin(), scenario.seat_count, [&](Seat seat) {
    float left = game.course.troops_left[seat];
    for (const GameRecord& stage : game.stages) {
      left += stage.course.troops_left[seat];
    }
    return left;
  });
}

/// While nobody is ahead on the score, it goes by troops.
int changes_of_lead(const Scenario& scenario, const GameRecord& game) {
  int changes = 0;
  Seat last = Seat::None;
  const auto follow = [&](Seat leader) {
    if (leader != Seat::None) {
      changes += last != Seat::None && last != leader ? 1 : 0;
      last = leader;
    }
  };
  std::ranges::for_each(leaders_by_stage(scenario, game), follow);
  for (const auto& leaders : game.course.leaders) {
    follow(leaders[leaders[Lead::OnScore] != Seat::None ? Lead::OnScore : Lead::InTroops]);
  }
  follow(game.leaders.size() == 1 ? *game.leaders.begin() : Seat::None);
  return changes;
}

template <class Group>
Count games_in(const Group& group) {
  if constexpr (requires { group.games; }) {
    return group.games;
  } else {
    Count games = 0;
    for (const auto& [key, part] : group) {
      games += games_in(part);
    }
    return games;
  }
}

template <class Groups>
const auto& commonest(const Groups& groups) {
  return std::ranges::max_element(groups, {},
                                  [](const auto& entry) { return games_in(entry.second); })
      ->second;
}

}  // namespace

void Highlights::Extreme::consider(Count game, Rank its_rank) {
  if (!number || its_rank > rank) {
    number = game;
    rank = its_rank;
  }
}

bool has_margins(const Scenario& scenario) {
  return scenario.awards_vp || (leading_trait(scenario) == Trait::Seat && !scenario.is_drawn);
}

void Highlights::add(Count number, const GameRecord& game) {
  int margin = 0;

  if (!game.leaders.empty()) {
    margin = margin_of(*scenario_, game);
    const float troops = lead_in_troops(*scenario_, game);
    most_lopsided_.consider(number, {margin, 0, troops});
    closest_.consider(number, {-margin, changes_of_lead(*scenario_, game), -std::abs(troops)});
  }
  add_alike(kinds_[{Patterns::winner_in(*scenario_, game), game.ending}], margin, game.rounds,
            {1, number});
}

void Highlights::add_alike(ByMargin& margins, int margin, int rounds, const Alike& later) {
  if (margins.size() < most_margins || margins.contains(margin)) {
    Alike& alike = margins[margin][rounds];
    alike.first = alike.games == 0 ? later.first : alike.first;
    alike.games += later.games;
  }
}

Highlights& Highlights::operator+=(const Highlights& later) {
  for (const auto& [kind, margins] : later.kinds_) {
    for (const auto& [margin, lengths] : margins) {
      for (const auto& [rounds, alike] : lengths) {
        add_alike(kinds_[kind], margin, rounds, alike);
      }
    }
  }
  for (const auto extreme : {&Highlights::most_lopsided_, &Highlights::closest_}) {
    if (const Extreme& rival = later.*extreme; rival.number) {
      (this->*extreme).consider(*rival.number, rival.rank);
    }
  }
  return *this;
}

std::optional<Count> Highlights::typical() const {
  return kinds_.empty() ? std::nullopt
                        : std::optional(commonest(commonest(commonest(kinds_))).first);
}

}  // namespace evenfield
