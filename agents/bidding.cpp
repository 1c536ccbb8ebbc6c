#include "agents/bidding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <numeric>

namespace evenfield {
namespace {

constexpr std::uint64_t practice_seed = 0xB1D;
/// Every value has the first games. Those that might be the best then have the rest.
constexpr int first_games = 24;
constexpr int most_games = 120;
/// Values this near the best are looked into, as a share of the widest margin in practice.
constexpr double doubtful_share = 0.3;
/// Values this near the best are all bid, the nearer the more often: practice cannot part them.
constexpr double level_share = 0.1;

constexpr std::array<Seat, 2> both_seats{Seat{0}, Seat{1}};

constexpr Seat rival_of(Seat seat) { return both_seats[1 - index_of(seat)]; }

int value_from(const Bidding::Mix& mix, const SealedChoice& range, Dice& dice) {
  double left = std::accumulate(mix.begin(), mix.end(), 0.0) * dice.fraction();
  int value = range.least;
  for (const double chance : mix) {
    left -= chance;
    if (left < 0) {
      break;
    }
    ++value;
  }
  return std::min(value, range.most);
}

/// `origin` says where the mix comes from, for a replay.
int draw_from(const Bidding::Mix& mix, const SealedChoice& range, Judgement& judgement,
              std::string_view origin) {
  const int drawn = value_from(mix, range, judgement.dice());
  if (Notebook* const notebook = judgement.notebook()) {
    Deliberation deliberation{"What to seal",
                              fmt::format("It draws by chance from a mix {}.", origin)};
    const double total = std::accumulate(mix.begin(), mix.end(), 0.0);
    int value = range.least;
    for (const double weight : mix) {
      add_to(deliberation,
             {.text = fmt::format("seals {}", value),
              .reasons = {{"its chance in the mix", static_cast<float>(weight / total)}}},
             value == drawn);
      ++value;
    }
    notebook->add(std::move(deliberation));
  }
  return drawn;
}

/// The practice games for one choice.
class Trials {
 public:
  Trials(const Scenario& scenario, const SealedChoice& choice, const Bidding::Practice& practice)
      : scenario_(scenario),
        choice_(choice),
        practice_(practice),
        role_(std::ranges::find(scenario.roles, choice.tally, &SideRole::won_by)) {
    for (const Seat seat : both_seats) {
      results_[seat].resize(static_cast<std::size_t>(choice.most - choice.least) + 1);
    }
  }

  /// Plays the seat with that value, and with the role that it bids for, up to so many games.
  void practise(Seat seat, int value, int games) {
    Result& result = results_[seat][position_of(value)];
    const Casting casting = casting_for(seat, value);
    for (; result.games < games; ++result.games) {
      const GameRecord record =
          practice_({practice_seed, static_cast<std::uint64_t>(result.games)}, casting);
      const int margin = margin_in(record, seat);
      result.margins += margin;
      widest_ = std::max(widest_, std::abs(margin));
    }
  }

  /// How far the value falls short of the seat's best, each against the rival's best answer to it.
  [[nodiscard]] double regret(Seat seat, int value) const {
    double best = assured(seat, value);
    for (int other = choice_.least; other <= choice_.most; ++other) {
      best = std::max(best, assured(seat, other));
    }
    return (best - assured(seat, value)) / widest_;
  }

 private:
  struct Result {
    int games = 0;
    double margins = 0;
  };

  [[nodiscard]] bool is_for_a_role() const { return role_ != scenario_.roles.end(); }
  [[nodiscard]] std::size_t position_of(int value) const {
    return static_cast<std::size_t>(value - choice_.least);
  }

  [[nodiscard]] int margin_in(const GameRecord& record, Seat seat) const {
    if (scenario_.awards_vp) {
      return record.seats[seat].points - record.seats[rival_of(seat)].points;
    }
    return (record.leaders.contains(seat) ? 1 : 0) -
           (record.leaders.contains(rival_of(seat)) ? 1 : 0);
  }

  /// Whatever else is to be chosen is taken from the middle of its range.
  [[nodiscard]] Casting casting_for(Seat seat, int value) const {
    Casting casting;
    for (const SealedChoice& other : scenario_.choices) {
      for (const Seat side : both_seats) {
        casting.choices[side][other.tally] = std::midpoint(other.least, other.most);
      }
    }
    casting.choices[seat][choice_.tally] = value;
    if (is_for_a_role()) {
      casting.choices[rival_of(seat)][choice_.tally] = value;
      casting.roles[seat] = static_cast<RoleId>(role_ - scenario_.roles.begin());
    }
    return casting;
  }

  [[nodiscard]] double mean_margin(Seat seat, int value) const {
    const Result& result = results_[seat][position_of(value)];
    return result.margins / result.games;
  }

  /// Only the bid that wins the role is taken to matter.
  [[nodiscard]] double assured(Seat seat, int value) const {
    if (!is_for_a_role()) {
      return mean_margin(seat, value);
    }
    const double winning = mean_margin(seat, value);
    double worst = std::numeric_limits<double>::max();
    for (int answer = choice_.least; answer <= choice_.most; ++answer) {
      const double losing = -mean_margin(rival_of(seat), answer);
      const double outright = (value > answer) == role_->highest_wins ? winning : losing;
      worst = std::min(worst, answer == value ? (winning + losing) / 2 : outright);
    }
    return worst;
  }

  const Scenario& scenario_;
  const SealedChoice& choice_;
  const Bidding::Practice& practice_;
  std::vector<SideRole>::const_iterator role_;
  BySeat<std::vector<Result>> results_;
  int widest_ = 1;
};

}  // namespace

BySeat<Bidding::Mix> Bidding::learn(const SealedChoice& choice) const {
  const auto for_each_value = [&](auto visit) {
    for (const Seat seat : both_seats) {
      for (int value = choice.least; value <= choice.most; ++value) {
        visit(seat, value);
      }
    }
  };
  Trials trials(scenario_, choice, practice_);
  for_each_value([&](Seat seat, int value) { trials.practise(seat, value, first_games); });

  const Trials first_look = trials;
  for_each_value([&](Seat seat, int value) {
    // A bid's worth rests on its neighbours' too, as those are the answers to it.
    for (int near = std::max(value - 1, choice.least); near <= std::min(value + 1, choice.most);
         ++near) {
      if (first_look.regret(seat, near) <= doubtful_share) {
        trials.practise(seat, value, most_games);
      }
    }
  });

  BySeat<Mix> mixes;
  for_each_value([&](Seat seat, int value) {
    mixes[seat].push_back(std::max(1 - trials.regret(seat, value) / level_share, 0.0));
  });
  return mixes;
}

int Bidding::seal(std::size_t choice, Seat seat, Judgement& judgement) const {
  const SealedChoice& range = scenario_.choices[choice];
  if (judgement.is_blind() || range.least == range.most) {
    return range.least + judgement.dice().below(range.most - range.least + 1);
  }
  if (choice < solved_.size() && !solved_[choice][seat].empty()) {
    return draw_from(solved_[choice][seat], range, judgement,
                     "that the scenario file gives as solved");
  }
  const std::scoped_lock lock(learning_);
  while (mixes_.size() <= choice) {
    mixes_.push_back(learn(scenario_.choices[mixes_.size()]));
  }
  return draw_from(mixes_[choice][seat], range, judgement, "that it has learnt in practice games");
}

}  // namespace evenfield
