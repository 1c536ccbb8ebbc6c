#include "analysis/page/recording.hpp"

#include <nlohmann/json.hpp>

#include "agents/play.hpp"
#include "tests/sim/random_hunter.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

class HuntAtRandom final : public Match {
 public:
  [[nodiscard]] const Scenario& scenario() const override { return rules_.scenario(); }

  [[nodiscard]] GameRecord play(GameKey key, Observer* observer) const override {
    Game<RelicHunt::State> game = rules_.start(key, observer);
    std::vector<RandomHunter> hunters(RelicHunt::seat_count, RandomHunter(rules_, key));
    play_out(rules_, game, std::span(hunters), observer);
    last_field = game.state.field;
    Lineup lineup;
    lineup.by_seat.items.fill(style_);
    return record_of(scenario(), game.state.field, lineup);
  }

  mutable Field last_field;

 private:
  RelicHunt rules_;
  std::shared_ptr<const Style> style_ = std::make_shared<Style>();
};

TEST_CASE("a system that was written without a thought for the viewer is recorded to its end") {
  const HuntAtRandom match{};
  for (std::uint64_t game = 0; game < 10; ++game) {
    CAPTURE(game);
    const page::Recording recording = page::record_game(match, {.game = game});
    REQUIRE_FALSE(recording.failure);

    const nlohmann::json steps = nlohmann::json::parse(recording.json)["stages"][0]["steps"];
    nlohmann::json pieces = nlohmann::json::object();
    nlohmann::json seats;
    for (const nlohmann::json& step : steps) {
      pieces.update(step["pieces"]);
      seats = step.value("seats", seats);
    }
    for (const Seat seat : match.last_field.all_seats()) {
      const Piece& band = match.last_field.board[RelicHunt::band_of(seat)];
      const nlohmann::json& shown = pieces[std::to_string(index_of(RelicHunt::band_of(seat)))];
      CHECK(shown["strength"] == band.strength);
      CHECK(std::abs(shown["at"][0].get<float>() - band.at.x) < 0.01F);
      CHECK(seats[index_of(seat)]["tallies"][0] ==
            recording.record.seats[seat].tallies[RelicHunt::glory]);
    }
  }
}

}  // namespace
}  // namespace evenfield::testing
