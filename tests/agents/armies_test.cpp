// How agents play Epic.

#include "agents/epic/players.hpp"
#include "tests/agents/games.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

constexpr std::string_view pitched_battle = "epic/pitched-battle";

/// Two armies on a table with a wood and a hill, for which each test adds an objective.
std::string battle_with(std::string_view objective) {
  return fmt::format(R"(format = 1
system = "epic"
rounds = 4
[table]
width = 180
depth = 120
[deployment]
within_edge = 25
[[terrain]]
kind = "wood"
circle = {{ at = [15, 60], radius = 10 }}
[[terrain]]
kind = "hill"
circle = {{ at = [110, 60], radius = 12 }}
[[objective]]
name = "aim"
{}
[[result]]
name = "ahead"
if = "lead(aim) > 0"
outcome = "win"
[[result]]
name = "level"
outcome = "draw"
)",
                     objective);
}

/// What seat a does in answer to each decision, and would do if `disguise` changed the secrets.
template <class Disguise>
void require_blindness_to(const std::vector<Setting>& settings, Disguise disguise) {
  const Variant variant = load_variant(pitched_battle, settings);
  const epic::System system(std::get<epic::Ruleset>(variant.rules));
  const epic::Players players(system, variant.lineup);
  int disguised = 0;
  for (std::uint64_t number = 0; number < 10; ++number) {
    auto game = system.start({.game = number}, nullptr);
    auto agents = players.agents_for({.game = number});
    // It is shown only disguised states, so that nothing leaks into what it remembers either.
    epic::Agent misled = agents[0];
    do {
      if (const Decision decision = system.advance(game, nullptr); decision.seat == seat_a) {
        epic::State other = game.state;
        disguised += disguise(system.rules(), other);
        epic::Agent informed = agents[0];
        REQUIRE(system.describe(game.state, misled.choose(other, decision)) ==
                system.describe(game.state, informed.choose(game.state, decision)));
      }
    } while (play_step(system, game, std::span(agents.begin(), agents.size()), nullptr));
  }
  CHECK(disguised > 100);
}

TEST_CASE("A balanced army beats a random one, and one that ignores the objectives") {
  const auto [agent, least] = GENERATE(std::pair{"random", 0.85}, std::pair{"killer", 0.6});
  const std::string force = GENERATE("marines", "orks");
  const Mean score =
      score_of_a(load_variant(pitched_battle, {{"b.agent", agent}, {"force", force}}), 1200);
  CAPTURE(agent, force, score.value());
  CHECK(score.value() + 4 * score.standard_error() >= least);
  CHECK(score.value() - 4 * score.standard_error() > 0.5);
}

TEST_CASE("Neither seat is favoured in a pitched battle between like armies") {
  const Mean score = score_of_a(load_variant(pitched_battle, {{"a.edge", "south"}}), 1500);
  CHECK(std::abs(score.value() - 0.5) < 4 * score.standard_error());
}

TEST_CASE("Every kind of objective and every mission scores in some games") {
  const Variant variant = load_variant(pitched_battle, {});
  const std::vector<std::string>& names = variant.match->scenario().tally_names;
  std::vector<int> games(names.size());
  for (std::uint64_t game = 0; game < 400; ++game) {
    const GameRecord record = variant.match->play({.game = game}, nullptr);
    for (std::size_t tally = 0; tally < names.size(); ++tally) {
      games[tally] += record.seats[seat_a].tallies.items[tally] != 0 ? 1 : 0;
    }
  }
  REQUIRE(names.size() == 13);
  for (std::size_t tally = 0; tally < names.size(); ++tally) {
    CAPTURE(names[tally]);
    CHECK(games[tally] > 0);
  }
}

TEST_CASE("Engines pursue their missions") {
  const auto [roll, tally] = GENERATE(table<std::string, std::string>({{"2", "delaying_action"},
                                                                       {"3", "blitzkrieg"},
                                                                       {"4", "guerrilla_war"},
                                                                       {"5", "hold_objective"}}));
  // An engine that is heedless often survives too, so that difference takes more games to show.
  const auto vp_of = [&, &roll = roll, &tally = tally](const std::string& agent) {
    return tally_of_a(load_variant(pitched_battle, {{"a_mission", roll}, {"a.agent", agent}}),
                      tally, roll == "2" ? 2400 : 600);
  };
  const Mean keen = vp_of("balanced");
  const Mean heedless = vp_of("killer");
  CAPTURE(tally, keen.value(), heedless.value());
  CHECK(keen.value() - heedless.value() >
        4 * std::hypot(keen.standard_error(), heedless.standard_error()));
}

TEST_CASE("Armies pursue the objectives that every system has, in a new scenario") {
  const std::string objective =
      GENERATE("hold = 'wood'\nwhen = 'round end'",
               "control = 'wood'\nstanding = 'inside'\nwhen = 'game end'",
               "arrive = 'vehicle'\nat = 'west'\nwithin = 10", "destroy = 'artillery'",
               "counter = 'capture'\nvp = 1\nsites = [{ at = [170, 60], by = 'south' }]");
  const WrittenFile file("battle.toml", battle_with(objective));
  const Mean score = score_of_a(load_variant(file.path(), {{"b.agent", "killer"}}), 300);
  CAPTURE(objective, score.value());
  CHECK(score.value() - 4 * score.standard_error() > 0.5);
}

TEST_CASE("An army's choices do not change with secret objectives or the enemy's Fate cards") {
  require_blindness_to(
      {{"secret_objectives", "true"}, {"blank_cards_reroll", "true"}},
      [](const epic::Ruleset& rules, epic::State& state) {
        if (epic::Side& enemy = state.sides[seat_b];
            enemy.has_brilliant_strategy || enemy.blank_cards > 0) {
          enemy.blank_cards += enemy.has_brilliant_strategy ? 1 : -1;
          enemy.has_brilliant_strategy = !enemy.has_brilliant_strategy;
        }
        int changed = 0;
        for (epic::Counter& counter : state.counters) {
          if (counter.is_secret && counter.placer == seat_b) {
            // The first four kinds are those that are not bunkers.
            counter.kind =
                &rules.kinds[static_cast<std::size_t>(counter.kind - rules.kinds.data() + 1) % 4];
            ++changed;
          }
        }
        return changed;
      });
}

}  // namespace
}  // namespace evenfield::testing
