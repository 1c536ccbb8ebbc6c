// One suite for every built-in scenario, with every force.

#include <hwy/targets.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <new>
#include <set>

#include "agents/epic/players.hpp"
#include "agents/flames/players.hpp"
#include "agents/mordheim/players.hpp"
#include "agents/play.hpp"
#include "agents/saga/players.hpp"
#include "agents/warmachine/players.hpp"
#include "tests/agents/games.hpp"
#include "tests/agents/with_players.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/docs.hpp"

namespace {
std::size_t allocations = 0;
}

void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size)) {
    return memory;
  }
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace evenfield::testing {
namespace {

template <class Agent, std::size_t Seats>
std::span<Agent> all_of(FixedList<Agent, Seats>& agents) {
  return agents;
}

/// Every built-in scenario and example, with each force against the next.
std::vector<Variant> every_matchup(const std::string& agent) {
  std::vector<std::string> scenarios = single_games();
  for (const auto& entry : std::filesystem::directory_iterator(EVENFIELD_SOURCE_DIR "/examples")) {
    const std::string text(std::istreambuf_iterator<char>(std::ifstream(entry.path()).rdbuf()), {});
    if (text.find("[[job]]") == std::string::npos && !check_part(entry.path().string())) {
      scenarios.push_back(entry.path().string());
    }
  }

  std::vector<Variant> variants;
  for (const std::string& scenario : scenarios) {
    const std::vector<std::string> forces = forces_for(load_variant(scenario, {}));
    for (std::size_t force = 0; force < forces.size(); ++force) {
      variants.push_back(
          load_unpractised(scenario, {{"agent", agent},
                                      {"a.force", forces[force]},
                                      {"b.force", forces[(force + 2) % forces.size()]}}));
    }
  }
  REQUIRE(variants.size() >= 8);
  return variants;
}

class LossCounter : public Journal {
 public:
  void event(const Event& event, const Field& field) override {
    lost += event.kind == EventKind::Loss ? event.amount : 0;
    if (event.kind == EventKind::Destroyed) {
      destroyed.insert(event.piece);
    } else if (event.kind == EventKind::Deployed && destroyed.erase(event.piece) > 0) {
      lost -= field.board[event.piece].full_strength;
    }
  }
  void decision(Seat /*seat*/, std::string_view text) override { silent += text.empty() ? 1 : 0; }
  void roll(std::string_view /*purpose*/, std::span<const int> /*faces*/,
            std::string_view /*outcome*/) override {}
  void note(std::string_view /*text*/) override {}

  int lost = 0;  ///< Less those that came back.
  std::set<PieceId> destroyed;
  int silent = 0;
};

int figures_alive(const Board& board) {
  int figures = 0;
  for (const Piece& piece : board.pieces()) {
    figures += piece.strength;
  }
  return figures;
}

/// The first thing to go wrong in a game, or nothing.
template <class System, class Players>
std::string first_fault(const System& system, const Players& players, GameKey key) {
  LossCounter journal;
  auto game = system.start(key, &journal);
  auto agents = players.agents_for(key);
  const Field& field = game.state.field;
  int mustered = figures_alive(field.board);
  std::size_t pieces = field.board.pieces().size();
  while (play_step(system, game, all_of(agents), &journal)) {
    // Forces may wait on the sealed choices, and objectives on their being drawn.
    for (; pieces < field.board.pieces().size(); ++pieces) {
      mustered += field.board.pieces()[pieces].full_strength;
    }
    if (std::string fault = system.broken_invariant(game.state); !fault.empty()) {
      return fault;
    }
    if (!field.is_over() && figures_alive(field.board) + journal.lost != mustered) {
      return "figures were not conserved";
    }
  }
  return journal.silent > 0 ? "a decision was not described" : "";
}

std::string ending_of(const Field& field) {
  std::string text =
      fmt::format("{} {} {}", field.clock.round, index_of(field.clock.ending), field.activations);
  for (const Piece& piece : field.board.pieces()) {
    text += fmt::format(" {}@{},{}", piece.strength, piece.at.x, piece.at.y);
  }
  for (const Seat seat : field.all_seats()) {
    for (const int earned : field.seats[seat].earned.items) {
      text += fmt::format(" {}", earned);
    }
  }
  return text;
}

TEST_CASE("Every built-in keeps its invariants after each step") {
  const auto [agent, games] = GENERATE(std::pair{"random", 25U}, std::pair{"balanced", 8U});
  for (const Variant& variant : every_matchup(agent)) {
    CAPTURE(variant.name, agent);
    with_players(variant, [games = games](const auto& system, const auto& players) {
      for (std::uint64_t game = 0; game < games; ++game) {
        CAPTURE(game);
        REQUIRE(first_fault(system, players, {.game = game}).empty());
      }
    });
  }
}

TEST_CASE("Up to six warbands keep the invariants, on any terrain") {
  const std::string scenario = GENERATE(from_range(single_games("mordheim")));
  if (!takes_more_players(scenario)) {
    return;
  }
  const auto [players, force, agent] = GENERATE(table<std::string, std::string, std::string>(
      {{"3", "dwarfs", "balanced"}, {"4", "orcs", "random"}, {"6", "skaven", "rush"}}));
  const Variant variant =
      load_variant(scenario, {{"players", players},
                              {"force", force},
                              {"a.force", "reikland"},
                              {"agent", agent},
                              {"layout", players == "4" ? "players" : "random"}});
  with_players(variant, [](const auto& system, const auto& agents) {
    for (std::uint64_t game = 0; game < 5; ++game) {
      CAPTURE(game);
      REQUIRE(first_fault(system, agents, {.game = game}).empty());
    }
  });
}

TEST_CASE("Armies keep the invariants in every variation, and under a scenario's own rules") {
  const WrittenFile file("rough.toml", R"toml(format = 1
extends = "epic/pitched-battle"
[[terrain]]
kind = "river"
path = { points = [[0, 70], [60, 50], [84, 56]], width = 3 }
[[scatter]]
kinds = ["marsh", "wood"]
pieces = 3
side = [8, 20]
[[army]]
side = "b"
in_reserve = "vehicle"
[[modifier]]
name = "mud"
pieces = "round == 2 and vehicle"
stat = "speed"
add = -20
[[modifier]]
name = "bogged"
pieces = "inside(wood) and round == 3"
forbid = ["move", "charge"]
[[trigger]]
name = "mines"
when = "move end"
needs = 5
remove = 2
[[trigger]]
name = "panic"
when = "loss"
by = ["melee", "shooting"]
needs = 6
remove = 1
)toml");
  const std::vector<Setting> variation = GENERATE(
      std::vector<Setting>{{"dug_in", "both"}, {"zone_depth", "10"}},
      std::vector<Setting>{
          {"lengthwise", "true"}, {"secret_objectives", "true"}, {"missions", "pool"}},
      std::vector<Setting>{{"points", "3000"}, {"a_objective", "rescue"}, {"rounds", "8"}});
  for (const char* agent : {"balanced", "random"}) {
    std::vector<Setting> settings{{"agent", agent}, {"b.force", "orks"}};
    settings.insert(settings.end(), variation.begin(), variation.end());
    with_players(load_variant(file.path(), settings), [](const auto& system, const auto& players) {
      for (std::uint64_t game = 0; game < 15; ++game) {
        CAPTURE(game);
        const std::string fault = first_fault(system, players, {.game = game});
        CAPTURE(fault);
        REQUIRE(fault.empty());
      }
    });
  }
}

TEST_CASE("Every recipe of the cookbook keeps the invariants") {
  const std::string agent = GENERATE("balanced", "random");
  for (const std::string& text : toml_examples("cookbook.md")) {
    const WrittenFile file("recipe.toml", text);
    const Variant variant = load_variant(file.path(), {{"agent", agent}});
    CAPTURE(text);
    for (const Variant& game : variant.stages.empty() ? std::vector{variant} : variant.stages) {
      with_players(game, [](const auto& system, const auto& players) {
        for (std::uint64_t number = 0; number < 10; ++number) {
          REQUIRE(first_fault(system, players, {.game = number}).empty());
        }
      });
    }
  }
}

TEST_CASE("Agents keep to the rules as modifiers come and go") {
  const WrittenFile file("changeable.toml", R"toml(format = 1
extends = "saga/sacred-ground"
[[modifier]]
name = "no charge from woods"
pieces = "inside(woods) and count(enemy) > 4"
forbid = "charge"
[[modifier]]
name = "slow"
pieces = "conquest > 4"
stat = "move"
add = -2
[[modifier]]
name = "stuck"
pieces = "figures < 3 and slaughter > 6"
forbid = "move"
[[modifier]]
name = "blind"
pieces = "lead(slaughter) > 1"
stat = "range"
add = -5
[[modifier]]
name = "frail"
pieces = "lead(slaughter) > 3"
stat = "fatigue_limit"
add = -1
[[tally]]
name = "steps"
[[trigger]]
name = "stepping"
when = "move end"
score = { tally = "steps" }
[[modifier]]
name = "every third step"
pieces = "round_down(steps / 3) * 3 == steps"
forbid = "shoot"
)toml");
  const Variant variant = load_variant(
      file.path(),
      {{"agent", GENERATE("balanced", "random")}, {"a.force", "welsh"}, {"b.force", "normans"}});
  const saga::System system(std::get<saga::Ruleset>(variant.rules));
  const saga::Players players(system, variant.lineup);
  for (std::uint64_t game = 0; game < 300; ++game) {
    REQUIRE(first_fault(system, players, {.game = game}).empty());
  }
}

TEST_CASE("A copy taken at any decision plays on to the same ending") {
  const std::string scenario = GENERATE(from_range(single_games()));
  const std::map<std::string, std::vector<Setting>> forces{
      {"saga", {{"a.force", "welsh"}, {"b.force", "normans"}}},
      {"warmachine", {{"a.force", "legion"}, {"b.force", "cygnar"}}},
      {"flames-of-war", {}},
      {"epic", {{"b.force", "orks"}}},
      {"mordheim", {{"a.force", "dwarfs"}, {"b.force", "orcs"}}}};
  const Variant variant = load_unpractised(scenario, forces.at(built_in_named(scenario).system));
  with_players(variant, [](const auto& system, const auto& players) {
    auto game = system.start({}, nullptr);
    auto agents = players.agents_for({});
    std::map<std::string, int> endings;
    do {
      auto copy = game;
      auto copied_agents = agents;
      play_out(system, copy, all_of(copied_agents), nullptr);
      ++endings[ending_of(copy.state.field)];
    } while (play_step(system, game, all_of(agents), nullptr));
    CHECK(endings.size() == 1);
    CHECK(endings[ending_of(game.state.field)] > 50);
  });
}

TEST_CASE("Play allocates nothing") {
  for (const Variant& variant : every_matchup(GENERATE("balanced", "random"))) {
    // The first game builds the tables that all games share.
    int activations = variant.match->play({}, nullptr).activations;
    const std::size_t before = allocations;
    for (std::uint64_t game = 1; game <= 10; ++game) {
      activations += variant.match->play({.game = game}, nullptr).activations;
    }
    const std::size_t after = allocations;
    CHECK(before > 0);
    CHECK(activations > 0);
    CHECK(after == before);
  }
}

TEST_CASE("Each built-in's results match its stored signature, at every vector width") {
  // A change here is a change of results: say why in the commit that makes it.
  const std::map<std::string, std::uint64_t> stored{
      {"epic/pitched-battle", 0xe015a9b122e90532},
      {"flames-of-war/forest", 0x5a2d5d1c327da3dd},
      {"flames-of-war/rear-spot", 0xeb60bbc2d5198211},
      {"flames-of-war/spot", 0x5254ca7f93586cee},
      {"flames-of-war/three-spots", 0xd17e639cfad9c142},
      {"mordheim/ambush", 0xe3a390adecb91505},
      {"mordheim/bounty-hunting", 0x10ce16e861b9c59},
      {"mordheim/breakthrough", 0x979e396f6e4b6eee},
      {"mordheim/chance-encounter", 0xa0bfc02aab864bf2},
      {"mordheim/empire-in-flames", 0xeffd9466b9a11381},
      {"mordheim/lost-in-the-bogs", 0xbe5e7ca59b8b6abb},
      {"mordheim/monster-hunt", 0xb8d6ae91a5252ae0},
      {"mordheim/skirmish", 0x52503ef65e5ac1fb},
      {"mordheim/stagecoach-ambush", 0xb71fabffd93fbf2a},
      {"mordheim/street-brawl", 0x39d0bf2d3a4c8ed3},
      {"mordheim/surprise-attack", 0x47679766ba96edca},
      {"mordheim/the-lost-prince", 0x9b30d5fd01f024a6},
      {"mordheim/the-thing-in-the-woods", 0x41ae8022f617e105},
      {"mordheim/treasure-hunt", 0xfb7ce465c1b89e1c},
      {"mordheim/wyrdstone-hunt", 0xa31110bf5e59300},
      {"saga/britcon", 0xbfa2ecc56ea0ddaa},
      {"saga/chance-encounter", 0x5bad20d7e4143f0d},
      {"saga/clash-of-warlords", 0xf3d904dc2b0c450d},
      {"saga/ford", 0x481e57723d7ec200},
      {"saga/hoard", 0x4e88b56111c8ea50},
      {"saga/homeland", 0xcbe96757d4d0c90c},
      {"saga/village-pillage", 0x9ecf194c65166120},
      {"saga/sacred-ground", 0xd261a09a36e7588f},
      {"warmachine/earthquake", 0x16ac0fd6c4e4468b},
      {"warmachine/king-of-the-hill", 0x6c0b683fa61740be},
      {"warmachine/scourge-bringer", 0x1055dfb4ef2d8f3a},
      {"warmachine/smash-and-grab", 0x3a26c0c02bbf1eda},
  };
  for (const std::string& name : built_in_names(BuiltIn::Kind::Scenario)) {
    const Variant variant = load_variant(name, {});
    REQUIRE(stored.contains(name));
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      CAPTURE(name, hwy::TargetName(target));
      CHECK(fmt::format("{:#x}", signature(*variant.match, 100)) ==
            fmt::format("{:#x}", stored.at(name)));
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST_CASE("No state leaks from one game into the next") {
  const Variant used = load_variant("saga/sacred-ground", {});
  const std::uint64_t first = signature(*used.match, 20);
  CHECK(signature(*used.match, 20) == first);
  CHECK(signature(*used.match, 19) != first);
}

}  // namespace
}  // namespace evenfield::testing
