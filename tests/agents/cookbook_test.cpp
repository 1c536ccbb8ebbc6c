// Each recipe of the cookbook, as it is printed, and what `balanced` makes of it.

#include <map>
#include <set>

#include "agents/goals.hpp"
#include "sim/referee/tokens.hpp"
#include "tests/agents/games.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/docs.hpp"

namespace evenfield::testing {
namespace {

Variant recipe(const std::string& heading, const std::vector<Setting>& settings = {}) {
  const WrittenFile file("recipe.toml", toml_examples("cookbook.md", "## " + heading).at(0));
  return load_variant(file.path(), settings);
}

bool clearly_exceeds(const Mean& more, const Mean& less) {
  return more.value() - less.value() > 4 * std::hypot(more.standard_error(), less.standard_error());
}

bool clearly_exceeds(const Mean& more, double less) {
  return more.value() - less > 4 * more.standard_error();
}

Mean wins_of_a(const Variant& variant, int games) {
  return mean_of(variant, games,
                 [](const GameRecord& game) { return game.leaders == SeatSet{seat_a} ? 1 : 0; });
}

Goals goals_in(const Variant& variant, const Field& field, const Stakes& stakes, Seat seat) {
  Goals goals(variant.match->scenario(), seat);
  goals.adopt(*variant.lineup.by_seat[seat], stakes);
  goals.review(field);
  return goals;
}

TEST_CASE("The winning bid is the game's length, and agents bid more for a harder task") {
  const std::string heading = "Bid for the length";
  const auto mean_bid = [&](const std::string& needed) {
    const Variant variant = recipe(heading, {{"needed", needed}});
    const TallyId turns = tally_named(variant, "turns");
    return mean_of(variant, 100, [&](const GameRecord& game) {
      CHECK(game.rounds ==
            std::min(game.seats[seat_a].tallies[turns], game.seats[seat_b].tallies[turns]));
      return game.rounds;
    });
  };
  CHECK(clearly_exceeds(mean_bid("4"), mean_bid("1")));
  CHECK(clearly_exceeds(wins_of_a(recipe(heading, {{"b.turns", "1"}}), 100), 0.75));
}

TEST_CASE("The order is rolled each round, and whoever goes first takes more care") {
  const Variant variant = recipe("Roll for the order");
  const Stakes stakes = find_stakes(variant.match->scenario(), variant.musters.front(), seat_a);
  const float usual = variant.lineup.by_seat[seat_a]->caution;
  Mean changes;
  Seat starter = Seat::None;
  watch(variant, 60, [&](const Event& event, const Field& field) {
    if (event.kind == EventKind::RoundStart && event.amount > 1) {
      changes.add(event.actor != starter ? 1 : 0);
    }
    if (event.kind == EventKind::RoundStart) {
      starter = event.actor;
    }
    if (event.kind == EventKind::TurnStart && event.amount == 2) {
      const float caution = goals_in(variant, field, stakes, event.actor).caution();
      CHECK((event.actor == starter ? caution > usual : caution < usual));
    }
  });
  CHECK(std::abs(changes.value() - 0.5) < 4 * changes.standard_error());
}

TEST_CASE("Three or four play Saga, and each scores what he has killed") {
  const std::string players = GENERATE("3", "4");
  const Variant variant = recipe("Three or four players", {{"players", players}});
  std::set<std::pair<Seat, Seat>> feuds;
  BySeat<float> killed;
  watch(variant, 30, [&](const Event& event, const Field& field) {
    if (event.kind == EventKind::GameStart) {
      killed = {};
    } else if (event.kind == EventKind::Loss) {
      const Piece& victim = field.board[event.piece];
      REQUIRE(event.actor != victim.seat);
      feuds.emplace(event.actor, victim.seat);
      killed[event.actor] += victim.worth * static_cast<float>(event.amount);
    } else if (event.kind == EventKind::GameEnd) {
      for (const Seat seat : field.all_seats()) {
        // Each of four classes is rounded up.
        const auto scored =
            static_cast<float>(field.seats[seat].tally(tally_named(variant, "kills")));
        CHECK((scored > killed[seat] - 0.01F && scored < killed[seat] + 4));
      }
    }
  });
  const std::size_t seats = variant.match->scenario().seat_count;
  CHECK(feuds.size() == seats * (seats - 1));
  CHECK(clearly_exceeds(
      wins_of_a(recipe("Three or four players",
                       {{"players", players}, {"agent", "random"}, {"a.agent", "balanced"}}),
                100),
      variant.match->scenario().even_score()));
}

TEST_CASE("Destroyed units come back whole at their own edge, and are sent forward again") {
  const Variant variant = recipe("Units that come back");
  const Variant mortal = recipe("Units that come back", {{"fresh levies.enabled", "false"}});
  const Stakes stakes = find_stakes(variant.match->scenario(), variant.musters.front(), seat_a);
  std::map<PieceId, int> returns;
  Mean advances;
  watch(variant, 200, [&](const Event& event, const Field& field) {
    if (event.kind == EventKind::GameStart) {
      returns.clear();
    } else if (event.kind == EventKind::Deployed && field.clock.round > 0) {
      const Piece& unit = field.board[event.piece];
      CHECK(unit.strength == unit.full_strength);
      CHECK(gap_to_border(Border::Own, field, unit) < 0.1F);
      CHECK(++returns[event.piece] <= 2);
    } else if (event.kind == EventKind::GameEnd) {
      for (const auto& [id, times] : returns) {
        advances.add(gap_to_border(Border::Own, field, field.board[id]));
      }
    }
  });
  CHECK(clearly_exceeds(advances, 2));
  const auto worth_of_warriors = [&](const Variant& played) {
    float worth = 0;
    watch(played, 1, [&](const Event& event, const Field& field) {
      worth =
          event.kind == EventKind::GameStart
              ? goals_in(played, field, stakes, seat_a).worth_of(field, PieceId{1}).member_in_melee
              : worth;
    });
    return worth;
  };
  CHECK(worth_of_warriors(variant) < worth_of_warriors(mortal));
}

TEST_CASE(
    "No hut is searched twice, the silver is always in one, and agents share out the search") {
  const Variant variant = recipe("Search the buildings");
  std::set<int> searched;
  std::set<PieceId> searchers;
  Mean parties;
  watch(variant, 100, [&](const Event& event, const Field& field) {
    if (event.kind == EventKind::Searched) {
      CHECK(searched.insert(event.amount).second);
      searchers.insert(event.piece);
      CHECK((searched.size() < field.board.terrain().size() ||
             field.board[field.tokens[0].piece].status != Status::Waiting));
    } else if (event.kind == EventKind::GameEnd) {
      parties.add(static_cast<double>(std::exchange(searchers, {}).size()));
      searched.clear();
    }
  });
  CHECK(clearly_exceeds(parties, 3));
  CHECK(clearly_exceeds(wins_of_a(recipe("Search the buildings", {{"b.agent", "killer"}}), 200),
                        0.5));
}

TEST_CASE("A load for two is carried faster with a friend at hand, and agents bring one") {
  const Variant variant = recipe("A load for two", {{"b.agent", "turtle"}, {"rout_share", "1"}});
  Mean helped;
  Point from;
  bool is_alone = false;
  int lone_moves = 0;
  watch(variant, 150, [&](const Event& event, const Field& field) {
    const PieceId bearer = field.tokens.empty() ? PieceId::None : field.tokens[0].bearer;
    if (bearer == PieceId::None || field.board[bearer].seat != seat_a ||
        !field.board[bearer].on_table()) {
      return;
    }
    const Piece& piece = field.board[bearer];
    if (event.kind == EventKind::TurnStart && event.actor == seat_a) {
      from = piece.at;
      is_alone = std::ranges::none_of(field.board.pieces(), [&](const Piece& other) {
        return &other != &piece && other.seat == seat_a && other.on_table() &&
               within(piece, other, helping_range);
      });
      helped.add(is_alone ? 0 : 1);
    } else if (event.kind == EventKind::MoveEnd && event.piece != bearer) {
      is_alone = false;
    } else if (event.kind == EventKind::QuietMoveEnd && event.piece == bearer &&
               std::exchange(is_alone, false)) {
      ++lone_moves;
      CHECK(distance(from, piece.at) < 4.01F);
    }
  });
  CHECK(lone_moves > 0);
  CAPTURE(helped.value(), helped.standard_error());
  CHECK(clearly_exceeds(helped, 0.8));
}

TEST_CASE("Agents keep out of ground that is to harm them, from the round in which it does") {
  const auto units_in_the_way = [](const std::string& enabled) {
    const Variant variant = recipe("Ground that must be left", {{"tide.enabled", enabled}});
    Mean units;
    watch(variant, 100, [&](const Event& event, const Field& field) {
      if (event.kind == EventKind::TurnEnd && event.amount == 3) {
        const Shape& tideway =
            std::ranges::find(field.board.terrain(), "tideway", &Feature::name)->shape;
        units.add(static_cast<double>(
            std::ranges::count_if(field.board.pieces(), [&](const Piece& piece) {
              return piece.seat == event.actor && piece.on_table() &&
                     tideway.overlaps_disc(piece.at, piece.radius);
            })));
      }
    });
    return units;
  };
  const Mean unwarned = units_in_the_way("false");
  const Mean wary = units_in_the_way("true");
  CHECK(clearly_exceeds(unwarned, wary));
  CHECK(wary.value() < unwarned.value() / 2);
}

TEST_CASE("Each shrine blesses once, and agents go for those that are left") {
  const Variant variant = recipe("A reward for the first");
  const TallyId blessings = tally_named(variant, "blessings");
  const Mean given = mean_of(variant, 100, [&](const GameRecord& game) {
    const int all = game.seats[seat_a].tallies[blessings] + game.seats[seat_b].tallies[blessings];
    CHECK(all <= 5);
    return all;
  });
  CHECK(clearly_exceeds(given, 4));
  CHECK(clearly_exceeds(score_of_a(recipe("A reward for the first", {{"b.agent", "killer"}}), 200),
                        0.5));
}

TEST_CASE("Agents hunt a neutral whose death wins") {
  CHECK(clearly_exceeds(score_of_a(recipe("A monster with a price", {{"b.agent", "killer"}}), 1000),
                        0.5));
}

TEST_CASE("Any system can roll for its scenario") {
  const Variant variant = recipe("Roll for the scenario");
  const Mean fords = mean_of(variant, 300, [](const GameRecord& game) {
    return game.stages.at(0).stage == 0 && game.rule_counts[RuleId{5}] == 0 ? 1 : 0;
  });
  CHECK(std::abs(fords.value() - 1.0 / 3) < 4 * fords.standard_error());
}

TEST_CASE(
    "Where a new scenario has an objective, balanced beats killer and the objective decides some "
    "games") {
  const std::string examples = EVENFIELD_SOURCE_DIR "/examples/";
  const auto [scenario, games] =
      GENERATE_COPY(table<std::string, int>({{"mordheim/breakthrough", 1500},
                                             {"mordheim/the-lost-prince", 600},
                                             {"mordheim/monster-hunt", 4000},
                                             {"mordheim/ambush", 100},
                                             {"mordheim/wyrdstone-hunt", 300},
                                             {"mordheim/treasure-hunt", 200},
                                             {examples + "defend-the-find.toml", 4000},
                                             {examples + "cattle-raid.toml", 50},
                                             {examples + "sunken-vault.toml", 200}}));
  std::vector<Setting> settings{{"agent", "killer"}, {"a.agent", "balanced"}};
  if (scenario.ends_with("wyrdstone-hunt") || scenario.ends_with("treasure-hunt")) {
    settings.push_back({"won_on", "shards"});
  }
  const Variant variant = load_variant(scenario, settings);
  const Scenario& rules = variant.match->scenario();
  int decided = 0;
  const Mean wins = mean_of(variant, games, [&](const GameRecord& game) {
    decided += game.rule_counts[rules.results.front().rule];
    return game.leaders == SeatSet{seat_a} ? 1 : 0;
  });
  CAPTURE(scenario, wins.value());
  CHECK(clearly_exceeds(wins, rules.even_score()));
  CHECK(decided > games / 20);
}

}  // namespace
}  // namespace evenfield::testing
