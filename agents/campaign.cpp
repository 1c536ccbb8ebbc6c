#include "agents/campaign.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/referee/verdict.hpp"

namespace evenfield {
namespace {

constexpr TallyId stages_won{0};

class Campaign final : public Match {
 public:
  explicit Campaign(std::vector<Stage> stages) : stages_(std::move(stages)) {
    scenario_.seat_count = stages_.front().match->scenario().seat_count;
    scenario_.tally_names = {"stages_won"};
    scenario_.ending_names[index_of(EndingId::LastRound)] = "last stage";
  }

  [[nodiscard]] const Scenario& scenario() const override { return scenario_; }
  [[nodiscard]] std::span<const Stage> stages() const override { return stages_; }

  [[nodiscard]] GameRecord play(GameKey key, Journal* journal) const override {
    GameRecord whole;
    for (key.stage = 0; key.stage < stages_.size(); ++key.stage) {
      add(whole.stages.emplace_back(play_stage(key, journal)), whole);
    }
    for (const Seat seat : seats()) {
      whole.seats[seat].force = shared_name(whole.stages, seat, &SeatRecord::force);
      whole.seats[seat].agent = shared_name(whole.stages, seat, &SeatRecord::agent);
    }
    decide(whole);
    return whole;
  }

 private:
  [[nodiscard]] IdRange<Seat> seats() const { return IdRange<Seat>(scenario_.seat_count); }

  [[nodiscard]] GameRecord play_stage(GameKey key, Journal* journal) const {
    const Stage& stage = stages_[key.stage];
    try {
      return stage.match->play(key, journal);
    } catch (const ScenarioFault& fault) {
      throw ScenarioFault(fmt::format("{} (in stage \"{}\")", fault.what(), stage.name));
    }
  }

  static std::string_view shared_name(std::span<const GameRecord> records, Seat seat,
                                      std::string_view SeatRecord::*name) {
    const std::string_view first = records.front().seats[seat].*name;
    const auto agrees = [&](const GameRecord& record) { return record.seats[seat].*name == first; };
    return std::ranges::all_of(records, agrees) ? first : "various";
  }

  void add(const GameRecord& stage, GameRecord& whole) const {
    whole.rounds += stage.rounds;
    whole.activations += stage.activations;
    if (is_unfinished(stage.ending)) {
      whole.ending = stage.ending;
    }
    for (const Seat seat : seats()) {
      whole.seats[seat].points += stage.seats[seat].points;
      whole.seats[seat].tallies[stages_won] += stage.leaders == SeatSet{seat} ? 1 : 0;
    }
  }

  void decide(GameRecord& whole) const {
    int most = whole.seats[Seat{0}].points;
    for (const Seat seat : seats()) {
      most = std::max(most, whole.seats[seat].points);
    }
    for (const Seat seat : seats()) {
      if (is_unfinished(whole.ending)) {
        whole.seats[seat].points = 0;
      } else if (whole.seats[seat].points == most) {
        whole.leaders.insert(seat);
      }
    }
  }

  std::vector<Stage> stages_;
  Scenario scenario_;
};

}  // namespace

std::unique_ptr<Match> make_campaign(std::vector<Match::Stage> stages) {
  return std::make_unique<Campaign>(std::move(stages));
}

}  // namespace evenfield
