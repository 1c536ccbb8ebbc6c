// Agents learn each kind of objective from a file that they have never seen.

#include <fmt/format.h>

#include "tests/agents/games.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

/// Two sides on a bare table, and a game that is won on the tally `aim`.
std::string game_for_aim(std::string_view blocks) {
  return fmt::format(R"toml(format = 1
system = "saga"
rounds = 5
table = {{ width = 40, depth = 40 }}
deployment = {{ edges = ["west", "east"], within_edge = 6 }}
{}
[[result]]
name = "ahead"
if = "lead(aim) > 0"
outcome = "win"
[[result]]
name = "level"
outcome = "draw"
)toml",
                     blocks);
}

double share_of_games_in_which_a_scores(const std::string& path, const char* agent) {
  const Variant variant = load_variant(path, {{"a.agent", agent}, {"b.agent", "random"}});
  const TallyId aim = tally_named(variant, "aim");
  return mean_of(variant, 200,
                 [&](const GameRecord& record) {
                   return record.seats[seat_a].tallies[aim] > 0 ? 1 : 0;
                 })
      .value();
}

template <class Happened>
void require_in_a_fifth_of_games(const std::string& scenario, std::string_view tally,
                                 Happened happened) {
  const Variant variant = load_variant(scenario, {});
  const TallyId id = tally_named(variant, tally);
  const Mean share = mean_of(variant, 1500, [&](const GameRecord& record) {
    return happened(record.seats[seat_a], id) || happened(record.seats[seat_b], id) ? 1 : 0;
  });
  CAPTURE(scenario);
  CHECK(share.value() - 4 * share.standard_error() >= 0.2);
}

}  // namespace

TEST_CASE("Agents pursue each kind of objective in a new scenario") {
  const std::string blocks = GENERATE(
      R"([[objective]]
name = "aim"
leave = "warriors"
by = "north")",
      R"([[terrain]]
kind = "impassable"
circle = { at = [20, 34], radius = 2 }
tags = ["well"]
[[objective]]
name = "aim"
collect = "well")",
      R"([[token]]
name = "banner"
at = [20, 36]
[[objective]]
name = "aim"
carry = "banner")",
      R"([[terrain]]
kind = "building"
polygon = [[18, 33], [23, 34], [20, 38]]
[[objective]]
name = "aim"
garrison = "building")");
  const WrittenFile file("new.toml", game_for_aim(blocks));
  CAPTURE(blocks);
  CHECK(share_of_games_in_which_a_scores(file.path(), "balanced") > 0.85);
  CHECK(share_of_games_in_which_a_scores(file.path(), "killer") < 0.25);
}

TEST_CASE("The objective is live in every scenario of the pack") {
  const auto scored = [](const SeatRecord& seat, TallyId tally) { return seat.tallies[tally] > 0; };
  require_in_a_fifth_of_games("saga/ford", "across", scored);
  require_in_a_fifth_of_games("saga/chance-encounter", "baggage_out", scored);
  require_in_a_fifth_of_games("saga/village-pillage", "pillage", scored);
  require_in_a_fifth_of_games("saga/hoard", "held_hoard", scored);
}

TEST_CASE("Homeland's defenders man every building, and attackers take some") {
  const Variant variant =
      load_unpractised("saga/homeland", {{"role.defender", "a"}, {"a.bid", "3"}});
  const Variant unopposed =
      load_unpractised("saga/homeland", {{"role.defender", "a"}, {"a.bid", "3"}, {"rounds", "1"}});
  CHECK(tally_of_a(unopposed, "buildings", 100).value() > 2.9);
  const Mean held = tally_of_a(variant, "buildings", 300);
  CHECK(held.value() + 4 * held.standard_error() < 2.5);
}

TEST_CASE("Agents who practise bid low only if the role is worth it") {
  const auto mean_bid = [](int head_start) {
    const Variant variant = load_variant(
        "saga/homeland",
        {{"defender.head_start.buildings", std::to_string(head_start)}, {"a.bid", "practice"}});
    return tally_of_a(variant, "bid", 50).value();
  };
  // With two buildings more, even two points hold enough; with two fewer, not even six do.
  CHECK(mean_bid(2) < 2.5);
  CHECK(mean_bid(-2) > 5.5);
}

TEST_CASE("Agents bid from the mix that was solved for their forces, in either seat") {
  const WrittenFile file("mine.toml", R"toml(format = 1
extends = "saga/hoard"

[[solved]]
choice = "bid"
force = "welsh"
mix = { 1 = 0.25, 5 = 0.75 }
against = "normans"
against_mix = { 2 = 1 }
)toml");
  const auto bid_of_a = [&](const char* own, const char* other) {
    return tally_of_a(load_variant(file.path(), {{"a.force", own}, {"b.force", other}}), "bid",
                      200);
  };
  const Mean mixed = bid_of_a("welsh", "normans");
  CHECK(std::abs(mixed.value() - 4) < 4 * mixed.standard_error());
  CHECK(bid_of_a("normans", "welsh").value() == 2);
}

TEST_CASE("A fixed bid stands, and a blind agent bids anything") {
  const Variant variant = load_variant("saga/hoard", {{"a.bid", "2"}, {"b.agent", "random"}});
  const TallyId bid = tally_named(variant, "bid");
  CHECK(tally_of_a(variant, "bid", 20).value() == 2);
  const Mean blind = mean_of(
      variant, 300, [&](const GameRecord& record) { return record.seats[seat_b].tallies[bid]; });
  CHECK(std::abs(blind.value() - 3.5) < 4 * blind.standard_error());
  CHECK(blind.standard_error() > 0.05);
}

TEST_CASE("A role's agent takes over the seat that has the role") {
  const Variant variant = load_unpractised("saga/homeland", {{"defender.agent", "turtle"}});
  for (std::uint64_t game = 0; game < 6; ++game) {
    const GameRecord record = variant.match->play({.game = game}, nullptr);
    for (const Seat seat : {seat_a, seat_b}) {
      CHECK(record.seats[seat].agent ==
            (record.seats[seat].role == RoleId{0} ? "turtle" : "balanced"));
    }
  }
}

TEST_CASE("Warlords duel in the Challenge") {
  const Variant variant = load_variant(EVENFIELD_SOURCE_DIR "/examples/the-challenge.toml", {});
  CHECK(tally_of_a(variant, "wounds_dealt", 200).value() > 4);
}

TEST_CASE("A campaign adds up the VP of its stages, each played with luck of its own") {
  const WrittenFile file("twice.toml", R"(format = 1
system = "saga"
stage = [{ name = "out", scenario = "saga/ford" }, { name = "back", scenario = "saga/ford" }]
)");
  const Variant campaign = load_variant(file.path(), {});
  int differing = 0;
  for (std::uint64_t game = 0; game < 20; ++game) {
    const GameRecord record = campaign.match->play({.game = game}, nullptr);
    REQUIRE(record.stages.size() == 2);
    const auto total = [&](Seat seat) {
      return record.stages[0].seats[seat].points + record.stages[1].seats[seat].points;
    };
    CHECK(record.seats[seat_a].points == total(seat_a));
    CHECK(record.leaders.contains(seat_a) == (total(seat_a) >= total(seat_b)));
    CHECK(record.leaders.contains(seat_b) == (total(seat_b) >= total(seat_a)));
    differing += record.stages[0].activations != record.stages[1].activations ? 1 : 0;
  }
  CHECK(differing > 10);
}

TEST_CASE("A campaign with an unfinished stage is unfinished") {
  const WrittenFile stage("open.toml", R"(format = 1
extends = "saga/ford"
result = [{ name = "lead over 4", if = "across > 99" }, { name = "lead of 1 to 4", enabled = false },
          { name = "level, with some across", enabled = false }, { name = "nobody across", enabled = false }]
)");
  const WrittenFile file("broken.toml", fmt::format(R"(format = 1
system = "saga"
stage = [{{ name = "open", scenario = "{}" }}, {{ name = "ford", scenario = "saga/ford" }}]
)",
                                                    stage.path()));
  const GameRecord record = load_variant(file.path(), {}).match->play({}, nullptr);
  CHECK(record.ending == EndingId::NoResult);
  CHECK(record.leaders.empty());
  CHECK(record.seats[seat_a].points + record.seats[seat_b].points == 0);
}

}  // namespace evenfield::testing
