// The bandits; and the ending and the experience that all three scenarios share.

#include <set>

#include "sim/systems/mordheim/harm.hpp"
#include "sim/systems/mordheim/volley.hpp"
#include "tests/sim/mordheim/stage.hpp"

namespace evenfield::mordheim::testing {
namespace {

/// With the leaders behind the cottages, where the bandits cannot see them.
Stage out_of_sight(Settings settings = {}) {
  Stage stage = Stage::bare(bounty, std::move(settings));
  stage.put(a, "Captain", {1, 24});
  stage.put(b, "Captain", {47, 24});
  return stage;
}

Stage after_a_round(const Stage& stage, int number) {
  Stage trial = stage.trial(number, true);
  trial.begin(b);
  trial.end_turn();
  return trial;
}

TEST_CASE("D6 bolts come at the end of each round, at the nearest of any warband",
          "[BOUNTY-3][BOUNTY-4]") {
  Stage stage = out_of_sight();
  const std::vector<std::pair<Seat, std::string>> in_order{
      {b, "Warrior 1"}, {a, "Warrior 1"}, {a, "Warrior 2"}, {b, "Warrior 2"},
      {b, "Warrior 3"}, {a, "Warrior 3"}, {a, "Marksman 1"}};
  for (std::size_t rank = 0; rank < in_order.size(); ++rank) {
    stage.put(in_order[rank].first, in_order[rank].second,
              {24, 19 - 1.1F * static_cast<float>(rank)});
  }
  std::set<int> volleys;
  for (int number = 0; number < 60; ++number) {
    const Stage trial = after_a_round(stage, number);
    const int bolts = trial.said("is shot at");
    volleys.insert(bolts);
    for (int rank = 0; rank < std::ssize(in_order); ++rank) {
      const auto& [seat, name] = in_order[static_cast<std::size_t>(rank)];
      CHECK(trial.said(fmt::format("{}'s {} is shot at", letter_of(seat), name)) ==
            (rank < bolts ? 1 : 0));
    }
  }
  CHECK(volleys == std::set{1, 2, 3, 4, 5, 6});
  stage.begin(a);
  stage.end_turn();
  CHECK(stage.said("is shot at") == 0);
}

TEST_CASE("Spare bolts start again at the nearest, unless they are ruled lost", "[BOUNTY-4]") {
  const auto [ruling, most] = GENERATE(std::pair{"nearest again", 6}, std::pair{"lost", 1});
  Stage stage = out_of_sight({{"spare_bolts", ruling}});
  stage.put(a, "Warrior 1", {24, 1});
  int seen = 0;
  for (int number = 0; number < 60; ++number) {
    seen = std::max(seen, after_a_round(stage, number).said("is shot at"));
  }
  CHECK(seen == most);
}

TEST_CASE("Bolts hit on 4, less range and cover", "[BOUNTY-5]") {
  const auto [at, need] = GENERATE(table<Point, std::string>(
      {{{24, 15}, "4+"}, {{34, 3}, "5+"}, {{23, 10}, "5+"}, {{23, 2}, "6+"}}));
  Stage stage = out_of_sight();
  stage.put(a, "Warrior 1", at);
  const Stage trial = after_a_round(stage, 0);
  CHECK(trial.said("to hit: needs " + need) == trial.said("is shot at"));
  CHECK(trial.said("is shot at") > 0);
}

TEST_CASE("A rider who dismounts where he stood is no longer a large target", "[BOUNTY-5]") {
  // With bases of one size, nothing else about him changes.
  Stage stage = Stage::bare(bounty, {{"a.force", trial_band}, {"rider_base", "1"}});
  stage.put(a, "Leader", {1, 24});
  stage.put(b, "Captain", {47, 24});
  const PieceId rider = stage.put(a, "Rider", {24, 15});
  const Volley& volley = stage.edit().rules().volleys.front();
  const auto aim = [&](const KnownAim& before) {
    const Play play = stage.edit();
    return aim_at(play, volley, openings_of(play.board(), volley), {24, 15}, rider, false, before);
  };
  const KnownAim mounted = aim({});
  stage.begin();
  stage.pass_to(Phase::Moves);
  stage.act(deed(Verb::Dismount, rider));
  const KnownAim on_foot = aim(mounted);
  REQUIRE(on_foot.radius == mounted.radius);
  CHECK(mounted.aim.value().need == 3);
  CHECK(on_foot.aim.value().need == 4);
}

TEST_CASE("The bandits shoot only at those whom an opening shows", "[BOUNTY-6]") {
  const auto [at, openings, is_shot] =
      GENERATE(table<Point, std::string, bool>({{{24, 32}, "4", true},
                                                {{24, 32}, "1", false},
                                                {{1, 22}, "4", false},
                                                {{37, 33}, "4", false}}));
  Stage stage = out_of_sight({{"openings", openings}});
  stage.put(a, "Warrior 1", at);
  CHECK((after_a_round(stage, 0).said("is shot at") > 0) == is_shot);
}

TEST_CASE("Nobody enters the hideout", "[BOUNTY-7]") {
  Stage stage = out_of_sight();
  const PieceId id = stage.put(a, "Warrior 1", {24, 18});
  stage.begin();
  stage.pass_to(Phase::Moves);
  CHECK(stage.allows(move(id, {24, 19.5F})));
  CHECK_FALSE(stage.allows(move(id, {24, 21})));
}

TEST_CASE("A warband that fails a Rout test has lost, and play stops when one is left",
          "[BOUNTY-14][BOGS-10]") {
  Stage stage = Stage::bare(GENERATE(bounty, bogs), {{"players", "3"}});
  stage.edit().edit(a).half_losses = 6;
  stage = first_where(stage, [](Stage& trial) {
    trial.begin();
    trial.act({});
    return trial.times("rout test", "failed") == 1;
  });
  CHECK(stage.ending().empty());
  CHECK(stage.view().warriors_of(a).empty());
  stage.give_up(c);
  CHECK(stage.ending() == "rout");
  CHECK(stage.leaders() == SeatSet{b});
}

TEST_CASE("Allies who are left share the win and the bounty, or fight on", "[BOUNTY-15][BOGS-10]") {
  const std::string scenario = GENERATE(bounty, bogs);
  const bool share = GENERATE(true, false);
  Stage stage = Stage::bare(scenario, {{"players", "3"},
                                       {"a.team", "red"},
                                       {"c.team", "red"},
                                       {"allies_share", share ? "true" : "false"}});
  const PieceId id = stage.put(a, "Warrior 1", {4, 4});
  const PieceId ally = stage.put(c, "Warrior 1", {8, 4});
  stage.begin();
  CHECK_FALSE(stage.allows(charge(id, ally)));
  stage.give_up(b);
  if (share) {
    CHECK(stage.leaders() == SeatSet{a, c});
    CHECK(stage.tally(a, "gold") == stage.tally(c, "gold"));
    CHECK(stage.tally(a, "gold") <= 9 * 11 / 2);
    return;
  }
  stage.begin();
  CHECK(stage.allows(charge(id, ally)));
  stage.give_up(a);
  CHECK(stage.leaders() == SeatSet{c});
}

TEST_CASE("Four warbands make ten bandits, and only the winner is paid", "[BOUNTY-16][BOUNTY-17]") {
  const auto [ruling, bandits] = GENERATE(std::pair{"6 and 1 each", 10}, std::pair{"7 each", 28});
  Stage stage = Stage::bare(bounty, {{"players", "4"}, {"bandit_count", ruling}});
  stage.give_up(b);
  stage.give_up(c);
  CHECK(stage.tally(a, "gold") == 0);
  CHECK(sample(stage, 1000, [](Stage& trial) {
          trial.give_up(Seat{3});
          return trial.tally(a, "gold") + 1000 * trial.tally(b, "gold");
        }).errors_from(8.5 * bandits) < 4);
}

TEST_CASE("The winner takes six crossbows, D3 swords and 2D6 daggers", "[BOUNTY-18]") {
  CHECK(sample(Stage::bare(bounty), 2000, [](Stage& trial) {
          trial.give_up(b);
          return trial.tally(a, "loot") + 1000 * trial.tally(b, "loot");
        }).errors_from(6 * 25 + 2 * 10 + 7 * 2) < 4);
}

TEST_CASE("Each Hero and each group that survives earns 1, and so does the winning leader",
          "[BOUNTY-19][BOUNTY-20][BOGS-11]") {
  // Five Heroes and three groups, one of which is a single longbowman.
  Stage stage = Stage::bare(GENERATE(bounty, bogs));
  stage.injure(stage.put(b, "Champion 1", {4, 4}), Injury::OutOfAction);
  stage.injure(stage.put(b, "Warrior 1", {4, 4}), Injury::OutOfAction);
  Stage ended = stage.trial(0);
  ended.give_up(b);
  CHECK(ended.tally(b, "experience") == 8);
  CHECK(ended.tally(a, "experience") == 9);
  CHECK(ended.tally(b, "casualties") == 2);
  stage.injure(stage.put(b, "Longbowman", {4, 4}), Injury::OutOfAction);
  CHECK(sample(stage, 1500, [](Stage& trial) {
          trial.give_up(b);
          return trial.tally(b, "experience");
        }).errors_from(7 + 2.0 / 3) < 4);
}

TEST_CASE("A Hero earns 1 for each enemy whom he puts out of action",
          "[BOUNTY-21][BOGS-11][COACH-20]") {
  const auto [killer, experience] = GENERATE(std::pair{"Champion 1", 1}, std::pair{"Warrior 1", 0});
  Stage stage = Stage::bare(GENERATE(bounty, bogs, stagecoach));
  const PieceId victim = stage.put(b, "Marksman 1", {6, 3});
  stage.injure(victim, Injury::Stunned);
  stage.lock(stage.id_of(a, killer), victim);
  stage.begin();
  stage = first_where(stage, [&](Stage& trial) {
    trial.end_turn();
    return trial.is_out(victim);
  });
  CHECK(stage.tally(a, "experience") == experience);
}

TEST_CASE("A Hero whom a bolt wounds, and does not put out, earns 1 once", "[BOUNTY-22]") {
  const auto [name, ruling, experience] = GENERATE(table<std::string, std::string, int>(
      {{"Champion 1", "once", 1}, {"Champion 1", "each time", 2}, {"Warrior 1", "once", 0}}));
  Stage stage = out_of_sight({{"scratch_counts", ruling}});
  const PieceId id = stage.put(a, name, {24, 18});
  const auto volley = [](Stage& trial) {
    Play play = trial.edit();
    fire_volley(play, play.rules().volleys.front());
    return trial.said("injury");
  };
  CHECK(first_where(stage, [&](Stage& trial) {
          return volley(trial) == 1 && trial.is_out(id);
        }).tally(a, "experience") == 0);
  for (int wound = 0; wound < 2; ++wound) {
    stage =
        first_where(stage, [&](Stage& trial) { return volley(trial) == 1 && !trial.is_out(id); });
  }
  CHECK(stage.tally(a, "experience") == experience);
}

}  // namespace
}  // namespace evenfield::mordheim::testing
